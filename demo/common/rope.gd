## A weight on a rope of pinned links. It hangs from this node's origin, along its +Y axis.
extends Node2D

const Palette := preload("res://common/palette.gd")
const Props := preload("res://common/props.gd")
const LINK := Vector2(6, 20)

@export var links := 10
@export var weight_radius := 18.0
@export var weight_mass := 4.0
@export_flags_2d_physics var layer := 1
@export_flags_2d_physics var mask := 1


func _ready() -> void:
	var last: PhysicsBody2D = Props.disc(StaticBody2D.new(), Vector2.ZERO, 7, Palette.MIST)
	add_child(last)
	for i in links:
		var link := Props.block(RigidBody2D.new(), Vector2(0, (i + 0.5) * LINK.y), LINK, Palette.MIST)
		last = _hang(link, weight_mass / 20, last, i)
	var centre := Vector2(0, links * LINK.y + weight_radius)
	_hang(Props.disc(RigidBody2D.new(), centre, weight_radius, Palette.RED), weight_mass, last, links)


func _hang(body: RigidBody2D, mass: float, holder: PhysicsBody2D, links_above: int) -> RigidBody2D:
	body.mass = mass
	body.collision_layer = layer
	body.collision_mask = mask
	add_child(body)
	var pin := PinJoint2D.new()
	pin.position.y = links_above * LINK.y
	pin.node_a = holder.get_path()
	pin.node_b = body.get_path()
	add_child(pin)
	return body
