## Drags a box over the demo's first scene, prints what it then sees, and ends the visit.
extends Node


func _ready() -> void:
	await _wait(20)
	await _press(Vector2(300, 250), true)
	var motion := InputEventMouseMotion.new()
	motion.position = Vector2(560, 480)
	motion.button_mask = MOUSE_BUTTON_MASK_LEFT
	get_viewport().push_input(motion, true)
	await _press(motion.position, false)
	await RenderingServer.frame_post_draw
	var picture := get_viewport().get_texture().get_image()
	print("SEEN ", JSON.stringify({
		"runs_on_graze": Engine.get_singleton("PhysicsServer2D").is_class("PhysicsServer2DExtension"),
		"selected": get_tree().current_scene.get("selection").size(),
		"colours": _count_colours(picture),
		"picture": Marshalls.raw_to_base64(picture.save_png_to_buffer()),
	}))
	JavaScriptBridge.eval("finish(0)", true)


func _wait(frames: int) -> void:
	for frame in frames:
		await get_tree().process_frame


func _press(at: Vector2, pressed: bool) -> void:
	var click := InputEventMouseButton.new()
	click.position = at
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = pressed
	get_viewport().push_input(click, true)
	await _wait(2)


func _count_colours(picture: Image) -> int:
	var colours: Dictionary[Color, bool] = {}
	for y in range(0, picture.get_height(), 8):
		for x in range(0, picture.get_width(), 8):
			colours[picture.get_pixel(x, y)] = true
	return colours.size()
