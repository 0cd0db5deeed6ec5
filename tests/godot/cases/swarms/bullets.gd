## GrazeBullets2D.
extends "res://swarm_case.gd"

## 333 px in a step.
const FAST := Vector2(20000, 0)

var hits := []


func test_in_the_automatic_step_bullets_fly_for_their_lifetime() -> void:
	var bullets = _bullets({"position": Vector2(500, 500), "scale": Vector2(3, 3)})
	check_eq([bullets.radius, bullets.lifetime, bullets.collision_mask, bullets.collide_with_areas, bullets.pierce, bullets.bounces],
			[4.0, 2.0, 1, false, 1, 0], "defaults")
	var lasting = _bullets({"lifetime": 0.0})
	var first: int = bullets.fire(Vector2(10, 20), Vector2(60, 0))
	var gem: int = lasting.fire(Vector2(40, 20), Vector2.ZERO)
	check(first > 0 and gem > 0 and first != gem, "the ids are %d and %d" % [first, gem])
	await steps(3)
	check_eq(_places(bullets), {first: Vector2(10, 20)}, "while the space is inactive")
	PhysicsServer2D.space_set_active(world, true)
	await steps(60)
	check_near(bullets.position_of(first), Vector2(70, 20), 1.1, "after a second")
	var second: int = bullets.fire(Vector2.ZERO, Vector2(0, 60))
	await steps(57)
	check(bullets.has(first), "it went before its two seconds")
	await steps(6)
	check_eq([Array(bullets.get_ids()), bullets.position_of(first)], [[second], Vector2.ZERO], "after two seconds")
	check_eq([_places(lasting), hits], [{gem: Vector2(40, 20)}, []], "the bullet without a lifetime, and the hits")


func test_a_ring_is_evenly_spread_and_searches_find_its_bullets() -> void:
	var bullets = _bullets()
	var centre := Vector2(-300, 200)
	bullets.fire_ring(centre, 24, 120.0, 0.1)
	check_eq(bullets.find_in_circle(centre, 1.0).size(), 24, "found before any step")
	var shield := spawn(Area2D.new(), circle(50), centre + Vector2(100, 0))
	await steps()
	_run(60)
	for i in 24:
		var expected := centre + Vector2.from_angle(0.1 + i * TAU / 24) * 120
		var found = bullets.find_in_circle(expected, 1.0)
		check(found.size() == 1 and bullets.position_of(found[0]).distance_to(expected) < 0.1, "at spoke %d: %s" % [i, found])
	var rect := Rect2(centre + Vector2(-200, 14), Vector2(400, 72))
	_check_found(bullets.find_in_rect(rect), _places(bullets),
			func(at: Vector2) -> float: return at.distance_to(at.clamp(rect.position, rect.end)) - 4, "in a rect")
	_check_found(bullets.find_touching(shield, 10.0), _places(bullets),
			func(at: Vector2) -> float: return at.distance_to(shield.position) - 50 - 4 - 10, "touching")


func test_at_20000_px_a_second_a_bullet_hits_the_face_of_every_shape() -> void:
	var segment := SegmentShape2D.new()
	segment.a = Vector2(0, -30)
	segment.b = Vector2(0, 30)
	var wedge := ConvexPolygonShape2D.new()
	wedge.points = [Vector2(0, -30), Vector2(5, 0), Vector2(0, 30)]
	var boundary := WorldBoundaryShape2D.new()
	boundary.normal = Vector2.LEFT
	var bullets = _bullets()
	var lanes := []
	# A shape, where its origin is, and where that puts its left face.
	for lane: Array in [[segment, 900, 900], [_fence([segment.a, segment.b]), 850, 850], [wedge, 800, 800],
			[box(1, 60), 750.5, 750], [circle(2), 702, 700], [capsule(3, 60), 603, 600], [boundary, 1500, 1500]]:
		var y := lanes.size() * 200.0
		lanes.append([bullets.fire(Vector2(0, y), FAST), _wall(lane[0], Vector2(lane[1], y)), Vector2(lane[2] - 4, y), lane[0]])
	await steps()
	_run(8)
	for lane: Array in lanes:
		var shape: String = lane[3].get_class()
		check_eq([_hits_of(lane[0], "collider"), _hits_of(lane[0], "member")], [[lane[1]], [-1]], "hits on a " + shape)
		_check_points(_hits_of(lane[0], "at"), [lane[2]], 0.5, "centres at a " + shape)
		_check_points(_hits_of(lane[0], "normal"), [Vector2.LEFT], 0.02, "normals at a " + shape)
	check_eq(bullets.get_count(), 0, "bullets left")


func test_the_whole_circle_is_swept_past_the_corner_of_a_tile() -> void:
	var map := _tiles(["#..#", "#..#"], Vector2(480, 0))
	var bullets = _bullets({"radius": 5.0})
	var ids = bullets.fire_many(_points([Vector2(0, 32), Vector2(0, -3), Vector2(0, -6)]), _points([FAST, FAST, FAST]))
	await steps()
	_run(4)
	check_eq([_hits_of(ids[0], "collider"), _hits_of(ids[1], "collider")], [[map], [map]], "what was hit")
	_check_points(_hits_of(ids[0], "at") + _hits_of(ids[1], "at"), [Vector2(475, 32), Vector2(476, -3)], 0.5, "centres")
	_check_points(_hits_of(ids[0], "normal") + _hits_of(ids[1], "normal"), [Vector2.LEFT, Vector2(-0.8, -0.6)], 0.1, "normals")
	check_eq([Array(bullets.get_ids()), hits.size()], [[ids[2]], 2], "the one that clears the corner, and the hits")


func test_pierce_takes_members_and_bodies_nearest_first() -> void:
	var crowd = _crowd()
	var members = crowd.spawn_many(_points([Vector2(300, 0), Vector2(250, 0), Vector2(50, 0)]))
	var boss := spawn(CharacterBody2D.new(), circle(10), Vector2(150, 0))
	var bullets = _bullets({"pierce": 3})
	await steps()
	var id: int = bullets.fire(Vector2.ZERO, FAST)
	_run(1)
	check_eq(_hits_of(id, "collider"), [crowd, boss, crowd], "colliders")
	check_eq(_hits_of(id, "member"), [members[2], -1, members[1]], "members")
	_check_points(_hits_of(id, "at"), [Vector2(38, 0), Vector2(136, 0), Vector2(238, 0)], 0.5, "centres")
	check_eq([bullets.has(id), crowd.get_count(), crowd.position_of(members[2])], [false, 3, Vector2(50, 0)], "afterwards")


func test_a_slow_bullet_hits_each_thing_once_and_a_wall_ends_it_whatever_its_pierce() -> void:
	var boss := spawn(CharacterBody2D.new(), circle(20), Vector2(50, 0))
	add_shape(boss, circle(10), Vector2(60, 0))
	var crowd = _crowd()
	var members = crowd.spawn_many(_points([Vector2(170, 0), Vector2(260, 0)]))
	var wall := _wall(box(2, 100), Vector2(220, 0))
	var bullets = _bullets({"pierce": 10, "lifetime": 0.0})
	var ids = bullets.fire_many(_points([Vector2.ZERO, Vector2(-50, 0)]), _points([Vector2(90, 0), FAST]))
	await steps()
	_run(200)
	for id: int in ids:
		check_eq([_hits_of(id, "collider"), _hits_of(id, "member")], [[boss, crowd, wall], [-1, members[0], -1]], "hits")
	check_eq(bullets.get_count(), 0, "bullets left")


func test_walls_reflect_a_bullet_so_many_times_and_then_end_it() -> void:
	var right := _wall(box(2, 2000), Vector2(101, 0))
	var left := _wall(box(2, 2000), Vector2(-101, 0))
	var bullets = _bullets({"bounces": 3})
	await steps()
	var fast: int = bullets.fire(Vector2.ZERO, FAST)
	var slanted: int = bullets.fire(Vector2.ZERO, Vector2(300, 120))
	_run(30)
	check_eq([_hits_of(fast, "collider"), bullets.has(fast)], [[right, left, right, left], false], "the fast bullet")
	_check_points(_hits_of(fast, "at"), [Vector2(96, 0), Vector2(-96, 0), Vector2(96, 0), Vector2(-96, 0)], 0.5, "centres")
	_check_points(_hits_of(fast, "normal"), [Vector2.LEFT, Vector2.RIGHT, Vector2.LEFT, Vector2.RIGHT], 0.02, "normals")
	_check_points(_hits_of(slanted, "at"), [Vector2(96, 38.4)], 0.5, "centres of the slanted bullet")
	var before: Vector2 = bullets.position_of(slanted)
	_run(10)
	check_near(bullets.position_of(slanted) - before, Vector2(-50, 20), 0.2, "its flight in ten steps after the bounce")


func test_the_mask_and_collide_with_areas_decide_what_is_hit_and_nothing_feels_it() -> void:
	var hurtbox: Area2D = spawn(Area2D.new(), circle(10), Vector2(50, 0))
	spawn(Area2D.new(), circle(10), Vector2(100, 0)).monitorable = false
	_wall(circle(10), Vector2(150, 0)).collision_layer = 2
	_crowd({"collision_layer": 2}).spawn(Vector2(200, 0))
	var crate: RigidBody2D = spawn(RigidBody2D.new(), circle(10), Vector2(250, 0))
	crate.gravity_scale = 0
	crate.collision_mask = 0
	var felt := []
	hurtbox.area_entered.connect(felt.append)
	hurtbox.body_entered.connect(felt.append)
	var plain: int = _bullets({"pierce": 9}).fire(Vector2.ZERO, Vector2(300, 0))
	var keen: int = _bullets({"pierce": 9, "collide_with_areas": true}).fire(Vector2.ZERO, Vector2(300, 0))
	await steps()
	_run(60)
	check_eq([_hits_of(plain, "collider"), _hits_of(keen, "collider")], [[crate], [hurtbox, crate]], "what was hit")
	check_eq([felt, crate.position], [[], Vector2(250, 0)], "what the area detected, and the crate")


func test_what_a_bullet_starts_in_is_hit_and_one_way_flags_do_not_matter() -> void:
	var rock := _wall(box(400, 400), Vector2(-1000, 0))
	var ledge := _wall(box(200, 4))
	ledge.get_child(0).one_way_collision = true
	var crowd = _crowd()
	var member: int = crowd.spawn(Vector2(500, 0))
	var bullets = _bullets()
	await steps()
	var ids = bullets.fire_many(_points([Vector2(-1000, 0), Vector2(505, 0), Vector2(0, 100), Vector2(0, -100)]),
			_points([Vector2.ZERO, FAST, Vector2(0, -600), Vector2(0, 600)]))
	_run(1)
	check_eq([_hits_of(ids[0], "collider"), _hits_of(ids[1], "member")], [[rock], [member]], "in the first step")
	_check_points(_hits_of(ids[1], "at"), [Vector2(505, 0)], 0.5, "centres")
	_run(20)
	check_eq([_hits_of(ids[2], "collider"), _hits_of(ids[3], "collider")], [[ledge], [ledge]], "from below and above")


func test_acceleration_turning_gravity_and_new_velocities_bend_the_flight() -> void:
	var flights := []
	for flight: Array in [[{"acceleration": 200.0}, Vector2(0, -100), Vector2(0, -200)],
			[{"turn_speed": PI}, Vector2(100, 0), Vector2(0, 200 / PI)],
			[{"gravity": Vector2(0, 300)}, Vector2(100, 0), Vector2(100, 150)]]:
		var bullets = _bullets(flight[0])
		flights.append([bullets, bullets.fire(Vector2.ZERO, flight[1]), flight[2], str(flight[0])])
	var steered = _bullets()
	var id: int = steered.fire(Vector2.ZERO, Vector2(100, 0))
	_run(30)
	steered.set_velocities(_ids([id]), _points([Vector2(0, -200)]))
	_run(30)
	for flight: Array in flights:
		check_near(flight[0].position_of(flight[1]), flight[2], 3.5, "after a second with " + flight[3])
	check_near(steered.position_of(id), Vector2(50, -100), 0.1, "after set_velocities")


func test_a_magnet_draws_in_only_the_pickups_within_its_range() -> void:
	var player := spawn(CharacterBody2D.new(), circle(12), Vector2(100, 100))
	var gems = _bullets({"lifetime": 0.0, "target": player, "homing_range": 150.0, "homing_speed": 300.0})
	var near: int = gems.fire(Vector2(172, 196), Vector2.ZERO)
	var far: int = gems.fire(Vector2(400, 100), Vector2.ZERO)
	await steps()
	_run(10)
	check_near(gems.position_of(near), Vector2(142, 156), 5.5, "50 px along its way")
	_run(20)
	check_eq([_hits_of(near, "collider"), _places(gems)], [[player], {far: Vector2(400, 100)}], "collected, and left")
	player.position = Vector2(300, 100)
	await steps()
	_run(30)
	check_eq([_hits_of(far, "collider"), gems.get_count()], [[player], 0], "once the player has come near")


func test_a_handler_may_remove_fire_and_free() -> void:
	var crowd = _crowd()
	var members = crowd.spawn_many(_points([Vector2(100, 0), Vector2(200, 0), Vector2(100, 300)]))
	var crate := _wall(box(20, 20), Vector2(100, 100))
	var bullets = _bullets()
	bullets.fire_many(_points([Vector2(0, 0), Vector2(0, 100), Vector2(0, -100)]), _points([FAST, FAST, Vector2(60, 0)]))
	var shards := []
	bullets.hit.connect(func(_shots, _positions, _normals, _colliders, struck) -> void:
		crowd.remove(PackedInt64Array(struck))
		crate.free()
		bullets.clear()
		shards.append_array([bullets.fire(Vector2(0, 0), FAST), bullets.fire(Vector2(0, 100), FAST)]), CONNECT_ONE_SHOT)
	await steps()
	check_eq(_errors_of(_run.bind(1)), 0, "errors")
	check_eq([hits.size(), crowd.has(members[0]), bullets.get_count()], [2, false, 2], "hits, the struck member and bullets")
	_run(2)
	check_eq([_hits_of(shards[0], "member"), _hits_of(shards[1], "member")], [[members[1]], []], "what the new bullets hit")
	bullets.hit.connect(func(_shots, _positions, _normals, _colliders, _members) -> void: crowd.free())
	var last: int = bullets.fire(Vector2(0, 300), FAST)
	check_eq(_errors_of(_run.bind(3)), 0, "errors when the crowd is freed")
	check_eq([_hits_of(last, "member"), is_instance_valid(crowd)], [[members[2]], false], "the last hit, and the crowd")


func test_a_restore_brings_back_flight_age_pierce_and_what_was_already_hit() -> void:
	var crowd = _crowd()
	var members = crowd.spawn_many(_points([Vector2(30, 0), Vector2(70, 0), Vector2(110, 0)]))
	_wall(box(10, 400), Vector2(-50, 0))
	var bullets = _bullets({"pierce": 2, "bounces": 1, "lifetime": 1.0})
	await steps()
	var empty: int = graze.space_hash(world)
	var id: int = bullets.fire(Vector2.ZERO, Vector2(120, 0))
	check(graze.space_hash(world) != empty, "the hash leaves out the bullets")
	bullets.fire(Vector2(0, 100), Vector2(-120, 30))
	_run(14)
	check_eq(_hits_of(id, "member"), [members[0]], "before the save, which finds it inside that member")
	var snapshot = graze.space_save(world)
	var saved := [graze.space_hash(world), _places(bullets)]
	var stories := []
	for attempt in 3:
		hits.clear()
		var story := []
		for i in 50:
			_run(1)
			story.append([graze.space_hash(world), _places(bullets)])
		stories.append(story + hits)
		check_eq([_hits_of(id, "member"), hits.size(), bullets.get_count()], [[members[1]], 2, 0], "run %d" % attempt)
		bullets.fire(Vector2(0, -500), Vector2.ZERO)
		check_eq(graze.space_restore(world, snapshot), OK, "the result")
		check([graze.space_hash(world), _places(bullets)] == saved, "the hash or the bullets differ after a restore")
	check(stories[0] == stories[1] and stories[0] == stories[2], "the replays differ")


func test_bad_input_logs_an_error_and_changes_nothing() -> void:
	var bullets = _bullets()
	var id: int = bullets.fire(Vector2(10, 0), Vector2.ZERO)
	var two := _points([Vector2(1, 0), Vector2(2, 0)])
	var calls := {
		"a position": func() -> void: check_eq(bullets.fire(Vector2(NAN, 0), FAST), -1, "the id of a refused bullet"),
		"a velocity": func() -> void: bullets.fire(Vector2.ZERO, Vector2.INF),
		"too few velocities": func() -> void: bullets.fire_many(two, _points([FAST])),
		"one bad velocity": func() -> void: bullets.fire_many(two, _points([FAST, Vector2(0, NAN)])),
		"a ring's speed": func() -> void: bullets.fire_ring(Vector2.ZERO, 8, INF),
		"a ring's angle": func() -> void: bullets.fire_ring(Vector2.ZERO, 8, 100.0, NAN),
		"too many velocities": func() -> void: bullets.set_velocities(_ids([id]), two),
		"gravity": func() -> void: bullets.gravity = Vector2(0, NAN),
		"turn_speed": func() -> void: bullets.turn_speed = INF,
	}
	for called: String in calls:
		check(_errors_of(calls[called]) > 0, "no error for " + called)
		_run(2)
		check_eq(_places(bullets), {id: Vector2(10, 0)}, "after " + called)
	check_eq(_errors_of(func() -> void:
		bullets.fire_many(_points([]), _points([]))
		bullets.remove(_ids([-1, 0, id + 1000]))
		bullets.set_velocities(_ids([id + 1000]), _points([FAST]))), 0, "errors for empty arrays and dead ids")
	_run(2)
	check_eq(_places(bullets), {id: Vector2(10, 0)}, "at the end")


## Its hits go to `hits`, and the form of each signal is checked.
func _bullets(settings := {}) -> Variant:
	var bullets = _make("GrazeBullets2D", settings)
	var ticks := {}
	bullets.hit.connect(func(ids, positions, normals, colliders, members) -> void:
		check(ids is PackedInt64Array and not ids.is_empty(), "a signal with the ids %s" % [ids])
		check(tick == 0 or not ticks.has(tick), "two signals in step %d" % tick)
		ticks[tick] = true
		for column in [positions, normals, colliders, members]:
			check_eq(column.size(), ids.size(), "the length of a signal's array")
		for i in ids.size():
			hits.append({"id": ids[i], "at": positions[i], "normal": normals[i], "collider": colliders[i], "member": members[i]}))
	return bullets


## One field of each of a bullet's hits, in order.
func _hits_of(id: int, field: String) -> Array:
	return hits.filter(func(hit: Dictionary) -> bool: return hit.id == id).map(
			func(hit: Dictionary) -> Variant: return hit[field])


func _check_points(actual: Array, expected: Array, tolerance: float, what: String) -> void:
	check_eq(actual.size(), expected.size(), "the number of " + what)
	for i in mini(actual.size(), expected.size()):
		check_near(actual[i], expected[i], tolerance, "%s, number %d" % [what, i])
