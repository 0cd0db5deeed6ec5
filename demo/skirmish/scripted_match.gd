## Plays the skirmish when there is no display, prints the picks and a sample of the events, and quits.
extends Node

const Skirmish := preload("res://skirmish/skirmish.gd")
## Of the hundreds of enters and exits, one in this many is printed.
const SAMPLE := 100

var _crossings := 0

@onready var _skirmish: Skirmish = get_parent()


func _ready() -> void:
	_skirmish.happened.connect(_print_event)
	var commander := _skirmish.commander
	await _wait(30)
	for unit: int in [1234, 15678]:
		commander.click(_skirmish.armies.positions[unit])
	commander.click(Vector2(0, 1990))
	commander.box(Rect2(-700, -300, 500, 600))
	commander.send_selection(_skirmish.zones[2].position)
	await _wait(270)
	_print_result()
	get_tree().quit()


## Resumes when the picker has seen the last tick.
func _wait(ticks: int) -> void:
	var until := _skirmish.tick + ticks
	while _skirmish.tick < until:
		await get_tree().physics_frame
	_skirmish.armies.present()


func _print_event(what: String, _team: int) -> void:
	var crossings := _skirmish.enters + _skirmish.exits
	if crossings == _crossings or crossings % SAMPLE == 1:
		print("tick %3d  %s" % [_skirmish.tick, what])
	_crossings = crossings


func _print_result() -> void:
	for zone in _skirmish.zones:
		print("zone %s holds %d blue and %d red" % [zone.name, zone.occupants[0], zone.occupants[1]])
	var totals := [_skirmish.armies.positions.size(), _skirmish.enters, _skirmish.exits, _skirmish.hits]
	print("%d units: %d enters, %d exits, %d bullet hits" % totals)
	print("%.2f ms a physics step" % _skirmish.step_milliseconds)
