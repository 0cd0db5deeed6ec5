## A GrazeRollback's step and rewind with 20 moving nodes, among 200 static ones and among 20,000.
## Run it with `./dev bench extras`.
extends "res://rollback_case.gd"

const ROUNDS := 201


func test_the_cost_does_not_follow_the_size_of_the_level() -> void:
	var games: Array[Node] = [_game(200), _game(20000)]
	await steps(2)
	var step := func(game: Node) -> void: run(game.get_node("Rollback"), 1)
	var rewind := func(game: Node) -> void: game.get_node("Rollback").rewind(game.get_node("Rollback").get_tick() - 1)
	_compare("A saved step", games, step, step)
	_compare("A saved step that scales an area", games, func(game: Node) -> void:
		game.get_node("Blast").scale = Vector2.ONE * (1 + game.get_node("Rollback").get_tick() % 50 / 50.0), step)
	_compare("A rewind over a moved wall", games, func(game: Node) -> void:
		step.call(game)
		game.get_node("Door").position.y -= 1
		step.call(game), rewind)


func _game(blocks: int) -> Node:
	var game := add_world()
	var block := box(32, 32)
	for i in blocks:
		_add(game, StaticBody2D.new(), block, Vector2(i % 200, floorf(i / 200.0)) * 32)
	for i in 20:
		var ball: RigidBody2D = _add(game, RigidBody2D.new(), circle(8), Vector2(i * 100, -60))
		ball.physics_material_override = PhysicsMaterial.new()
		ball.physics_material_override.bounce = 1.0
	_add(game, StaticBody2D.new(), block, Vector2(-500, 0)).name = "Door"
	_add(game, Area2D.new(), circle(20), Vector2(0, -100)).name = "Blast"
	add_rollback(game)
	return game


func _add(game: Node, node: CollisionObject2D, shape: Shape2D, at: Vector2) -> Node:
	var holder := CollisionShape2D.new()
	holder.shape = shape
	node.add_child(holder)
	node.position = at
	game.add_child(node)
	return node


## The two games take turns.
func _compare(what: String, games: Array[Node], prepare: Callable, timed: Callable) -> void:
	var times := [[], []]
	for turn in 2 * ROUNDS:
		prepare.call(games[turn % 2])
		var start := Time.get_ticks_usec()
		timed.call(games[turn % 2])
		times[turn % 2].append(Time.get_ticks_usec() - start)
	times.map(func(list: Array) -> void: list.sort())
	var small: int = times[0][ROUNDS >> 1]
	var large: int = times[1][ROUNDS >> 1]
	print("RESULT ", JSON.stringify({"ours": what + ", among 20,000 static nodes", "our_usec": large, "theirs": "Among 200", "their_usec": small}, "", false))
	check(large <= 2 * small, "%s takes %d µs among 20,000, and %d among 200" % [what, large, small])
