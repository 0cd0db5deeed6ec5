## Steps a space by hand and keeps a snapshot and a hash of every frame, so that it can go back to any of them.
extends RefCounted

const TICK := 1.0 / 60.0

var frame := 0
## Frames that were simulated again, and those of them whose hash differed from the first time.
var replayed := 0
var mismatches := 0

var _space: RID
var _snapshots: Array[GrazeSnapshot] = []
var _hashes: Array[int] = []


func _init(space: RID) -> void:
	_space = space
	_record()


func last_frame() -> int:
	return _snapshots.size() - 1


func advance() -> void:
	Graze.space_step(_space, TICK)
	frame += 1
	if frame > last_frame():
		_record()
	else:
		replayed += 1
		mismatches += int(Graze.space_hash(_space) != _hashes[frame])


func seek(wanted: int) -> void:
	frame = clampi(wanted, 0, last_frame())
	Graze.space_restore(_space, _snapshots[frame])


## For when the input changes, and the later frames will no longer come true.
func forget_future() -> void:
	_snapshots.resize(frame + 1)
	_hashes.resize(frame + 1)


func _record() -> void:
	_snapshots.append(Graze.space_save(_space))
	_hashes.append(Graze.space_hash(_space))
