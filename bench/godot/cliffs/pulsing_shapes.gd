## Blast areas, each with a shape of its own whose size is animated.
extends "res://benchmark.gd"

var _areas: Array[Node2D] = []
var _discs: Array[CircleShape2D] = []
var _boxes: Array[RectangleShape2D] = []


func build() -> void:
	tolerances = {"wide": 0.0}
	var extent := field(2000, 2000)
	for i in scaled(250):
		_discs.append(circle(20))
		_boxes.append(box(20, 20))
		for shape: Shape2D in [_discs[i], _boxes[i]]:
			_areas.append(spawn(Area2D.new(), shape, point_in(extent), 2, 1))
	spawn(CharacterBody2D.new(), circle(20), extent / 2)


func act() -> void:
	for i in _discs.size():
		_discs[i].radius = 10 + (frame + i) % 10
		_boxes[i].size = Vector2.ONE * (20 + (frame + i) % 20)


func work() -> Dictionary:
	var wide := 0
	for area in _areas:
		wide += count_at(area.position + Vector2(14.25, 0))
	return {"wide": wide}
