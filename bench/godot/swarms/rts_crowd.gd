## The game of `rts` with five times the units, on two crowds. Each of the 10,000 is still an ordinary animated scene,
## which its member moves. The looking and shooting is done for a whole batch at once. It needs Graze2D.
extends "res://scenes/rts.gd"

var crowds: Array[Node2D] = []
var goals: Array[Vector2] = []
var health: Dictionary[int, int] = {}


func build() -> void:
	size *= 5
	super()
	for team in 2:
		crowds[team].send(crowds[team].get_ids(), goals[team])


func act() -> void:
	super()
	for team in 2:
		_look(crowds[team], crowds[1 - team], goals[team])


func work() -> Dictionary:
	var distance := 0.0
	for at: Vector2 in crowds[0].get_positions() + crowds[1].get_positions():
		distance += absf(at.x - cells.x * TILE / 2.0)
	return counts.merged({"mean_distance": distance / health.size()})


func raise_army(team: int, goal: Vector2, places: PackedVector2Array) -> void:
	var crowd: Variant = ClassDB.instantiate("GrazeCrowd2D")
	crowd.collision_layer = BLUE << team
	crowd.collision_mask = WALLS | BLUE | RED
	add_child(crowd)
	crowds.append(crowd)
	goals.append(goal)
	for at in places:
		var unit := Node2D.new()
		dress(unit, team)
		actors.add_child(unit)
		health[crowd.spawn(at, unit)] = 20


## Each unit looks once in 15 frames. It stops and shoots if it sees an enemy, and otherwise marches on.
func _look(own: Variant, enemies: Variant, goal: Vector2) -> void:
	var ids: PackedInt64Array = own.get_ids()
	var positions: PackedVector2Array = own.get_positions()
	var eyes := PackedVector2Array()
	for i in range(frame % 15, ids.size(), 15):
		eyes.append(positions[i])
	var seen: PackedInt64Array = enemies.find_nearest_many(eyes, SIGHT, WALLS)
	var shooting := PackedInt64Array()
	var marching := PackedInt64Array()
	for i in seen.size():
		(shooting if seen[i] in health else marching).append(ids[frame % 15 + 15 * i])
		if seen[i] in health:
			_hurt(enemies, seen[i])
	own.stop(shooting)
	own.send(marching, goal)
	counts.looks += seen.size()
	counts.seen += shooting.size()


func _hurt(crowd: Variant, id: int) -> void:
	counts.shots += 1
	health[id] -= 1
	if health[id] == 0:
		counts.deaths += 1
		health.erase(id)
		crowd.node_of(id).queue_free()
