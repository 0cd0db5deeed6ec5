## Turns the mouse into picks and orders. Only input that no Control took arrives here.
extends Node2D

signal picked(gesture: String, units: PackedInt64Array)

const Armies := preload("res://skirmish/armies.gd")
const Palette := preload("res://common/palette.gd")
## In pixels of the screen.
const DRAG_THRESHOLD := 6.0

@export var armies: Armies

var hovered := -1
## A set: the values mean nothing.
var selection: Dictionary[int, bool] = {}

var _pressed := false
var _anchor := Vector2.ZERO


func _process(_delta: float) -> void:
	var over_ui := get_viewport().gui_get_hovered_control() != null
	hovered = -1 if over_ui else armies.picker.pick(get_global_mouse_position())
	queue_redraw()


func _unhandled_input(event: InputEvent) -> void:
	var button := make_input_local(event) as InputEventMouseButton
	if button and button.pressed and button.button_index == MOUSE_BUTTON_LEFT:
		_pressed = true
		_anchor = button.position
	elif button and button.pressed and button.button_index == MOUSE_BUTTON_RIGHT:
		send_selection(button.position)


## The release is read ahead of the Controls, so that a drag may end over one.
func _input(event: InputEvent) -> void:
	var button := make_input_local(event) as InputEventMouseButton
	if _pressed and button and not button.pressed and button.button_index == MOUSE_BUTTON_LEFT:
		_pressed = false
		if _is_drag(button.position):
			box(Rect2(_anchor, button.position - _anchor), button.shift_pressed)
		else:
			click(button.position, button.shift_pressed)


func _draw() -> void:
	var pointer := get_global_mouse_position()
	if _pressed and _is_drag(pointer):
		var rect := Rect2(_anchor, pointer - _anchor).abs()
		draw_rect(rect, Color(Palette.GOLD, 0.12))
		draw_rect(rect, Palette.GOLD, false)
	elif hovered >= 0:
		var outline := armies.outline_of(hovered)
		draw_colored_polygon(outline, Palette.WHITE)
		draw_arc(armies.positions[hovered], 16, 0, TAU, 32, Palette.WHITE, 1, true)


func click(point: Vector2, adds := false) -> void:
	var unit := armies.picker.pick(point)
	_select("click", PackedInt64Array([unit] if unit != -1 else []), adds)


func box(rect: Rect2, adds := false) -> void:
	_select("box", armies.picker.pick_rect(rect), adds)


func send_selection(place: Vector2) -> void:
	armies.order(PackedInt64Array(selection.keys()), place)


func deselect(unit: int) -> void:
	selection.erase(unit)
	armies.set_selected(unit, false)


func _select(gesture: String, units: PackedInt64Array, adds: bool) -> void:
	if not adds:
		for unit: int in selection.keys():
			deselect(unit)
	for unit in units:
		selection[unit] = true
		armies.set_selected(unit, true)
	picked.emit(gesture, units)


func _is_drag(pointer: Vector2) -> bool:
	return get_canvas_transform().basis_xform(pointer - _anchor).length() > DRAG_THRESHOLD
