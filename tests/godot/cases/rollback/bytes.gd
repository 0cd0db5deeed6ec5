## Stored games, and bytes from a stranger who knows the checksum.
extends "res://rollback_case.gd"

const HEAD := 8
const CHECKSUM := 16
const FORGERIES := {
	TYPE_INT: [0, 1, 2, 7, -1, 1 << 40], TYPE_FLOAT: [0.0, -1e30, 1e14, INF], TYPE_BOOL: [true, false, 1],
	TYPE_STRING: ["", ".", "..", "/root", "Walker", "Rollback", "Carts"],
}


## The file was written on Linux x86-64, after 90 ticks of play. Neither it nor these values ever change.
func test_a_game_of_version_1_opens_whole() -> void:
	var arena := add_arena(true)
	await steps()
	check_eq(arena.rollback.from_bytes(_stored_game()), OK, "result")
	var seen := arena.picture()
	check_eq([seen.tick, seen.order, seen.purse], [91, [&"Cart_1", &"Cart_4"], {&"coins": 1, &"names": PackedStringArray(["Coin_3"])}], "the tick, the carts and the purse")
	check_eq([seen.Walker.slice(6, 11), seen.Crate1.slice(6, 8)], [[Vector2(240, 49), false, false, false, Vector2(0, 0)], [Vector2(46, 0), 0.0]], "the walker and a crate")
	check_eq([arena.get_node("Crowd").get_count(), arena.has_node("Prize1")], [3, false], "the crowd and the prize")
	check_eq([seen.Rope[6].round(), arena.get_node("Rope").max_length, seen.Weld.slice(4, 6)], [Vector2(-176, -947), 85.0, [true, 9000.0]], "the joints")


## With Godot's own sine and cosine left out, which differ between platforms.
func test_a_stored_game_goes_on_to_the_same_hash_on_every_platform() -> void:
	var arena := add_arena()
	await steps()
	arena.rollback.from_bytes(_stored_game())
	run(arena.rollback, 90)
	check_eq(arena.rollback.get_hash(), -6764338747011235348, "the hash")


func test_forged_bytes_are_refused_whole_or_give_a_game_that_goes_on() -> void:
	var arena := add_arena()
	await steps()
	var bytes := _stored_game()
	var items: Array = bytes_to_var(bytes.slice(HEAD, -CHECKSUM))
	var dice := RandomNumberGenerator.new()
	dice.seed = 1
	var taken := 0
	for attempt in 400:
		check_eq(arena.rollback.from_bytes(bytes), OK, "the true bytes")
		arena.play(attempt % 27)  # The next action takes a prize, which only a new scene brings back.
		var before := arena.picture()
		if arena.rollback.from_bytes(_sealed(bytes, _forged(items, dice))) == OK:
			taken += 1
			run(arena.rollback, 2)
			arena.rollback.rewind(arena.rollback.get_tick() - 1)
			arena.get_parent().free()
			arena = add_arena()
		else:
			check_eq(difference(arena.picture(), before), "", "after refusal %d" % attempt)
	check(taken > 50 and taken < 350, "%d were taken" % taken)
	errors.take()


func test_no_object_is_decoded() -> void:
	var arena := add_arena()
	var bytes := _stored_game()
	var items: Array = bytes_to_var(bytes.slice(HEAD, -CHECKSUM))
	items[-1] = RefCounted.new()
	for body: PackedByteArray in [var_to_bytes(items), var_to_bytes_with_objects(items)]:
		check_eq(arena.rollback.from_bytes(_sealed(bytes, body)), ERR_FILE_CORRUPT, "result")
		expect_error("wrong type")
		errors.take()


func _stored_game() -> PackedByteArray:
	return FileAccess.get_file_as_bytes("res://stored/arena_v1.bin")


func _forged(items: Array, dice: RandomNumberGenerator) -> PackedByteArray:
	var forged := items.duplicate()
	var place := dice.randi() % forged.size()
	var choices: Array = FORGERIES.get(typeof(forged[place]), [null])
	forged[place] = choices[dice.randi() % choices.size()]
	return var_to_bytes(forged)


func _sealed(original: PackedByteArray, body: PackedByteArray) -> PackedByteArray:
	var bytes := original.slice(0, HEAD) + body
	var checksum := HashingContext.new()
	checksum.start(HashingContext.HASH_MD5)
	checksum.update(bytes)
	return bytes + checksum.finish()
