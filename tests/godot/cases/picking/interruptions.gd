## Gestures that are doubled, cancelled or cut short.
extends "res://picking_case.gd"

const CORNER := A - Vector2(40, 40)

var clicks := []


func _ready() -> void:
	super()
	selector.clicked.connect(func(pickable, _event) -> void: clicks.append(pickable))


func test_a_tap_and_its_emulated_click_are_one_gesture() -> void:
	var pickable = unit(A)
	for pressed: bool in [true, false]:
		left_button(A, pressed, InputEvent.DEVICE_ID_EMULATION)
		_touch(A, pressed)
	await frames()
	check_eq([clicks, selector.get_selection(), selector.get_hovered()], [[pickable], [pickable], null], "after a tap")


func test_the_hover_follows_a_move_made_during_a_pause() -> void:
	var view := SubViewport.new()
	add_child(view)
	view.notify_mouse_entered()
	selector.reparent(view)
	var units := [unit(A, SQUARE, view), unit(B, SQUARE, view)]
	for index in 2:
		get_tree().paused = index == 1
		var motion := InputEventMouseMotion.new()
		motion.position = [A, B][index]
		view.push_input(motion)
		get_tree().paused = false
		await frames()
		check_eq(selector.get_hovered(), units[index], "hovered")


func test_a_double_tap_selects_the_kind() -> void:
	for at: Vector2 in [A, B]:
		unit(at).kind = &"archer"
	_touch(A, true, {double_tap = true})
	_touch(A, false)
	check_eq(selector.get_selection().size(), 2, "selected")


func test_a_pinch_or_a_cancelled_touch_selects_nothing() -> void:
	unit(A)
	_touch(CORNER, true)
	_touch(A, true, {index = 1})
	_touch(A, false, {index = 1})
	_touch(B, false)
	_touch(A, true)
	_touch(A, false, {canceled = true})
	check_eq([clicks, selector.get_selection()], [[], []], "clicks and selection")
	_touch(A, true)
	_touch(A, false)
	check_eq(clicks.size(), 1, "the next tap")


func test_a_finger_hovers_only_where_no_control_takes_its_press() -> void:
	var pickable = unit(A)
	var panel := Panel.new()
	panel.size = A * 2
	add_child(panel)
	for covered: bool in [false, true]:
		panel.visible = false
		await point_at(B)
		panel.visible = covered
		_touch(A, true)
		await frames()
		check_eq(pickable.is_hovered(), not covered, "hovered")
		_touch(A, false)


func test_pausing_or_disabling_input_drops_a_drag() -> void:
	unit(A)
	for switch: Array in [["process_mode", PROCESS_MODE_DISABLED, PROCESS_MODE_INHERIT], ["input_enabled", false, true]]:
		left_button(CORNER, true)
		selector.set(switch[0], switch[1])
		selector.set(switch[0], switch[2])
		left_button(B, false)
		check_eq([clicks, selector.get_selection()], [[], []], "after switching " + switch[0])


func test_a_drag_outlasts_a_flicker_of_the_windows_focus() -> void:
	var pickable = unit(A)
	left_button(CORNER, true)
	propagate_notification(NOTIFICATION_WM_WINDOW_FOCUS_OUT)
	propagate_notification(NOTIFICATION_WM_WINDOW_FOCUS_IN)
	left_button(B, false)
	check(pickable.selected, "selected")


func test_hover_ends_when_the_mouse_leaves_the_window_or_input_is_disabled() -> void:
	var pickable = unit(A)
	for interrupt: Callable in [propagate_notification.bind(NOTIFICATION_WM_MOUSE_EXIT), selector.set_input_enabled.bind(false)]:
		await point_at(A)
		check(pickable.is_hovered(), "before")
		interrupt.call()
		await frames()
		check(not pickable.is_hovered(), "after %s" % interrupt)


func test_a_control_that_passes_the_mouse_to_one_that_stops_it_blocks() -> void:
	var pickable = unit(A)
	var outer := Control.new()
	var inner := Control.new()
	inner.size = GROUND
	inner.mouse_filter = Control.MOUSE_FILTER_PASS
	outer.add_child(inner)
	add_child(outer)
	await point_at(A)
	left_drag(A, A)
	_touch(A, true)
	_touch(A, false)
	await point_at(A)
	check_eq([clicks, pickable.is_hovered()], [[], false], "clicks and hover")


func _touch(at: Vector2, pressed: bool, more := {}) -> void:
	send(InputEventScreenTouch.new(), more.merged({position = at, pressed = pressed}))
