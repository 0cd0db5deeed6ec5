## Quits with instances of each of Graze's classes in the metadata of the singleton that the argument names.
extends SceneTree


func _initialize() -> void:
	var space := root.world_2d.space
	var kept: Array = [Engine.get_singleton("Graze").space_save(space), PhysicsServer2D.space_get_direct_state(space)]
	var wanted := OS.get_cmdline_user_args()[1]
	for name in ClassDB.get_inheriters_from_class(wanted):
		if name.begins_with("Graze") and ClassDB.can_instantiate(name):
			kept.append(ClassDB.instantiate(name))
	Engine.get_singleton(OS.get_cmdline_user_args()[0]).set_meta("kept", kept)
	print("kept ", kept.map(func(object: Object) -> String: return object.get_class()))
	quit()
