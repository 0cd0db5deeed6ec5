## Physics objects with a shape and a picture.
extends RefCounted

const Art := preload("res://common/art.gd")


static func block(object: CollisionObject2D, at: Vector2, size: Vector2, color: Color) -> CollisionObject2D:
	var shape := RectangleShape2D.new()
	shape.size = size
	object.add_child(Art.block(size, color))
	return place(object, at, shape)


static func disc(object: CollisionObject2D, at: Vector2, radius: float, color: Color) -> CollisionObject2D:
	object.add_child(Art.disc(radius, color))
	return place(object, at, circle(radius))


static func circle(radius: float) -> CircleShape2D:
	var shape := CircleShape2D.new()
	shape.radius = radius
	return shape


static func place(object: CollisionObject2D, at: Vector2, shape: Shape2D) -> CollisionObject2D:
	var holder := CollisionShape2D.new()
	holder.shape = shape
	object.add_child(holder)
	object.position = at
	return object
