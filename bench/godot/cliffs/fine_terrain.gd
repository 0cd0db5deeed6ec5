## Barrels and crates on an outline traced from a bitmap, with segments of 2 px.
extends "res://benchmark.gd"

var _bodies: Array[RigidBody2D] = []


func build() -> void:
	tolerances = {"on_ground": 0.0, "travelled": 0.1}
	warm_up = 30
	frames = 60
	var ends := PackedVector2Array()
	for i in 2 * (scaled(30) * 75 + 1000):
		var x := (i + 1) / 2 * 2.0
		ends.append(Vector2(x, 10 * sin(x * 0.004)))
	var outline := ConcavePolygonShape2D.new()
	outline.segments = ends
	spawn(StaticBody2D.new(), outline, Vector2.ZERO)
	var shapes := [circle(32), box(64, 64)]
	for i in scaled(30):
		_bodies.append(spawn(RigidBody2D.new(), shapes[i % 2], Vector2(500 + i * 150, -50)))


func act() -> void:
	for body in _bodies:
		body.linear_velocity.x = 100


func work() -> Dictionary:
	var on_ground := 0
	var travelled := 0.0
	for i in _bodies.size():
		var at := _bodies[i].position
		on_ground += int(absf(at.y + 40 - 10 * sin(at.x * 0.004)) < 10)  # Crates tumble.
		travelled += at.x - (500 + i * 150)
	return {"on_ground": on_ground, "travelled": travelled}
