## The steps of docs/selecting-units.md.
extends "res://picking_case.gd"


func test_a_ring_shows_the_selection_and_a_right_click_gives_an_order() -> void:
	selector.free()
	selector = preload("res://guides/orders.gd").new()
	add_child(selector)
	var pickable = unit(A)
	var bystander = unit(B)
	var ring := Sprite2D.new()
	ring.hide()
	pickable.add_sibling(ring)
	pickable.selected_changed.connect(ring.set_visible)
	left_drag(A, A)
	check(ring.visible, "the ring is shown")
	get_viewport().canvas_transform = Transform2D(0, Vector2(2, 2), 0, Vector2.ZERO)
	for pressed: bool in [true, false]:
		send(InputEventMouseButton.new(), {position = GROUND, pressed = pressed, button_index = MOUSE_BUTTON_RIGHT})
	await steps(40)
	check_eq([pickable.global_position, bystander.global_position], [GROUND / 2, B], "positions")
