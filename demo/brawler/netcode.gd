## Rollback netcode for any game that has `play(inputs)` and a GrazeRollback. An input that is late is guessed to be the
## last one known, and the game is played again from there once it comes.
extends RefCounted

var present := 1
## By tick. One is final once all inputs before that tick have come.
var hashes: Dictionary[int, int] = {}

var _game: Node
var _rollback: GrazeRollback
var _inputs: Array[Dictionary] = [{}, {}]
var _replay_from := 1


func _init(game: Node, rollback: GrazeRollback, delta: float) -> void:
	_game = game
	_rollback = rollback
	_rollback.step(delta)


func receive(player: int, tick: int, buttons: int) -> void:
	_inputs[player][tick] = buttons
	_replay_from = mini(_replay_from, tick)


func advance(delta: float) -> void:
	if _replay_from < _rollback.get_tick():
		_rollback.rewind(_replay_from)
	present += 1
	while _rollback.get_tick() < present:
		_game.play(_inputs.map(_guess))
		_rollback.step(delta)
		hashes[_rollback.get_tick()] = _rollback.get_hash()
	_replay_from = present


## For a late joiner. All inputs before `tick` must have come, and have been played.
func save(tick: int) -> PackedByteArray:
	_rollback.rewind(tick)
	return _rollback.to_bytes()


func join(bytes: PackedByteArray) -> void:
	if _rollback.from_bytes(bytes) == OK:
		present = _rollback.get_tick()
		_replay_from = present


func _guess(inputs: Dictionary) -> int:
	for age in _rollback.history:
		if _rollback.get_tick() - age in inputs:
			return inputs[_rollback.get_tick() - age]
	return 0
