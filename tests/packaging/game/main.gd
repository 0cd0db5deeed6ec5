## Drops a ball, picks it where it lands, and says which engine ran.
extends Node2D


func _ready() -> void:
	for frame in 120:
		await get_tree().physics_frame
	var picker := GrazePicker.new()
	var triangle := picker.add_outline(PackedVector2Array([Vector2(-5, 5), Vector2(0, -5), Vector2(5, 5)]))
	picker.add_unit(7, triangle, $Ball.position)
	var landed := picker.pick(Vector2(0, -10)) == 7
	print("the ball %s on %s" % ["landed" if landed else "is lost", "Graze" if graze_runs() else "Godot's engine"])
	get_tree().quit(0 if landed else 1)


func graze_runs() -> bool:
	return Engine.get_singleton("PhysicsServer2D").is_class("PhysicsServer2DExtension")
