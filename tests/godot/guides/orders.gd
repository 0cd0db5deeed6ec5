extends GrazeSelector2D


func _ready() -> void:
	clicked.connect(_on_clicked)


func _on_clicked(pickable: GrazePickable2D, event: InputEvent) -> void:
	if pickable == null and event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_RIGHT:
		var goal: Vector2 = get_canvas_transform().affine_inverse() * event.position
		for chosen in get_selection():
			var unit := chosen.get_unit()
			unit.create_tween().tween_property(unit, "global_position", goal, 0.5)
