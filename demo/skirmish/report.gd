## Fills the skirmish's panel with its figures and its latest events.
extends Timer

const Armies := preload("res://skirmish/armies.gd")
const Palette := preload("res://common/palette.gd")
const Rules := preload("res://skirmish/rules.gd")
const SidePanel := preload("res://common/side_panel.gd")
const Skirmish := preload("res://skirmish/skirmish.gd")
const EVENTS_SHOWN := 8

@export var skirmish: Skirmish
@export var panel: SidePanel

var _events: Array[String] = []


func _ready() -> void:
	_events.resize(EVENTS_SHOWN)
	skirmish.happened.connect(_note)
	timeout.connect(_refresh)


func _note(what: String, team: int) -> void:
	_events.pop_front()
	_events.append(SidePanel.tint(what, Palette.GOLD if team < 0 else Rules.TEAM_COLORS[team]))


func _refresh() -> void:
	var hovered := skirmish.commander.hovered
	var lines: Array[String] = [
		"%d units, %d selected" % [Armies.COUNT, skirmish.commander.selection.size()],
		"Physics step: %s" % SidePanel.tint("%.2f ms" % skirmish.step_milliseconds, Palette.GREEN),
		"Under the pointer: %s" % (Armies.name_of(hovered) if hovered >= 0 else "nothing"),
		SidePanel.heading("%d enters, %d exits, %d hits" % [skirmish.enters, skirmish.exits, skirmish.hits]),
	]
	panel.show_lines(lines + _events)
