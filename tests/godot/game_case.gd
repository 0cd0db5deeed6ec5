## Levels, materials and bodies for cases of response.
extends "res://case.gd"


func ground() -> StaticBody2D:
	return spawn(StaticBody2D.new(), box(4000, 100), Vector2(0, 50))


func surface(friction: float, bounce := 0.0) -> PhysicsMaterial:
	var made := PhysicsMaterial.new()
	made.friction = friction
	made.bounce = bounce
	return made


func pin(a: PhysicsBody2D, b: PhysicsBody2D, at := Vector2.ZERO) -> PinJoint2D:
	var joint := PinJoint2D.new()
	joint.position = at
	joint.node_a = a.get_path()
	joint.node_b = b.get_path()
	add_child(joint)
	return joint


## The inside of a regular polygon of radius 200.
func add_ring(sides: int) -> void:
	var track := CollisionPolygon2D.new()
	track.build_mode = CollisionPolygon2D.BUILD_SEGMENTS
	track.polygon = range(sides).map(func(i: int) -> Vector2: return Vector2.from_angle(i * TAU / sides) * 200)
	var table := StaticBody2D.new()
	table.add_child(track)
	add_child(table)


## A box under gravity that passes through others like it, so that many can try one level at once.
func lone_box(size: float, at: Vector2, velocity: Vector2, friction: float) -> RigidBody2D:
	var body := puck(box(size, size), at, velocity, 0.0, friction)
	body.gravity_scale = 1.0
	body.collision_layer = 0
	return body


## Seen from above, with no gravity and no damping.
func puck(shape: Shape2D, at: Vector2, velocity: Vector2, bounce := 1.0, friction := 0.0) -> RigidBody2D:
	var body := RigidBody2D.new()
	body.gravity_scale = 0.0
	body.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
	body.angular_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
	body.physics_material_override = surface(friction, bounce)
	body.linear_velocity = velocity
	return spawn(body, shape, at)
