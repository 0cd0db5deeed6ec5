## A camera's wide area follows the player over static tiles. It is not monitorable, and looks for enemies on the tiles' layer.
extends "res://benchmark.gd"

var _area: Area2D
var _enemies: Array[Node2D] = []


func build() -> void:
	tolerances = {"enemies": 0.0}
	frames = 30
	var tile := box(16, 16)
	var side := roundi(field(50, 50).x)
	for i in side * side:
		spawn(StaticBody2D.new(), tile, Vector2(i % side, i / side) * 16)
	for i in 20:
		_enemies.append(spawn(CharacterBody2D.new(), tile, point_in(Vector2.ONE * side * 16)))
	_area = spawn(Area2D.new(), box(side * 10, side * 10), Vector2.ONE * side * 8)
	_area.monitorable = false


func act() -> void:
	_area.position.x += 4


func work() -> Dictionary:
	return {"enemies": _enemies.filter(_area.overlaps_body).size()}
