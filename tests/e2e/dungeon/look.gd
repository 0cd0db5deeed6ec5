## Follows docs/debugging-layers.md in a window, and reads the pixels.
extends SceneTree

const AREA := Color(0.35, 0.8, 1)
const ARROW := Color(0.5, 1, 0.5)
const CHOSEN := Color(1, 0.9, 0.2)
const CONTACT := Color.MAGENTA
const SWORD_EDGE := Rect2i(300, 206, 60, 8)
const SWORD_TO_GOBLIN := Rect2i(360, 214, 40, 14)
const UNDER_GOBLIN := Rect2i(424, 264, 12, 12)
const ALL := Rect2i(0, 0, 800, 400)


func _initialize() -> void:
	var level: Node = load("res://level.tscn").instantiate()
	root.add_child(level)
	_report("the overlay outlines an area", await _shows(AREA, SWORD_EDGE))
	_report("no arrow leads to what is not detected", not await _shows(ARROW, SWORD_TO_GOBLIN))
	_report("a script gets the explanation", "enemies" in level.why_no_hit())
	_press(InputEventMouseButton.new(), {button_index = MOUSE_BUTTON_LEFT, position = Vector2(330, 220)})
	_report("a clicked object is marked", await _shows(CHOSEN, SWORD_EDGE))
	level.get_node("Player/Sword").set_collision_mask_value(3, true)
	_report("an arrow leads to what is detected", await _shows(ARROW, SWORD_TO_GOBLIN) and level.why_no_hit() == "")
	_press(InputEventKey.new(), {keycode = KEY_F3})
	_report("a key hides the overlay", not await _shows(ARROW, ALL))
	_report("Visible Collision Shapes marks a contact", await _shows(CONTACT, UNDER_GOBLIN))
	level.get_node("Goblin").free()
	_report("and no longer once it has ended", not await _shows(CONTACT, ALL))
	quit()


func _press(event: InputEvent, properties: Dictionary) -> void:
	for key: String in properties:
		event.set(key, properties[key])
	event.pressed = true
	root.push_input(event)


func _shows(color: Color, region: Rect2i) -> bool:
	for frame in 4:
		await RenderingServer.frame_post_draw
	var picture := root.get_texture().get_image()
	for y in range(region.position.y, region.end.y):
		for x in range(region.position.x, region.end.x):
			var off := picture.get_pixel(x, y) - color
			if absf(off.r) + absf(off.g) + absf(off.b) < 0.1:
				return true
	return false


func _report(test: String, holds: bool) -> void:
	print("PASS %s" % test if holds else "FAIL %s: the picture differs" % test)
