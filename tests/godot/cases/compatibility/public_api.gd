## A script that uses every public member of every Graze class, with static types. It has to pass on each later
## version as it stands, so add to it and change nothing.
extends "res://case.gd"

const SQUARE: Array[Vector2] = [Vector2(-10, -10), Vector2(10, -10), Vector2(10, 10), Vector2(-10, 10)]
const PARENTS := {
	"Graze": "Object", "GrazeOverlay2D": "CanvasLayer", "GrazePickable2D": "Node2D", "GrazePicker": "RefCounted",
	"GrazeSelector2D": "Node2D", "GrazeSnapshot": "RefCounted",
}


func test_this_file_names_every_public_class_and_member() -> void:
	var source: String = get_script().source_code
	var public := Array(ClassDB.get_class_list()).filter(_is_public)
	for type: String in public:
		check(type in PARENTS, "%s is not listed" % type)
	for type: String in PARENTS:
		check(ClassDB.is_parent_class(type, PARENTS[type]), "%s is a %s" % [type, PARENTS[type]])
		var members := ClassDB.class_get_method_list(type, true) + ClassDB.class_get_signal_list(type, true)
		members += ClassDB.class_get_property_list(type, true)
		for member: String in members.map(func(info: Dictionary) -> String: return info.name) + Array(ClassDB.class_get_integer_constant_list(type, true)):
			check(_names(source, member), "%s.%s is not used" % [type, member])


func test_picker_edits() -> void:
	var picker := GrazePicker.new()
	var solid: int = picker.add_outline(SQUARE)
	var frame: int = picker.add_outline(SQUARE, [Transform2D().scaled(Vector2(0.5, 0.5)) * PackedVector2Array(SQUARE)])
	check(picker.add_unit(1, solid, Vector2.ZERO) and picker.add_unit(2, solid, Vector2(50, 0)), "added")
	picker.set_unit_position(2, Vector2.ZERO)
	picker.set_unit_z_index(2, 1)
	check_eq(picker.pick_all(Vector2.ZERO), PackedInt64Array([2, 1]), "raised")
	picker.set_unit_layer(2, 2)
	check_eq([picker.pick(Vector2.ZERO, 1), picker.pick_all(Vector2.ZERO, 2)], [1, PackedInt64Array([2])], "masked")
	picker.set_unit_outline(2, frame)
	picker.remove_outline(frame)
	picker.set_unit_transform(2, Transform2D().scaled(Vector2(3, 3)))
	check_eq(picker.pick_many([Vector2.ZERO, Vector2(20, 0)]), PackedInt64Array([1, 2]), "a scaled frame")
	picker.remove_unit(1)
	check_eq([picker.has_unit(1), picker.get_ids()], [false, PackedInt64Array([2])], "removed")
	picker.clear()
	check_eq(picker.pick(Vector2(20, 0)), -1, "cleared")


func test_picker_bulk_moves_and_regions() -> void:
	var picker := GrazePicker.new()
	picker.add_unit(7, picker.add_outline(SQUARE), Vector2.ZERO)
	picker.set_positions([Vector2(100, 0)])
	check_eq([picker.pick(Vector2(115, 0), 1, 6.0), picker.pick_many([Vector2(100, 0)], 2)[0]], [7, -1], "moved")
	var multimesh := MultiMesh.new()
	multimesh.instance_count = 1
	multimesh.buffer = [1, 0, 0, 5, 0, 1, 0, 5]
	picker.set_from_multimesh(multimesh)
	var found: Array[PackedInt64Array] = [
		picker.pick_rect(Rect2(0, 0, 1, 1)), picker.pick_rect(Rect2(0, 0, 1, 1), 2),
		picker.pick_polygon(SQUARE), picker.pick_polygon(SQUARE, 2),
	]
	check_eq(found.map(func(ids: PackedInt64Array) -> int: return ids.count(7)), [1, 0, 1, 0], "regions")


func test_pickable_properties() -> void:
	var node: GrazePickable2D = _unit(Vector2.ZERO)
	check_eq([node.sprite, node.pick_layer, node.kind, node.box_priority, node.selected], [^"", 1, &"", 0, false], "defaults")
	node.set_polygon(SQUARE.slice(1))
	node.set_sprite(^"../Sprite")
	node.set_pick_layer(4)
	node.set_kind(&"scout")
	node.set_box_priority(3)
	node.set_selected(true)
	var wanted := [PackedVector2Array(SQUARE.slice(1)), ^"../Sprite", 4, &"scout", 3, true]
	check_eq([node.polygon, node.sprite, node.pick_layer, node.kind, node.box_priority, node.selected], wanted, "properties")
	check_eq([node.get_polygon(), node.get_sprite(), node.get_pick_layer(), node.get_kind(), node.get_box_priority(), node.is_selected()], wanted, "getters")


func test_selector_properties() -> void:
	var node: GrazeSelector2D = _selector()
	check_eq([node.input_enabled, node.pick_mask, node.drag_threshold, node.pick_radius], [true, 1, 6.0, 0.0], "defaults")
	node.set_input_enabled(false)
	node.set_pick_mask(6)
	node.set_drag_threshold(3)
	node.set_pick_radius(8)
	node.set_box_color(Color.RED)
	var wanted := [false, 6, 3.0, 8.0, Color.RED]
	check_eq([node.input_enabled, node.pick_mask, node.drag_threshold, node.pick_radius, node.box_color], wanted, "properties")
	check_eq([node.is_input_enabled(), node.get_pick_mask(), node.get_drag_threshold(), node.get_pick_radius(), node.get_box_color()], wanted, "getters")


func test_selector_queries() -> void:
	var selector := _selector()
	var unit := _unit(Vector2(100, 100))
	var front: GrazePickable2D = selector.pick(Vector2(100, 100))
	var under: Array[GrazePickable2D] = selector.pick_all(Vector2(100, 100))
	var boxed: Array[GrazePickable2D] = selector.pick_rect(Rect2(0, 0, 200, 200))
	selector.set_selection(boxed)
	var selection: Array[GrazePickable2D] = selector.get_selection()
	check_eq([front, under, selection, unit.get_unit()], [unit, [unit], [unit], unit.get_parent()], "found")


func test_selection_signals() -> void:
	var selector := _selector()
	var unit := _unit(Vector2(100, 100))
	var heard := {}
	unit.selected_changed.connect(func(selected: bool) -> void: heard.selected = selected)
	unit.hovered_changed.connect(func(hovered: bool) -> void: heard.hovered = hovered)
	selector.selection_changed.connect(func() -> void: heard.selection = true)
	selector.hovered_changed.connect(func(pickable: GrazePickable2D) -> void: heard.hover = pickable == unit)
	selector.clicked.connect(func(pickable: GrazePickable2D, _event: InputEvent) -> void: heard.click = pickable == unit)
	await _click(Vector2(100, 100))
	check_eq(heard.values(), [true, true, true, true, true], "signals %s" % heard)
	check(unit.is_hovered() and selector.get_hovered() == unit, "hover")


func test_detection_and_batches() -> void:
	var area := spawn(Area2D.new(), circle(10)).get_rid()
	var wall := spawn(StaticBody2D.new(), box(20, 20), Vector2(100, 0))
	Graze.area_set_continuous(area, true)
	Graze.set_positions([area], [Vector2(95, 0)])
	check_eq(Graze.get_positions([area]), PackedVector2Array([Vector2(95, 0)]), "positions")
	var overlaps: Array[RID] = Graze.area_get_overlaps(area)
	check_eq(overlaps, [wall.get_rid()], "overlaps")
	var why: Dictionary = Graze.explain(area, wall.get_rid())
	check_eq([why.overlapping, why.a_scans_b, why.b_scans_a], [true, true, false], "verdicts")
	check(why.reasons == PackedStringArray(["body_cannot_scan_area"]) and why.text is String, "reasons")
	var hits: Dictionary = Graze.intersect_rays(get_world_2d().space, [Vector2.ZERO], [Vector2(200, 0)])
	check_eq([hits.normal[0], hits.collider_id[0], hits.shape[0]], [Vector2.LEFT, wall.get_instance_id(), 0], "hit")
	check_near(hits.position[0], Vector2(90, 0), 0.01, "hit position")
	check_eq(Graze.intersect_rays(get_world_2d().space, [Vector2.ZERO], [Vector2(200, 0)], 2).shape[0], -1, "masked")


func test_rollback() -> void:
	var world := get_world_2d().space
	spawn(RigidBody2D.new(), circle(10))
	var snapshot: GrazeSnapshot = Graze.space_save(world)
	var saved: int = Graze.space_hash(world)
	Graze.space_step(world, 0.1)
	check(Graze.space_hash(world) != saved, "stepped")
	var result: Error = Graze.space_restore(world, snapshot)
	check_eq([result, Graze.space_hash(world)], [OK, saved], "restored")


func test_the_overlay_is_a_layer_that_can_be_switched() -> void:
	var overlay := GrazeOverlay2D.new()
	add_child(overlay)
	check(overlay.visible, "shown at first")
	await steps(2)
	overlay.visible = false
	await steps(2)


## The server's and the editor's own classes are reached only through Godot's.
func _is_public(type: String) -> bool:
	return type.begins_with("Graze") and ClassDB.can_instantiate(type) and not ClassDB.is_parent_class(type, "EditorPlugin")


func _selector() -> GrazeSelector2D:
	var selector := GrazeSelector2D.new()
	add_child(selector)
	return selector


func _unit(at: Vector2) -> GrazePickable2D:
	var unit := Node2D.new()
	var pickable := GrazePickable2D.new()
	pickable.polygon = SQUARE
	unit.position = at
	unit.add_child(pickable)
	add_child(unit)
	return pickable


func _click(at: Vector2) -> void:
	var motion := InputEventMouseMotion.new()
	motion.position = at
	get_viewport().notify_mouse_entered()
	get_viewport().push_input(motion, true)
	for pressed: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = pressed
		event.position = at
		get_viewport().push_input(event, true)
	await steps(2)


## Without RegEx, which the small templates lack.
func _names(source: String, member: String) -> bool:
	var endings := Array(source.split("." + member)).slice(1)
	return endings.any(func(rest: String) -> bool: return not ("_" + rest.left(1)).is_valid_ascii_identifier())
