## Quits with objects alive whose callbacks hold scripts, shapes and a snapshot.
extends SceneTree


func _initialize() -> void:
	var space := PhysicsServer2D.space_create()
	PhysicsServer2D.space_set_active(space, true)
	var shape := CircleShape2D.new()
	var area := PhysicsServer2D.area_create()
	var body := PhysicsServer2D.body_create()
	PhysicsServer2D.area_add_shape(area, shape.get_rid())
	PhysicsServer2D.body_add_shape(body, shape.get_rid())
	PhysicsServer2D.area_set_space(area, space)
	PhysicsServer2D.body_set_space(body, space)
	PhysicsServer2D.joint_make_pin(PhysicsServer2D.joint_create(), Vector2.ZERO, body)
	PhysicsServer2D.area_set_monitor_callback(area, func(..._arguments: Array) -> void: print("entered ", shape))
	var kept := [Engine.get_singleton("Graze").space_save(space), RectangleShape2D.new()]
	PhysicsServer2D.body_set_force_integration_callback(body, func(..._arguments: Array) -> void: quit(), kept)
