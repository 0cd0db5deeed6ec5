extends Node
## Steps the 2D space with netfox's ticks, and takes it back in netfox's rollbacks.
##
## Put one in the game's scene. It finds netfox by the names of its autoloads, so a project without netfox can still
## load this script.

## The physics steps in each of netfox's ticks.
@export_range(1, 8) var physics_factor := 2

## For [method GrazeRollback.track] and [method GrazeRollback.get_hash]. Only this driver steps and rewinds it.
var rollback := GrazeRollback.new()

var _time: Node
var _loop: Node
## The GrazeRollback's tick at the start of each of netfox's.
var _starts: Dictionary[int, int] = {}


func _enter_tree() -> void:
	_time = get_node_or_null("/root/NetworkTime")
	_loop = get_node_or_null("/root/NetworkRollback")
	if not _time or not _loop:
		push_error("The Graze driver needs netfox, whose autoloads NetworkTime and NetworkRollback are missing.")
		return
	rollback.history = (_loop.history_limit + 2) * physics_factor
	if not rollback.get_parent():
		add_child(rollback)
	_time.before_tick.connect(_on_tick)
	_loop.on_prepare_tick.connect(_go_to)
	_loop.after_process_tick.connect(_step)


func _exit_tree() -> void:
	if _time and _loop:
		_time.before_tick.disconnect(_on_tick)
		_loop.on_prepare_tick.disconnect(_go_to)
		_loop.after_process_tick.disconnect(_step)
	_starts.clear()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and is_instance_valid(rollback) and not rollback.get_parent():
		rollback.free()


## A rollback plays every new tick again, so only a game with none needs this step.
func _on_tick(_delta: float, tick: int) -> void:
	if not _loop.enabled:
		_step(tick)


## netfox may go back to before the first tick that was played here. The space then waits for it there.
func _go_to(wanted: int) -> void:
	var tick := maxi(wanted, _earliest(wanted))
	if _starts.get(tick, rollback.get_tick()) < rollback.get_tick():
		rollback.rewind(_starts[tick])
		for later: int in _starts.keys():
			if later > tick:
				_starts.erase(later)


func _earliest(otherwise: int) -> int:
	return otherwise if _starts.is_empty() else _starts.keys().front()


## It follows the nodes' `_rollback_tick`, so that what they do in a tick is part of that tick.
func _step(tick: int) -> void:
	if tick < _earliest(tick):
		return
	_starts[tick] = rollback.get_tick()
	var delta: float = _time.ticktime / physics_factor
	for i in physics_factor:
		get_tree().call_group("network_rigid_body", "_physics_rollback_tick", delta, tick)
		rollback.step(delta)
	for earlier: int in _starts.keys():
		if _starts[earlier] < rollback.get_tick() - rollback.history:
			_starts.erase(earlier)
