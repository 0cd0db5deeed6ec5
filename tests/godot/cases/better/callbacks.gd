## Callbacks may create, change, move and free anything, and each step's events come exactly once.
extends "res://server_case.gd"

const RIGID := PhysicsServer2D.BODY_MODE_RIGID


func test_a_monitor_may_free_its_space() -> void:
	var doomed := new_space()
	var area := new_area(50, doomed)
	var bodies := range(3).map(func(_i: int) -> RID: return new_body(Vector2.ZERO, PhysicsServer2D.BODY_MODE_STATIC, doomed))
	var calls := monitor(area, func(_status: int, _rid: RID) -> void: release(doomed))
	await steps(3)
	check_eq(calls.size(), 1, "calls")
	calls = monitor(area)
	server.area_set_space(area, world)
	server.body_set_space(bodies[1], world)
	await steps(2)
	check_eq(calls, [[ADDED, bodies[1]]], "calls in the next space")
	check_silent()


func test_a_monitor_may_free_a_space_whose_events_wait() -> void:
	var spaces := [new_space(), new_space()]
	var calls := []
	for i in 2:
		new_body(Vector2.ZERO, PhysicsServer2D.BODY_MODE_STATIC, spaces[i])
		calls.append(monitor(new_area(50, spaces[i]), func(_status: int, _rid: RID) -> void: release(spaces[1 - i])))
	await steps(3)
	check_eq(calls[0].size() + calls[1].size(), 1, "calls")
	check_silent()


func test_a_monitor_that_replaces_itself_leaves_every_entry_to_its_heir() -> void:
	var area := new_area()
	for i in 3:
		new_body()
	var heirs := []
	var calls := monitor(area, func(_status: int, _rid: RID) -> void: heirs.append(monitor(area)))
	await steps(3)
	check_eq([calls.size(), heirs.size(), heirs[0].size()], [1, 1, 3], "calls, heirs and the heir's calls")


func test_a_body_that_one_monitor_frees_is_never_shown_to_the_next() -> void:
	var body := new_body()
	var shred := func(status: int, rid: RID) -> void:
		if status == ADDED:
			release(rid)
	var calls := [monitor(new_area(), shred), monitor(new_area(), shred)]
	await steps(3)
	check_eq(calls[0] + calls[1], [[ADDED, body], [REMOVED, body]], "calls")
	check_silent()


func test_a_body_that_one_monitor_takes_away_enters_the_next_if_it_returns() -> void:
	var body := new_body()
	var taken := []
	var take := func(_status: int, rid: RID) -> void:
		if taken.is_empty():
			taken.append(rid)
			server.body_set_space(rid, RID())
	var calls := [monitor(new_area(), take), monitor(new_area(), take)]
	await steps()
	server.body_set_space(body, world)
	await steps(2)
	check_eq(calls, [[[ADDED, body]], [[ADDED, body]]], "calls")


func test_body_callbacks_may_free_their_own_body_and_the_next() -> void:
	var bodies := range(4).map(func(i: int) -> RID: return new_body(Vector2(i * 100, 0), RIGID))
	var called := []
	for i in 4:
		server.body_set_state_sync_callback(bodies[i], func(_state: PhysicsDirectBodyState2D) -> void: called.append("sync"))
		server.body_set_force_integration_callback(bodies[i], func(state: PhysicsDirectBodyState2D, note: Array) -> void:
			release(bodies[i])
			release(bodies[i ^ 1])
			called.append([is_instance_valid(state), note]), ["kept"])
	await steps(3)
	check_eq(called, [[true, ["kept"]], [true, ["kept"]]], "calls")
	check_silent()


func test_an_exit_keeps_the_id_of_a_body_that_changed_space_and_was_freed() -> void:
	var ids := []
	server.area_set_monitor_callback(new_area(), func(_status: int, _rid: RID, id: int, ..._rest: Array) -> void: ids.append(id))
	var body := new_body()
	server.body_attach_object_instance_id(body, get_instance_id())
	await steps(2)
	server.body_set_space(body, new_space())
	release(body)
	server.body_attach_object_instance_id(new_body(Vector2(500, 0)), get_parent().get_instance_id())
	await steps(2)
	check_eq(ids, [get_instance_id(), get_instance_id()], "ids")


func test_events_survive_a_space_that_is_off_for_their_flush_and_on_for_the_next_step() -> void:
	var calls := monitor(new_area())
	var first := new_body()
	await get_tree().process_frame
	server.space_set_active(world, false)
	await steps(2)
	check_eq(calls, [], "while it is off")
	var second := new_body()
	server.space_set_active(world, true)
	await steps(3)
	check_eq(calls, [[ADDED, first], [ADDED, second]], "afterwards")
