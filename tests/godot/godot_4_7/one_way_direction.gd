## Since Godot 4.7 a one-way shape has a direction, in its own coordinates and of any length.
extends "res://case.gd"

const WAYS: Array[Vector2] = [Vector2.DOWN, Vector2.UP, Vector2.LEFT, Vector2.RIGHT]


func test_each_direction_stops_only_what_comes_along_it() -> void:
	var gate := spawn(StaticBody2D.new(), box(40, 40))
	for direction in WAYS:
		for length: float in [0.001, 1.0, 500.0]:
			_point(gate, direction * length)
			check_eq(await _stopped_ways(), [direction], "the ways that %s stops" % [direction * length])


func test_a_slanted_direction_holds_on_two_sides() -> void:
	_point(spawn(StaticBody2D.new(), box(40, 40)), Vector2(1, 1))
	check_eq(await _stopped_ways(), [Vector2.DOWN, Vector2.RIGHT], "the ways that are stopped")


func test_the_direction_turns_and_mirrors_with_the_nodes() -> void:
	var gate := spawn(StaticBody2D.new(), box(40, 40))
	_point(gate, Vector2.RIGHT)
	gate.get_child(0).rotation = PI / 2
	check_eq(await _stopped_ways(), [Vector2.DOWN], "with the shape turned")
	gate.scale = Vector2(1, -1)
	check_eq(await _stopped_ways(), [Vector2.UP], "and the body mirrored")


func test_the_direction_outlasts_leaving_the_space() -> void:
	var gate := spawn(StaticBody2D.new(), box(40, 40))
	_point(gate, Vector2.LEFT)
	PhysicsServer2D.body_set_space(gate.get_rid(), RID())
	PhysicsServer2D.body_set_space(gate.get_rid(), get_world_2d().space)
	check_eq(await _stopped_ways(), [Vector2.LEFT], "the ways that are stopped")


func test_a_direction_of_zero_or_nan_is_refused() -> void:
	var gate := spawn(StaticBody2D.new(), box(40, 40))
	_point(gate, Vector2.LEFT)
	_point(gate, Vector2.ZERO)
	expect_error("the one-way direction is zero")
	_point(gate, Vector2(NAN, 1))
	expect_error("the one-way direction is not finite")
	check_eq(await _stopped_ways(), [Vector2.LEFT], "the ways that are stopped")


func _point(body: CollisionObject2D, direction: Vector2) -> void:
	PhysicsServer2D.body_set_shape_as_one_way_collision(body.get_rid(), 0, true, 1, direction)


## Sends a character and a rigid ball at the origin along each way. The two must agree.
func _stopped_ways() -> Array:
	var stopped := []
	for way in WAYS:
		var walker: CharacterBody2D = spawn(CharacterBody2D.new(), circle(4), way * -50)
		await steps()
		if walker.move_and_collide(way * 100):
			stopped.append(way)
		walker.free()
		var ball: RigidBody2D = spawn(RigidBody2D.new(), circle(4), way * -50)
		ball.gravity_scale = 0
		ball.linear_velocity = way * 600
		await steps(10)
		check_eq(ball.position.dot(way) < 0, way in stopped, "whether the ball going %s is stopped" % way)
		ball.free()
	return stopped
