## An ordinary CharacterBody2D. Nothing here is special to Graze.
extends CharacterBody2D

const Art := preload("res://common/art.gd")
const Keys := preload("res://common/keys.gd")
const Palette := preload("res://common/palette.gd")
const SPEED := 250.0
const ACCELERATION := 2200.0
const JUMP_SPEED := 640.0
const GRAVITY_SCALE := 1.7
const PUSH_FORCE := 1500.0
## Seconds by which a jump may be pressed too early or too late.
const GRACE := 0.1
const PICTURE := """<rect x=".5" y=".5" width="21" height="33" rx="10.5" %s/>
	<rect x="7" y="8" width="13" height="8" rx="4" fill="#0d111a"/>
	<circle cx="12" cy="12" r="1.6" fill="#fff"/><circle cx="17" cy="12" r="1.6" fill="#fff"/>"""

var _since_floor := INF
var _since_jump_key := INF
var _sprite := Art.sprite(Vector2(22, 34), PICTURE % Art.paint(Palette.BLUE))


func _ready() -> void:
	add_child(_sprite)


func _unhandled_key_input(event: InputEvent) -> void:
	if Keys.is_press(event, [KEY_SPACE, KEY_UP, KEY_W]):
		_since_jump_key = 0
	elif Keys.is_press(event, [KEY_DOWN, KEY_S]) and is_on_floor():
		position.y += 2  # Past a one-way shape's margin, so the player drops through it.


func _physics_process(delta: float) -> void:
	var run := Keys.direction().x
	velocity.x = move_toward(velocity.x, run * SPEED, ACCELERATION * delta)
	velocity += get_gravity() * GRAVITY_SCALE * delta
	_jump_if_asked(delta)
	move_and_slide()
	_push_props(run)
	if run != 0:
		_sprite.flip_h = run < 0


func _jump_if_asked(delta: float) -> void:
	_since_floor = 0.0 if is_on_floor() else _since_floor + delta
	if _since_floor < GRACE and _since_jump_key < GRACE:
		velocity.y = -JUMP_SPEED
		_since_floor = INF
		_since_jump_key = INF
	_since_jump_key += delta


func _push_props(run: float) -> void:
	for i in get_slide_collision_count():
		var collision := get_slide_collision(i)
		var prop := collision.get_collider() as RigidBody2D
		if prop and collision.get_normal().x * run < -0.5:
			prop.apply_central_force(Vector2(run * PUSH_FORCE, 0))
			velocity.x = run * SPEED / 2
			return
