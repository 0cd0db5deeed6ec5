## While the right button is held, a rope from `cargo` to the first wall towards the pointer.
extends GrazeRope2D

const Keys := preload("res://common/keys.gd")
const Palette := preload("res://common/palette.gd")
const REACH := 1500.0
const SHORTEST := 50.0
const WINCH_SPEED := 180.0

@export var cargo: RigidBody2D


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_RIGHT and event.pressed:
		_shoot(cargo.global_position.direction_to(get_global_mouse_position()))


func _physics_process(delta: float) -> void:
	if not Input.is_mouse_button_pressed(MOUSE_BUTTON_RIGHT):
		let_go()
	elif is_hooked():
		_wind(Keys.direction().y * WINCH_SPEED * delta)
	queue_redraw()


func _draw() -> void:
	if is_hooked():
		draw_line(Vector2.ZERO, to_local(cargo.global_position), Palette.GOLD, 2, true)
		draw_circle(Vector2.ZERO, 5, Palette.GOLD)


func is_hooked() -> bool:
	return not node_b.is_empty()


func hook(point: Vector2) -> void:
	global_position = point
	end = to_local(cargo.global_position)
	max_length = end.length()
	node_b = cargo.get_path()
	enabled = true


func let_go() -> void:
	node_b = NodePath()


## It stalls when the cargo is stuck, as a rope that is far too short would pull with a huge force.
func _wind(change: float) -> void:
	max_length = maxf(max_length + change, maxf(get_length() - 5, SHORTEST))


func _shoot(direction: Vector2) -> void:
	var ray := PhysicsRayQueryParameters2D.create(cargo.global_position, cargo.global_position + direction * REACH)
	var hit := get_world_2d().direct_space_state.intersect_ray(ray)
	while hit and hit.collider is RigidBody2D:
		ray.exclude += [hit.rid]
		hit = get_world_2d().direct_space_state.intersect_ray(ray)
	if hit:
		hook(hit.position)
