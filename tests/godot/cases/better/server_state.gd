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
