## What scripts may get wrong when they call the Graze singleton, and its manners around callbacks.
extends "res://server_case.gd"

const NEEDS_THREADS := [
	"test_a_restore_is_refused_inside_a_flush_and_on_a_thread",
]

var graze: Object = Engine.get_singleton("Graze")


class Thruster extends RigidBody2D:
	func _integrate_forces(state: PhysicsDirectBodyState2D) -> void:
		state.linear_velocity.x += 10
		apply_central_force(Vector2(0, -500))


func test_wrong_types_and_counts_are_refused() -> void:
	var freed := Node.new()
	var wrong := ["text", Color.RED, freed, self]
	freed.free()
	for method in ClassDB.class_get_method_list("Graze", true):
		var good: Array = method.args.map(func(argument: Dictionary) -> Variant: return type_convert(null, argument.type))
		var calls := [[], good + [1]]
		for index in good.size():
			for bad: int in wrong.size():
				calls.append(good.duplicate())
				calls.back()[index] = wrong[bad]
		for arguments: Array in calls:
			var result: Variant = graze.callv(method.name, arguments)
			check(errors.take() != "" and (not result or result is int), "%s%s gave %s, or no error" % [method.name, arguments, result])


func test_a_freed_rid_is_refused_by_name() -> void:
	var freed := server.space_create()
	var snapshot = graze.space_save(freed)
	server.free_rid(freed)
	var none := PackedVector2Array()
	for row in [["explain", [freed, freed]], ["area_get_overlaps", [freed]], ["area_set_continuous", [freed, true]],
			["intersect_rays", [freed, none, none]], ["space_step", [freed, TICK]], ["space_save", [freed]],
			["space_restore", [freed, snapshot]], ["space_hash", [freed]], ["get_positions", [[freed]]]]:
		var result: Variant = graze.callv(row[0], row[1])
		check(errors.take().begins_with(row[0] + ": "), row[0] + " logs no error of its own")
		check(result == ERR_INVALID_PARAMETER if row[0] == "space_restore" else not result, "%s gave %s" % [row[0], result])


func test_a_batch_refuses_items_that_are_not_rids() -> void:
	var body := new_body()
	for bad: Variant in [7, null, "text", Vector2.ONE]:
		graze.set_positions([body, bad], PackedVector2Array([Vector2.ONE, Vector2.ONE]))
		check(errors.take().begins_with("set_positions: "), "no error for %s" % [bad])
	check_eq(position_of(body), Vector2.ZERO, "the position")


func test_a_batch_may_span_spaces() -> void:
	var objects: Array[RID] = []
	for home: RID in [world, new_space(), RID(), world]:
		objects.append(new_area(5, home))
	var places := PackedVector2Array([Vector2(1, 0), Vector2(2, 0), Vector2(3, 0), Vector2(4, 0)])
	graze.set_positions(objects, places)
	check_eq(graze.get_positions(objects), places, "positions")


func test_a_step_of_a_bad_length_is_refused() -> void:
	var body := new_body(Vector2.ZERO, PhysicsServer2D.BODY_MODE_RIGID)
	for delta: float in [-TICK, NAN, INF]:
		graze.space_step(world, delta)
		check(errors.take().begins_with("space_step: "), "no error for %s" % delta)
	check_eq(position_of(body), Vector2.ZERO, "the position")


func test_a_restore_is_refused_inside_a_flush_and_on_a_thread() -> void:
	new_body()
	var snapshot = graze.space_save(world)
	var results := []
	monitor(new_area(), func(_status: int, _rid: RID) -> void: results.append(graze.space_restore(world, snapshot)))
	await steps(2)
	var thread := Thread.new()
	thread.start(graze.space_restore.bind(world, snapshot))
	check_eq(results + [thread.wait_to_finish()], [ERR_BUSY, ERR_BUSY], "results")
	expect_error("space_restore: physics signals are being sent")
	expect_error("space_restore: it syncs nodes")


func test_a_restore_does_not_apply_integrate_forces_twice() -> void:
	server.space_set_active(world, false)
	var rocket: RigidBody2D = spawn(Thruster.new(), circle(5))
	var fly := func() -> Array:
		for i in 5:
			graze.space_step(world, TICK)
		return [graze.space_hash(world), rocket.position, rocket.linear_velocity]
	var saved: Array = fly.call()
	var snapshot = graze.space_save(world)
	var ending: Array = fly.call()
	graze.space_restore(world, snapshot)
	check_eq([graze.space_hash(world), rocket.position, rocket.linear_velocity], saved, "after the restore")
	check_eq(fly.call(), ending, "the replay")


func test_an_exception_is_explained_across_spaces() -> void:
	var here := new_body(Vector2.ZERO, PhysicsServer2D.BODY_MODE_RIGID)
	var there := new_body(Vector2.ZERO, PhysicsServer2D.BODY_MODE_RIGID, new_space())
	server.body_add_collision_exception(there, here)
	check_eq(Array(graze.explain(here, there).reasons), ["different_spaces", "exception"], "reasons")
