extends GrazeOverlay2D


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and event.keycode == KEY_F3:
		visible = not visible
