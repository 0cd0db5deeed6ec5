## An area whose point gravity replaces the world's, with pebbles in orbit.
extends Area2D

const Palette := preload("res://common/palette.gd")
const Props := preload("res://common/props.gd")
const RADIUS := 120.0
const PEBBLES := 9


func _ready() -> void:
	Props.place(self, position, Props.circle(RADIUS))
	for i in PEBBLES:
		_add_pebble(Vector2.from_angle(i * 2.4) * (40 + 7 * i))


func _draw() -> void:
	for ring in 5:
		draw_circle(Vector2.ZERO, RADIUS * (ring + 1) / 5, Color(Palette.VIOLET, 0.06))
	draw_arc(Vector2.ZERO, RADIUS, 0, TAU, 96, Color(Palette.VIOLET, 0.5), 1, true)


func _add_pebble(at: Vector2) -> void:
	var pebble: RigidBody2D = Props.disc(RigidBody2D.new(), at, 3, Palette.VIOLET)
	pebble.collision_layer = 1 << 4
	# The player pushes pebbles aside, but is not stopped by them: its mask lacks their layer.
	pebble.collision_mask = 0b1011
	pebble.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
	pebble.linear_velocity = at.orthogonal().normalized() * sqrt(gravity * at.length())
	add_child(pebble)
