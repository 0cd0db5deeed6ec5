## GrazeCrowd2D.
extends "res://swarm_case.gd"

var random := RandomNumberGenerator.new()


func _init() -> void:
	random.seed = 7


func test_members_are_kept_by_ids_that_are_never_reused() -> void:
	var crowd = _crowd({"position": Vector2(500, 500), "rotation": 1.0})
	check_eq([crowd.radius, crowd.speed, crowd.weight, crowd.path_cell, crowd.collision_layer, crowd.collision_mask],
			[8.0, 80.0, 1.0, 32.0, 1, 1], "defaults")
	var places := _block(Vector2.ZERO, 3, 1, 50)
	var ids = crowd.spawn_many(places)
	_run(5)
	check_eq(_places(crowd), {ids[0]: places[0], ids[1]: places[1], ids[2]: places[2]}, "with no order and no target")
	crowd.remove(_ids([ids[0], ids[0]]))
	check_eq([crowd.get_count(), crowd.has(ids[0]), crowd.position_of(ids[2])], [2, false, places[2]], "after a removal")
	crowd.clear()
	check_eq([crowd.get_count(), crowd.has(ids[2]), crowd.position_of(ids[2])], [0, false, Vector2.ZERO], "after clear")
	var all := Array(ids) + [crowd.spawn(Vector2.ZERO), _crowd().spawn(Vector2.ZERO)]
	check(all.all(func(id: int) -> bool: return id > 0 and all.count(id) == 1), "the ids are %s" % [all])


func test_in_the_automatic_step_members_chase_the_target_until_they_get_an_order() -> void:
	var crowd = _crowd({"target": _marker(Vector2(1000, 0)), "path_cell": 0.0})
	var chaser: int = crowd.spawn(Vector2.ZERO)
	var walker: int = crowd.spawn(Vector2(0, 100))
	var stander: int = crowd.spawn(Vector2(0, -100))
	crowd.set_velocities(_ids([walker]), _points([Vector2(0, 60)]))
	crowd.stop(_ids([stander]))
	await steps(3)
	check_eq(crowd.position_of(chaser), Vector2.ZERO, "while the space is inactive")
	PhysicsServer2D.space_set_active(world, true)
	await steps(60)
	check_near(crowd.position_of(chaser), Vector2(80, 0), 8, "the chaser after a second")
	check_near(crowd.position_of(walker), Vector2(0, 160), 6, "the walker")
	check_eq(crowd.position_of(stander), Vector2(0, -100), "the stopped one")


func test_a_member_slides_along_a_wall_and_ignores_bodies_outside_its_mask() -> void:
	_wall(box(2000, 20), Vector2(0, 40))
	_wall(box(20, 200), Vector2(80, 0)).collision_layer = 2
	var crowd = _crowd({"speed": 120.0})
	var id: int = crowd.spawn(Vector2.ZERO)
	crowd.set_velocities(_ids([id]), _points([Vector2(80, 80)]))
	await steps()
	_run(120)
	check_near(crowd.position_of(id).y, 22.0, 1.5, "its height on the wall")
	check(crowd.position_of(id).x > 140, "it got no further than %s" % crowd.position_of(id))


func test_no_pressure_or_knock_back_takes_a_member_through_a_fence() -> void:
	var pen := Rect2(0, 0, 400, 400)
	_wall(_fence([Vector2(0, 0), Vector2(400, 0), Vector2(400, 400), Vector2(0, 400), Vector2(0, 0)]))
	var crowd = _crowd({"target": _marker(Vector2(900, 700)), "speed": 1200.0, "path_cell": 0.0})
	var ids = crowd.spawn_many(_block(Vector2(20, 20), 18, 18))
	await steps()
	var escaped := 0
	for i in 360:
		if i >= 180 and i % 30 == 0:
			crowd.push(ids, Vector2(200, 200) + Vector2.from_angle(i) * 150, 20000.0)
		_run(1)
		for at: Vector2 in crowd.get_positions():
			escaped += int(not pen.has_point(at))
		if i == 179:
			check(crowd.find_nearest(pen.end, 30.0) != -1, "nobody presses into the far corner")
	check_eq([escaped, crowd.get_count()], [0, 324], "sightings outside the pen, and members")


func test_members_find_their_way_out_of_a_u_shaped_wall() -> void:
	var wall := _wall(box(20, 340), Vector2(100, 0))
	add_shape(wall, box(300, 20), Vector2(-140, -160))
	add_shape(wall, box(300, 20), Vector2(-140, 160))
	var goal := _marker(Vector2(300, 0))
	var clever = _crowd({"target": goal, "speed": 200.0, "collision_layer": 2, "collision_mask": 3})
	var straight = _crowd({"target": goal, "speed": 200.0, "collision_layer": 4, "path_cell": 0.0})
	clever.spawn_many(_block(Vector2(-20, -40), 4, 5))
	var stuck: int = straight.spawn(Vector2.ZERO)
	await steps()
	_run(720)
	check_near(_farthest(clever, goal.position), 0.0, 100, "the farthest from the target")
	check_near(straight.position_of(stuck), Vector2(82, 0), 2, "one that walks straight")


func test_the_way_through_a_tile_map_follows_an_edit() -> void:
	var rows := ["#".repeat(21)]
	for y in range(1, 14):
		rows.append("#.........%s.........#" % ("." if y <= 3 else "#"))
	rows.append(rows[0])
	var map := _tiles(rows)
	var goal := _marker(Vector2(560, 112))
	var crowd = _crowd({"target": goal, "speed": 160.0})
	crowd.spawn_many(_block(Vector2(70, 200), 3, 4))
	await steps()
	_run(420)
	check_near(_farthest(crowd, goal.position), 0.0, 80, "the farthest, after the upper door")
	for y in 3:
		map.set_cell(Vector2i(10, 1 + y), 0, Vector2i.ZERO)
		map.erase_cell(Vector2i(10, 11 + y))
	map.update_internals()
	crowd.clear()
	crowd.spawn_many(_block(Vector2(230, 60), 3, 4))
	await steps()
	var in_tiles := 0
	for i in 720:
		_run(1)
		for at: Vector2 in crowd.get_positions():
			in_tiles += int(map.get_cell_source_id(map.local_to_map(at)) != -1)
	check_near(_farthest(crowd, goal.position), 0.0, 80, "the farthest, after the lower door")
	check_eq(in_tiles, 0, "sightings inside a tile")


func test_a_jam_round_the_target_keeps_apart_and_is_still() -> void:
	var crowd = _crowd({"target": _marker(Vector2.ZERO)})
	for i in 500:
		crowd.spawn(Vector2.from_angle(i * 2.39996) * 20 * sqrt(i + 4))
	await steps()
	_run(720)
	# Packed tightly, 500 members fill a circle of radius 188. They began in one of 449.
	check_near(_farthest(crowd, Vector2.ZERO), 0.0, 300, "the farthest")
	_check_calm(crowd)


func test_only_the_crowd_whose_mask_names_the_other_gives_way() -> void:
	var giants = _crowd({"collision_layer": 2, "collision_mask": 2})
	var imps = _crowd({"collision_layer": 4, "collision_mask": 6, "weight": 50.0})
	var ghosts = _crowd({"collision_layer": 8, "collision_mask": 0})
	var giant: int = giants.spawn(Vector2(-60, 0))
	var lone: int = giants.spawn(Vector2(-60, 500))
	var imp: int = imps.spawn(Vector2(0, 4))
	var ghost: int = ghosts.spawn(Vector2(-30, 2))
	giants.set_velocities(_ids([giant, lone]), _points([Vector2(60, 0), Vector2(60, 0)]))
	var closest := INF
	for i in 120:
		_run(1)
		closest = minf(closest, giants.position_of(giant).distance_to(imps.position_of(imp)))
	check_near(giants.position_of(giant), Vector2(giants.position_of(lone).x, 0), 0.01, "the giant, beside one that met nobody")
	check(giants.position_of(giant).x > 50, "the giant got no further than %s" % giants.position_of(giant))
	check(closest > 11, "the imp let the giant come within %s" % closest)
	check_eq(ghosts.position_of(ghost), Vector2(-30, 2), "the ghost")


func test_a_member_moves_its_node_and_goes_with_it() -> void:
	var squad := _marker(Vector2(300, -70))
	squad.rotation = 0.7
	squad.scale = Vector2(2, 2)
	var crowd = _crowd()
	var nodes := [Node2D.new(), Node2D.new(), Node2D.new()]
	var ids := []
	for i in 3:
		squad.add_child(nodes[i])
		ids.append(crowd.spawn(Vector2(0, i * 50), nodes[i]))
	var bare: int = crowd.spawn(Vector2(0, -200))
	check_eq([crowd.node_of(ids[1]), crowd.id_of(nodes[2]), crowd.id_of(squad)], [nodes[1], ids[2], -1], "look-ups")
	check(crowd.node_of(bare) == null, "a member without a node has one")
	crowd.set_velocities(_ids(ids), _points([Vector2(60, 0), Vector2(60, 0), Vector2(60, 0)]))
	_run(30)
	for i in 3:
		check_near(nodes[i].global_position, crowd.position_of(ids[i]), 0.01, "node %d and its member" % i)
	var left: Vector2 = nodes[1].global_position
	nodes[0].free()
	crowd.remove(_ids([ids[1]]))
	_run(30)
	check_eq([crowd.get_count(), crowd.has(ids[0]), crowd.id_of(nodes[1])], [2, false, -1], "after a free and a removal")
	check_eq(nodes[1].global_position, left, "the removed member's node")
	check_near(nodes[2].global_position, Vector2(60, 100), 6, "the node that walks on")


func test_each_member_arrives_once_for_each_send_and_then_stands() -> void:
	var crowd = _crowd({"target": _marker(Vector2(0, -2000)), "speed": 160.0})
	var ids = crowd.spawn_many(_block(Vector2.ZERO, 6, 6))
	var arrivals := []
	var ticks := []
	crowd.arrived.connect(func(batch) -> void:
		var rising = batch.duplicate()
		rising.sort()
		check(batch is PackedInt64Array and not batch.is_empty() and batch == rising, "a signal with %s" % [batch])
		check(tick not in ticks, "two signals in one step")
		ticks.append(tick)
		arrivals.append_array(Array(batch)))
	for point: Vector2 in [Vector2(450, 45), Vector2(400, 500)]:
		arrivals.clear()
		crowd.send(ids, point)
		_run(45)
		check_eq(arrivals, [], "arrivals on the way to %s" % point)
		_run(435)
		arrivals.sort()
		check_eq(arrivals, Array(ids), "arrivals at %s" % point)
		check(crowd.find_nearest(point, 24.0) != -1, "nobody stands at %s" % point)
		check_near(_farthest(crowd, point), 0.0, 200, "the farthest from %s" % point)
		_check_calm(crowd)


func test_a_push_throws_members_away_from_the_point_and_fades() -> void:
	var crowd = _crowd()
	var ids = crowd.spawn_many(_points([Vector2(130, 140), Vector2(0, 100), Vector2(100, 0)]))
	crowd.push(ids.slice(0, 2), Vector2(100, 100), 400.0)
	_run(62)
	var rested := _places(crowd)
	for i in 2:
		var thrown: Vector2 = rested[ids[i]] - [Vector2(130, 140), Vector2(0, 100)][i]
		check_near(thrown.normalized(), [Vector2(0.6, 0.8), Vector2.LEFT][i], 0.01, "the direction")
		check(thrown.length() > 10 and thrown.length() < 400, "it was thrown %s px" % thrown.length())
	check_eq(rested[ids[2]], Vector2(100, 0), "one that was not pushed")
	_run(30)
	check_near(crowd.position_of(ids[0]), rested[ids[0]], 2, "half a second after the fade")


func test_searches_agree_with_brute_force_after_spawns_steps_and_removals() -> void:
	var crowd = _crowd({"target": _marker(Vector2(40, 10)), "speed": 400.0})
	var zone := spawn(Area2D.new(), capsule(30, 260), Vector2(-50, 20))
	add_shape(zone, circle(200)).disabled = true
	zone.collision_layer = 0
	zone.collision_mask = 0
	zone.rotation = 0.6
	await steps()
	for stage in 3:
		_run(10 * stage)
		for i in 150:
			crowd.spawn(Vector2(random.randf_range(-400, 400), random.randf_range(-400, 400)))
		crowd.remove(crowd.get_ids().slice(0, 30 * stage))
		var places := _places(crowd)
		for i in 20:
			var point := Vector2(random.randf_range(-450, 450), random.randf_range(-450, 450))
			var reach := random.randf_range(1, 200)
			var rect := Rect2(point, Vector2(reach, 210 - reach))
			_check_found(crowd.find_in_circle(point, reach), places,
					func(at: Vector2) -> float: return at.distance_to(point) - reach - 8, "in a circle")
			_check_found(crowd.find_in_rect(rect), places,
					func(at: Vector2) -> float: return at.distance_to(at.clamp(rect.position, rect.end)) - 8, "in a rect")
			var best: float = places.values().map(point.distance_to).min()
			var nearest: int = crowd.find_nearest(point, best + reach)
			check_near(point.distance_to(places.get(nearest, Vector2.INF)), best, 0.01, "the distance of the nearest")
			check_eq(crowd.find_nearest(point, best * 0.98), -1, "the nearest in too short a reach")
		var off_axis := func(at: Vector2) -> float:
			var local := zone.to_local(at)
			return local.distance_to(Vector2(0, clampf(local.y, -100, 100)))
		_check_found(crowd.find_touching(zone), places,
				func(at: Vector2) -> float: return off_axis.call(at) - 30 - 8 - 1, "touching")
		_check_found(crowd.find_touching(zone, 25.0), places,
				func(at: Vector2) -> float: return off_axis.call(at) - 30 - 8 - 25, "touching within 25")


func test_ties_blockers_and_outlines_decide_which_member_is_meant() -> void:
	var crowd = _crowd()
	var ids = crowd.spawn_many(_points([Vector2(500, 500), Vector2(50, 0), Vector2(-50, 0), Vector2(50, 6)]))
	crowd.remove(ids.slice(0, 1))
	_wall(box(4, 100), Vector2(25, 0)).collision_layer = 2
	await steps()
	check_eq(crowd.find_nearest(Vector2.ZERO, 60.0), ids[1], "a tie")
	var towers := _points([Vector2(10, 0), Vector2(0, 900), Vector2(40, 0)])
	check_eq(Array(crowd.find_nearest_many(towers, 100.0)), [ids[1], -1, ids[1]], "with no blockers")
	check_eq(Array(crowd.find_nearest_many(towers, 100.0, 2)), [ids[2], -1, ids[1]], "with the wall in the way")
	check_eq([crowd.pick(Vector2(50, 2)), crowd.pick(Vector2(50, -6)), crowd.pick(Vector2(57, -7))], [ids[3], ids[1], -1], "circles")
	check_eq(Array(crowd.pick_rect(Rect2(-100, -5, 200, 10))), [ids[3], ids[1], ids[2]], "a rect, front first")
	crowd.outline = _points([Vector2(-10, 0), Vector2(0, -40), Vector2(10, 0)])
	check_eq([crowd.pick(Vector2(-50, -30)), crowd.pick(Vector2(-42, -30)), crowd.pick(Vector2(-50, 4))], [ids[2], -1, -1], "outlines")


func test_a_restore_brings_back_members_and_orders_and_replays_alike() -> void:
	_wall(box(30, 120), Vector2(200, 40))
	var crowd = _crowd({"target": _marker(Vector2(400, 0)), "speed": 200.0})
	await steps()
	var empty: int = graze.space_hash(world)
	var ids = crowd.spawn_many(_block(Vector2.ZERO, 8, 8))
	check(graze.space_hash(world) != empty, "the hash leaves out the members")
	crowd.send(ids.slice(0, 16), Vector2(60, -150))
	_run(10)
	crowd.push(ids.slice(40), Vector2(50, 50), 300.0)
	_run(2)
	var snapshot = graze.space_save(world)
	var saved := [graze.space_hash(world), _places(crowd)]
	var story := []
	crowd.arrived.connect(story.append)
	var stories := []
	for attempt in 3:
		story.clear()
		for i in 120:
			if i == 30:
				crowd.remove(ids.slice(20, 30))
				crowd.spawn(Vector2(-100, 0))
				crowd.stop(ids.slice(50))
			_run(1)
			story.append(graze.space_hash(world))
		stories.append(story + [crowd.get_positions()])
		check(story.size() > 120, "nobody arrived")
		check_eq(graze.space_restore(world, snapshot), OK, "the result")
		check([graze.space_hash(world), _places(crowd)] == saved, "the hash or the members differ after a restore")
	check(stories[0] == stories[1] and stories[0] == stories[2], "the replays differ")


func test_bad_input_logs_an_error_and_changes_nothing_and_dead_ids_are_skipped_in_silence() -> void:
	var crowd = _crowd()
	var ids = crowd.spawn_many(_points([Vector2(10, 0), Vector2(100, 0)]))
	var before := _places(crowd)
	var calls := {
		"spawn": func() -> void: check_eq(crowd.spawn(Vector2(NAN, 0)), -1, "the id of a refused member"),
		"spawn_many": func() -> void: crowd.spawn_many(_points([Vector2(0, 300), Vector2(0, INF)])),
		"too few velocities": func() -> void: crowd.set_velocities(ids, _points([Vector2(50, 0)])),
		"set_velocities": func() -> void: crowd.set_velocities(ids, _points([Vector2(50, 0), Vector2(NAN, 0)])),
		"send": func() -> void: crowd.send(ids, Vector2.INF),
		"push": func() -> void: crowd.push(ids, Vector2.ZERO, NAN),
		"radius": func() -> void: crowd.radius = NAN,
		"speed": func() -> void: crowd.speed = INF,
	}
	for called: String in calls:
		check(_errors_of(calls[called]) > 0, "no error for " + called)
		_run(2)
		check_eq([_places(crowd), crowd.radius, crowd.speed], [before, 8.0, 80.0], "after " + called)
	crowd.remove(ids.slice(0, 1))
	var dead := _ids([ids[0], -1, 0, 1 << 62])
	check_eq(_errors_of(func() -> void:
		crowd.remove(dead)
		crowd.stop(dead)
		crowd.send(dead, Vector2.ZERO)
		crowd.push(dead, Vector2.ZERO, 100.0)
		crowd.set_row(dead, 0)
		crowd.set_color(dead, Color.RED)
		crowd.set_velocities(ids, _points([Vector2(-60, 0), Vector2(0, 60)]))
		check_eq(crowd.position_of(ids[0]), Vector2.ZERO, "a dead member's position")), 0, "errors for dead ids")
	_run(60)
	check_near(crowd.position_of(ids[1]), Vector2(100, 60), 6, "the living member, listed after a dead one")


func _farthest(swarm: Variant, from: Vector2) -> float:
	var farthest := 0.0
	for at: Vector2 in swarm.get_positions():
		farthest = maxf(farthest, at.distance_to(from))
	return farthest if swarm.get_count() else INF


## With the nearest neighbour, as a share of the diameter.
func _mean_overlap(crowd: Variant) -> float:
	var positions: PackedVector2Array = crowd.get_positions()
	var diameter: float = crowd.radius * 2
	var total := 0.0
	for i in positions.size():
		var nearest := diameter
		for j in positions.size():
			if i != j:
				nearest = minf(nearest, positions[i].distance_to(positions[j]))
		total += 1 - nearest / diameter
	return total / positions.size()


## Runs a second and checks the bounds that hold in a lasting jam.
func _check_calm(crowd: Variant) -> void:
	var moved := 0.0
	var before := _places(crowd)
	for i in 60:
		_run(1)
		var after := _places(crowd)
		for id: int in before:
			moved += before[id].distance_to(after[id])
		before = after
	check_near(moved / 60 / before.size(), 0.0, 0.2, "the mean move in a step")
	check_near(_mean_overlap(crowd), 0.0, 0.15, "the mean overlap")
