extends RefCounted

const Fighter := preload("res://brawler/fighter.gd")

var _dice := RandomNumberGenerator.new()
var _buttons := 0


func _init(chance: int) -> void:
	_dice.seed = chance


## It mostly goes for its enemy, and holds each choice for a few ticks.
func choose(own: Fighter, enemy: Fighter) -> int:
	if _dice.randi() % 8 == 0:
		var goes_right := (enemy.position.x > own.position.x) != (_dice.randi() % 4 == 0)
		var actions: Array[int] = [0, 0, Fighter.JUMP, Fighter.JUMP, Fighter.PUNCH, Fighter.PUNCH, Fighter.THROW]
		_buttons = (Fighter.RIGHT if goes_right else Fighter.LEFT) | actions[_dice.randi() % actions.size()]
	return _buttons
