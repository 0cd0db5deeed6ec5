## The scene `rays`, with one call of Graze.intersect_rays in place of the loop, which the built-in engine keeps.
extends "res://scenes/rays.gd"


func act() -> void:
	if ProjectSettings.get_setting("physics/2d/physics_engine") != "Graze2D":
		super()
		return
	var found: Dictionary = Engine.get_singleton("Graze").intersect_rays(get_world_2d().space, starts, ends)
	var shapes: PackedInt32Array = found.shape
	var positions: PackedVector2Array = found.position
	for i in starts.size():
		if shapes[i] >= 0:
			hits += 1
			distance += starts[i].distance_to(positions[i])
