## A stock CharacterBody2D, with a fist that is an Area2D.
extends CharacterBody2D

enum { LEFT = 1, RIGHT = 2, JUMP = 4, PUNCH = 8, THROW = 16 }

const GRAVITY := 1500.0
const SPEED := 230.0
const JUMP_SPEED := 620.0
const REST_TICKS := 24
const PUNCH_TICKS := 8
const BALL := preload("res://brawler/ball.tscn")

var damage := 0
var rest := 0

@onready var _rollback: GrazeRollback = $"../Rollback"
@onready var _arm: Node2D = $Arm
@onready var _fist: CollisionShape2D = $Arm/Fist/Shape


func _ready() -> void:
	_rollback.track(self, ["damage", "rest"])
	$Arm/Fist.body_entered.connect(_punch)


func _process(_delta: float) -> void:
	$Arm/Fist.visible = not _fist.disabled


func play(buttons: int) -> void:
	var direction := signi(buttons & RIGHT) - signi(buttons & LEFT)
	velocity.x = move_toward(velocity.x, direction * SPEED, 30)
	velocity.y += GRAVITY * get_physics_process_delta_time()
	if buttons & JUMP and (is_on_floor() or is_on_wall()):
		velocity.y = -JUMP_SPEED
	if direction != 0:
		_arm.scale.x = direction
	_attack(buttons)
	move_and_slide()


func hurt(amount: int, push: Vector2) -> void:
	damage += amount
	velocity = push * (1 + mini(damage, 150) / 100.0)


func _attack(buttons: int) -> void:
	rest = maxi(rest - 1, 0)
	if rest < REST_TICKS - PUNCH_TICKS:
		_fist.disabled = true
	if rest > 0 or buttons & (PUNCH | THROW) == 0:
		return
	rest = REST_TICKS
	if buttons & PUNCH:
		_fist.disabled = false
	else:
		var ball: RigidBody2D = _rollback.spawn(BALL, $"../Balls")
		ball.position = position + Vector2(32 * _arm.scale.x, -12)
		ball.linear_velocity = Vector2(480 * _arm.scale.x, -160)


func _punch(body: Node2D) -> void:
	var push := Vector2(300 * _arm.scale.x, -260)
	if body is RigidBody2D:
		body.apply_central_impulse(push)
	elif body != self and body.has_method("hurt"):
		body.hurt(7, push)
