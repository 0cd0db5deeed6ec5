## Welded planks along this node's X axis. They redden under a load, and come apart under too much.
extends Node2D

const Palette := preload("res://common/palette.gd")
const Props := preload("res://common/props.gd")
const PLANK := Vector2(32, 12)
const PLANKS := 10
const STRENGTH := 1.6e6

var broken_welds := 0

var _planks: Array[RigidBody2D] = []
var _welds: Array[GrazeWeld2D] = []


func _ready() -> void:
	for i in PLANKS:
		_planks.append(Props.block(RigidBody2D.new(), Vector2((i + 0.5) * PLANK.x, 0), PLANK - Vector2(1, 0), Palette.WHITE))
		add_child(_planks[i])
		_weld(_planks[i - 1] if i > 0 else null, _planks[i], Vector2(i * PLANK.x, 0))
	_weld(null, _planks.back(), Vector2(span(), 0))


func _process(_delta: float) -> void:
	for i in PLANKS:
		_planks[i].modulate = Palette.GREEN.lerp(Palette.RED, maxf(_strain_of(_welds[i]), _strain_of(_welds[i + 1])))


func span() -> float:
	return PLANKS * PLANK.x


## Of the weld that is nearest to breaking, from 0 to 1.
func strain() -> float:
	return _welds.map(_strain_of).max()


func _strain_of(weld: GrazeWeld2D) -> float:
	return absf(weld.get_torque()) / STRENGTH if weld.enabled else 0.0


## With no first body, it holds to the world.
func _weld(first: RigidBody2D, second: RigidBody2D, at: Vector2) -> void:
	var weld := GrazeWeld2D.new()
	weld.position = at
	weld.node_a = first.get_path() if first else NodePath()
	weld.node_b = second.get_path()
	weld.break_torque = STRENGTH
	weld.broke.connect(func() -> void: broken_welds += 1)
	add_child(weld)
	_welds.append(weld)
