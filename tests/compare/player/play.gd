## Plays the scenes of one JSON file, and writes their results to another, in the same order.
extends SceneTree

const Engines := preload("res://engines.gd")
const Stage := preload("res://stage.gd")
const STAGES_AT_ONCE := 32
const WRONG_ENGINE := 3


func _initialize() -> void:
	if not Engines.requested_engine_runs():
		quit(WRONG_ENGINE)
		return
	var files := OS.get_cmdline_user_args()
	var scenes: Array = JSON.parse_string(FileAccess.get_file_as_string(files[0]))
	var results := []
	while results.size() < scenes.size():
		results.append_array(await _play(_next_batch(scenes, results.size())))
	FileAccess.open(files[1], FileAccess.WRITE).store_string(JSON.stringify(results, "", false))
	quit()


## The tick rate and the time scale belong to the process, so only scenes that share them can run together.
func _next_batch(scenes: Array, first: int) -> Array:
	var end := first + 1
	while end < mini(scenes.size(), first + STAGES_AT_ONCE) and _clock(scenes[end]) == _clock(scenes[first]):
		end += 1
	return scenes.slice(first, end)


func _clock(scene: Dictionary) -> Array:
	return [scene.get("ticks", 60.0), scene.get("time_scale", 1.0)]


func _play(batch: Array) -> Array:
	Engine.physics_ticks_per_second = int(_clock(batch[0])[0])
	Engine.time_scale = _clock(batch[0])[1]
	await process_frame  # Godot reads both when a frame begins.
	await physics_frame
	var stages := batch.map(func(scene: Dictionary) -> Stage: return Stage.new(scene))
	for stage: Stage in stages:
		root.add_child(stage)
	var results := []
	for stage: Stage in stages:
		while stage.result.is_empty():
			await process_frame
		results.append(stage.result)
		stage.free()
	return results
