## An isometric crowd: each character's foot is a circle squashed to half its height.
extends "res://benchmark.gd"

var _units: Array[CharacterBody2D] = []
var _extent: Vector2


func build() -> void:
	tolerances = {"blocked": 0.15, "apart": 0.05}
	at_least = ["apart"]
	frames = 40
	_extent = field(600, 300)
	var foot := circle(16)
	for i in scaled(200):
		var unit: CharacterBody2D = spawn(CharacterBody2D.new(), foot, point_in(_extent))
		unit.get_child(0).scale = Vector2(1, 0.5)
		unit.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
		_units.append(unit)


func act() -> void:
	for unit in _units:
		unit.velocity = unit.position.direction_to(_extent / 2) * 80
		unit.move_and_slide()


func work() -> Dictionary:
	var apart := 0
	for unit in _units:
		var is_in_its_foot := func(other: Node2D) -> bool:
			return ((other.position - unit.position) * Vector2(1, 2)).length() < 30
		apart += int(_units.filter(is_in_its_foot).size() == 1)
	var blocked := _units.filter(func(unit: CharacterBody2D) -> bool: return unit.is_on_wall())
	return {"blocked": blocked.size(), "apart": apart}
