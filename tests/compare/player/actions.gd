## Does what a game's scripts do. An action with `until` runs in every frame from `at`, and any other runs once.
## Each is a function of the time and not of the frame, so that a scene means the same at any tick rate.
extends RefCounted

const Nodes := preload("res://nodes.gd")
const SignalWatch := preload("res://signal_watch.gd")
const ROUNDING := 1e-6

var _waiting: Array
var _running := []
var _nodes: Dictionary
var _stage: Node
var _signals: SignalWatch
var _time: float
var _delta: float


func _init(actions: Array, nodes: Dictionary, stage: Node, signals: SignalWatch) -> void:
	_waiting = actions.duplicate(true)
	_waiting.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.at < b.at)
	_nodes = nodes
	_stage = stage
	_signals = signals


## Returns whether an action that runs once did, since that may have moved a body.
func run(time: float, delta: float) -> bool:
	_time = time
	_delta = delta
	var ran_once := false
	while _waiting and _waiting[0].at <= time:
		var action: Dictionary = _waiting.pop_front()
		if action.has("until"):
			# It begins with this frame, or a mover's first step would be longer than the rest.
			action.until += time - action.at
			action.at = time
			_running.append(action)
		else:
			_perform(action)
			ran_once = true
	for action: Dictionary in _running:
		if time < action.until - ROUNDING:
			_perform(action)
	return ran_once


func _perform(action: Dictionary) -> void:
	var node: Variant = _nodes[action.node]
	if is_instance_valid(node) and (node.is_inside_tree() or action.do == "spawn"):
		call("_do_" + action.do, node, action)


## Seconds since the action began, which with a `period` run back and forth.
func _progress(action: Dictionary) -> float:
	var elapsed: float = minf(_time + _delta, action.until) - action.at
	return pingpong(elapsed, action.period / 2) if action.has("period") else elapsed


func _do_set(node: Node2D, action: Dictionary) -> void:
	node.set(action.property, Nodes.value(action.value))


func _do_set_on_shape(node: Node2D, action: Dictionary) -> void:
	_do_set(node.get_child(0), action)


func _do_rewrite(node: Node2D, action: Dictionary) -> void:
	node.set(action.property, node.get(action.property))


func _do_impulse(body: RigidBody2D, action: Dictionary) -> void:
	body.apply_impulse(Nodes.value(action.velocity) * body.mass, Nodes.value(action.get("offset", [0, 0])))


func _do_force(body: RigidBody2D, action: Dictionary) -> void:
	body.apply_central_force(Nodes.value(action.acceleration) * body.mass)


func _do_torque(body: RigidBody2D, action: Dictionary) -> void:
	body.apply_torque(action.torque * body.mass)


func _do_brake(body: RigidBody2D, action: Dictionary) -> void:
	body.linear_velocity *= exp(-action.rate * _delta)


func _do_limit(body: RigidBody2D, action: Dictionary) -> void:
	body.linear_velocity = body.linear_velocity.limit_length(action.speed)


func _do_run(body: RigidBody2D, action: Dictionary) -> void:
	body.linear_velocity.x = action.speed


func _do_chase(body: RigidBody2D, action: Dictionary) -> void:
	body.linear_velocity = (4 * (Nodes.value(action.goal) - body.global_position)).limit_length(action.speed)


func _do_move(node: Node2D, action: Dictionary) -> void:
	node.position = action.get_or_add("start", node.position) + Nodes.value(action.velocity) * _progress(action)


func _do_turn(node: Node2D, action: Dictionary) -> void:
	node.rotation = action.get_or_add("start", node.rotation) + action.spin * _progress(action)


func _do_teleport(node: Node2D, action: Dictionary) -> void:
	node.global_position = Nodes.value(action.to)


func _do_mirror(node: Node2D, _action: Dictionary) -> void:
	node.scale.x *= -1


func _do_resize(node: Node2D, action: Dictionary) -> void:
	var factor: float = lerpf(1, action.factor, _progress(action) / (action.until - action.at))
	var shape: Shape2D = node.get_child(0).shape
	for property: String in ["size", "height", "radius"]:
		if property in shape:
			shape.set(property, action.get_or_add(property, shape.get(property)) * factor)


func _do_despawn(node: Node2D, _action: Dictionary) -> void:
	node.get_parent().remove_child(node)


func _do_spawn(node: Node2D, action: Dictionary) -> void:
	if node.is_inside_tree():
		return
	if action.has("to"):
		node.position = Nodes.value(action.to)
	if action.has("velocity"):
		node.linear_velocity = Nodes.value(action.velocity)
	_stage.add_child(node)


func _do_free(node: Node2D, _action: Dictionary) -> void:
	node.queue_free()


func _do_reparent(node: Node2D, action: Dictionary) -> void:
	var holder := Node2D.new()
	holder.position = Nodes.value(action.offset)
	_stage.add_child(holder)
	node.reparent(holder, action.keep_place)


func _do_let_go(joint: Joint2D, _action: Dictionary) -> void:
	joint.node_b = NodePath()


func _do_walk(body: CharacterBody2D, action: Dictionary) -> void:
	body.velocity.x = action.speed
	body.velocity.y += body.get_gravity().y * _delta
	body.move_and_slide()
	for i in body.get_slide_collision_count():
		_bump(body, body.get_slide_collision(i), action.get("push", 0.0))
	if action.get("turns", false) and body.is_on_wall() and body.get_wall_normal().x * action.speed < 0:
		action.speed *= -1
		if action.get("mirrors", false):
			body.scale.x *= -1


func _bump(body: CharacterBody2D, hit: KinematicCollision2D, push: float) -> void:
	var other := hit.get_collider() as RigidBody2D
	if other:
		_signals.note_bump(body, other)
		if push:
			other.apply_central_impulse(-hit.get_normal() * push * other.mass * _delta)
