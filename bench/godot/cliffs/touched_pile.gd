## A long row of sleeping stacks, 1 px apart. One crate is nudged three times a second.
extends "res://benchmark.gd"

var _crates: Array[RigidBody2D] = []


func build() -> void:
	tolerances = {"standing": 0.0}
	warm_up = 120
	frames = 100
	var columns := scaled(100)
	spawn(StaticBody2D.new(), box(columns * 40 + 400, 100), Vector2(columns * 16, 50))
	var crate := box(32, 32)
	for i in columns * 2:
		_crates.append(spawn(RigidBody2D.new(), crate, Vector2(i % columns * 33, -16 - i / columns * 32)))


func act() -> void:
	if frame >= warm_up and frame % 20 == 0:
		_crates[-1].apply_central_impulse(Vector2(0, 20))


func work() -> Dictionary:
	var columns := scaled(100)
	var standing := 0
	for i in _crates.size():
		standing += int(_crates[i].position.distance_to(Vector2(i % columns * 33, -16 - i / columns * 32)) < 4)
	return {"standing": standing}
