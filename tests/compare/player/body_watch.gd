## Measures what a player sees of one body. Each outcome's key is "body|what"; outcomes.py judges them.
extends RefCounted

const Level := preload("res://level.gd")
## Stands for a NaN or an infinity, which JSON cannot hold.
const BROKEN := 1e9

var _name: String
var _body: Node2D
var _rigid: RigidBody2D
var _place: Vector2
var _angle: float
var _box: Rect2
var _path := 0.0
var _turn := 0.0
var _turning := 0.0
var _top_speed := 0.0
var _asleep := 0.0
var _present := false
var _seen := false


func _init(body: Node2D) -> void:
	_body = body
	_rigid = body as RigidBody2D
	_name = body.name
	body.tree_exiting.connect(func() -> void: _present = false)


static func finite(number: float) -> float:
	return snappedf(clampf(number, -BROKEN, BROKEN), 0.01) if is_finite(number) else BROKEN


func skip_jump() -> void:
	_present = is_instance_valid(_body) and _body.is_inside_tree()
	if _present:
		_place = _body.global_position
		_angle = _body.global_rotation
		if not _seen:
			_seen = true
			_box = Rect2(_place, Vector2.ZERO)


func observe(delta: float) -> void:
	if not _present:
		return
	var place := _body.global_position
	_path += place.distance_to(_place)
	_place = place
	_box = _box.expand(place)
	if _rigid and not _rigid.freeze:
		var turned := angle_difference(_angle, _rigid.global_rotation)
		_angle += turned
		_turn += turned
		_turning += absf(turned)
		_top_speed = maxf(_top_speed, _rigid.linear_velocity.length())
		if _rigid.sleeping:
			_asleep += delta


func end_first_half(outcomes: Dictionary) -> void:
	_write(outcomes, {"midway x": _place.x, "midway y": _place.y, "midway path": _path, "early speed": _top_speed})
	_top_speed = 0


func finish(outcomes: Dictionary) -> void:
	_write(outcomes, {"x": _place.x, "y": _place.y, "path": _path, "late speed": _top_speed, "asleep": _asleep})
	_write(outcomes, {"width roamed": _box.size.x, "height roamed": _box.size.y, "turn": _turn, "turning": _turning})
	_write(outcomes, {"outside": float(_seen and not Level.ROOM.grow(2).has_point(_place))})


func _write(outcomes: Dictionary, values: Dictionary) -> void:
	for what: String in values:
		outcomes[_name + "|" + what] = finite(values[what])
