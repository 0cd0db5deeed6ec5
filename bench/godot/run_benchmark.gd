## Times one benchmark scene and prints a RESULT line of JSON. Arguments: folder/name of the scene, scale.
## This is a main scene, not a main loop, because export templates ignore --script.
extends Node

const Benchmark := preload("res://benchmark.gd")
const Engines := preload("res://engines.gd")
const SEED := 2718

var _scene: Benchmark
var _started := 0
var _start_usec := 0
var _frame_began := 0
var _plan_usec := 0
var _whole := PackedInt64Array()
var _engine := PackedInt64Array()


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	var script: GDScript = load("res://%s.gd" % arguments[0])
	if not Engines.requested_engine_runs() or script == null or not script.can_instantiate():
		_stop(2)
		return
	_scene = script.new()
	_scene.size = arguments[1].to_float()
	_scene.random.seed = SEED
	add_child(_scene)
	_started = Time.get_ticks_usec()
	_scene.build()


## From one call to the next is a whole frame: the scene, the step, and the step's callbacks.
func _physics_process(_delta: float) -> void:
	var now := Time.get_ticks_usec()
	if _scene.frame == _scene.warm_up:
		_start_usec = now - _started
	elif _scene.frame > _scene.warm_up:
		_whole.append(now - _frame_began)
		_engine.append(now - _frame_began - _plan_usec)
	if _whole.size() == _scene.frames:
		_report()
		return
	_frame_began = now
	_scene.plan()
	_plan_usec = Time.get_ticks_usec() - now
	_scene.act()
	_scene.frame += 1


func _report() -> void:
	print("RESULT ", JSON.stringify({
		"whole_ms": _percentile_ms(_whole, 0.5),
		"engine_ms": _percentile_ms(_engine, 0.5),
		"p99_ms": _percentile_ms(_whole, 0.99),
		"start_ms": _start_usec / 1000.0,
		"work": _scene.work(),
		"tolerances": _scene.tolerances,
		"at_least": _scene.at_least,
	}))
	_stop(0)


func _percentile_ms(usec: PackedInt64Array, fraction: float) -> float:
	usec.sort()
	return usec[ceili(usec.size() * fraction) - 1] / 1000.0


func _stop(code: int) -> void:
	set_physics_process(false)
	get_tree().quit(code)
