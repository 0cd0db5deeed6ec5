## The survivors' pillars, pictures, zoom and panel.
extends StaticBody2D

const Art := preload("res://common/art.gd")
const Palette := preload("res://common/palette.gd")
const Sheets := preload("res://common/sheets.gd")
const SidePanel := preload("res://common/side_panel.gd")
const Survivors := preload("res://survivors/survivors.gd")
const PILLAR := Vector2(64, 64)
const PITCH := 420

@export var panel: SidePanel
@export var camera: Camera2D

var _frame_seconds := 0.0
var _frame_began := Time.get_ticks_usec()

@onready var _game: Survivors = get_parent()


func _ready() -> void:
	var shape := RectangleShape2D.new()
	shape.size = PILLAR
	var picture := Art.block(PILLAR, Palette.SLATE)
	for x in range(-10, 10):
		for y in range(-10, 10):
			var pillar := CollisionShape2D.new()
			pillar.shape = shape
			pillar.position = Vector2(x + 0.5, y + 0.5) * PITCH
			pillar.add_child(picture.duplicate())
			add_child(pillar)
	picture.free()
	$"../Player".add_child(Art.disc(14, Palette.BLUE))
	$"../Horde".texture = Sheets.slime(Palette.VIOLET)
	$"../Shots".texture = Sheets.streak(Palette.GOLD)
	$"../Gems".texture = Sheets.gem(Palette.GREEN)


func _process(delta: float) -> void:
	var now := Time.get_ticks_usec()
	_frame_seconds = lerpf(_frame_seconds, (now - _frame_began) / 1e6, 0.1)
	_frame_began = now
	camera.zoom = camera.zoom.lerp(Vector2.ONE * minf(45 / sqrt(_game.size.value), 1), minf(3 * delta, 1))
	panel.show_lines([
		"%d enemies" % _game.horde.get_count(),
		"Frame: %s" % SidePanel.tint("%.1f ms" % (_frame_seconds * 1000), Palette.GREEN),
		"%d kills, %d gems" % [_game.kills, _game.gems],
	])
