## Drags the rigid body under the pointer while the left button is held.
extends GrazeDrag2D


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT and event.pressed:
		global_position = get_global_mouse_position()
		var query := PhysicsPointQueryParameters2D.new()
		query.position = global_position
		for hit in get_world_2d().direct_space_state.intersect_point(query):
			if hit.collider is RigidBody2D:
				node_b = hit.collider.get_path()


func _physics_process(_delta: float) -> void:
	global_position = get_global_mouse_position()
	if not Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
		node_b = NodePath()
