## The battle's walls, pictures and panel, and its scripted match when there is no display.
extends "res://common/tiles.gd"

const Battle := preload("res://battle/battle.gd")
const Sheets := preload("res://common/sheets.gd")
const SidePanel := preload("res://common/side_panel.gd")
const MAP: Array[String] = [
	"################################################",
	"#..............................................#",
	"#..............................................#",
	"#..............##..............................#",
	"#..............##..............##..............#",
	"#..............##..............##..............#",
	"#..............................##..............#",
	"#......................##......................#",
	"#......................##......................#",
	"#..............................................#",
	"#..............##..............##..............#",
	"#..............##..............##..............#",
	"#..............##..............##..............#",
	"#..............####..........####..............#",
	"#..............##..............##..............#",
	"#..............##..............##..............#",
	"#..............##..............##..............#",
	"#..............................................#",
	"#......................##......................#",
	"#......................##......................#",
	"#..............##..............................#",
	"#..............##..............##..............#",
	"#..............##..............##..............#",
	"#..............................##..............#",
	"#..............................................#",
	"#..............................................#",
	"################################################",
]

@export var panel: SidePanel

@onready var _battle: Battle = get_parent()


func _ready() -> void:
	lay(MAP)
	update_internals()
	$"../Blue".texture = Sheets.soldier(Palette.BLUE)
	$"../Red".texture = Sheets.soldier(Palette.RED)
	$"../BlueArrows".texture = Sheets.streak(Palette.WHITE)
	$"../RedArrows".texture = Sheets.streak(Palette.GOLD)
	if DisplayServer.get_name() == "headless":
		add_child(load("res://battle/scripted_match.gd").new())


func _process(_delta: float) -> void:
	var alive := Array(_battle.selection).filter(_battle.blue.has)
	panel.show_lines([
		"%s against %s" % [SidePanel.tint("%d blue" % _battle.blue.get_count(), Palette.BLUE),
				SidePanel.tint("%d red" % _battle.red.get_count(), Palette.RED)],
		"%d selected" % alive.size(),
	])
