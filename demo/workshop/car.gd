## A chassis on two sprung wheels with motors.
extends RigidBody2D

const Art := preload("res://common/art.gd")
const Keys := preload("res://common/keys.gd")
const Palette := preload("res://common/palette.gd")
const Props := preload("res://common/props.gd")
const TOP_SPIN := 18.0
const TORQUE := 45000.0

var _axles: Array[GrazeWheel2D] = []


func _ready() -> void:
	Props.block(self, position, Vector2(96, 18), Palette.BLUE)
	var cab := Art.block(Vector2(40, 16), Palette.BLUE)
	cab.position = Vector2(-6, -16)
	add_child(cab)
	for x: float in [-36, 36]:
		var wheel: RigidBody2D = Props.disc(RigidBody2D.new(), to_global(Vector2(x, 26)), 16, Palette.MIST)
		wheel.mass = 1.5
		wheel.top_level = true
		add_child(wheel)
		_axles.append(_add_axle(wheel))


func _physics_process(_delta: float) -> void:
	var brakes := Input.is_physical_key_pressed(KEY_SPACE)
	var throttle := 0.0 if brakes else Keys.direction().x
	for axle in _axles:
		axle.motor_speed = throttle * TOP_SPIN
		axle.max_motor_torque = TORQUE if throttle or brakes else TORQUE / 20


func _add_axle(wheel: RigidBody2D) -> GrazeWheel2D:
	var axle := GrazeWheel2D.new()
	axle.position = to_local(wheel.global_position)
	axle.node_a = get_path()
	axle.node_b = wheel.get_path()
	axle.hertz = 4.5
	axle.travel = 12
	add_child(axle)
	return axle
