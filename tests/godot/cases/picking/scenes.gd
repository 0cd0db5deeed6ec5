## The nodes in scene files, and in trees that change.
extends "res://picking_case.gd"

const PICKABLE := {polygon = SQUARE, sprite = ^"../Sprite", pick_layer = 0x80000002, kind = &"archer", box_priority = -3}
const SELECTOR := {input_enabled = false, pick_mask = 0xFFFFFFFF, drag_threshold = 2.5, pick_radius = 12.0,
		box_color = Color.RED}


class ScriptedSelector extends GrazeSelector2D:
	var events := 0

	func _input(_event: InputEvent) -> void:
		events += 1

	func _unhandled_input(_event: InputEvent) -> void:
		events += 1


func test_stored_properties_survive_a_scene_file_and_a_duplicate() -> void:
	var level := Node2D.new()
	add_child(level)
	var expected := {GrazePickable2D = PICKABLE, GrazeSelector2D = SELECTOR}
	for type: String in expected:
		var node: Node = ClassDB.instantiate(type)
		level.add_child(node, true)
		node.owner = level
		for property: String in expected[type]:
			node.set(property, expected[type][property])
	level.get_child(0).selected = true
	var copies := [level.duplicate()]
	for path: String in ["res://saved_level.tscn", "res://saved_level.scn"]:
		var scene := PackedScene.new()
		scene.pack(level)
		ResourceSaver.save(scene, path)
		copies.append(ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate())
	for copy: Node in copies:
		add_child(copy)
		for type: String in expected:
			for property: String in expected[type]:
				check_eq(copy.get_node(type).get(property), expected[type][property], property)
		check_eq(copy.get_node("GrazeSelector2D").get_children(), [], "the selector's visible children")
		check_eq(copy.get_child(0).selected, false, "selected is not stored")
	check_eq(errors.take(), "", "errors")


func test_a_unit_selected_before_it_enters_the_tree_joins_the_selection() -> void:
	var body := Node2D.new()
	var pickable = unit(A, SQUARE, body)
	pickable.selected = true
	add_child(body)
	check_eq(selector.get_selection(), [pickable], "selection")


func test_top_level_and_plain_nodes_cut_the_chain_of_transforms() -> void:
	var squad := Node2D.new()
	squad.position = B - A
	add_child(squad)
	var pickable = unit(A, SQUARE, squad)
	check_eq(selector.pick(B), pickable, "carried by the squad")
	pickable.get_unit().top_level = true
	check_eq([selector.pick(A), selector.pick(B)], [pickable, null], "a top-level unit")
	pickable.top_level = true
	check_eq([selector.pick(Vector2.ZERO), selector.pick(A)], [pickable, null], "a top-level pickable")
	var folder := Node.new()
	squad.add_child(folder)
	check_eq(unit(GROUND, SQUARE, folder), selector.pick(GROUND), "under a plain node")


func test_each_viewport_has_its_own_units() -> void:
	var inner := SubViewport.new()
	var inner_selector := GrazeSelector2D.new()
	inner.add_child(inner_selector)
	add_child(inner)
	var pickable = unit(A)
	pickable.selected = true
	check_eq(inner_selector.pick(A), null, "from the other viewport")
	pickable.get_unit().reparent(inner)
	check_eq([selector.pick(A), inner_selector.pick(A), pickable.selected], [null, pickable, false], "after moving over")


func test_the_next_levels_selector_takes_over() -> void:
	var pickable = unit(A)
	var next := GrazeSelector2D.new()
	var clicks := []
	next.clicked.connect(func(clicked, _event) -> void: clicks.append(clicked))
	add_child(next)
	left_drag(A, A)
	check_eq([clicks, next.get_selection()], [[], [pickable]], "while both are there")
	selector.free()
	left_drag(A, A)
	check_eq(clicks, [pickable], "alone")


func test_a_script_on_the_selector_may_handle_input_too() -> void:
	selector.free()
	selector = ScriptedSelector.new()
	add_child(selector)
	var pickable = unit(A)
	left_drag(A, A)
	check_eq([pickable.selected, selector.events], [true, 4], "selected, and the events that the script saw")


## Removal moves the last unit into the gap, in the picker and in the index alike.
func test_picks_agree_with_global_transforms_while_units_come_go_and_move() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 5
	var squads: Array[Node2D] = [self]
	var pickables := []
	var hits := 0
	for turn in 600:
		var at := Vector2(random.randf(), random.randf()) * 60
		var squad := squads[random.randi() % squads.size()]
		var chosen: int = random.randi() % maxi(pickables.size(), 1)
		match random.randi() % 6 if pickables else 0:
			0, 1:
				pickables.append(unit(at, SQUARE, squad))
			2:
				pickables.pop_at(chosen).get_unit().free()
			3:
				pickables[chosen].get_unit().reparent(squad, false)
			4:
				[pickables[chosen], squad][turn % 2].transform = Transform2D(random.randf(), at / 4)
			5:
				squads.append(Node2D.new())
				squad.add_child(squads.back())
		var expected := pickables.filter(func(p) -> bool: return Rect2(-20, -20, 40, 40).has_point(p.to_local(at)))
		var found: Array = selector.pick_all(at)
		hits += found.size()
		check(found.size() == expected.size() and expected.all(found.has), "turn %d" % turn)
	check(hits > 600, "only %d hits" % hits)
