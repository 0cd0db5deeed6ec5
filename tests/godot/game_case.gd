## What the cases taken from whole games share.
extends "res://case.gd"


func surface(friction: float, bounce: float) -> PhysicsMaterial:
	var made := PhysicsMaterial.new()
	made.friction = friction
	made.bounce = bounce
	return made


## Seen from above, with no gravity and no damping.
func puck(shape: Shape2D, at: Vector2, velocity: Vector2, bounce := 1.0, friction := 0.0) -> RigidBody2D:
	var body := RigidBody2D.new()
	body.gravity_scale = 0.0
	body.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
	body.angular_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
	body.physics_material_override = surface(friction, bounce)
	body.linear_velocity = velocity
	return spawn(body, shape, at)
