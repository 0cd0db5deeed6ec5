## What the server keeps for scripts: parameters, shape data and the objects of bodies' states.
extends "res://server_case.gd"

const RIGID := PhysicsServer2D.BODY_MODE_RIGID


class Keeper extends RigidBody2D:
	var first_state: PhysicsDirectBodyState2D

	func _integrate_forces(state: PhysicsDirectBodyState2D) -> void:
		if first_state == null:
			first_state = state


func test_a_joint_keeps_its_general_parameters_when_it_is_remade_or_cleared() -> void:
	var joint := own(server.joint_create())
	var unlimited := server.joint_get_param(joint, PhysicsServer2D.JOINT_PARAM_MAX_FORCE)
	check(unlimited > 1e30, "the default max force is %s" % unlimited)
	server.joint_set_param(joint, PhysicsServer2D.JOINT_PARAM_BIAS, 0.5)
	server.joint_disable_collisions_between_bodies(joint, false)
	server.joint_make_damped_spring(joint, Vector2.ZERO, Vector2(30, 40), new_body(), new_body(Vector2(30, 40), RIGID))
	server.joint_set_param(joint, PhysicsServer2D.JOINT_PARAM_MAX_FORCE, unlimited)
	check_eq(range(3).map(func(i: int) -> float: return server.damped_spring_joint_get_param(joint, i)), [50.0, 20.0, 1.5], "the spring")
	server.joint_clear(joint)
	check_eq([server.joint_get_type(joint), server.joint_get_param(joint, PhysicsServer2D.JOINT_PARAM_BIAS),
			server.joint_is_disabled_collisions_between_bodies(joint)], [PhysicsServer2D.JOINT_TYPE_MAX, 0.5, false], "afterwards")
	check_silent()


func test_setting_a_moving_platforms_spin_does_not_turn_its_motion_into_a_conveyor() -> void:
	var platform := new_body(Vector2.ZERO, PhysicsServer2D.BODY_MODE_KINEMATIC)
	await steps()
	server.body_set_state(platform, PLACE, Transform2D(0, Vector2(10, 0)))
	await steps()
	server.body_set_state(platform, PhysicsServer2D.BODY_STATE_ANGULAR_VELOCITY, 2.0)
	await steps(2)
	var state := server.body_get_direct_state(platform)
	check_eq([state.linear_velocity, state.angular_velocity], [Vector2.ZERO, 2.0], "velocities")


func test_sleep_parameters_reach_the_simulation() -> void:
	var home := new_space()
	server.area_set_param(home, PhysicsServer2D.AREA_PARAM_GRAVITY, 0)
	server.space_set_param(home, PhysicsServer2D.SPACE_PARAM_BODY_LINEAR_VELOCITY_SLEEP_THRESHOLD, 50)
	server.space_set_param(home, PhysicsServer2D.SPACE_PARAM_BODY_TIME_TO_SLEEP, 0.1)
	var bodies := [new_body(Vector2.ZERO, RIGID, home), new_body(Vector2(0, 100), RIGID, home)]
	for i in 2:
		server.body_set_state(bodies[i], PhysicsServer2D.BODY_STATE_LINEAR_VELOCITY, Vector2(40 + i * 40, 0))
	await steps(12)
	check_eq(bodies.map(server.body_get_state.bind(PhysicsServer2D.BODY_STATE_SLEEPING)), [true, false], "asleep")


func test_shape_data_is_shared_with_no_script() -> void:
	var points := PackedVector2Array([Vector2.ZERO, Vector2(10, 0), Vector2(0, 10)])
	var polygon := own(server.convex_polygon_shape_create())
	server.shape_set_data(polygon, points)
	points[0] = Vector2.ONE
	server.shape_get_data(polygon).clear()
	check_eq(server.shape_get_data(polygon)[0], Vector2.ZERO, "the first point")


func test_a_state_that_a_script_keeps_stays_its_bodys_until_that_is_freed() -> void:
	var kept := {}
	var bodies := range(2).map(func(i: int) -> RID: return new_body(Vector2(i * 100, 0), RIGID))
	for body: RID in bodies:
		server.body_set_state_sync_callback(body, func(state: PhysicsDirectBodyState2D) -> void: kept[body] = state)
	await steps(2)
	for body: RID in bodies:
		check_eq(kept[body].transform.origin, position_of(body), "position")
	release(bodies[0])
	check(not is_instance_valid(kept[bodies[0]]), "the freed body's state is gone")


func test_a_node_may_keep_its_state_even_if_its_script_comes_late() -> void:
	var nodes := range(6).map(func(i: int) -> Node: return spawn(Keeper.new() if i == 0 else RigidBody2D.new(), circle(5), Vector2(i * 50, 0)))
	await steps(2)
	nodes[2].set_script(Keeper)
	var kept := []
	server.body_set_state_sync_callback(nodes[4].get_rid(), kept.append)
	await steps(3)
	var states := [nodes[0].first_state, nodes[2].first_state, kept[0]]
	for i in 3:
		check_eq([states[i].transform.origin.x, states[i]], [i * 100.0, server.body_get_direct_state(nodes[i * 2].get_rid())], "state %d" % i)
