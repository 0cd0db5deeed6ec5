## A ship made of blocks, one shape each, is spawned and freed in turn.
extends "res://benchmark.gd"

var _ship: RigidBody2D
var _block := box(16, 16)
var _shapes_seen := 0
var _mass_centers := 0.0


func build() -> void:
	tolerances = {"shapes": 0.0, "mass_center": 0.001}
	warm_up = 2
	frames = 8


func act() -> void:
	if _ship != null:
		_shapes_seen += PhysicsServer2D.body_get_shape_count(_ship.get_rid())
		_mass_centers += PhysicsServer2D.body_get_direct_state(_ship.get_rid()).center_of_mass_local.length()
		_ship.free()
		return
	_ship = RigidBody2D.new()
	for i in scaled(300):
		var holder := CollisionShape2D.new()
		holder.shape = _block
		holder.position = Vector2(i % 50, i / 50) * 16
		_ship.add_child(holder)
	add_child(_ship)


func work() -> Dictionary:
	return {"shapes": _shapes_seen, "mass_center": _mass_centers}
