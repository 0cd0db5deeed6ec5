## The game itself, which knows nothing of the network: two fighters, a lift, crates and thrown balls.
extends Node2D

const Fighter := preload("res://brawler/fighter.gd")
const Palette := preload("res://common/palette.gd")
const Props := preload("res://common/props.gd")
const LIFT_TICKS := 200

var rollback := GrazeRollback.new()


func _ready() -> void:
	rollback.spawnable = [Fighter.BALL]
	_add(rollback, "Rollback")
	_add(Node2D.new(), "Balls")
	_add(Props.block(StaticBody2D.new(), Vector2(310, 420), Vector2(620, 40), Palette.SLATE), "Floor")
	_add(Props.block(StaticBody2D.new(), Vector2(310, -10), Vector2(620, 40), Palette.SLATE), "Roof")
	_add(Props.block(AnimatableBody2D.new(), Vector2(160, 300), Vector2(130, 14), Palette.VIOLET), "Lift")
	for i in 2:
		_add(Props.block(StaticBody2D.new(), Vector2(-10 + 640 * i, 200), Vector2(40, 460), Palette.SLATE), "Wall%d" % i)
		_add(_make_fighter(Vector2(110 + 400 * i, 370), [Palette.BLUE, Palette.RED][i]), "Fighter%d" % i)
	for i in 5:
		_add(Props.block(RigidBody2D.new(), Vector2(296 + i % 2 * 28, 387 - (i >> 1) * 27), Vector2(26, 26), Palette.WOOD), "Crate%d" % i)


func play(inputs: Array) -> void:
	$Lift.position.x = 160 + 3 * pingpong(rollback.get_tick(), LIFT_TICKS / 2.0)
	for player in inputs.size():
		fighter(player).play(inputs[player])
	for ball in $Balls.get_children():
		ball.play()


func fighter(player: int) -> Fighter:
	return get_node("Fighter%d" % player)


## Bytes find a node by its path, so each needs a name.
func _add(node: Node, title: String, parent: Node = self) -> void:
	node.name = title
	parent.add_child(node)


func _make_fighter(at: Vector2, color: Color) -> Node:
	var body := Props.block(Fighter.new(), at, Vector2(26, 44), color)
	var fist := Props.disc(Area2D.new(), Vector2(26, -6), 11, Palette.WHITE)
	fist.get_child(-1).name = "Shape"
	fist.get_child(-1).disabled = true
	_add(Node2D.new(), "Arm", body)
	_add(fist, "Fist", body.get_node("Arm"))
	return body
