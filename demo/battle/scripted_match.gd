## Plays the battle when there is no display, prints what happens, and quits.
extends Node

const Battle := preload("res://battle/battle.gd")

var _hits := 0
var _arrivals := 0

@onready var _battle: Battle = get_tree().current_scene


func _ready() -> void:
	await _wait(90)
	for arrows: String in ["BlueArrows", "RedArrows"]:
		_battle.get_node(arrows).hit.connect(func(ids: PackedInt64Array, ..._rest: Array) -> void: _hits += ids.size())
	_battle.blue.arrived.connect(func(ids: PackedInt64Array) -> void: _arrivals += ids.size())
	var soldier := _battle.blue.get_positions()[0]
	_drag(MOUSE_BUTTON_LEFT, soldier, soldier)
	print("a click picked soldier %d" % _battle.selection[0])
	_drag(MOUSE_BUTTON_LEFT, Vector2(100, 100), Vector2(470, 400))
	print("a box picked %d soldiers" % _battle.selection.size())
	_drag(MOUSE_BUTTON_RIGHT, Vector2(700, 90), Vector2(700, 90))
	for second in range(5, 21, 5):
		await _wait(300)
		var totals := [second, _battle.blue.get_count(), _battle.red.get_count(), _arrivals, _hits]
		print("after %d s: %d blue, %d red, %d arrivals, %d hits" % totals)
	get_tree().quit()


func _wait(ticks: int) -> void:
	for tick in ticks:
		await get_tree().physics_frame


## From one point of the map to another.
func _drag(button: MouseButton, from: Vector2, to: Vector2) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = button
		event.pressed = pressed
		event.position = get_viewport().canvas_transform * (from if pressed else to)
		get_viewport().push_input(event, true)
