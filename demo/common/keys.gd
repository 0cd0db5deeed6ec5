extends RefCounted


## The arrows, or the keys where a US keyboard has W, A, S and D.
static func direction() -> Vector2:
	return Vector2(_held(KEY_RIGHT, KEY_D) - _held(KEY_LEFT, KEY_A), _held(KEY_DOWN, KEY_S) - _held(KEY_UP, KEY_W))


static func is_press(event: InputEvent, keys: Array[Key]) -> bool:
	var key := event as InputEventKey
	return key != null and key.pressed and not key.echo and key.physical_keycode in keys


static func _held(arrow: Key, letter: Key) -> float:
	return float(Input.is_physical_key_pressed(arrow) or Input.is_physical_key_pressed(letter))
