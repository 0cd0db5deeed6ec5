## The joint nodes as their bodies come and go, under a rewind, and with bad input.
extends "res://rollback_case.gd"

const KINDS := ["GrazeWeld2D", "GrazeRope2D", "GrazeSlider2D", "GrazeWheel2D", "GrazeDrag2D"]


func test_each_kind_lets_go_of_a_body_that_is_freed_or_leaves_and_holds_again_once_its_path_is_set() -> void:
	for kind: String in KINDS:
		var game := add_world()
		var post := _body(game, "Post", Vector2.ZERO, StaticBody2D.new())
		var bob := _body(game, "Bob", Vector2(0, 50))
		var joint := _join(game, kind, "Post", "Bob")
		await steps(20)
		check(bob.position.y < 55, "%s holds" % kind)
		game.remove_child(bob)
		game.add_child(bob)
		await steps(15)
		check(bob.position.y > 70, "%s has let go" % kind)
		joint.node_b = joint.node_b
		await steps(30)
		check_near(bob.linear_velocity.y, 0.0, 10, "%s holds again" % kind)
		post.free()
		await steps(15)
		check(bob.linear_velocity.y > 150, "%s has lost its post" % kind)


func test_a_joint_that_stands_before_its_bodies_in_a_turned_and_moved_scene_holds_them_where_they_are() -> void:
	var machine := Node2D.new()
	machine.transform = Transform2D(2.0, Vector2(3000, -700))
	_join(machine, "GrazeWeld2D", "", "First")
	_join(machine, "GrazeWeld2D", "First", "Second")
	var parts := [_body(machine, "First", Vector2(30, 0)), _body(machine, "Second", Vector2(60, 40))]
	add_child(machine)
	await steps(40)
	check_near(parts[1].position, Vector2(60, 40), 0.2, "the second body")
	check_near(parts[1].rotation, 0.0, 0.005, "its rotation")


func test_a_rope_on_a_character_tows_a_body_and_a_handler_of_broke_may_free_everything() -> void:
	var hero := _body(self, "Hero", Vector2.ZERO, CharacterBody2D.new())
	var sack := _body(self, "Sack", Vector2(0, 50))
	var rope := _join(self, "GrazeRope2D", "Hero", "Sack")
	for i in 40:
		await steps()
		hero.velocity = Vector2(200, -200)
		hero.move_and_slide()
	await steps(2)
	check(sack.position.distance_to(hero.position) < 51, "it is towed")
	rope.broke.connect(func() -> void: sack.free())
	rope.broke.connect(rope.queue_free)
	rope.break_force = 1
	await steps(40)
	check(not is_instance_valid(sack) and not is_instance_valid(rope), "both are freed")


func test_bad_values_are_refused_with_their_cause() -> void:
	for entry: Array in [["GrazeWeld2D", "hertz", -1.0], ["GrazeWeld2D", "break_force", NAN], ["GrazeRope2D", "end", Vector2.INF],
			["GrazeRope2D", "min_length", -1.0], ["GrazeSlider2D", "lower", NAN], ["GrazeSlider2D", "max_motor_force", -1.0],
			["GrazeWheel2D", "motor_speed", INF], ["GrazeDrag2D", "damping_ratio", -1.0]]:
		var joint := named(ClassDB.instantiate(entry[0]), "Joint")
		var before = joint.get(entry[1])
		joint.set(entry[1], entry[2])
		expect_error("%s.set_%s" % entry.slice(0, 2))
		check_eq(joint.get(entry[1]), before, entry[1])
	for call: Array in [["joint_get_force"], ["joint_is_enabled"], ["joint_set_enabled", true], ["joint_set_break_force", 1.0],
			["joint_set_max_motor_torque", 1.0], ["space_get_impacts", 0.0]]:
		Graze.callv(call[0], [RID()] + call.slice(1))
		expect_error(call[0])


func test_a_joint_that_holds_nothing_says_why() -> void:
	_body(self, "Bob", Vector2(0, 50))
	var weld := _join(self, "GrazeWeld2D", "Typo", "Bob")
	expect_error("holds nothing. Node A must be")
	weld.node_a = named(TileMapLayer.new(), "Map").get_path()
	expect_error("tile maps")


func test_a_script_can_add_to_the_length_that_a_rope_began_with() -> void:
	_body(self, "Bob", Vector2(0, 50))
	var rope := _join(self, "GrazeRope2D", "", "Bob")
	rope.max_length += 30
	await steps(40)
	check_near(rope.get_length(), 80.0, 0.1, "the length")


func test_a_crate_that_lands_across_tiles_is_one_impact_with_its_whole_impulse() -> void:
	var world := get_world_2d().space
	PhysicsServer2D.space_set_active(world, false)
	var floor := StaticBody2D.new()
	for x in 20:
		add_shape(floor, box(16, 16), Vector2(x * 16 - 160, 8))
	add_child(floor)
	Graze.space_get_impacts(world, 0)
	for attempt in 12:
		var crate: RigidBody2D = spawn(RigidBody2D.new(), box(40, 20), Vector2(attempt * 3, -20 - attempt * 2.3))
		crate.gravity_scale = 0
		crate.linear_velocity.y = 300 + attempt * 250
		var expected := crate.linear_velocity.y
		var impulses := []
		for i in 20:
			Graze.space_step(world, 1.0 / [30, 60, 144][attempt % 3])
			impulses.append_array(Graze.space_get_impacts(world, 50).impulse)
		check(impulses.size() == 1 and absf(impulses[0] / expected - 1) < 0.05, "attempt %d: %s" % [attempt, impulses])
		crate.free()


func test_a_peer_that_rewinds_and_one_that_joins_late_go_on_as_a_plain_one() -> void:
	for round in 4:
		var games := [_add_machine(), _add_machine(), _add_machine()]
		var dice := RandomNumberGenerator.new()
		dice.seed = round
		await steps()
		var wrong := ""
		for tick in range(1, 120):
			var input := dice.randi()
			check_eq(games[2].get_node("Rollback").from_bytes(games[0].get_node("Rollback").to_bytes()), OK, "the bytes")
			for i in dice.randi() % 4:
				_play(games[1], dice.randi())
			games[1].get_node("Rollback").rewind(tick)
			for game: Node in games:
				_play(game, input)
			for peer in [1, 2]:
				wrong = wrong if wrong else difference(_picture(games[peer]), _picture(games[0])).replace(" at tick", " of peer %d at tick" % peer)
		check_eq(wrong, "", "round %d" % round)


func _add_machine() -> Node:
	var game := add_world()
	var rollback := add_rollback(game)
	for i in 7:
		_body(game, "Body%d" % i, Vector2(i * 30, 50))
	for i in 5:
		_join(game, KINDS[i], "Body%d" % i, "Body%d" % (i + 1) if i != 1 else "").name = "Joint%d" % i
	_join(game, "PinJoint2D", "Body6", "").name = "Joint5"
	rollback.step(TICK)
	return game


func _play(game: Node, input: int) -> void:
	var joint := game.get_node("Joint%d" % (input / 16 % 6))
	var amount := input / 96
	match input % 16:
		0: joint.node_b = NodePath()
		1, 2: joint.node_b = "../Body%d" % (5 if joint is Joint2D else 6 - amount % 2)
		3: Graze.joint_set_enabled(joint.get_rid(), amount % 3 != 0)
		4: Graze.joint_set_break_force(joint.get_rid(), 500.0 * (amount % 20))
		5: game.get_node("Joint1").max_length = amount % 90
		6: game.get_node("Joint2").max_motor_force = amount % 900
		7: game.get_node("Joint3").travel = amount % 20
		8: game.get_node("Joint4").position += Vector2(amount % 9, -3)
		9: game.get_node("Joint0").hertz = amount % 5
		10: game.get_node("Joint1").end = Vector2(amount % 40, 20)
	game.get_node("Rollback").step(TICK)


func _picture(game: Node) -> Dictionary:
	var seen := {tick = game.get_node("Rollback").get_tick(), hash = game.get_node("Rollback").get_hash()}
	for i in 6:
		var joint := game.get_node("Joint%d" % i)
		seen[str(joint.name)] = [joint.position, Graze.joint_is_enabled(joint.get_rid()), Graze.joint_get_force(joint.get_rid())]
		seen[str(joint.name)] += ["node_b", "break_force", "max_length", "max_motor_force", "travel", "hertz", "end"].map(joint.get)
	return seen


func _body(game: Node, title: String, at: Vector2, body: PhysicsBody2D = null) -> PhysicsBody2D:
	body = body if body else RigidBody2D.new()
	add_shape(body, circle(10))
	body.position = at
	return named(body, title, game)


func _join(game: Node, kind: String, a: String, b: String) -> Node2D:
	var joint: Node2D = ClassDB.instantiate(kind)
	joint.position.y = 0 if kind in ["GrazeRope2D", "PinJoint2D"] else 50
	joint.node_a = "../" + a if a else ""
	joint.node_b = "../" + b if b else ""
	game.add_child(joint)
	return joint
