## Notes which signals come. Each outcome's key is "listener|what|other"; outcomes.py judges them.
extends RefCounted

## A contact that drops out for less than this, in seconds, looks unbroken.
const FLICKER := 0.1

var time := 0.0
## Rows of the time, the listener, the signal and the other node.
var history := []

var _meetings := {}
var _bumps := {}


class Meeting:
	var first: float
	var since: float
	var left := -INF
	var seconds := 0.0
	var entries := 0
	## More than 1 where several bodies make up the level.
	var inside := 0


static func name_of(node: Node) -> String:
	return node.get_meta("part_of", node.name)


func listen_to(node: Node2D) -> void:
	if node is Area2D or node is RigidBody2D:
		node.body_entered.connect(_entered.bind(String(node.name)))
		node.body_exited.connect(_exited.bind(String(node.name)))
	if node is Area2D:
		node.area_entered.connect(_entered.bind(String(node.name)))
		node.area_exited.connect(_exited.bind(String(node.name)))


func note_bump(character: Node, other: Node) -> void:
	var key := "%s|bumped|%s" % [character.name, other.name]
	if not _bumps.has(key):
		_bumps[key] = 1
		history.append([time, character.name, "bumped", other.name])


func finish(outcomes: Dictionary) -> void:
	outcomes.merge(_bumps)
	for key: String in _meetings:
		var meeting: Meeting = _meetings[key]
		outcomes[key % "entered"] = 1
		outcomes[key % "entered at"] = snappedf(meeting.first, 0.001)
		outcomes[key % "entries"] = meeting.entries
		outcomes[key % "together"] = snappedf(meeting.seconds + (time - meeting.since if meeting.inside else 0.0), 0.001)


func _entered(other: Node, listener: String) -> void:
	var key := listener + "|%s|" + name_of(other)
	if not _meetings.has(key):
		_meetings[key] = Meeting.new()
		_meetings[key].first = time
	var meeting: Meeting = _meetings[key]
	meeting.inside += 1
	if meeting.inside > 1:
		return
	history.append([time, listener, "entered", name_of(other)])
	if time - meeting.left > FLICKER:
		meeting.entries += 1
		meeting.since = time
	else:
		meeting.since = meeting.left


func _exited(other: Node, listener: String) -> void:
	var meeting: Meeting = _meetings.get(listener + "|%s|" + name_of(other))
	if not meeting:
		return
	meeting.inside -= 1
	if meeting.inside == 0:
		history.append([time, listener, "exited", name_of(other)])
		meeting.seconds += time - meeting.since
		meeting.left = time
