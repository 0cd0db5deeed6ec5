## Coins that spin, or slimes that squash: each round area's width is animated.
extends "res://benchmark.gd"

var _areas: Array[Node2D] = []


func build() -> void:
	tolerances = {"wide": 0.1}
	var extent := field(2000, 2000)
	var shape := circle(24)
	for i in scaled(500):
		_areas.append(spawn(Area2D.new(), shape, point_in(extent), 2, 1))
	spawn(CharacterBody2D.new(), shape, extent / 2)


func act() -> void:
	for i in _areas.size():
		_areas[i].scale.x = 0.6 + 0.35 * sin(frame * 0.2 + i)


func work() -> Dictionary:
	var wide := 0
	for area in _areas:
		wide += count_at(area.position + Vector2(14, 0))
	return {"wide": wide}
