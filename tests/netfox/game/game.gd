## A server, or with a port its client, whose input walks a character into a ball. It prints what it saw.
extends Node2D

const Driver := preload("res://addons/graze/netfox/graze_driver_2d.gd")
const TICKS := 330


class Hands extends BaseNetInput:
	var direction := 0.0

	func _gather() -> void:
		direction = 1.0 if NetworkTime.tick % 50 < 35 else -1.0


class Walker extends CharacterBody2D:
	func _rollback_tick(delta: float, _tick: int, _is_fresh: bool) -> void:
		velocity = Vector2($Hands.direction * 120, velocity.y + 980 * delta)
		move_and_slide()


var driver := Driver.new()
var seen := {rewinds = 0, replays = 0, wrong_replays = 0, steps_out_of_place = 0, ball = {}, walker = {}}
var _first_tick := -1
var _outcomes := {}


func _ready() -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	if OS.get_cmdline_user_args().is_empty():
		peer.create_server(0)
		print("port %d" % peer.host.get_local_port())
	else:
		peer.create_client("127.0.0.1", int(OS.get_cmdline_user_args()[0]))
	multiplayer.multiplayer_peer = peer
	var other: int = await multiplayer.peer_connected
	if not NetworkTime.is_initial_sync_done():
		await NetworkTime.after_sync
	_build(other if multiplayer.is_server() else multiplayer.get_unique_id())


func _build(client: int) -> void:
	driver.physics_factor = 1
	add_child(driver)
	driver.rollback.rewound.connect(func(_tick: int) -> void: seen.rewinds += 1)
	_add(StaticBody2D.new(), "Ground", Vector2(4000, 20), Vector2(0, 10))
	_add(RigidBody2D.new(), "Probe", Vector2(4, 4), Vector2(0, 100)).linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
	for i in 3:
		_add(RigidBody2D.new(), "Crate%d" % i, Vector2(20, 20), Vector2(-200 + 7 * i, -15 - 25 * i)).can_sleep = false
	var ball := _add(NetworkRigidBody2D.new(), "Ball", Vector2(16, 16), Vector2(30, -8))
	var walker := _add(Walker.new(), "Walker", Vector2(20, 30), Vector2(0, -16))
	walker.collision_mask = 2
	$Ground.collision_layer = 3
	var hands := Hands.new()
	hands.name = "Hands"
	hands.set_multiplayer_authority(client)
	walker.add_child(hands)
	_synchronize(ball, [":physics_state"], [])
	_synchronize(walker, [":position", ":velocity"], ["Hands:direction"])
	NetworkRollback.after_prepare_tick.connect(_before)
	NetworkRollback.on_record_tick.connect(_after)


func _add(body: CollisionObject2D, title: String, size: Vector2, at: Vector2) -> Node:
	var holder := CollisionShape2D.new()
	holder.shape = RectangleShape2D.new()
	holder.shape.size = size
	body.add_child(holder)
	body.name = title
	body.position = at
	add_child(body)
	return body


func _synchronize(root: Node, state: Array[String], input: Array[String]) -> void:
	var synchronizer := RollbackSynchronizer.new()
	synchronizer.name = "Synchronizer"
	synchronizer.root = root
	synchronizer.state_properties = state
	synchronizer.input_properties = input
	root.add_child(synchronizer)


func _before(tick: int) -> void:
	_first_tick = tick if _first_tick < 0 else _first_tick


## netfox knows nothing of the probe and the crates, so only the driver can have put them back. The crates share the
## solver's passes with the ball, so other inputs change their last bits.
func _after(tick: int) -> void:
	var fallen: float = $Probe.linear_velocity.y * 60 / 980
	seen.steps_out_of_place += int(tick > _first_tick + 70 and absf(fallen - (tick - _first_tick)) > 0.2)
	var outcome := Vector4($Crate0.position.x, $Crate0.position.y, $Crate2.position.x, $Crate2.position.y)
	if tick in _outcomes and tick > _first_tick:
		seen.replays += 1
		seen.wrong_replays += int(_outcomes[tick].distance_to(outcome) > 0.05)
	_outcomes[tick] = outcome
	seen.ball[tick] = $Ball.position.x
	seen.walker[tick] = $Walker.position.x
	if tick == TICKS:
		print("seen " + JSON.stringify(seen))
		NetworkRollback.on_record_tick.disconnect(_after)
		get_tree().create_timer(0.5).timeout.connect(get_tree().quit)
