## Records every body in every frame, with what it touches. This is slow, so it is only for scenes that differ.
extends RefCounted

const BodyWatch := preload("res://body_watch.gd")
const SignalWatch := preload("res://signal_watch.gd")
## Shapes this near count as touching, and a path is searched in strides of this length. Both are in px.
const NEAR := 1.0
const STRIDE := 2.0
const MOST_STRIDES := 64

## For each frame, the time and each body's fields of `State` in traces.py.
var frames := []

var _scene: Dictionary
var _nodes: Dictionary
var _last_places := {}
var _space: PhysicsDirectSpaceState2D


func _init(scene: Dictionary, nodes: Dictionary) -> void:
	_scene = scene
	_nodes = nodes


func skip_jumps() -> void:
	_last_places.clear()


func observe(time: float, space: PhysicsDirectSpaceState2D) -> void:
	_space = space
	var states := {}
	for name: String in _nodes:
		var body: Variant = _nodes[name]
		if name != "level" and is_instance_valid(body) and body is PhysicsBody2D and body.is_inside_tree():
			states[name] = _motion(body) + _surroundings(body)
	frames.append([snappedf(time, 0.0001), states])


func _motion(body: PhysicsBody2D) -> Array:
	var rid := body.get_rid()
	var velocity: Vector2 = PhysicsServer2D.body_get_state(rid, PhysicsServer2D.BODY_STATE_LINEAR_VELOCITY)
	var spin: float = PhysicsServer2D.body_get_state(rid, PhysicsServer2D.BODY_STATE_ANGULAR_VELOCITY)
	var numbers := [body.global_position.x, body.global_position.y, body.global_rotation, velocity.x, velocity.y, spin]
	return numbers.map(BodyWatch.finite) + [body is RigidBody2D and body.sleeping]


## How deep the body is in others, what it touches, and what lay across the path of its last step.
func _surroundings(body: PhysicsBody2D) -> Array:
	var depth := 0.0
	var touched := {}
	var crossed := {}
	var place := body.global_position
	if (body is RigidBody2D or body is CharacterBody2D) and place.length() < BodyWatch.BROKEN:
		for shape in body.get_children():
			if shape is CollisionShape2D and not shape.disabled:
				var query := _query(body, shape)
				depth = maxf(depth, _depth(query))
				crossed.merge(_names_along(query, _last_places.get(body.name, place) - place))
				query.transform = shape.global_transform
				query.margin = NEAR
				touched.merge(_names_at(query))
		_last_places[body.name] = place
	return [BodyWatch.finite(depth), touched.keys(), crossed.keys()]


## Leaves out the bodies that this one is meant to pass through.
func _query(body: PhysicsBody2D, shape: CollisionShape2D) -> PhysicsShapeQueryParameters2D:
	var passed: Array[RID] = [body.get_rid()]
	for name: String in _scene.nodes:
		var joined: Array = _scene.nodes[name].get("joins", [])
		if String(body.name) in joined and _nodes[name].disable_collision and _nodes[name].node_b:
			for other: String in joined:
				if is_instance_valid(_nodes[other]):
					passed.append(_nodes[other].get_rid())
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = shape.shape
	query.transform = shape.global_transform
	query.collision_mask = body.collision_mask
	query.exclude = passed
	return query


func _depth(query: PhysicsShapeQueryParameters2D) -> float:
	var points := _space.collide_shape(query)
	var depth := 0.0
	for i in range(0, points.size(), 2):
		depth = maxf(depth, points[i].distance_to(points[i + 1]))
	return depth


func _names_along(query: PhysicsShapeQueryParameters2D, way_back: Vector2) -> Dictionary:
	var names := {}
	var end := query.transform
	var strides := mini(int(way_back.length() / STRIDE), MOST_STRIDES)
	for i in range(1, strides):
		query.transform = end.translated(way_back * i / strides)
		names.merge(_names_at(query))
	return names


func _names_at(query: PhysicsShapeQueryParameters2D) -> Dictionary:
	var names := {}
	for hit in _space.intersect_shape(query):
		names[SignalWatch.name_of(hit.collider)] = true
	return names
