## A flash at each hard hit, larger for a harder one. No body needs a contact monitor for this.
extends Node2D

const Palette := preload("res://common/palette.gd")
const WEAKEST_IMPULSE := 150.0
const SECONDS := 0.25

var _flashes: Array[Dictionary] = []


func _physics_process(delta: float) -> void:
	var impacts := Graze.space_get_impacts(get_world_2d().space, WEAKEST_IMPULSE)
	for i: int in impacts.impulse.size():
		_flash(impacts.position[i], impacts.impulse[i])
	for flash in _flashes:
		flash.life -= delta / SECONDS
	_flashes = _flashes.filter(func(flash: Dictionary) -> bool: return flash.life > 0)
	queue_redraw()


func _draw() -> void:
	for flash in _flashes:
		draw_circle(to_local(flash.at), flash.radius * (1.5 - flash.life), Color(Palette.GOLD, 0.7 * flash.life))


func _flash(at: Vector2, impulse: float) -> void:
	_flashes.append({at = at, radius = minf(sqrt(impulse) / 2, 40), life = 1.0})
