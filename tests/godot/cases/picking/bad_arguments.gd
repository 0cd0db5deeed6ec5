## Wrong calls from scripts log an error that names the cause, change nothing and never crash.
extends "res://picking_case.gd"


func test_wrong_types_and_counts_are_refused() -> void:
	var picker = ClassDB.instantiate("GrazePicker")
	picker.add_unit(1, picker.add_outline(SQUARE), A)
	for call: Array in [["pick"], ["pick", A, 1, 0.0, 0], ["pick", "here"], ["pick", null], ["pick", A, []],
			["remove_unit"], ["remove_unit", self], ["clear", 1], ["set_unit_transform", 1, B],
			["set_positions", ["B"]], ["set_positions", PackedFloat32Array([300, 200])], ["add_outline", SQUARE, 5],
			["add_outline", SQUARE, [5]], ["add_outline", SQUARE, [[A, B, null]]], ["set_from_multimesh", null],
			["set_from_multimesh", Resource.new()], ["set_from_multimesh", self], ["set_from_multimesh", 3]]:
		picker.callv(call[0], call.slice(1))
		check("GrazePicker.%s: " % call[0] in errors.take(), "no error names the call %s" % [call])
		check_eq([picker.pick(A), picker.pick(B)], [1, -1], "picks after %s" % [call])


func test_what_godot_converts_is_accepted() -> void:
	var picker = ClassDB.instantiate("GrazePicker")
	picker.add_unit(1.0, picker.add_outline(Array(SQUARE), [[Vector2i(0, 0), Vector2i(9, 0), Vector2i(0, 9)]]), Vector2i(A))
	check_eq([picker.pick(Vector2i(225, 200), 1, 6), picker.pick(A + Vector2.ONE)], [1, -1], "picks")
	check_eq(picker.pick_rect(Rect2i(0, 0, 500, 500)), PackedInt64Array([1]), "pick_rect")
	check_eq(errors.take(), "", "errors")


func test_typed_scripts_get_the_same_answers_and_checks() -> void:
	var picker := GrazePicker.new()
	var outline := picker.add_outline(SQUARE, [])
	check(picker.add_unit(-5, outline, A) and picker.has_unit(-5), "add_unit")
	check_eq(picker.pick(A + Vector2(25, 0), 1, 5.5), -5, "pick")
	var nothing: MultiMesh = null
	picker.set_from_multimesh(nothing)
	check("is null" in errors.take(), "a null MultiMesh")
	picker.remove_outline(outline)
	check(not picker.add_unit(2, outline, B) and "add_unit" in errors.take(), "a retired outline")
	var pickable: GrazePickable2D = unit(A)
	var typed: GrazeSelector2D = selector
	var found: Array[GrazePickable2D] = typed.pick_all(A)
	check(found == [pickable] and typed.pick(A) == pickable and typed.pick(B) == null, "the selector's picks")


func test_a_multimesh_must_have_a_2d_transform_for_each_unit() -> void:
	var picker := GrazePicker.new()
	picker.add_unit(1, picker.add_outline(SQUARE), A)
	var multimesh := MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	picker.set_from_multimesh(multimesh)
	check("TRANSFORM_2D" in errors.take(), "a 3D MultiMesh")
	multimesh.transform_format = MultiMesh.TRANSFORM_2D
	multimesh.instance_count = 2
	multimesh.buffer = [1, 0, 0, B.x, 0, 1, 0, B.y, 1, 0, 0, 0, 0, 1, 0, 0]
	picker.set_from_multimesh(multimesh)
	check("2 instances" in errors.take() and picker.pick(A) == 1, "too many instances")


func test_a_selection_with_a_stranger_in_it_is_refused_whole() -> void:
	var a = unit(A)
	var b = unit(B)
	var other_viewport := SubViewport.new()
	add_child(other_viewport)
	var selections := {"null": [b, null], "Node2D": [b, b.get_unit()], "int": [b, 3],
			"viewport": [b, unit(A, SQUARE, other_viewport)]}
	a.selected = true
	for cause: String in selections:
		selector.set_selection(selections[cause])
		check(cause in errors.take(), "no error says " + cause)
		check_eq(selector.get_selection(), [a], "the selection after " + cause)


func test_bad_property_values_are_refused() -> void:
	var pickable = unit(A)
	pickable.polygon = SQUARE + PackedVector2Array([Vector2(NAN, 0)])
	check("not finite" in errors.take() and pickable.polygon == SQUARE, "a polygon with a NaN")
	for property: String in ["drag_threshold", "pick_radius"]:
		for value: float in [-1.0, NAN, INF]:
			var before: float = selector.get(property)
			selector.set(property, value)
			check(property in errors.take() and selector.get(property) == before, "%s = %s" % [property, value])


func test_a_unit_that_cannot_be_picked_spares_the_others() -> void:
	var sound = unit(A)
	unit(A, SQUARE.slice(0, 2))
	unit(Vector2(NAN, INF))
	unit(A).scale = Vector2(1e30, 1e30)
	var animated := AnimatedSprite2D.new()
	animated.sprite_frames = SpriteFrames.new()
	animated.sprite_frames.add_frame(&"default", null)
	var no_atlas := Sprite2D.new()
	no_atlas.texture = AtlasTexture.new()
	for sprite: Node in [Sprite2D.new(), AnimatedSprite2D.new(), animated, no_atlas, Node2D.new(), Node.new()]:
		var pickable = unit(A, [])
		pickable.add_child(sprite)
		pickable.sprite = pickable.get_path_to(sprite)
	unit(A, []).sprite = ^"../Missing"
	check_eq([selector.pick_all(A), selector.pick_rect(Rect2(0, 0, 999, 999))], [[sound], [sound]], "picks")
	check_eq([selector.pick(Vector2(NAN, 0)), selector.pick_rect(Rect2(A, Vector2.INF))], [null, []], "odd queries")
	check_eq(errors.take(), "", "errors")


func test_a_selector_outside_the_tree_finds_nothing() -> void:
	var pickable = unit(A)
	remove_child(selector)
	check_eq([selector.pick(A), selector.pick_all(A), selector.get_selection(), selector.get_hovered()],
			[null, [], [], null], "queries")
	selector.set_selection([pickable])
	check("not in the tree" in errors.take() and not pickable.selected, "set_selection")
	selector.free()
