## Ships of many blocks fire thrusters off their centres in each frame.
extends "res://benchmark.gd"

var _ships: Array[RigidBody2D] = []


func build() -> void:
	tolerances = {"speed": 0.01, "spin": 0.02}
	frames = 40
	var block := box(16, 16)
	for s in 10:
		var ship := RigidBody2D.new()
		ship.gravity_scale = 0
		ship.position.y = s * 5000
		for i in scaled(100):
			var holder := CollisionShape2D.new()
			holder.shape = block
			holder.position = Vector2(i % 20, i / 20) * 16
			ship.add_child(holder)
		add_child(ship)
		_ships.append(ship)


func act() -> void:
	for ship in _ships:
		ship.mass = 100 - frame * 0.01
		for i in 10:
			ship.apply_force(Vector2(100, 0), Vector2(0, i * 16))


func work() -> Dictionary:
	var speed := 0.0
	var spin := 0.0
	for ship in _ships:
		speed += ship.linear_velocity.length()
		spin += absf(ship.angular_velocity) * 1000
	return {"speed": speed, "spin": spin}
