## Area callbacks beside the singleton's manual steps and its own list of overlaps.
extends "res://server_case.gd"


func test_a_manual_step_of_an_active_space_neither_loses_nor_repeats_events() -> void:
	var calls := monitor(new_area())
	var body := new_body()
	await get_tree().process_frame
	server.body_set_state(body, PLACE, Transform2D(0, Vector2(500, 0)))
	Engine.get_singleton("Graze").space_step(world, TICK)
	await steps(2)
	check_eq(calls, [[ADDED, body], [REMOVED, body]], "calls")


func test_counts_stay_true_while_handlers_do_anything() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 7
	var spaces := [world, world, new_space(), RID()]
	var bodies := range(12).map(func(_i: int) -> RID: return new_body())
	var areas := range(4).map(func(_i: int) -> RID: return new_area())
	var inside := {}
	var run := {wild = true, calls = 0}
	var watch := func(area: RID, meddle: Callable) -> void:
		inside[area] = {}
		monitor(area, func(status: int, body: RID) -> void:
			inside[area][body] = inside[area].get(body, 0) + (1 if status == ADDED else -1)
			check(inside[area][body] in [0, 1, 2], "a count of %d" % inside[area][body])
			run.calls += 1
			if run.wild and random.randi() % 3 == 0:
				meddle.call())
	run.meddle = func() -> void:
		var i := random.randi() % bodies.size()
		var area: RID = areas[i % areas.size()]
		match random.randi() % 7:
			0:
				release(bodies[i])
				bodies[i] = new_body()
			1, 2:
				server.body_set_space(bodies[i], spaces[random.randi() % 4])
			3:
				server.body_set_state(bodies[i], PLACE, Transform2D(0, Vector2(random.randi() % 2 * 500, 0)))
			4:
				watch.call(area, run.meddle)
			5:
				server.area_set_space(area, RID())
				inside[area] = {}
				server.area_set_space(area, spaces[random.randi() % 3])
			6:
				server.body_set_shape_disabled(bodies[i], 0, random.randi() % 3 == 0)
	for area: RID in areas:
		watch.call(area, run.meddle)
	for burst in 40:
		run.wild = true
		for frame in 4:
			run.meddle.call()
			await steps()
		run.wild = false
		await steps(2)
		for area: RID in areas:
			var truth := {}
			for body: RID in Engine.get_singleton("Graze").area_get_overlaps(area):
				truth[body] = 1
			for body: RID in inside[area].keys().filter(func(rid: RID) -> bool: return inside[area][rid] == 0):
				inside[area].erase(body)
			check_eq(inside[area], truth, "after burst %d" % burst)
	check(run.calls > 200, "only %d calls" % run.calls)
	run.clear()
	for area: RID in areas:
		release(area)
	check_silent()
