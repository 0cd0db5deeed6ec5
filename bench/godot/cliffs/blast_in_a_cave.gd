## Blasts throw debris at 3,000 px/s, times the scale, in a cave dug out of solid tiles.
extends "res://benchmark.gd"

var _debris: Array[RID] = []


func build() -> void:
	tolerances = {"thrown": 0.0, "in_cave": 0.0}
	at_least = ["in_cave"]  # The built-in engine lets chips fly into the rock.
	frames = 30
	var tile := box(16, 16)
	for i in 120 * 120:
		var at := Vector2(i % 120 - 60, i / 120 - 60) * 16
		if at.length() > 150:
			rids.append(server_body(PhysicsServer2D.BODY_MODE_STATIC, tile, Transform2D(0, at)))
	var chip := circle(3)
	for i in 100:
		_debris.append(server_body(PhysicsServer2D.BODY_MODE_RIGID, chip, Transform2D.IDENTITY, 0, 1))
	rids.append_array(_debris)


func act() -> void:
	if frame % 2 == 0:
		for chip in _debris:
			var way := heading()
			PhysicsServer2D.body_set_state(chip, PhysicsServer2D.BODY_STATE_TRANSFORM, Transform2D(0, way * 100))
			PhysicsServer2D.body_set_state(chip, PhysicsServer2D.BODY_STATE_LINEAR_VELOCITY, way * 3000 * size)


func work() -> Dictionary:
	var thrown := 0
	var in_cave := 0
	for chip in _debris:
		var place: Transform2D = PhysicsServer2D.body_get_state(chip, PhysicsServer2D.BODY_STATE_TRANSFORM)
		thrown += int(absf(place.origin.length() - 100) > 0.01)
		in_cave += int(place.origin.length() < 155)
	return {"thrown": thrown, "in_cave": in_cave}
