## GrazeRollback beside what it does not cover, and with bad input.
extends "res://rollback_case.gd"


class Pusher extends RigidBody2D:
	var calls := 0

	func _integrate_forces(state: PhysicsDirectBodyState2D) -> void:
		calls += 1
		state.apply_central_impulse(Vector2(2, 0))


class Holder extends RefCounted:
	var value = null


func test_a_change_since_the_last_step_is_undone_also_for_a_static_body_that_has_never_moved() -> void:
	var rollback := add_rollback()
	var door := spawn(StaticBody2D.new(), box(10, 40))
	run(rollback, 3)
	var hash := rollback.get_hash()
	door.position.x = 50
	door.get_child(0).disabled = true
	rollback.rewind(3)
	await steps(2)
	check_eq([door.position, door.get_child(0).disabled, rollback.get_hash()], [Vector2.ZERO, false, hash], "the door")


func test_a_character_that_a_belt_has_carried_onto_a_ramp_under_a_roof_comes_back() -> void:
	var rollback := add_rollback()
	var belt: StaticBody2D = spawn(StaticBody2D.new(), box(400, 20), Vector2(0, 10))
	belt.constant_linear_velocity = Vector2(120, 0)
	spawn(StaticBody2D.new(), box(200, 20), Vector2(130, 0)).rotation = -0.2
	spawn(StaticBody2D.new(), box(400, 20), Vector2(0, -54))
	var rider: CharacterBody2D = spawn(CharacterBody2D.new(), box(20, 40), Vector2(30, -20.1))
	var seen := func() -> Array: return [rider.position, rider.is_on_floor(), rider.is_on_ceiling(), rider.get_floor_normal(), rider.get_platform_velocity()]
	var play := func(speed_on_floor: float) -> void:
		rider.velocity = Vector2(0, speed_on_floor if rider.is_on_floor() else 300.0)
		rider.move_and_slide()
		rollback.step(TICK)
	await steps()
	run(rollback, 1)
	var floors_without_normal := 0
	for tick in range(1, 40):
		play.call(-400)
		var jumped: Array = seen.call()
		floors_without_normal += int(rider.is_on_floor() and rider.get_floor_normal() == Vector2.ZERO)
		play.call(0)
		rollback.rewind(tick + 1)
		check_eq(seen.call(), jumped, "after a jump at tick %d" % tick)
		rollback.rewind(tick)
		play.call(0)
	check(floors_without_normal > 0, "it was never carried to a floor")


func test_nodes_that_the_game_adds_stay_and_those_that_it_removes_stay_out() -> void:
	var rollback := add_rollback()
	var zone: Area2D = spawn(Area2D.new(), box(900, 900))
	var removed := spawn(StaticBody2D.new(), circle(5))
	run(rollback, 3)
	remove_child(removed)
	var added: RigidBody2D = spawn(RigidBody2D.new(), circle(5), Vector2(100, 0))
	run(rollback, 3)
	for tick: int in [2, 1]:
		rollback.rewind(tick)
		run(rollback, 2)
		check_eq(zone.get_overlapping_bodies(), [added], "the zone after a rewind to tick %d" % tick)
		check_near(added.linear_velocity.y, 3 * 980 * TICK, 0.5, "it goes on from its first tick")
	removed.free()


func test_a_tile_map_is_matched_by_bytes_and_its_edits_outlast_a_rewind() -> void:
	var games := [add_world(), add_world()]
	var maps := games.map(func(game: Node) -> TileMapLayer: return named(_tile_map(), "Map", game))
	var rollbacks := games.map(add_rollback)
	var balls := games.map(func(game: Node) -> Node: return named(RigidBody2D.new(), "Ball", game))
	for i in 2:
		add_shape(balls[i], circle(6))
		balls[i].position = Vector2(300, -20)
		balls[i].linear_velocity = Vector2(-120, 0)
		for x in 40:
			maps[i].set_cell(Vector2i(x if i == 0 else 39 - x, 0), 0, Vector2i.ZERO)
	run(rollbacks[0], 20)
	check_eq(rollbacks[1].from_bytes(rollbacks[0].to_bytes()), OK, "result")
	for rollback: GrazeRollback in rollbacks:
		run(rollback, 40)
	check_eq([rollbacks[1].get_hash(), balls[1].transform], [rollbacks[0].get_hash(), balls[0].transform], "the reader")
	check_near(balls[1].position.y, -6.0, 1, "the ball rolls on the tiles")
	maps[1].clear()
	await steps(2)
	run(rollbacks[1], 2)
	rollbacks[1].rewind(55)
	run(rollbacks[1], 30)
	check(balls[1].position.y > 50, "it falls where the tiles were")


func test_bytes_that_are_loaded_in_the_frame_of_a_new_tile_map_warn_once_it_has_made_its_bodies_anew() -> void:
	var games := [add_world(), add_world()]
	var rollbacks := games.map(add_rollback)
	for i in 2:
		var map := _tile_map()
		map.set_cell(Vector2i.ZERO, 0, Vector2i.ZERO)
		named(map, "Map", games[i])
		await steps(2 - 2 * i)
		run(rollbacks[i], 1)
	check_eq(rollbacks[1].from_bytes(rollbacks[0].to_bytes()), OK, "result")
	games[1].get_node("Map").tile_set.emit_changed()
	await steps(2)
	run(rollbacks[1], 1)
	expect_error("one frame pass")


func test_bodies_with_no_node_go_back_with_their_settings_and_their_space() -> void:
	var rollback := add_rollback()
	var shape := circle(5)
	var body := PhysicsServer2D.body_create()
	PhysicsServer2D.body_add_shape(body, shape.get_rid())
	PhysicsServer2D.body_set_space(body, get_world_2d().space)
	run(rollback, 5)
	var hash := rollback.get_hash()
	PhysicsServer2D.body_set_mode(body, PhysicsServer2D.BODY_MODE_STATIC)
	PhysicsServer2D.body_set_space(body, RID())
	run(rollback, 2)
	rollback.rewind(3)
	run(rollback, 2)
	check_eq([rollback.get_hash(), PhysicsServer2D.body_get_space(body)], [hash, get_world_2d().space], "the replay")
	PhysicsServer2D.free_rid(body)


func test_a_shape_that_is_resized_and_not_tracked_keeps_its_size() -> void:
	var rollback := add_rollback()
	var shape := circle(5)
	spawn(StaticBody2D.new(), shape)
	run(rollback, 3)
	shape.radius = 50
	run(rollback, 1)
	var probe := PhysicsPointQueryParameters2D.new()
	probe.position = Vector2(40, 0)
	for tick: int in [3, 2]:
		rollback.rewind(tick)
		check_eq(space().intersect_point(probe).size(), 1, "a query at tick %d" % tick)


func test_integrate_forces_has_no_effect_in_a_rewind() -> void:
	var rollback := add_rollback()
	spawn(StaticBody2D.new(), box(400, 20), Vector2(0, 20))
	var pusher: Pusher = spawn(Pusher.new(), circle(5))
	pusher.max_contacts_reported = 2
	rollback.track(pusher, ["calls"])
	run(rollback, 16)
	var ending := [rollback.get_hash(), pusher.calls, pusher.get_contact_count()]
	rollback.rewind(2)
	check_eq([pusher.calls, pusher.get_contact_count()], [2, 0], "after the rewind")
	run(rollback, 14)
	check_eq([rollback.get_hash(), pusher.calls, pusher.get_contact_count()], ending, "the replay")


func test_it_takes_over_a_space_that_has_been_running_and_hands_it_back() -> void:
	var zone: Area2D = spawn(Area2D.new(), box(100, 100))
	var visitor := spawn(CharacterBody2D.new(), circle(5))
	await steps(3)
	var heard := []
	zone.body_exited.connect(heard.append)
	var rollback := add_rollback()
	run(rollback, 1)
	visitor.position.x = 500
	run(rollback, 1)
	rollback.rewind(1)
	check_eq([heard, zone.get_overlapping_bodies()], [[visitor], [visitor]], "the signals and the list")
	rollback.free()
	check(PhysicsServer2D.space_is_active(get_world_2d().space), "the space is active again")


func test_a_handler_may_free_the_rollback_but_not_step_it() -> void:
	var rollback := add_rollback()
	var zone: Area2D = spawn(Area2D.new(), box(100, 100))
	spawn(RigidBody2D.new(), circle(5))
	zone.body_entered.connect(func(_body: Node) -> void:
		rollback.step(TICK)
		check_eq([rollback.rewind(0), rollback.to_bytes()], [ERR_UNAVAILABLE, PackedByteArray()], "results")
		remove_child(rollback)
		rollback.queue_free())
	rollback.step(TICK)
	expect_error("GrazeRollback.step: it was called within a step")
	expect_error("within a step")


func test_a_despawned_node_of_the_level_keeps_its_unique_name_and_may_be_despawned_twice() -> void:
	var rollback := add_rollback()
	var prize := named(Area2D.new(), "Prize")
	prize.owner = self
	prize.unique_name_in_owner = true
	run(rollback, 1)
	rollback.despawn(prize)
	rollback.despawn(prize)
	rollback.rewind(1)
	check_eq(get_node_or_null("%Prize"), prize, "the node")


func test_bad_input_is_refused_with_its_cause() -> void:
	var rollback := add_rollback()
	var holder := Holder.new()
	var freed := Node.new()
	freed.free()
	var looped := []
	looped.append(looped)
	for value: Variant in [self, [{key = self}], get_world_2d().space, run, looped]:
		holder.value = value
		rollback.track(holder, ["value"])
		expect_error('GrazeRollback.track: the value of "value" is or holds an Object')
	looped.clear()
	holder.value = null
	for row: Array in [
		[rollback.track.bind(holder, ["worth"]), 'track: the object has no property "worth"'],
		[rollback.track.bind(freed, ["name"]), "track: it needs an object, but was given a freed object"],
		[rollback.step.bind(NAN), "step: delta is negative or not finite"],
		[rollback.set_history.bind(-1), "set_history: the history must be"],
		[rollback.spawn.bind(PackedScene.new(), self), "spawn: the scene is null or empty"],
		[rollback.despawn.bind(7), "despawn: it must be a node in the tree, but is int"],
		[rollback.despawn.bind(self), "despawn: the node must be below"],
		[Graze.space_step.bind(get_world_2d().space, TICK), "space_step: a GrazeRollback keeps this space"],
	]:
		row[0].call()
		expect_error(row[1])
	check_eq([rollback.get_tick(), rollback.history], [0, 16], "the tick and the history")
	rollback.track(holder, ["value"])
	holder.value = self
	run(rollback, 2)
	check_eq(errors.take("the tracked property").count("\n"), 0, "one error for a value that has become an Object")
	spawn(StaticBody2D.new(), circle(5))
	check_eq(rollback.to_bytes(), PackedByteArray(), "the bytes of a node with no name")
	expect_error('to_bytes: Godot made up a name in "@StaticBody2D@')


func test_a_step_of_another_length_than_the_frames_warns_once_if_a_character_has_moved() -> void:
	var rollback := add_rollback()
	var walker: CharacterBody2D = spawn(CharacterBody2D.new(), circle(5))
	await steps()
	rollback.step(TICK / 2)
	check_silent()
	for i in 2:
		walker.move_and_slide()
		rollback.step(TICK / 2)
	check_eq(errors.take().count("move_and_slide takes its time from the frame"), 1, "warnings")


func test_the_history_can_change_in_play() -> void:
	var rollback := add_rollback()
	var ball := spawn(RigidBody2D.new(), circle(5))
	run(rollback, 8)
	var eighth := ball.position
	run(rollback, 2)
	rollback.history = 2
	rollback.history = 30
	run(rollback, 20)
	check(rollback.rewind(7) != OK, "a tick that was dropped")
	expect_error("the history holds 8 to 30")
	rollback.rewind(8)
	check_eq(ball.position, eighth, "the oldest tick")


func test_a_steady_tick_takes_no_memory() -> void:
	var arena := add_arena()
	await steps()
	for i in 400:
		arena.play(29)
	var before := OS.get_static_memory_usage()
	for i in 160:
		arena.play(29)
	check(OS.get_static_memory_usage() - before < 2000, "it grew by %d bytes" % (OS.get_static_memory_usage() - before))


func _tile_map() -> TileMapLayer:
	var map := TileMapLayer.new()
	map.tile_set = TileSet.new()
	map.tile_set.add_physics_layer()
	var source := TileSetAtlasSource.new()
	source.texture = PlaceholderTexture2D.new()
	source.texture.size = Vector2(16, 16)
	map.tile_set.add_source(source, 0)
	source.create_tile(Vector2i.ZERO)
	var tile := source.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)])
	return map
