## GrazeOverlay2D's clicks and texts. tests/e2e/overlay_test.py looks at what it draws.
extends "res://server_case.gd"

const HERE := Vector2(200, 200)
const THERE := Vector2(400, 200)

var overlay: CanvasLayer = ClassDB.instantiate("GrazeOverlay2D")


func _ready() -> void:
	add_child(overlay)


func test_two_clicks_show_the_explanation_and_it_stays_live() -> void:
	var hitbox := _named("Hitbox", Area2D.new(), 20, HERE)
	var player := _named("Player", CharacterBody2D.new(), 20, THERE)
	hitbox.collision_layer = 0
	hitbox.collision_mask = 4
	await _click(HERE)
	check("Hitbox" in _caption(), "after one click: " + _caption())
	await _click(THERE)
	check_eq(_caption(), _explanation(hitbox, player), "after two")
	hitbox.collision_mask = 1
	await _frames()
	check_eq(_caption(), _explanation(hitbox, player), "once it is mended")
	player.free()
	hitbox.free()
	await _frames()
	check(_caption().begins_with("Click two"), "once they are freed: " + _caption())
	check_silent()


func test_two_clicks_on_one_spot_take_the_smallest_and_the_next_under_a_camera_while_paused() -> void:
	var objects := [40, 10, 20].map(func(radius: int) -> Node: return _named("R%d" % radius, Area2D.new(), radius, Vector2(5000, 0)))
	get_viewport().canvas_transform = Transform2D(0, Vector2(2, 2), 0, HERE - Vector2(10000, 0))
	get_tree().paused = true
	await _click(HERE)
	await _click(HERE)
	get_tree().paused = false
	check_eq(_caption(), _explanation(objects[1], objects[2]), "the explanation")
	await _click(THERE)
	check(_caption().begins_with("Click two"), "after a click on nothing: " + _caption())


func test_the_grid_tells_whether_all_some_or_none_of_a_layer_scan_another() -> void:
	for row in [[CharacterBody2D, 1, 1 | 4], [CharacterBody2D, 1, 4], [StaticBody2D, 4, 1], [Area2D, 0, 1]]:
		var object := spawn(row[0].new(), circle(5), Vector2(-900, 0))
		object.collision_layer = row[1]
		object.collision_mask = row[2]
	ProjectSettings.set_setting("layer_names/2d_physics/layer_3", "[walls]")
	await _frames()
	ProjectSettings.set_setting("layer_names/2d_physics/layer_3", "")
	var words: String = _view().get_node("Grid").get_parsed_text().replace(" ", "")
	check(words.ends_with("13" + "1someall" + "3[walls]--" + "nolayerall-"), "the grid reads " + words)


func test_a_hidden_overlay_does_nothing() -> void:
	_named("Player", CharacterBody2D.new(), 20, HERE)
	overlay.visible = false
	await _click(HERE)
	check(not _view().is_processing() and not _view().is_processing_unhandled_input(), "it is at work")
	overlay.visible = true
	await _frames()
	check(_caption().begins_with("Click two"), "once shown: " + _caption())


func _named(label: String, object: CollisionObject2D, radius: float, at: Vector2) -> CollisionObject2D:
	object.name = label
	return spawn(object, circle(radius), at)


func _view() -> Control:
	return overlay.get_child(0, true)


func _caption() -> String:
	return _view().get_node("Explanation").text


func _explanation(a: CollisionObject2D, b: CollisionObject2D) -> String:
	return Engine.get_singleton("Graze").explain(a.get_rid(), b.get_rid()).text


func _click(at: Vector2) -> void:
	var event := InputEventMouseButton.new()
	event.position = at
	event.button_index = MOUSE_BUTTON_LEFT
	event.pressed = true
	get_viewport().push_input(event)
	await _frames()


func _frames() -> void:
	for frame in 2:
		await get_tree().process_frame
