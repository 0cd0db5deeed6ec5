## Strolls about its post. Its GrazePickable2D child does all the picking, by the sprite's opaque pixels.
extends CharacterBody2D

const Palette := preload("res://common/palette.gd")
const STROLL_RADIUS := 18.0
const TOP_SPEED := 130.0

@onready var post := position
@onready var _phase := get_index() * 2.4
@onready var _sprite: AnimatedSprite2D = $Sprite
@onready var _pickable: GrazePickable2D = $Pickable


func _ready() -> void:
	_sprite.play()
	_sprite.frame = get_index() % _sprite.sprite_frames.get_frame_count(&"default")
	_pickable.selected_changed.connect(queue_redraw.unbind(1))
	_pickable.hovered_changed.connect(queue_redraw.unbind(1))


func _physics_process(delta: float) -> void:
	_phase += delta
	var goal := post + Vector2.from_angle(_phase) * STROLL_RADIUS
	velocity = ((goal - position) * 3).limit_length(TOP_SPEED)
	move_and_slide()
	_sprite.flip_h = goal.x < position.x


func _draw() -> void:
	draw_set_transform(Vector2.ZERO, 0, Vector2(1, 0.45))
	draw_circle(Vector2.ZERO, 17, Color(Palette.INK, 0.35))
	if _pickable.selected or _pickable.is_hovered():
		draw_arc(Vector2.ZERO, 24, 0, TAU, 40, Palette.GOLD if _pickable.selected else Palette.WHITE, 3, true)
