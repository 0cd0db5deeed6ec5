## Seeded games of all that a rewind covers. A peer that guesses wrong or joins late must see what a plain one sees.
extends "res://rollback_case.gd"

const TICKS := 150
const SEEDS := 6


func test_a_peer_that_guesses_wrong_and_rewinds_sees_and_hears_the_same() -> void:
	for game in SEEDS:
		var dice := _dice(game)
		var plain := add_arena()
		var peer := add_arena()
		await steps()
		var record := _record(plain, dice)
		peer.rollback.step(TICK)
		var wrong := ""
		for tick in range(1, TICKS):
			if dice.randi() % 3 == 0:
				for i in 1 + dice.randi() % 8:
					peer.play(dice.randi())
				await steps(dice.randi() % 2)
				var back := maxi(tick - dice.randi() % 4, 1)
				peer.heard = []
				check_eq([peer.rollback.rewind(back), peer.heard], [OK, []], "the rewind and its signals")
				wrong = difference(peer.picture(), record[back].picture)
				wrong = wrong if wrong else _follow(peer, record, back, tick)
			wrong = wrong if wrong else _follow(peer, record, tick, tick + 1)
			if wrong:
				break
		check_eq(wrong, "", "game %d" % game)


func test_a_peer_that_joins_at_any_tick_sees_and_hears_the_same() -> void:
	for game in SEEDS:
		var dice := _dice(100 + game)
		var plain := add_arena()
		await steps()
		var record := _record(plain, dice)
		var peer := add_arena(true)
		for tick in range(1 + game, TICKS - 12, 13):
			check_eq(peer.rollback.from_bytes(record[tick].bytes), OK, "the bytes of tick %d" % tick)
			check(peer.rollback.to_bytes() == record[tick].bytes, "it writes the same bytes at tick %d" % tick)
			var wrong := difference(peer.picture(), record[tick].picture)
			await steps(tick % 2)
			wrong = wrong if wrong else _follow(peer, record, tick, tick + 12)
			peer.rollback.rewind(tick)
			wrong = wrong if wrong else _follow(peer, record, tick, tick + 12)
			check_eq(wrong, "", "game %d, joined at tick %d" % [game, tick])


func _dice(game: int) -> RandomNumberGenerator:
	var dice := RandomNumberGenerator.new()
	dice.seed = game
	return dice


## For each tick: the input that led to it, and what that gave.
func _record(arena: Arena, dice: RandomNumberGenerator) -> Array:
	arena.rollback.step(TICK)
	var record := [{}, {picture = arena.picture(), bytes = arena.rollback.to_bytes()}]
	for i in TICKS:
		var input := dice.randi()
		arena.play(input)
		record.append({input = input, heard = arena.heard, picture = arena.picture(), bytes = arena.rollback.to_bytes()})
	return record


func _follow(arena: Arena, record: Array, from: int, to: int) -> String:
	for tick in range(from + 1, to + 1):
		arena.play(record[tick].input)
		var wrong := difference(arena.picture(), record[tick].picture)
		if wrong or arena.heard != record[tick].heard:
			return wrong if wrong else "signals at tick %d: %s, not %s" % [tick, arena.heard, record[tick].heard]
	return ""
