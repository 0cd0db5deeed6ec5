extends GrazeCrowd2D

var health := {}


func _ready() -> void:
	for i in 1000:
		var id := spawn(Vector2(randf_range(0, 250), randf_range(0, 648)))
		health[id] = 3


func _physics_process(_delta: float) -> void:
	var biting := find_touching(target)
	target.modulate = Color.WHITE if biting.is_empty() else Color.RED
	push(biting, target.global_position, 300)


func hurt(id: int) -> void:
	if id in health:
		health[id] -= 1
		if health[id] == 0:
			health.erase(id)
			remove([id])
