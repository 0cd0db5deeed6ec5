## What static and kinematic bodies remember of the velocities and forces that they are given.
extends "res://case.gd"


func test_a_carried_body_is_thrown_with_the_velocity_that_its_state_was_limited_to() -> void:
	var crate := await _carried()
	_state(crate).linear_velocity = Vector2(50, 0)
	check_eq(_state(crate).linear_velocity, Vector2(50, 0), "it reads back")
	check_eq(_state(crate).get_velocity_at_local_position(Vector2(5, 0)), Vector2(50, 0), "at a point too")
	crate.freeze = false
	await steps(2)
	check_near(crate.linear_velocity, Vector2(50, 0), 1.0, "the throw")


func test_a_carried_body_whose_velocity_is_cleared_drops_straight() -> void:
	var crate := await _carried()
	crate.linear_velocity = Vector2.ZERO
	crate.freeze = false
	await steps(2)
	check_eq(crate.linear_velocity, Vector2.ZERO, "the throw")


func test_a_velocity_written_to_the_state_lasts_until_the_next_move() -> void:
	var crate := await _carried()
	_state(crate).angular_velocity = 3
	PhysicsServer2D.body_set_axis_velocity(crate.get_rid(), Vector2(0, 70))
	check_near(_state(crate).linear_velocity, Vector2(120, 70), 0.1, "before the step")
	crate.position.x += 1
	await steps()
	check_near(crate.linear_velocity, Vector2(60, 0), 0.1, "after it")
	check_eq(crate.angular_velocity, 0.0, "the spin")


func test_a_static_body_keeps_a_velocity_written_to_its_state() -> void:
	var belt := spawn(StaticBody2D.new(), box(2000, 20))
	_state(belt).linear_velocity = Vector2(100, 0)
	var crate: RigidBody2D = spawn(RigidBody2D.new(), box(20, 20), Vector2(0, -20))
	await steps(40)
	check_near(crate.linear_velocity.x, 100.0, 2.0, "the load's speed")


func test_a_conveyor_stands_while_it_is_static_and_until_it_is_placed_again() -> void:
	var belt := AnimatableBody2D.new()
	belt.constant_angular_velocity = 2
	belt.disable_mode = CollisionObject2D.DISABLE_MODE_MAKE_STATIC
	spawn(belt, circle(20))
	await steps(2)
	belt.process_mode = Node.PROCESS_MODE_DISABLED
	belt.constant_linear_velocity = Vector2(100, 0)
	await steps(2)
	check_eq(_velocities(belt), [Vector2(100, 0), 0.0], "while static")
	belt.process_mode = Node.PROCESS_MODE_INHERIT
	await steps(2)
	check_eq(_velocities(belt), [Vector2.ZERO, 0.0], "once kinematic")
	belt.position.y += 1
	await steps(3)
	check_eq(_velocities(belt), [Vector2(100, 0), 2.0], "once placed")


func test_forces_on_a_body_frozen_as_static_add_up_and_act_once_at_the_thaw() -> void:
	var body := _frozen(RigidBody2D.FREEZE_MODE_STATIC)
	for i in 3:
		await steps()
		body.apply_central_force(Vector2(600, 0))
		body.apply_torque(1000)
	await steps(2)
	body.freeze = false
	await steps(3)
	check_near(body.linear_velocity, Vector2(30, 0), 0.2, "the velocity")
	check_near(body.angular_velocity, 1.0, 0.05, "the spin")


func test_a_carried_body_keeps_only_the_force_given_since_its_last_move() -> void:
	var crate := await _carried()
	crate.apply_central_force(Vector2(0, 6000))
	crate.position.x += 2
	await steps()
	crate.apply_central_force(Vector2(0, 600))
	crate.freeze = false
	await steps(2)
	check_near(crate.linear_velocity, Vector2(120, 10), 0.5, "the velocity")


func test_a_static_body_reads_as_sleeping_and_a_kinematic_one_while_it_stands() -> void:
	var wall := spawn(StaticBody2D.new(), circle(5), Vector2(0, 500))
	check(_state(wall).sleeping, "the static body's state")
	check(PhysicsServer2D.body_get_state(wall.get_rid(), PhysicsServer2D.BODY_STATE_SLEEPING), "the static body")
	var crate := await _carried()
	check(not crate.sleeping, "the body that is carried")
	await steps(3)
	check(crate.sleeping, "the body that is held still")
	crate.max_contacts_reported = 1
	await steps(2)
	check(not crate.sleeping, "the body that lists contacts")


func _frozen(mode: RigidBody2D.FreezeMode) -> RigidBody2D:
	var body := RigidBody2D.new()
	body.gravity_scale = 0
	body.freeze_mode = mode
	body.freeze = true
	return spawn(body, circle(10))


## It has just moved at 120 px/s.
func _carried() -> RigidBody2D:
	var crate := _frozen(RigidBody2D.FREEZE_MODE_KINEMATIC)
	for i in 5:
		crate.position.x += 2
		await steps()
	return crate


func _state(body: CollisionObject2D) -> PhysicsDirectBodyState2D:
	return PhysicsServer2D.body_get_direct_state(body.get_rid())


func _velocities(body: CollisionObject2D) -> Array:
	return [_state(body).linear_velocity, _state(body).angular_velocity]
