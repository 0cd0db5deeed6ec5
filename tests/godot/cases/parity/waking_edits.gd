## The edits that wake a rigid body though they change nothing, and sleep at odd thresholds.
extends "res://game_case.gd"

const SLEEPING := PhysicsServer2D.BODY_STATE_SLEEPING


func test_setting_these_to_what_they_are_wakes() -> void:
	var stranger := spawn(StaticBody2D.new(), circle(5), Vector2(0, -900))
	var edits := {
		layer = func(body: RigidBody2D) -> void: body.collision_layer = 1,
		mask = func(body: RigidBody2D) -> void: body.collision_mask = 1,
		state_mask = func(body: RigidBody2D) -> void: PhysicsServer2D.body_get_direct_state(body.get_rid()).collision_mask = 1,
		priority = func(body: RigidBody2D) -> void: body.collision_priority = 1,
		shape_transform = func(body: RigidBody2D) -> void: body.get_child(0).position = Vector2.ZERO,
		shape_data = func(body: RigidBody2D) -> void: PhysicsServer2D.shape_set_data(body.get_child(0).shape.get_rid(), Vector2(10, 10)),
		exception = func(body: RigidBody2D) -> void: body.remove_collision_exception_with(stranger),
	}
	for edit: String in edits:
		check(await _falls_after(edits[edit]), edit)


func test_setting_these_to_what_they_are_does_not_wake() -> void:
	var edits := {
		disabled = func(body: RigidBody2D) -> void: body.get_child(0).disabled = false,
		one_way = func(body: RigidBody2D) -> void: body.get_child(0).one_way_collision = false,
		mass = func(body: RigidBody2D) -> void: body.mass = 1,
		gravity_scale = func(body: RigidBody2D) -> void: body.gravity_scale = 1,
	}
	for edit: String in edits:
		check(not await _falls_after(edits[edit]), edit)


func test_sleep_holds_after_an_edit_of_the_layer_but_not_of_a_shape_in_the_same_frame() -> void:
	check(not await _falls_after(func(body: RigidBody2D) -> void:
		body.collision_layer = 3
		body.sleeping = true), "the layer")
	check(await _falls_after(func(body: RigidBody2D) -> void:
		body.get_child(0).position.x = 1
		body.sleeping = true), "the shape")


func test_a_node_that_is_put_to_sleep_as_it_enters_the_tree_falls() -> void:
	var before := RigidBody2D.new()
	before.sleeping = true
	spawn(before, circle(5))
	var after: RigidBody2D = spawn(RigidBody2D.new(), circle(5), Vector2(100, 0))
	after.sleeping = true
	check(PhysicsServer2D.body_get_state(after.get_rid(), SLEEPING), "it sleeps until the step")
	await steps(10)
	check(before.position.y > 10, "put to sleep just before")
	check(after.position.y > 10, "put to sleep just after")


func test_a_sleeper_that_is_disabled_for_a_while_sleeps_on() -> void:
	var body := await _sleeper()
	body.process_mode = Node.PROCESS_MODE_DISABLED
	await steps(2)
	body.process_mode = Node.PROCESS_MODE_INHERIT
	await steps(5)
	check(PhysicsServer2D.body_get_state(body.get_rid(), SLEEPING), "it sleeps")


func test_a_negative_angular_threshold_stops_all_sleep() -> void:
	check(not await _sleeps_with(PhysicsServer2D.SPACE_PARAM_BODY_ANGULAR_VELOCITY_SLEEP_THRESHOLD, -1, 0, 60), "it sleeps")


func test_a_negative_linear_threshold_counts_as_positive() -> void:
	check(await _sleeps_with(PhysicsServer2D.SPACE_PARAM_BODY_LINEAR_VELOCITY_SLEEP_THRESHOLD, -20, 10, 60), "it sleeps")


func test_a_negative_time_lets_a_still_body_sleep_at_once() -> void:
	check(await _sleeps_with(PhysicsServer2D.SPACE_PARAM_BODY_TIME_TO_SLEEP, -1, 0, 2), "it sleeps")


func _sleeps_with(parameter: PhysicsServer2D.SpaceParameter, value: float, speed: float, frames: int) -> bool:
	PhysicsServer2D.space_set_param(get_world_2d().space, parameter, value)
	check_eq(PhysicsServer2D.space_get_param(get_world_2d().space, parameter), value, "the parameter")
	var body := puck(circle(5), Vector2.ZERO, Vector2(speed, 0))
	await steps(frames)
	return body.sleeping


func _sleeper() -> RigidBody2D:
	var body: RigidBody2D = spawn(RigidBody2D.new(), box(20, 20))
	await steps(2)
	body.sleeping = true
	await steps(2)
	return body


func _falls_after(edit: Callable) -> bool:
	var body := await _sleeper()
	var height := body.position.y
	edit.call(body)
	await steps(5)
	var fell := body.position.y > height + 1
	body.free()
	return fell
