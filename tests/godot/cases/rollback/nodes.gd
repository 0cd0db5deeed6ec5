## GrazeRollback puts back the space and its nodes, with no code from the game, and sends them as bytes.
extends "res://case.gd"

const TICK := 1.0 / 60.0

var rollback
var score := 0
var bag := {}


## A spawned node that asks for its own tracking, so that a copy made from bytes has it too.
class Pebble extends RigidBody2D:
	var age := 0

	func _ready() -> void:
		get_node("../../Rollback").track(self, PackedStringArray(["age"]))


## A small game in a world of its own: a walker on a lift, a falling pile, a zone and thrown pebbles.
class Yard extends Node2D:
	var rollback
	var pebble: PackedScene
	var entries := []

	func play(count: int) -> Array:
		var seen := []
		for i in count:
			$Lift.position.x += 1.25
			$Walker.velocity = Vector2(10, $Walker.velocity.y + 980 * TICK)
			$Walker.move_and_slide()
			for it: Pebble in $Pebbles.get_children():
				it.age += 1
				if it.age == 25:
					rollback.despawn(it)
			if rollback.get_tick() % 10 == 3:
				var it: Pebble = rollback.spawn(pebble, $Pebbles)
				it.position = Vector2(-70, -30)
				it.linear_velocity = Vector2(300, -60)
			rollback.step(TICK)
			seen.append(picture())
		return seen

	func picture() -> Array:
		return [rollback.get_tick(), rollback.get_hash(), entries.duplicate(), $Lift.transform,
				$Walker.transform, $Walker.velocity, $Walker.is_on_floor(), $Walker.get_platform_velocity(),
				range(5).map(func(i: int) -> Transform2D: return get_node("Crate%d" % i).transform),
				$Pebbles.get_children().map(func(it: Pebble) -> Array: return [it.name, it.age, it.transform, it.linear_velocity]),
				$Zone.get_overlapping_bodies().map(func(it: Node) -> StringName: return it.name)]


func test_only_a_step_advances_and_a_rewind_reaches_as_far_as_the_history() -> void:
	if not _begin():
		return
	check_eq([rollback.history, rollback.get_tick()], [16, 0], "the history and the tick at the start")
	rollback.history = 4
	var ball := spawn(RigidBody2D.new(), circle(10))
	var told := []
	rollback.rewound.connect(told.append)
	await steps(3)
	check_eq(ball.position, Vector2.ZERO, "left alone")
	_run(6)
	var sixth := [6, ball.position, rollback.get_hash()]
	_run(4)
	var tenth := [10, ball.position, rollback.get_hash()]
	check_near(ball.position.y, 55 * 980 * TICK * TICK, 0.3, "the fall in ten steps")
	for tick: int in [5, 11, -1]:
		check(rollback.rewind(tick) != OK, "tick %d is refused" % tick)
		expect_error("GrazeRollback.rewind: tick %d is out of reach; the history holds 6 to 10" % tick)
		check_eq([rollback.get_tick(), ball.position, rollback.get_hash()], tenth, "after the refusal of tick %d" % tick)
	check_eq(rollback.rewind(6), OK, "the oldest tick")
	check_eq([rollback.get_tick(), ball.position, rollback.get_hash()], sixth, "after the rewind")
	check_eq(told, [6], "the signal")


func test_a_default_animatable_body_and_turned_areas_go_back_to_the_bit() -> void:
	if not _begin():
		return
	var lift := spawn(AnimatableBody2D.new(), box(100, 10), Vector2(0, 500))
	var darts := range(12).map(func(_i: int) -> Node: return spawn(Area2D.new(), box(20, 4)))
	for i in 12:
		darts[i].rotation = 0.1 + i * 0.7
	var play := func(count: int) -> Array:
		for i in count:
			lift.position.x += 2
			for dart: Area2D in darts:
				dart.position += dart.transform.x * 10
				dart.rotation += 0.03
			rollback.step(TICK)
		return [rollback.get_hash(), lift.transform, darts.map(func(it: Node2D) -> Array: return [it.transform, it.rotation, it.scale, it.skew])]
	await steps()
	var saved: Array = play.call(5)
	var ending: Array = play.call(8)
	check_near(lift.position, Vector2(26, 500), 0.01, "the lift after 13 ticks")
	for attempt in 2:
		rollback.rewind(5)
		check(play.call(0) == saved, "the poses after rewind %d" % attempt)
		await steps(attempt * 2)
		check(play.call(8) == ending, "replay %d" % attempt)


func test_an_area_on_a_rigid_body_keeps_up_however_many_steps_a_frame_holds() -> void:
	if not _begin():
		return
	var crate: RigidBody2D = spawn(RigidBody2D.new(), box(20, 20))
	var hurtbox := Area2D.new()
	add_shape(hurtbox, box(20, 20))
	crate.add_child(hurtbox)
	crate.linear_velocity = Vector2(600, 0)
	await steps()
	_run(1)
	for i in 8:
		await steps()
		_run(1)
	var ending := [crate.position, rollback.get_hash()]
	rollback.rewind(1)
	for i in 8:
		_run(1)
		check_near(PhysicsServer2D.area_get_transform(hurtbox.get_rid()).origin, crate.position, 0.001, "the area after step %d" % i)
	check_eq([crate.position, rollback.get_hash()], ending, "the replay")


func test_a_rewind_puts_back_an_areas_lists_in_order_and_in_silence() -> void:
	if not _begin():
		return
	var zone: Area2D = spawn(Area2D.new(), box(100, 100))
	var early := spawn(Area2D.new(), circle(5), Vector2(-20, 0))
	spawn(Area2D.new(), circle(5), Vector2(20, 0))
	var leaver := spawn(CharacterBody2D.new(), circle(5), Vector2(0, -30))
	spawn(CharacterBody2D.new(), circle(5), Vector2(0, 30))
	var comer := spawn(Area2D.new(), circle(5), Vector2(500, 0))
	var heard := []
	for event: String in ["area_entered", "area_exited", "body_entered", "body_exited"]:
		zone.connect(event, func(other: Node) -> void: heard.append([rollback.get_tick(), event, other]))
	var play := func() -> void:
		early.position.x = -500
		leaver.position.y = -500
		comer.position.x = 0
		_run(3)
	await steps()
	_run(3)
	var listed := [zone.get_overlapping_areas(), zone.get_overlapping_bodies()]
	check_eq([listed[0].size(), listed[1].size()], [2, 2], "areas and bodies inside")
	heard.clear()
	play.call()
	var first := heard.duplicate()
	check_eq(first.size(), 3, "signals in the first run")
	heard.clear()
	rollback.rewind(3)
	check_eq([zone.get_overlapping_areas(), zone.get_overlapping_bodies()], listed, "the lists")
	await steps(2)
	check_eq(heard, [], "signals from the rewind")
	play.call()
	check_eq(heard, first, "signals in the replay")


func test_contacts_are_put_back_and_a_hit_in_the_first_replayed_step_is_signalled_again() -> void:
	if not _begin():
		return
	var bumper: RigidBody2D = spawn(RigidBody2D.new(), box(40, 40))
	bumper.freeze_mode = RigidBody2D.FREEZE_MODE_KINEMATIC
	bumper.freeze = true
	var ball: RigidBody2D = spawn(RigidBody2D.new(), circle(10), Vector2(0, -40))
	var heard := []
	for body: RigidBody2D in [bumper, ball]:
		body.contact_monitor = true
		body.max_contacts_reported = 4
		body.body_entered.connect(func(other: Node) -> void: heard.append(["in", other]))
		body.body_exited.connect(func(other: Node) -> void: heard.append(["out", other]))
	await steps()
	while heard.is_empty() and rollback.get_tick() < 30:
		_run(1)
	var hit: int = rollback.get_tick()
	_run(4)
	var first := heard.duplicate()
	check_eq(first.size(), 2, "signals in the first run")
	heard.clear()
	rollback.rewind(hit - 1)
	check_eq([bumper.get_colliding_bodies(), ball.get_colliding_bodies(), heard], [[], [], []], "contacts and signals before the hit")
	_run(5)
	check_eq(heard, first, "signals in the replay")
	ball.linear_velocity = Vector2(0, -600)
	_run(4)
	check_eq(bumper.get_colliding_bodies(), [], "the ball has left")
	heard.clear()
	rollback.rewind(hit + 4)
	check_eq([bumper.get_colliding_bodies(), ball.get_colliding_bodies()], [[ball], [bumper]], "contacts at rest")
	_run(4)
	check_eq(heard, [], "signals from a contact that was there already")


func test_placing_a_rigid_body_works_in_the_replay_as_it_did_the_first_time() -> void:
	if not _begin():
		return
	var ball := spawn(RigidBody2D.new(), circle(10))
	await steps()
	_run(2)
	var endings := []
	for attempt in 3:
		ball.position = Vector2(300, 0)
		_run(4)
		check_near(ball.position.x, 300.0, 0.01, "where run %d ends" % attempt)
		endings.append([ball.position, rollback.get_hash()])
		rollback.rewind(2)
		check_eq(ball.position.x, 0.0, "after rewind %d" % attempt)
	check_eq(endings, [endings[0], endings[0], endings[0]], "the three runs")


## The walker lands on the lift, rides it, jumps into a ceiling, and runs off the end into a wall.
func test_stock_move_and_slide_replays_from_any_tick_on_a_moving_platform() -> void:
	if not _begin():
		return
	rollback.history = 128
	var lift := spawn(AnimatableBody2D.new(), box(100, 10), Vector2(0, 5))
	spawn(StaticBody2D.new(), box(900, 20), Vector2(0, -55))
	spawn(StaticBody2D.new(), box(20, 900), Vector2(260, 0))
	spawn(StaticBody2D.new(), box(900, 20), Vector2(0, 60))
	var walker: CharacterBody2D = spawn(CharacterBody2D.new(), box(20, 20), Vector2(0, -14))
	var picture := func() -> Array:
		return [rollback.get_hash(), lift.transform, walker.transform, walker.velocity, walker.is_on_floor(), walker.is_on_wall(),
				walker.is_on_ceiling(), walker.get_platform_velocity(), walker.get_floor_normal() if walker.is_on_floor() else Vector2.ZERO,
				walker.get_wall_normal() if walker.is_on_wall() else Vector2.ZERO]
	var play := func() -> Array:
		var tick: int = rollback.get_tick()
		lift.position.x += 1.5
		walker.velocity.x = 300 if tick > 55 else 0
		walker.velocity.y = -400.0 if tick == 25 and walker.is_on_floor() else walker.velocity.y + 980 * TICK
		walker.move_and_slide()
		rollback.step(TICK)
		return picture.call()
	await steps()
	var first := [[]]
	for i in 110:
		first.append(play.call())
	check_near(first[24][2].origin.x - first[14][2].origin.x, 15.0, 0.5, "the ride in ten ticks")
	for flag: int in [4, 5, 6]:
		check(first.slice(1).any(func(it: Array) -> bool: return it[flag]), "it meets a %s" % ["floor", "wall", "ceiling"][flag - 4])
	var wrong_rewinds := []
	var wrong_replays := []
	for tick in range(100, 0, -1):
		rollback.rewind(tick)
		if picture.call() != first[tick]:
			wrong_rewinds.append(tick)
		if range(10).map(func(_i: int) -> Array: return play.call()) != first.slice(tick + 1, tick + 11):
			wrong_replays.append(tick)
	check_eq(wrong_rewinds, [], "ticks that came back otherwise")
	check_eq(wrong_replays, [], "ticks that replayed otherwise")


func test_a_rewind_puts_back_layers_masks_shapes_monitoring_and_freezing() -> void:
	if not _begin():
		return
	var ground := spawn(StaticBody2D.new(), box(400, 20), Vector2(0, 10))
	var crates := range(3).map(func(i: int) -> Node: return spawn(RigidBody2D.new(), box(20, 20), Vector2(i * 40, -30)))
	var zone: Area2D = spawn(Area2D.new(), box(400, 20), Vector2(0, -15))
	var picture := func() -> Array:
		return [rollback.get_hash(), ground.collision_layer, zone.monitoring, zone.get_overlapping_bodies() if zone.monitoring else [],
				crates.map(func(it: RigidBody2D) -> Array: return [it.transform, it.linear_velocity, it.collision_mask, it.freeze, it.get_child(0).disabled])]
	await steps()
	_run(8)
	var saved: Array = picture.call()
	_run(12)
	var ending: Array = picture.call()
	rollback.rewind(8)
	ground.collision_layer = 4
	crates[0].collision_mask = 2
	crates[1].get_child(0).disabled = true
	crates[2].freeze = true
	zone.monitoring = false
	_run(12)
	rollback.rewind(8)
	check_eq(picture.call(), saved, "after the rewind")
	_run(12)
	check_eq(picture.call(), ending, "the replay")


func test_tracked_properties_go_back_by_value_and_count_in_the_hash() -> void:
	if not _begin():
		return
	var dice := RandomNumberGenerator.new()
	dice.seed = 5
	bag = {keys = [1], name = "red"}
	rollback.track(self, ["score", "bag"])
	rollback.track(dice, ["state"])
	await steps()
	_run(2)
	var saved: int = rollback.get_hash()
	var roll := dice.randi()
	for attempt in 2:
		score += 7
		bag.keys.append(2)
		bag.erase("name")
		_run(2)
		rollback.rewind(2)
		check_eq([score, bag, rollback.get_hash()], [0, {keys = [1], name = "red"}, saved], "after rewind %d" % attempt)
		check_eq(dice.randi(), roll, "the roll after rewind %d" % attempt)
	var hashes := []
	for key: int in [3, 4, 3]:
		rollback.rewind(2)
		bag.keys.append(key)
		_run(1)
		hashes.append(rollback.get_hash())
	check(hashes[0] != hashes[1] and hashes[0] == hashes[2], "the hash follows the value: %s" % [hashes])


func test_nodes_spawned_in_a_wrong_guess_leave_no_trace() -> void:
	if not _begin():
		return
	spawn(StaticBody2D.new(), box(400, 20), Vector2(0, 10))
	for i in 3:
		spawn(RigidBody2D.new(), box(20, 20), Vector2(0, -10 - 20 * i))
	var pebbles := _named(Node2D.new(), "Pebbles", self)
	var scene := _pebble_scene()
	await steps()
	_run(5)
	var runs := []
	for count: int in [2, 4, 2]:
		var names := []
		for i in count:
			var pebble: Pebble = rollback.spawn(scene, pebbles)
			pebble.position = Vector2(-14, -10 - 15 * i)
			names.append(pebble.name)
			_run(3)
		check_eq(pebbles.get_child_count(), count, "spawned nodes")
		runs.append([names, rollback.get_hash()])
		rollback.rewind(5)
		check_eq(pebbles.get_child_count(), 0, "spawned nodes after the rewind")
	check_eq(runs[2], runs[0], "the names and the hash")


func test_a_despawned_node_comes_back_in_its_place_until_no_kept_tick_holds_it() -> void:
	if not _begin():
		return
	rollback.history = 8
	var pebbles := _named(Node2D.new(), "Pebbles", self)
	var scene := _pebble_scene()
	await steps()
	_run(1)
	var made := range(3).map(func(_i: int) -> Node: return rollback.spawn(scene, pebbles))
	for i in 3:
		made[i].position.x = 50 * i
		made[i].age = 10 + i
	_run(2)
	var saved := [rollback.get_hash(), made[1].transform, made[1].linear_velocity, 11]
	var probe := PhysicsPointQueryParameters2D.new()
	probe.position = made[1].position
	made[1].age = 99
	rollback.despawn(made[1])
	_run(1)
	check_eq([pebbles.get_children(), space().intersect_point(probe)], [[made[0], made[2]], []], "the nodes and a query after the despawn")
	await steps(2)
	rollback.rewind(3)
	if not is_instance_valid(made[1]):
		check(false, "it was freed while a kept tick held it")
		return
	check_eq(pebbles.get_children(), made, "the nodes after the rewind")
	check_eq([rollback.get_hash(), made[1].transform, made[1].linear_velocity, made[1].age], saved, "its state")
	check_eq(space().intersect_point(probe).size(), 1, "a query after the rewind")
	rollback.despawn(made[1])
	_run(12)
	await steps(2)
	check(not is_instance_valid(made[1]), "it is freed in the end")


func test_a_node_freed_by_the_game_stays_gone() -> void:
	if not _begin():
		return
	var pebbles := _named(Node2D.new(), "Pebbles", self)
	var zone: Area2D = spawn(Area2D.new(), box(400, 400))
	var ball := spawn(RigidBody2D.new(), circle(10), Vector2(100, 0))
	var walker := spawn(CharacterBody2D.new(), circle(10), Vector2(-100, 0))
	await steps()
	_run(1)
	var pebble: Pebble = rollback.spawn(_pebble_scene(), pebbles)
	_run(3)
	var saved := ball.position
	_run(2)
	walker.free()
	pebble.free()
	_run(2)
	check_eq(rollback.rewind(4), OK, "result")
	check_eq(ball.position, saved, "the ball")
	_run(3)
	check_eq([pebbles.get_child_count(), zone.get_overlapping_bodies()], [0, [ball]], "what is left")


func test_bytes_carry_a_game_into_a_world_that_was_built_in_another_order() -> void:
	if not _begin():
		return
	var scene := _pebble_scene()
	var writer := _yard(scene, false)
	var reader := _yard(scene, true)
	var told := []
	reader.rollback.rewound.connect(told.append)
	await steps()
	writer.play(47)
	reader.play(5)
	check(writer.get_node("Pebbles").get_child_count() > 1 and writer.entries.size() > 5, "pebbles fly and the zone has been entered")
	check_near(writer.get_node("Walker").get_platform_velocity(), Vector2(75, 0), 0.1, "the walker rides")
	var saved := writer.picture()
	check_eq(reader.rollback.from_bytes(writer.rollback.to_bytes()), OK, "result")
	check_eq(told, [47], "the signal")
	check_eq(reader.picture(), saved, "the reader")
	check_eq(writer.picture(), saved, "the writer")
	await steps(2)
	var ending := writer.play(60)
	check(reader.play(60) == ending, "they go on alike")
	reader.rollback.rewind(97)
	check(reader.play(10) == ending.slice(50), "the reader rewinds and replays")


func test_bytes_for_another_scene_are_refused_and_the_error_names_the_node() -> void:
	if not _begin():
		return
	var scene := _pebble_scene()
	var yards := range(4).map(func(_i: int) -> Yard: return _yard(scene, false))
	yards[1].get_node("Ground").free()
	_part(RigidBody2D.new(), "Barrel", circle(5), Vector2(0, -500), yards[2])
	var none: Array[PackedScene] = []
	yards[3].rollback.spawnable = none
	await steps()
	yards[0].play(20)
	var bytes: PackedByteArray = yards[0].rollback.to_bytes()
	for row: Array in [[1, "a missing node", "Ground"], [2, "an extra node", "Barrel"], [3, "a scene that is not spawnable", "res://pebble.tscn"]]:
		var reader: Yard = yards[row[0]]
		reader.play(2)
		var before := reader.picture()
		check(reader.rollback.from_bytes(bytes) != OK, "%s is refused" % row[1])
		expect_error(row[2])
		check(reader.picture() == before, "%s changes nothing" % row[1])


func test_damaged_bytes_are_refused_and_change_nothing() -> void:
	if not _begin():
		return
	var scene := _pebble_scene()
	var yard := _yard(scene, false)
	var twin := _yard(scene, false)
	var told := []
	yard.rollback.rewound.connect(told.append)
	await steps()
	yard.play(20)
	var bytes: PackedByteArray = yard.rollback.to_bytes()
	var saved := yard.picture()
	yard.play(15)
	twin.play(35)
	var damaged := [PackedByteArray(), var_to_bytes({tick = 20}), bytes.slice(0, -1), bytes.slice(1)]
	for i in mini(40, bytes.size()):
		damaged.append(bytes.slice(0, bytes.size() * i / 40))
		for at: int in [i, bytes.size() * i / 40, bytes.size() - 1 - i]:
			var copy := bytes.duplicate()
			copy[at] ^= 1 << i % 8
			damaged.append(copy)
	var taken := damaged.filter(func(it: PackedByteArray) -> bool: return yard.rollback.from_bytes(it) == OK)
	expect_error("GrazeRollback.from_bytes")
	check_eq([taken.size(), told], [0, []], "damaged copies taken, and signals")
	check(yard.picture() == twin.picture() and yard.play(10) == twin.play(10), "it goes on like a world that was left alone")
	check_eq(yard.rollback.rewind(32), OK, "the history is kept")
	check_eq(yard.rollback.from_bytes(bytes), OK, "the whole bytes")
	check_eq(yard.picture(), saved, "the saved game")


## Adds a GrazeRollback to this world, or fails the test if there is none.
func _begin() -> bool:
	var missing := ["step", "rewind", "get_tick", "get_hash", "track", "spawn", "despawn", "to_bytes", "from_bytes"].filter(
			func(it: String) -> bool: return not ClassDB.class_has_method("GrazeRollback", it))
	check_eq(missing, [], "methods that GrazeRollback lacks")
	if missing.is_empty():
		rollback = _named(ClassDB.instantiate("GrazeRollback"), "Rollback", self)
	return missing.is_empty()


func _run(count: int) -> void:
	for i in count:
		rollback.step(TICK)


func _named(node: Node, title: String, parent: Node) -> Node:
	node.name = title
	parent.add_child(node)
	return node


func _part(object: CollisionObject2D, title: String, shape: Shape2D, at: Vector2, parent: Node) -> void:
	add_shape(object, shape).name = "Shape"
	object.position = at
	_named(object, title, parent)


func _pebble_scene() -> PackedScene:
	var pebble := Pebble.new()
	pebble.name = "Pebble"
	var holder := add_shape(pebble, circle(5))
	holder.name = "Shape"
	holder.owner = pebble
	var scene := PackedScene.new()
	scene.pack(pebble)
	scene.take_over_path("res://pebble.tscn")
	pebble.free()
	return scene


func _yard(pebble: PackedScene, backwards: bool) -> Yard:
	var viewport := SubViewport.new()
	add_child(viewport)
	var yard: Yard = _named(Yard.new(), "Yard", viewport)
	yard.pebble = pebble
	yard.rollback = _named(ClassDB.instantiate("GrazeRollback"), "Rollback", yard)
	var spawnable: Array[PackedScene] = [pebble]
	yard.rollback.spawnable = spawnable
	yard.rollback.track(yard, PackedStringArray(["entries"]))
	var parts := [
		[StaticBody2D.new(), "Ground", box(2000, 20), Vector2(0, 10)],
		[AnimatableBody2D.new(), "Lift", box(120, 10), Vector2(200, -100)],
		[CharacterBody2D.new(), "Walker", capsule(8, 30), Vector2(200, -125)],
		[Area2D.new(), "Zone", box(100, 100), Vector2(0, -55)],
	]
	for i in 5:
		parts.append([RigidBody2D.new(), "Crate%d" % i, box(20, 20), Vector2(i * 4, -15 - i * 24)])
	if backwards:
		parts.reverse()
	for part: Array in parts:
		_part(part[0], part[1], part[2], part[3], yard)
	_named(Node2D.new(), "Pebbles", yard)
	yard.get_node("Zone").body_entered.connect(func(body: Node) -> void: yard.entries.append(String(body.name)))
	return yard
