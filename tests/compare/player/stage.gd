## One scene in a world of its own: builds it, runs its actions and gathers its outcomes.
extends SubViewport

const Actions := preload("res://actions.gd")
const BodyWatch := preload("res://body_watch.gd")
const Level := preload("res://level.gd")
const Nodes := preload("res://nodes.gd")
const SignalWatch := preload("res://signal_watch.gd")
const Tracer := preload("res://tracer.gd")

## Empty until the scene has ended.
var result := {}

var _scene: Dictionary
var _nodes := {}
var _watches: Array[BodyWatch] = []
var _signals := SignalWatch.new()
var _actions: Actions
var _tracer: Tracer
var _outcomes := {}
var _time := 0.0
var _seconds: float
var _past_half := false


func _init(scene: Dictionary) -> void:
	_scene = scene
	_seconds = scene.seconds
	disable_3d = true
	render_target_update_mode = UPDATE_DISABLED
	world_2d = World2D.new()


func _ready() -> void:
	_set_up_space()
	for name: String in _scene.nodes:
		_nodes[name] = Level.make(_scene.nodes[name]) if name == "level" else Nodes.make(_scene.nodes[name])
		_nodes[name].name = name
		_watch(_nodes[name])
	_add_nodes()
	_actions = Actions.new(_scene.actions.values(), _nodes, self, _signals)
	if _scene.get("traced", false):
		_tracer = Tracer.new(_scene, _nodes)


func _physics_process(delta: float) -> void:
	for watch in _watches:
		watch.observe(delta)
	if _tracer:
		_tracer.observe(_time, world_2d.direct_space_state)
	if not _past_half and _time >= _seconds / 2:
		_past_half = true
		for watch in _watches:
			watch.end_first_half(_outcomes)
	if _time >= _seconds:
		_finish()
		return
	if _actions.run(_time, delta):
		_skip_jumps()
	_time += delta
	_signals.time = _time


func _set_up_space() -> void:
	if _scene.get("top_down", false):
		PhysicsServer2D.area_set_param(world_2d.space, PhysicsServer2D.AREA_PARAM_GRAVITY, 0.0)
	if _scene.has("iterations"):
		PhysicsServer2D.space_set_param(world_2d.space, PhysicsServer2D.SPACE_PARAM_SOLVER_ITERATIONS, _scene.iterations)


func _watch(node: Node2D) -> void:
	_signals.listen_to(node)
	if node is RigidBody2D or node is CharacterBody2D:
		_watches.append(BodyWatch.new(node))


## Children enter the tree with their parents, as in an instanced scene, and joints after their bodies.
func _add_nodes() -> void:
	var described: Dictionary = _scene.nodes
	for name: String in described:
		if described[name].has("parent"):
			_nodes[described[name].parent].add_child(_nodes[name])
	for name: String in described:
		if not (described[name].has("parent") or described[name].has("joins") or described[name].has("pooled")):
			add_child(_nodes[name])
	for name: String in described:
		if described[name].has("joins"):
			_nodes[name].node_a = _nodes[described[name].joins[0]].get_path()
			_nodes[name].node_b = _nodes[described[name].joins[1]].get_path()
			add_child(_nodes[name])
	if _nodes.get("level") is TileMapLayer:
		_nodes.level.update_internals()
	_skip_jumps()


## What a script has moved has not travelled.
func _skip_jumps() -> void:
	for watch in _watches:
		watch.skip_jump()
	if _tracer:
		_tracer.skip_jumps()


func _finish() -> void:
	for watch in _watches:
		watch.finish(_outcomes)
	_signals.finish(_outcomes)
	result = {"outcomes": _outcomes}
	if _tracer:
		result.merge({"frames": _tracer.frames, "signals": _signals.history.duplicate()})
	set_physics_process(false)
	for node: Variant in _nodes.values():
		if is_instance_valid(node):
			node.queue_free()
