## Godot calls the server from loading threads and thread groups, with no lock of its own.
extends "res://server_case.gd"

const NEEDS_THREADS := [
	"test_thread_groups_walk_query_and_push_as_the_main_thread_does",
	"test_threads_may_make_move_query_and_free_in_one_space_at_once",
	"test_a_callback_may_wait_for_a_thread_that_calls_the_server",
]


class Walker extends CharacterBody2D:
	var rays := 0
	var on_main_thread := false
	var ball: RigidBody2D

	func _physics_process(_delta: float) -> void:
		on_main_thread = OS.get_thread_caller_id() == OS.get_main_thread_id()
		velocity = Vector2(60, 300)
		move_and_slide()
		var ray := PhysicsRayQueryParameters2D.create(position, position + Vector2(0, 100), 1)
		rays += int(not PhysicsServer2D.space_get_direct_state(PhysicsServer2D.body_get_space(get_rid())).intersect_ray(ray).is_empty())
		PhysicsServer2D.body_apply_central_impulse(ball.get_rid(), Vector2.RIGHT)


func test_thread_groups_walk_query_and_push_as_the_main_thread_does() -> void:
	spawn(StaticBody2D.new(), box(10000, 20), Vector2(0, 20))
	var ball: RigidBody2D = spawn(RigidBody2D.new(), circle(5), Vector2(0, -500))
	ball.gravity_scale = 0
	ball.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
	# It stays until the exit, as Godot leaks a thread group that ends sooner, which LeakSanitizer would report.
	var stage := SubViewport.new()
	stage.world_2d = get_world_2d()
	get_tree().root.add_child(stage)
	var walkers: Array[Walker] = []
	for i in 41:
		var walker := Walker.new()
		walker.ball = ball
		walker.collision_layer = 2
		walker.process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD if i else PROCESS_THREAD_GROUP_INHERIT
		add_shape(walker, circle(8))
		stage.add_child(walker)
		walkers.append(walker)
	await steps(60)
	stage.propagate_call("set_physics_process", [false])
	check(walkers[0].is_on_floor() and walkers[0].position.x > 50, "the main thread's walker is at %s" % walkers[0].position)
	for walker: Walker in walkers.slice(1):
		check_eq([walker.position, walker.rays, walker.on_main_thread], [walkers[0].position, walkers[0].rays, false], "a walker")
	check_eq(server.body_get_state(ball.get_rid(), PhysicsServer2D.BODY_STATE_LINEAR_VELOCITY).x, 41.0 * walkers[0].rays, "the sum of the pushes")
	check_silent()


func test_threads_may_make_move_query_and_free_in_one_space_at_once() -> void:
	var shape := new_circle(5)
	var workers := range(3).map(func(lane: int) -> Thread:
		var thread := Thread.new()
		thread.start(_churn.bind(shape, lane + 1))
		return thread)
	var missed := 0
	while workers.any(func(thread: Thread) -> bool: return thread.is_alive()):
		missed += _churn(shape, 0, 1)
		await steps()
	check_eq([missed] + workers.map(func(thread: Thread) -> int: return thread.wait_to_finish()), [0, 0, 0, 0], "bodies missed")
	check_silent()


func test_a_callback_may_wait_for_a_thread_that_calls_the_server() -> void:
	var body := new_body(Vector2(5, 0))
	var seen := []
	monitor(new_area(), func(_status: int, rid: RID) -> void:
		var thread := Thread.new()
		thread.start(position_of.bind(rid))
		seen.append(thread.wait_to_finish()))
	await steps(2)
	check_eq(seen, [position_of(body)], "positions")


## Returns how often a query missed a body that had just been placed in `lane`.
func _churn(shape: RID, lane: int, rounds := 100) -> int:
	var state := server.space_get_direct_state(world)
	var query := PhysicsPointQueryParameters2D.new()
	var missed := 0
	for turn in rounds:
		var bodies: Array[RID] = []
		for i in 200:
			query.position = Vector2(i * 20, lane * 100)
			bodies.append(server.body_create())
			server.body_set_mode(bodies[i], PhysicsServer2D.BODY_MODE_STATIC)
			server.body_add_shape(bodies[i], shape)
			server.body_set_space(bodies[i], world)
			server.body_set_state(bodies[i], PLACE, Transform2D(0, query.position + Vector2(0, 1)))
			missed += int(not state.intersect_point(query).any(func(hit: Dictionary) -> bool: return hit.rid == bodies[i]))
		bodies.map(server.free_rid)
	return missed
