## Works the picking nodes in the real editor, and prints a line for each test.
@tool
extends EditorPlugin

const TRIANGLE: PackedVector2Array = [Vector2(0, 0), Vector2(200, 0), Vector2(0, 200)]

var pickable: Node2D


func _ready() -> void:
	await get_tree().create_timer(0.5).timeout
	await _soon(func() -> bool: return not EditorInterface.get_resource_filesystem().is_scanning())
	EditorInterface.open_scene_from_path("res://unit.tscn")
	await _soon(func() -> bool: return _tree_item() != null)
	pickable = EditorInterface.get_edited_scene_root().get_node("Pickable")
	EditorInterface.edit_node(pickable)
	_report("a pickable has its icon", _tree_item().get_icon(0).resource_path.get_file() == "pickable.svg")
	_report("a pickable with no outline has a warning", await _soon(func() -> bool: return "no outline" in _warning()))
	_edit_outline()
	_report("an outline ends the warning", await _soon(func() -> bool: return _warning() == ""))
	pickable.sprite = ^"../Nowhere"
	_report("a wrong sprite path has a warning", await _soon(func() -> bool: return "Sprite2D" in _warning()))
	var crowd := GrazeCrowd2D.new()
	pickable.add_sibling(crowd, true)
	crowd.owner = pickable.owner
	_report("a crowd has its icon, and warns that Graze2D is not selected", await _soon(func() -> bool:
		var item := _tree_item().get_next()
		return item != null and item.get_icon(0).resource_path.get_file() == "crowd.svg" and "Project Settings" in _warning(item)))
	var rope := GrazeRope2D.new()
	crowd.add_sibling(rope, true)
	rope.owner = pickable.owner
	_report("a joint has its icon and a warning", await _soon(func() -> bool:
		var item := _tree_item().get_next().get_next()
		return item != null and item.get_icon(0).resource_path.get_file() == "rope.svg" and _warning(item) != ""))
	EditorInterface.get_script_editor().goto_help("class_name:GrazeSelector2D")
	EditorInterface.set_main_screen_editor("Script")
	_report("the help is built in", await _soon(func() -> bool: return "Raise it for touch" in _help_page()))
	_report("a project setting has its tooltip", "comes to rest" in await _tooltip_of_setting("slowest_bounce"))
	get_tree().quit()


func _edit_outline() -> void:
	for point in TRIANGLE + TRIANGLE.slice(0, 1):
		_drag(point, point)
	_report("clicks draw a polygon", pickable.polygon == TRIANGLE)
	_drag(Vector2(200, 0), Vector2(300, 0))
	_report("a drag moves a point", pickable.polygon[1] == Vector2(300, 0))
	_drag(Vector2(0, 100), Vector2(-80, 100))
	_report("a drag from an edge adds a point", Array(pickable.polygon.slice(3)) == [Vector2(-80, 100)])
	_drag(Vector2.ZERO, Vector2.ZERO, MOUSE_BUTTON_RIGHT)
	_report("a right click deletes a point", pickable.polygon.size() == 3 and Vector2.ZERO not in pickable.polygon)
	var history := get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(pickable))
	for edit in 3:
		history.undo()
	_report("each edit is one step of undo", pickable.polygon == TRIANGLE)


## Opens the project settings at Physics > Graze, and rests the mouse on the row.
func _tooltip_of_setting(setting: String) -> String:
	var dialog: Window = EditorInterface.get_base_control().find_children("", "ProjectSettingsEditor", true, false)[0]
	get_tree().root.size = Vector2i(1280, 720)
	dialog.popup_centered(Vector2i(900, 600))
	var sections := dialog.find_children("", "SectionedInspector", true, false)[0]
	sections.call("update_category_list")
	var item: TreeItem = sections.find_children("", "Tree", true, false)[0].get_root()
	while item and str(item.get_metadata(0)) != "physics/graze":
		item = item.get_next_in_tree()
	item.select(0)
	await get_tree().create_timer(0.3).timeout
	var rows := sections.find_children("", "EditorProperty", true, false)
	var row: Control = rows.filter(func(it: EditorProperty) -> bool: return it.get_edited_property() == setting)[0]
	var motion := InputEventMouseMotion.new()
	motion.position = Vector2(dialog.position) + row.global_position + Vector2(10, 10)
	get_tree().root.push_input(motion, true)
	await _soon(func() -> bool: return _text_under(row) != "")
	return _text_under(row)


func _help_page() -> String:
	return _text_under(EditorInterface.get_script_editor())


func _text_under(node: Node) -> String:
	var labels := node.find_children("", "RichTextLabel", true, false)
	return "".join(labels.map(func(label: RichTextLabel) -> String: return label.get_parsed_text()))


## The points are in the pickable's coordinates.
func _drag(from: Vector2, to: Vector2, button := MOUSE_BUTTON_LEFT) -> void:
	var view: Control = EditorInterface.get_base_control().find_children("", "CanvasItemEditorViewport", true, false)[0]
	var to_view := EditorInterface.get_editor_viewport_2d().global_canvas_transform * pickable.global_transform
	for step in 3:
		var event: InputEventMouse = InputEventMouseMotion.new() if step == 1 else InputEventMouseButton.new()
		event.position = to_view * (to if step else from)
		event.set("button_index", button)
		event.set("pressed", step == 0)
		view.gui_input.emit(event)


func _tree_item() -> TreeItem:
	var dock := EditorInterface.get_base_control().find_children("", "SceneTreeDock", true, false)[0]
	for tree: Tree in dock.find_children("", "Tree", true, false):
		if tree.is_visible_in_tree() and tree.get_root() and tree.get_root().get_text(0) == "Unit":
			return tree.get_root().get_first_child()
	return null


func _warning(item := _tree_item()) -> String:
	var tips := range(item.get_button_count(0)).map(func(index: int) -> String: return item.get_button_tooltip_text(0, index))
	return "".join(tips.filter(func(tip: String) -> bool: return "warning" in tip)).replace("\n", " ")


## The editor updates its docks on timers.
func _soon(condition: Callable) -> bool:
	for attempt in 100:
		await get_tree().create_timer(0.1).timeout
		if condition.call():
			return true
	return false


func _report(test: String, passed: bool) -> void:
	print("PASS " + test if passed else "FAIL %s: the polygon is %s, the warning '%s'" % [test, pickable.polygon, _warning()])
