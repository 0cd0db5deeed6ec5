extends RigidBody2D

const LIFE_TICKS := 100

var age := 0

@onready var _rollback: GrazeRollback = $"../../Rollback"


func _ready() -> void:
	_rollback.track(self, ["age"])
	body_entered.connect(_hit)


func _draw() -> void:
	draw_circle(Vector2.ZERO, 7, Color.GOLD, true, -1, true)


func play() -> void:
	age += 1
	if age == LIFE_TICKS:
		_rollback.despawn(self)


func _hit(body: Node) -> void:
	if body.has_method("hurt"):
		body.hurt(4, Vector2(signf(body.position.x - position.x) * 200, -200))
		_rollback.despawn(self)
