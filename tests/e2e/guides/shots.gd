extends GrazeBullets2D

@export var player: Node2D


func _ready() -> void:
	hit.connect(_on_hit)


func _physics_process(_delta: float) -> void:
	var tick := Engine.get_physics_frames()
	if tick % 10 == 0:
		fire_ring(player.global_position, 24, 300, tick * 0.01)


func _on_hit(_ids, _positions, _normals, colliders: Array, members: PackedInt64Array) -> void:
	for i in members.size():
		if members[i] != -1:
			colliders[i].hurt(members[i])
