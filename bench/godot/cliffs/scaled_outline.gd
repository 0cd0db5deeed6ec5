## An arena that shrinks: one static outline of many segments, whose scale is animated.
extends "res://benchmark.gd"

var _arena: Node2D


func build() -> void:
	tolerances = {"radius": 0.002}
	frames = 40
	var count := scaled(500)
	var ends := PackedVector2Array()
	for i in count:
		ends.append(Vector2.from_angle(i * TAU / count) * 2000)
		ends.append(Vector2.from_angle((i + 1) * TAU / count) * 2000)
	var outline := ConcavePolygonShape2D.new()
	outline.segments = ends
	_arena = spawn(StaticBody2D.new(), outline, Vector2.ZERO)


func act() -> void:
	_arena.scale = Vector2.ONE * (1 - frame * 0.001)


func work() -> Dictionary:
	var radius := 0.0
	for i in 20:
		var ray := PhysicsRayQueryParameters2D.create(Vector2.ZERO, heading() * 3000)
		radius += get_world_2d().direct_space_state.intersect_ray(ray).position.length() / 20
	return {"radius": radius}
