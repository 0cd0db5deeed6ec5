## What the server keeps for Godot's sake: relations between bodies, parameters and debug contacts.
extends "res://server_case.gd"

const RIGID := PhysicsServer2D.BODY_MODE_RIGID


func test_exceptions_and_joints_follow_their_bodies_from_space_to_space() -> void:
	var hook := new_body(Vector2.ZERO, PhysicsServer2D.BODY_MODE_STATIC, RID())
	var weight := new_body(Vector2(0, 50), RIGID)
	var ghost := new_body(Vector2(0, 50), RIGID)
	server.joint_make_pin(own(server.joint_create()), Vector2.ZERO, hook, weight)
	server.body_add_collision_exception(ghost, weight)
	for home: RID in [world, new_space(), world]:
		server.area_set_param(home, PhysicsServer2D.AREA_PARAM_GRAVITY, 980)
		server.area_set_param(home, PhysicsServer2D.AREA_PARAM_GRAVITY_VECTOR, Vector2.DOWN)
		for body: RID in [ghost, hook, weight]:
			server.body_set_space(body, home)
		server.body_set_state(ghost, PLACE, Transform2D(0, Vector2(5, 50)))
		await steps(20)
		check_near(position_of(weight), Vector2(0, 50), 0.5, "the weight")
		check_eq(position_of(ghost).x, 5.0, "the body that falls through it")
	check_silent()


func test_a_freed_body_leaves_the_exceptions_of_others() -> void:
	var body := spawn(RigidBody2D.new(), circle(5))
	var others := range(2).map(func(_i: int) -> Node: return spawn(RigidBody2D.new(), circle(5)))
	others.map(body.add_collision_exception_with)
	others[0].free()
	check_eq(body.get_collision_exceptions(), [others[1]], "exceptions")
	check_silent()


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
