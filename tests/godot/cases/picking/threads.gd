## Long lists of picks share Godot's WorkerThreadPool with the game.
extends "res://picking_case.gd"

const NEEDS_THREADS := [
	"test_picks_finish_while_the_game_holds_every_thread",
]

var picker := GrazePicker.new()
var points := PackedVector2Array()
var expected := PackedInt64Array()


func _init() -> void:
	var outline := picker.add_outline(SQUARE)
	for id in 20000:
		points.append(Vector2(id % 200, id / 200) * 50)
		expected.append(id)
		picker.add_unit(id, outline, points[id])


func test_picks_finish_while_the_game_holds_every_thread() -> void:
	var gate := Semaphore.new()
	var count := OS.get_processor_count() * 2
	var blockers := WorkerThreadPool.add_group_task(func(_index: int) -> void: gate.wait(), count, count, true)
	for attempt in 20:
		check(picker.pick_many(points) == expected, "attempt %d" % attempt)
	gate.post(count)
	WorkerThreadPool.wait_for_group_task_completion(blockers)
	check(picker.pick_many(points) == expected, "with the threads free again")


func test_picks_may_be_made_from_the_pools_own_threads() -> void:
	var results := range(16).map(func(_index: int) -> Array: return [])
	var pick := func(index: int) -> void: results[index].append(picker.pick_many(points))
	WorkerThreadPool.wait_for_group_task_completion(WorkerThreadPool.add_group_task(pick, results.size(), -1, true))
	check(results.all(func(result: Array) -> bool: return result == [expected]), "results")
	check_eq(errors.take(), "", "errors")
