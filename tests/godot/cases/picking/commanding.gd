## What an RTS adds to GrazeSelector2D and GrazePickable2D: enemies, composite units, command modes and drawing order.
extends "res://case.gd"

const A := Vector2(200, 200)
const B := Vector2(300, 200)
const C := Vector2(400, 200)
const GROUND := Vector2(700, 600)
const MARGIN := Vector2(40, 40)

var selector
## The unit's name for each `clicked`; the ground's is "".
var clicks := []


func _ready() -> void:
	get_viewport().notify_mouse_entered()
	selector = ClassDB.instantiate("GrazeSelector2D")
	add_child(selector)
	selector.clicked.connect(func(pickable, _event) -> void: clicks.append(_name(pickable)))


func test_defaults() -> void:
	var pickable = _unit("a", A)
	check_eq([pickable.selectable, selector.clicks_select, selector.order], [true, true, GrazeSelector2D.ORDER_BY_Y], "defaults")
	check(GrazeSelector2D.ORDER_BY_Y != GrazeSelector2D.ORDER_AS_DRAWN, "the two orders are one")


func test_an_unselectable_unit_is_hovered_picked_and_clicked_and_the_selection_stays() -> void:
	_unit("soldier", A).selected = true
	var enemy = _unit("enemy", B)
	enemy.selectable = false
	await _click(B)
	await _click(B, true)
	check_eq([_selection(), clicks], [["soldier"], ["enemy", "enemy"]], "selection and clicks")
	check_eq([_name(selector.get_hovered()), _name_at(B)], ["enemy", "enemy"], "hovered and picked")
	check_eq(selector.pick_rect(Rect2(A - MARGIN, Vector2(200, 80))).size(), 2, "pick_rect")


func test_boxes_and_double_clicks_pass_over_unselectable_units() -> void:
	var row := [_unit("a", A), _unit("enemy", B), _unit("c", C)]
	row[1].selectable = false
	for pickable in row:
		pickable.kind = &"archer"
	await _drag(A - MARGIN, B + MARGIN)
	check_eq(_selection(), ["a"], "a box")
	await _click(C)
	await _click(C, false, true)
	check_eq(_selection(), ["a", "c"], "a double click")


func test_a_sprite_path_to_any_node_means_every_visible_sprite_under_it() -> void:
	var pickable = _unit("knight", A)
	var unit: Node2D = pickable.get_unit()
	var look := Node2D.new()
	look.name = "Look"
	unit.add_child(look)
	var body := _sprite(look, Vector2(0, 100))
	var arm := Node2D.new()
	body.add_child(arm)
	var sword := _sprite(arm, Vector2(30, 0))
	pickable.sprite = NodePath("../Look")
	var probes := [A + Vector2(-10, 100), A + Vector2(15, 100), A + Vector2(40, 100), A + Vector2(0, 140), A]
	check_eq(probes.map(_name_at), ["knight", "knight", "knight", "", ""], "the body, the overlap, the sword and beside them")
	check_eq(selector.pick_all(probes[1]).size(), 1, "entries where two sprites overlap")
	arm.rotation = PI / 2
	check_eq(probes.map(_name_at), ["knight", "knight", "", "knight", ""], "with the sword swung")
	sword.hide()
	check_eq(probes.map(_name_at), ["knight", "knight", "", "", ""], "with the sword hidden")


func test_with_clicks_select_off_gestures_are_signalled_and_change_no_selection() -> void:
	_unit("a", A).selected = true
	_unit("b", B).kind = &"archer"
	var boxes := []
	selector.boxed.connect(func(rect, _event) -> void: boxes.append(rect))
	selector.clicks_select = false
	await _click(B)
	await _click(GROUND)
	await _click(A, true)
	await _drag(B - MARGIN, B + MARGIN)
	check_eq([clicks, boxes.size()], [["b", "", "a"], 1], "clicks and boxes")
	await _click(B, false, true)
	check_eq(_selection(), ["a"], "the selection")
	selector.clicks_select = true
	await _click(B)
	check_eq(_selection(), ["b"], "with it on again")


func test_boxed_gives_the_released_box_in_viewport_coordinates() -> void:
	var boxes := []
	selector.boxed.connect(func(rect, event) -> void: boxes.append([rect, event.shift_pressed]))
	get_viewport().canvas_transform = Transform2D(0, Vector2(2, 2), 0, Vector2(-300, 50))
	await _click(A)
	_button(Vector2(500, 400), true, true)
	_move(Vector2(100, 150), MOUSE_BUTTON_MASK_LEFT)
	await _frames()
	check_eq(boxes, [], "after a click, and before the release")
	_button(Vector2(100, 150), false, true)
	await _frames()
	check_eq(boxes.size(), 1, "boxes")
	for entry: Array in boxes:
		check(entry[0].abs().is_equal_approx(Rect2(100, 150, 400, 250)) and entry[1], "the rect and shift are %s" % [entry])


func test_as_drawn_the_later_sibling_is_in_front() -> void:
	_unit("under", Vector2(200, 210))
	_unit("over", Vector2(200, 200))
	selector.order = GrazeSelector2D.ORDER_AS_DRAWN
	check_eq(_name_at(Vector2(200, 205)), "over", "as drawn")
	selector.order = GrazeSelector2D.ORDER_BY_Y
	check_eq(_name_at(Vector2(200, 205)), "under", "by Y")


func test_as_drawn_a_later_y_sorted_layer_is_in_front_of_an_earlier_one() -> void:
	_unit("tank", Vector2(200, 210), _sorted_layer())
	_unit("plane", Vector2(200, 200), _sorted_layer())
	selector.order = GrazeSelector2D.ORDER_AS_DRAWN
	check_eq(_name_at(Vector2(200, 205)), "plane", "the air layer covers the ground layer")


func test_as_drawn_nested_y_sorted_layers_are_sorted_as_one() -> void:
	var world := _sorted_layer()
	var squad := _sorted_layer(world)
	_unit("front", Vector2(200, 210), squad)
	_unit("back", Vector2(200, 190), squad)
	_unit("middle", Vector2(200, 200), world)
	selector.order = GrazeSelector2D.ORDER_AS_DRAWN
	check_eq(_names(selector.pick_all(A)), ["front", "middle", "back"], "front first")


func test_as_drawn_a_rider_is_in_front_of_its_mount_unless_shown_behind_it() -> void:
	var mount: Node2D = _unit("mount", Vector2(200, 210), _sorted_layer()).get_unit()
	var rider: Node2D = _unit("rider", Vector2(0, -10), mount).get_unit()
	selector.order = GrazeSelector2D.ORDER_AS_DRAWN
	check_eq(_name_at(Vector2(200, 205)), "rider", "a child covers its parent")
	rider.show_behind_parent = true
	check_eq(_name_at(Vector2(200, 205)), "mount", "with show_behind_parent")


func test_as_drawn_a_turned_world_is_sorted_along_its_own_axis() -> void:
	var world := _sorted_layer()
	world.transform = Transform2D(PI, A)
	_unit("over", Vector2(0, 5), world)
	_unit("under", Vector2(0, -5), world)
	selector.order = GrazeSelector2D.ORDER_AS_DRAWN
	check_eq(_name_at(A), "over", "the unit with the larger local Y")


func test_as_drawn_heights_that_differ_by_rounding_go_by_tree_order() -> void:
	var world := _sorted_layer()
	_unit("under", Vector2(200, 200.0005), world)
	_unit("over", A, world)
	selector.order = GrazeSelector2D.ORDER_AS_DRAWN
	check_eq(_name_at(A), "over", "the later one")


func test_a_unit_with_two_pickables_is_one_selected_unit() -> void:
	var tank: Node2D = _unit("tank", A).get_unit()
	_pickable(tank, Vector2(30, 0))
	var jeep: Node2D = _unit("jeep", B).get_unit()
	_unit("other", GROUND)
	check_eq(selector.get_selected_units().size(), 0, "at first")
	await _drag(A - MARGIN, B + MARGIN)
	var units: Array[Node] = selector.get_selected_units()
	check(units.size() == 2 and tank in units and jeep in units, "the units are %s" % [units])


func test_a_control_group_outlives_members_that_are_freed_or_leave_the_tree() -> void:
	var group := [_unit("dead", A), _unit("alive", B), _unit("garrisoned", C)]
	var garrisoned: Node = group[2].get_unit()
	group[0].get_unit().free()
	remove_child(garrisoned)
	selector.set_selection(group)
	check_eq([_selection(), group[2].selected], [["alive"], false], "the selection, and the one outside the tree")
	add_child(garrisoned)
	selector.set_selection(group)
	check_eq(_selection(), ["alive", "garrisoned"], "once it is back")


func test_a_box_keeps_its_first_corner_on_the_ground_while_the_camera_scrolls() -> void:
	_unit("behind", Vector2(100, 200))
	_unit("soldier", A)
	_unit("scout", Vector2(850, 200))
	var boxes := []
	selector.boxed.connect(func(rect, _event) -> void: boxes.append(rect))
	_button(Vector2(150, 150), true)
	_move(Vector2(600, 300), MOUSE_BUTTON_MASK_LEFT)
	get_viewport().canvas_transform = Transform2D(0, Vector2(-300, 0))
	await _frames()
	_button(Vector2(600, 300), false)
	await _frames()
	check_eq(_selection(), ["scout", "soldier"], "the selection")
	check(boxes.size() == 1 and boxes[0].abs().is_equal_approx(Rect2(-150, 150, 750, 150)), "the boxes are %s" % [boxes])


func test_sprites_that_join_or_leave_a_unit_count_at_once() -> void:
	var pickable = _unit("knight", A)
	var body: Node2D = pickable.get_node(pickable.sprite)
	check_eq(_name_at(B), "", "with no weapon")
	var lance := _sprite(body, B - A)
	check_eq(_name_at(B), "knight", "with one")
	lance.reparent(self)
	check_eq([_name_at(A), _name_at(B)], ["knight", ""], "when it is dropped")
	lance.reparent(body)
	check_eq(_name_at(B), "knight", "when it is picked up")
	lance.free()
	check_eq([_name_at(A), _name_at(B)], ["knight", ""], "when it is freed")


func test_the_sprite_that_is_hit_gives_the_z_index() -> void:
	var behind = _unit("behind", A)
	_unit("before", A + Vector2(10, 10))
	_sprite(behind.get_node(behind.sprite), Vector2(30, 0)).z_index = 1
	check_eq([_name_at(A), _name_at(A + Vector2(15, 0))], ["before", "behind"], "at the body and at the banner")


func test_an_unknown_order_is_refused() -> void:
	selector.set("order", 2)
	expect_error("ORDER_BY_Y or ORDER_AS_DRAWN")
	check_eq(selector.order, GrazeSelector2D.ORDER_BY_Y, "the order")


func _sorted_layer(parent: Node = self) -> Node2D:
	var layer := Node2D.new()
	layer.y_sort_enabled = true
	parent.add_child(layer)
	return layer


## Returns the new unit's pickable.
func _unit(called: String, at: Vector2, parent: Node = self) -> Variant:
	var unit := Node2D.new()
	unit.name = called
	unit.position = at
	parent.add_child(unit)
	return _pickable(unit, Vector2.ZERO)


func _pickable(unit: Node2D, at: Vector2) -> Variant:
	var pickable = ClassDB.instantiate("GrazePickable2D")
	pickable.sprite = NodePath("../%s" % _sprite(unit, at).name)
	unit.add_child(pickable)
	return pickable


## An opaque square of 40 px.
func _sprite(parent: Node2D, at: Vector2) -> Sprite2D:
	var image := Image.create_empty(40, 40, false, Image.FORMAT_RGBA8)
	image.fill(Color.WHITE)
	var sprite := Sprite2D.new()
	sprite.texture = ImageTexture.create_from_image(image)
	sprite.position = at
	parent.add_child(sprite, true)
	return sprite


func _name(pickable: Variant) -> String:
	return pickable.get_unit().name if pickable else ""


func _names(pickables: Array) -> Array:
	return Array(pickables, TYPE_NIL, &"", null).map(_name)


func _name_at(point: Vector2) -> String:
	return _name(selector.pick(point))


func _selection() -> Array:
	var names := _names(selector.get_selection())
	names.sort()
	return names


## Lets at least one whole frame pass.
func _frames() -> void:
	await get_tree().process_frame
	await get_tree().process_frame


func _move(to: Vector2, held := 0) -> void:
	var event := InputEventMouseMotion.new()
	event.position = to
	event.button_mask = held
	get_viewport().push_input(event)


func _button(at: Vector2, pressed: bool, shift := false, double := false) -> void:
	if pressed:
		_move(at)
	var event := InputEventMouseButton.new()
	event.position = at
	event.button_index = MOUSE_BUTTON_LEFT
	event.button_mask = MOUSE_BUTTON_MASK_LEFT if pressed else 0
	event.pressed = pressed
	event.shift_pressed = shift
	event.double_click = double
	get_viewport().push_input(event)


func _click(at: Vector2, shift := false, double := false) -> void:
	_button(at, true, shift, double)
	_button(at, false, shift)
	await _frames()


func _drag(from: Vector2, to: Vector2) -> void:
	_button(from, true)
	_move(to, MOUSE_BUTTON_MASK_LEFT)
	_button(to, false)
	await _frames()
