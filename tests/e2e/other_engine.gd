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
