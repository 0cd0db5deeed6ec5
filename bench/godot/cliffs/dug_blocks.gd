## Terrain is one static body with a shape for each block. In each frame, one in fifty is switched off or on.
extends "res://benchmark.gd"

var _holders: Array[CollisionShape2D] = []


func build() -> void:
	tolerances = {"solid": 0.0}
	frames = 30
	var block := box(16, 16)
	var ground := StaticBody2D.new()
	for i in scaled(1000):
		var holder := CollisionShape2D.new()
		holder.shape = block
		holder.position = Vector2(i % 100, i / 100) * 16
		ground.add_child(holder)
		_holders.append(holder)
	add_child(ground)


func act() -> void:
	for i in scaled(20):
		var holder := _holders[random.randi() % _holders.size()]
		holder.disabled = not holder.disabled


func work() -> Dictionary:
	var solid := 0
	for holder in _holders:
		solid += count_at(holder.position)
	return {"solid": solid}
