## A character whose settings and key presses follow from its number. Runners do not meet each other.
extends CharacterBody2D

const Level := preload("res://level.gd")
const KINDS: Array[String] = [
	"box", "capsule", "circle", "floating_box", "floating_capsule", "floating_circle", "box_on_ray", "capsule_on_sliding_ray",
]
const TICK := 1.0 / 60.0

var _random := RandomNumberGenerator.new()
var _heading := Vector2.ZERO


func _init(number: int) -> void:
	_random.seed = number
	var kind := KINDS[number % KINDS.size()]
	_add_shape(_figure(kind))
	if kind.ends_with("ray"):
		var ray := SeparationRayShape2D.new()
		ray.length = 22
		ray.slide_on_slope = "sliding" in kind
		_add_shape(ray)
	collision_layer = 0
	motion_mode = MOTION_MODE_FLOATING if kind.begins_with("floating") else MOTION_MODE_GROUNDED
	position = Vector2(_random.randf_range(40, Level.WIDTH - 40), -270)
	floor_max_angle = deg_to_rad(_one_of([45, 45, 50]))
	floor_snap_length = _one_of([1, 1, 8])
	floor_constant_speed = _one_of([false, false, true])
	floor_stop_on_slope = _one_of([true, true, true, false])
	floor_block_on_wall = _one_of([true, true, true, false])
	safe_margin = _one_of([0.08, 0.08, 0.08, 0.5])
	scale.x = _one_of([1, 1, -1])


## Draws as many random numbers whatever has happened, so that both engines get the same presses.
func press_keys() -> void:
	var turn := _random.randf() < 0.03 or _heading == Vector2.ZERO
	var heading := Vector2.from_angle(_random.randf() * TAU) * _random.randf_range(60, 420)
	var key := _random.randf()
	_heading = heading if turn else _heading
	if motion_mode == MOTION_MODE_FLOATING:
		velocity = _heading + Vector2(0, 60)
		return
	velocity = Vector2(_heading.x if absf(_heading.x) > 50 else 0.0, velocity.y + 1400 * TICK)
	if is_on_floor() and key < 0.025:
		velocity.y = -520
	elif is_on_floor() and key < 0.03:
		position.y += 2  # Drops through a one-way ledge, and sinks into a solid floor.


## The fields of `Move` in trajectory_test.py.
func move() -> PackedFloat32Array:
	var before := PackedFloat32Array([position.x, position.y, velocity.x, velocity.y])
	move_and_slide()
	var touching := int(is_on_floor()) | int(is_on_wall()) << 1 | int(is_on_ceiling()) << 2
	var normal := get_floor_normal() if is_on_floor() else get_wall_normal() if is_on_wall() else Vector2.ZERO
	var carried := get_platform_velocity()
	return before + PackedFloat32Array([position.x, position.y, velocity.x, velocity.y, normal.x, normal.y, carried.x, carried.y, touching, safe_margin])


func _figure(kind: String) -> Shape2D:
	var box := RectangleShape2D.new()
	box.size = Vector2(16, 26)
	var capsule := CapsuleShape2D.new()
	capsule.radius = 8
	capsule.height = 28
	return box if "box" in kind else capsule if "capsule" in kind else CircleShape2D.new()


func _add_shape(shape: Shape2D) -> void:
	var holder := CollisionShape2D.new()
	holder.shape = shape
	add_child(holder)


func _one_of(choices: Array) -> Variant:
	return choices[_random.randi() % choices.size()]
