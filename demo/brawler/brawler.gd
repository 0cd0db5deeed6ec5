## Two peers of one match, each in a world of its own, with a pretended network between them.
extends Control

const Bot := preload("res://brawler/bot.gd")
const Fighter := preload("res://brawler/fighter.gd")
const Keys := preload("res://common/keys.gd")
const Netcode := preload("res://brawler/netcode.gd")
const Palette := preload("res://common/palette.gd")
const Ring := preload("res://brawler/ring.gd")

var compared := 0
var mismatches := 0

var _peers: Array[Netcode] = []
var _bot := Bot.new(1)
## The inputs on their way, as [tick, the buttons of both players].
var _under_way: Array[Array] = []
var _settled := 1

@onready var rings: Array[Ring] = [%Ring0, %Ring1]
@onready var _lag: HSlider = %Lag


func _physics_process(delta: float) -> void:
	if _peers.is_empty():
		_peers.assign(rings.map(func(ring: Ring) -> Netcode: return Netcode.new(ring, ring.rollback, delta)))
	var tick := _peers[0].present
	var buttons: Array[int] = [_pressed(), _bot.choose(rings[1].fighter(1), rings[1].fighter(0))]
	_under_way.append([tick, buttons])
	while not _under_way.is_empty() and _under_way[0][0] <= tick - _lag.value:
		var message: Array = _under_way.pop_front()
		for player in 2:
			_peers[1 - player].receive(player, message[0], message[1][player])
	for player in 2:
		_peers[player].receive(player, tick, buttons[player])
		_peers[player].advance(delta)
	_compare(_under_way[0][0] if _under_way else tick + 1)


func _process(_delta: float) -> void:
	for player in _peers.size():
		var ring := rings[player]
		get_node("%%Status%d" % player).text = "%s's screen    damage %d : %d\nHash of tick %d    %s" % [
			["Blue", "Red"][player], ring.fighter(0).damage, ring.fighter(1).damage, _settled,
			String.num_uint64(_peers[player].hashes.get(_settled, 0), 16).lpad(16, "0")]
	%LagText.text = "Lag %2d ticks" % _lag.value
	%Verdict.text = "%d hashes compared, %d differed" % [compared, mismatches]
	%Verdict.modulate = Palette.RED if mismatches else Palette.GREEN


## Both peers have all inputs before `settled`, so their hashes up to it must agree.
func _compare(settled: int) -> void:
	while _settled < settled:
		for peer in _peers:
			peer.hashes.erase(_settled)
		_settled += 1
		compared += 1
		mismatches += int(_peers[0].hashes[_settled] != _peers[1].hashes[_settled])


func _pressed() -> int:
	var direction := Keys.direction()
	var held := {Fighter.LEFT: direction.x < 0, Fighter.RIGHT: direction.x > 0, Fighter.JUMP: direction.y < 0,
			Fighter.PUNCH: Input.is_physical_key_pressed(KEY_SPACE), Fighter.THROW: Input.is_physical_key_pressed(KEY_E)}
	var buttons := 0
	for button: int in held:
		buttons |= button if held[button] else 0
	return buttons
