## Pans with the keys or the middle button, and zooms about the pointer with the wheel.
extends Camera2D

const Keys := preload("res://common/keys.gd")
const FIELD := Rect2(0, 0, 1536, 864)
## In pixels of the screen a second.
const PAN_SPEED := 900.0
const ZOOM_STEP := 1.15


func _process(delta: float) -> void:
	_pan(Keys.direction() * PAN_SPEED * delta)


func _unhandled_input(event: InputEvent) -> void:
	var button := event as InputEventMouseButton
	var motion := event as InputEventMouseMotion
	if button and button.pressed and button.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		_zoom_about(button.position, ZOOM_STEP if button.button_index == MOUSE_BUTTON_WHEEL_UP else 1 / ZOOM_STEP)
	elif motion and motion.button_mask & MOUSE_BUTTON_MASK_MIDDLE:
		_pan(-motion.relative)


func _pan(on_screen: Vector2) -> void:
	position = (position + on_screen / zoom).clamp(FIELD.position, FIELD.end)


func _zoom_about(pointer: Vector2, factor: float) -> void:
	var from_centre := pointer - get_viewport_rect().get_center()
	var before := zoom
	zoom = (zoom * factor).clampf(0.4, 4)
	_pan(from_centre * (zoom / before - Vector2.ONE))
