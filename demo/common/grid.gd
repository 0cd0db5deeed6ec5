## A faint grid behind a scene.
extends Node2D

const Palette := preload("res://common/palette.gd")

@export var area := Rect2(0, 0, 1280, 720)
@export var pitch := 80


func _draw() -> void:
	var ends := PackedVector2Array()
	for x in range(area.position.x, area.end.x + 1, pitch):
		ends.append_array([Vector2(x, area.position.y), Vector2(x, area.end.y)])
	for y in range(area.position.y, area.end.y + 1, pitch):
		ends.append_array([Vector2(area.position.x, y), Vector2(area.end.x, y)])
	draw_multiline(ends, Color(Palette.SLATE, 0.4))
