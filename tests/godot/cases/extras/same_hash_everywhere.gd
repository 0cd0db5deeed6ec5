## A heap of mixed shapes gives one hash on every platform. Its set-up uses only exact arithmetic.
extends "res://case.gd"

## It changes with the solver, as tests/determinism/recorded_hashes.hpp does.
const RECORDED_HASH := 3160703447607399894


func test_a_heap_of_mixed_shapes_ends_with_the_recorded_hash() -> void:
	var graze: Object = Engine.get_singleton("Graze")
	var world := get_world_2d().space
	PhysicsServer2D.space_set_active(world, false)
	spawn(StaticBody2D.new(), box(1400, 40), Vector2(0, 20))
	spawn(StaticBody2D.new(), box(40, 2000), Vector2(-420, -1000))
	spawn(StaticBody2D.new(), box(40, 2000), Vector2(420, -1000))
	var wedge := ConvexPolygonShape2D.new()
	wedge.points = PackedVector2Array([Vector2(-8, 6), Vector2(0, -8), Vector2(8, 6)])
	var shapes: Array[Shape2D] = [circle(7), box(14, 12), capsule(5, 16), wedge]
	for row in 30:
		for column in 40:
			spawn(RigidBody2D.new(), shapes[(column + row) % 4], Vector2(column * 19 - 380 + row % 3, -20 - row * 19))
	await steps()
	for step in 180:
		graze.space_step(world, 1.0 / 64.0)
	check_eq(graze.space_hash(world), RECORDED_HASH, "the hash")
