## Signal handlers may free, add and select anything.
extends "res://picking_case.gd"


func test_a_handler_frees_the_units_that_are_next_to_be_told() -> void:
	var row := [unit(A), unit(B), unit(B + Vector2(50, 0))]
	var bodies := row.map(func(pickable) -> Node: return pickable.get_unit())
	row[0].selected_changed.connect(func(_selected: bool) -> void: bodies[1].free(), CONNECT_ONE_SHOT)
	selector.set_selection(row)
	check_eq([selector.get_selection(), errors.take()], [[row[0], row[2]], ""], "selection and errors")


func test_a_handler_frees_the_clicked_unit_before_clicked_is_sent() -> void:
	var body: Node = unit(A).get_unit()
	var clicks := []
	selector.selection_changed.connect(func() -> void: body.free(), CONNECT_ONE_SHOT)
	selector.clicked.connect(func(pickable, _event) -> void: clicks.append(pickable))
	left_drag(A, A)
	await frames()
	check_eq([clicks, selector.get_selection(), errors.take()], [[null], [], ""], "clicks, selection and errors")


func test_a_handler_frees_the_selector_during_a_click_or_a_hover() -> void:
	for signal_name: String in ["selected_changed", "hovered_changed"]:
		var pickable = unit(A)
		pickable.connect(signal_name, func(_on: bool) -> void: selector.free(), CONNECT_ONE_SHOT)
		left_drag(A, A)
		await frames()
		check(not is_instance_valid(selector), "the handler of %s ran" % signal_name)
		check_eq([pickable.selected, pickable.is_hovered(), errors.take()], [true, false, ""], "after " + signal_name)
		pickable.get_unit().free()
		selector = GrazeSelector2D.new()
		add_child(selector)


func test_a_handler_frees_the_unit_that_is_about_to_be_hovered() -> void:
	var a = unit(A)
	var body: Node = unit(B).get_unit()
	await point_at(A)
	a.hovered_changed.connect(func(_hovered: bool) -> void: body.free())
	await point_at(B)
	check_eq([selector.get_hovered(), errors.take()], [null, ""], "hover and errors")


func test_a_handler_that_changes_the_selection_has_the_last_word() -> void:
	var a = unit(A)
	var b = unit(B)
	var told := []
	a.selected_changed.connect(func(_selected: bool) -> void: b.selected = false)
	b.selected_changed.connect(told.append)
	selector.set_selection([a, b])
	check_eq([selector.get_selection(), b.selected, told], [[a], false, []], "selection, and what b was told")


func test_an_army_that_dies_is_one_change_and_its_handler_may_add_nodes() -> void:
	var army := Node2D.new()
	add_child(army)
	selector.set_selection(range(50).map(func(_i: int) -> Variant: return unit(A, SQUARE, army)))
	var recruits := []
	selector.selection_changed.connect(func() -> void: recruits.append(unit(B)))
	army.free()
	await frames()
	check_eq([selector.pick_all(B).size(), errors.take()], [1, ""], "recruits and errors")
