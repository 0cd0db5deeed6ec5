## Runs the jobs of a JSON file and writes each one's moves, as 32-bit floats, to another file.
##
## A job is a runner and a span of frames. With `starts`, each frame restarts from the position and velocity given.
extends SceneTree

const Engines := preload("res://engines.gd")
const Level := preload("res://level.gd")
const Runner := preload("res://runner.gd")

var _levels: Dictionary[Array, Level] = {}


func _initialize() -> void:
	var paths := OS.get_cmdline_user_args()
	var jobs: Array = JSON.parse_string(FileAccess.get_file_as_string(paths[0]))
	await physics_frame
	var by_first_frame := {}
	for job: Dictionary in jobs:
		_build_level(job.level, job.variant)
		by_first_frame.get_or_add(int(job.begin), []).append(job)
	await physics_frame
	var running := []
	for frame: int in jobs.map(func(job: Dictionary) -> int: return job.end).max():
		await physics_frame
		for level: Level in _levels.values():
			level.move_platforms(frame * Runner.TICK)
		running = (running + by_first_frame.get(frame, [])).filter(_play.bind(frame))
	var file := FileAccess.open(paths[1], FileAccess.WRITE)
	for job: Dictionary in jobs:
		file.store_buffer(job.moves.to_byte_array())
	quit(0 if Engines.requested_engine_runs() else 2)


func _build_level(number: int, variant: String) -> void:
	if [number, variant] not in _levels:
		var own_world := SubViewport.new()
		var level := Level.new()
		own_world.add_child(level)
		root.add_child(own_world)
		level.build(number, variant)
		_levels[[number, variant]] = level


## Returns whether the job goes on.
func _play(job: Dictionary, frame: int) -> bool:
	if frame == job.begin:
		job.body = Runner.new(job.runner)
		job.moves = PackedFloat32Array()
		_levels[[int(job.level), job.variant]].add_child(job.body)
	if job.starts:
		var start: Array = job.starts[frame - job.begin]
		job.body.position = Vector2(start[0], start[1])
		job.body.velocity = Vector2(start[2], start[3])
	else:
		job.body.press_keys()
	job.moves.append_array(job.body.move())
	if frame + 1 == job.end:
		job.body.free()
	return frame + 1 < job.end
