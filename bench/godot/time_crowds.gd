## What a new order and an edit of the level add to the frame of 10,000 members, on a map of 256 by 256 tiles.
## Run it with `./dev bench extras`.
extends "res://swarm_case.gd"

const SIDE := 256
const TILE := 32
const ROUNDS := 21

var random := RandomNumberGenerator.new()
var map: TileMapLayer
var crowd: Variant


## Walls of 3 to 14 tiles lie all over the map, and the members all over its open ground.
func _build() -> void:
	random.seed = 5
	map = _tiles(["#".repeat(SIDE)] + range(SIDE - 2).map(func(_y: int) -> String: return "#%s#" % ".".repeat(SIDE - 2)) + ["#".repeat(SIDE)])
	for wall in 600:
		var first := _open_cell()
		for along in random.randi_range(3, 14):
			map.set_cell((first + (Vector2i.RIGHT if wall % 2 else Vector2i.DOWN) * along).mini(SIDE - 1), 0, Vector2i.ZERO)
	map.update_internals()
	crowd = _crowd()
	crowd.spawn_many(range(10000).map(func(_i: int) -> Vector2: return map.map_to_local(_open_cell())))
	PhysicsServer2D.space_set_active(world, true)


func test_a_new_order_for_all_does_not_double_the_frame() -> void:
	_build()
	var ids: PackedInt64Array = crowd.get_ids()
	var order := func() -> void: crowd.send(ids, map.map_to_local(_open_cell()))
	order.call()
	await _compare("A frame with a new order for 10,000", order)


func test_a_new_building_does_not_double_the_frame() -> void:
	_build_with_ten_orders()
	await _compare("A frame with a new building", func() -> void: _wall(box(64, 64), map.map_to_local(_open_cell())))


func test_an_edit_of_the_tile_map_does_not_double_the_frame() -> void:
	_build_with_ten_orders()
	await _compare("A frame with a new tile", func() -> void:
		map.set_cell(_open_cell(), 0, Vector2i.ZERO)
		map.update_internals())


func _build_with_ten_orders() -> void:
	_build()
	for group in 10:
		crowd.send(crowd.get_ids().slice(group * 1000, (group + 1) * 1000), map.map_to_local(_open_cell()))


func _open_cell() -> Vector2i:
	var cell := Vector2i(random.randi() % SIDE, random.randi() % SIDE)
	return cell if map.get_cell_source_id(cell) == -1 else _open_cell()


## Frames with and without the change take turns.
func _compare(what: String, change: Callable) -> void:
	var times := [[], []]
	await steps(10)
	for turn in 2 * ROUNDS:
		var start := Time.get_ticks_usec()
		if turn % 2:
			change.call()
		await steps()
		times[turn % 2].append(Time.get_ticks_usec() - start)
		await steps(2)
	times.map(func(list: Array) -> void: list.sort())
	var plain: int = times[0][ROUNDS >> 1]
	var changed: int = times[1][ROUNDS >> 1]
	print("RESULT ", JSON.stringify({"ours": what, "our_usec": changed, "theirs": "The frame without it", "their_usec": plain}, "", false))
	check(changed < 2 * plain, "%s takes %d µs, and one without %d" % [what, changed, plain])
