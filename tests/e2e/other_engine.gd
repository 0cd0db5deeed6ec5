## With the add-on installed and another physics engine selected.
extends "res://server_case.gd"


func test_installing_alone_leaves_the_built_in_engine() -> void:
	check(not Engine.get_singleton("PhysicsServer2D").is_class("PhysicsServer2DExtension"), "an extension runs")


func test_each_method_of_the_singleton_says_how_to_select_graze() -> void:
	for method in ClassDB.class_get_method_list("Graze", true):
		var arguments: Array = method.args.map(func(argument: Dictionary) -> Variant:
			return world if argument.type == TYPE_RID else type_convert(null, argument.type))
		var result: Variant = Engine.get_singleton("Graze").callv(method.name, arguments)
		var logged := errors.take()
		check(logged.begins_with(method.name + ": ") and "Project Settings" in logged, "%s logged '%s'" % [method.name, logged])
		check(result == ERR_UNAVAILABLE if method.name == "space_restore" else not result, "%s gave %s" % [method.name, result])


func test_the_overlay_says_so_too() -> void:
	var overlay: Node = ClassDB.instantiate("GrazeOverlay2D")
	add_child(overlay)
	await steps(2)
	check("Project Settings" in overlay.get_child(0, true).get_node("Explanation").text, "its text")
	check_silent()


func test_a_rollback_says_so_and_does_nothing() -> void:
	var rollback = ClassDB.instantiate("GrazeRollback")
	add_child(rollback)
	rollback.step(0.01)
	check_eq([rollback.get_tick(), rollback.rewind(0) == OK, rollback.to_bytes().size()], [0, false, 0], "its answers")
	check("Project Settings" in errors.take(), "its error")


func test_a_crowd_and_bullets_say_so_once_and_hold_nothing() -> void:
	for type: String in ["GrazeCrowd2D", "GrazeBullets2D"]:
		var swarm = ClassDB.instantiate(type)
		swarm.radius = 3.0
		add_child(swarm)
		var id: int = swarm.spawn(Vector2.ZERO) if type == "GrazeCrowd2D" else swarm.fire(Vector2.ZERO, Vector2.ONE)
		await steps(2)
		check_eq([id, swarm.get_count(), swarm.find_in_circle(Vector2.ZERO, 9).size(), swarm.radius], [-1, 0, 0, 3.0], type)
		var logged := errors.take()
		check(logged.begins_with(type + ": ") and logged.count("Project Settings") == 1, "%s logged '%s'" % [type, logged])
