## Base of the cases that need a selector and a few units.
extends "res://case.gd"

const A := Vector2(200, 200)
const B := Vector2(300, 200)
const GROUND := Vector2(700, 600)
const SQUARE: PackedVector2Array = [Vector2(-20, -20), Vector2(20, -20), Vector2(20, 20), Vector2(-20, 20)]

var selector = ClassDB.instantiate("GrazeSelector2D")


func _ready() -> void:
	get_viewport().notify_mouse_entered()
	add_child(selector)


## Returns the new unit's pickable.
func unit(at: Vector2, polygon := SQUARE, parent: Node = self) -> Variant:
	var pickable = ClassDB.instantiate("GrazePickable2D")
	pickable.polygon = polygon
	var body := Node2D.new()
	body.position = at
	body.add_child(pickable)
	parent.add_child(body)
	return pickable


func send(event: InputEvent, properties: Dictionary) -> void:
	for key: String in properties:
		event.set(key, properties[key])
	get_viewport().push_input(event)


func point_at(at: Vector2) -> void:
	send(InputEventMouseMotion.new(), {position = at})
	await frames()


func left_button(at: Vector2, pressed: bool, device := 0) -> void:
	send(InputEventMouseButton.new(), {position = at, pressed = pressed, button_index = MOUSE_BUTTON_LEFT, device = device})


func left_drag(from: Vector2, to: Vector2) -> void:
	left_button(from, true)
	left_button(to, false)


## Lets at least one whole frame pass.
func frames() -> void:
	await get_tree().process_frame
	await get_tree().process_frame
