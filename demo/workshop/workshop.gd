## Graze's joints at work: a car, a bridge that breaks, a grappling rope, and crates to drag and throw.
extends Node2D

const Bridge := preload("res://workshop/bridge.gd")
const Keys := preload("res://common/keys.gd")
const Palette := preload("res://common/palette.gd")
const Props := preload("res://common/props.gd")
const SidePanel := preload("res://common/side_panel.gd")
const GROUND := 520.0
const CRATE := Vector2(36, 36)

var anvil: RigidBody2D
var crates: Array[RigidBody2D] = []

@onready var _bridge: Bridge = $Bridge
@onready var _panel: SidePanel = $UI/Panel


func _ready() -> void:
	_build_ground()
	for beam: Rect2 in [Rect2(260, 100, 680, 24), Rect2(-100, -1000, 100, 1720), Rect2(1280, -1000, 100, 1720)]:
		add_child(Props.block(StaticBody2D.new(), beam.get_center(), beam.size, Palette.SLATE))
	for row in 4:
		for column in 4 - row:
			var at := Vector2(1010 + (column + row / 2.0) * (CRATE.x + 2), GROUND - (row + 0.5) * CRATE.y)
			crates.append(Props.block(RigidBody2D.new(), at, CRATE, Palette.WOOD))
			add_child(crates.back())
	anvil = Props.block(RigidBody2D.new(), Vector2(1225, GROUND - 22), Vector2(64, 44), Palette.VIOLET)
	anvil.mass = 60
	add_child(anvil)


func _process(_delta: float) -> void:
	var state := "The bridge is broken" if _bridge.broken_welds else "Bridge at %d%% of its strength" % (100 * _bridge.strain())
	_panel.show_lines([state, SidePanel.tint("The violet block is too heavy for it", Palette.MIST)])


func _unhandled_input(event: InputEvent) -> void:
	if Keys.is_press(event, [KEY_R]):
		get_tree().reload_current_scene()


func _build_ground() -> void:
	var outline := PackedVector2Array([Vector2(0, GROUND)])
	for x in range(180, 501, 10):
		outline.append(Vector2(x, GROUND - 14 * pow(sin((x - 180) * PI / 80), 2)))
	var pit_start := _bridge.position.x
	var pit_end := pit_start + _bridge.span()
	outline.append_array([
		Vector2(pit_start, GROUND), Vector2(pit_start, 690), Vector2(pit_end, 690), Vector2(pit_end, GROUND),
		Vector2(1280, GROUND), Vector2(1280, 800), Vector2(0, 800),
	])
	var ground := StaticBody2D.new()
	var solid := CollisionPolygon2D.new()
	solid.polygon = outline
	ground.add_child(solid)
	var picture := Polygon2D.new()
	picture.polygon = outline
	picture.color = Palette.SLATE
	ground.add_child(picture)
	add_child(ground)
