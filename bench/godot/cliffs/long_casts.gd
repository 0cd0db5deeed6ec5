## Shapes are cast 500 px from a small cave into solid tiles.
extends "res://benchmark.gd"

var _query := PhysicsShapeQueryParameters2D.new()
var _flown := 0.0


func build() -> void:
	tolerances = {"flown": 0.03}
	frames = 20
	var tile := box(16, 16)
	for i in 100 * 100:
		var at := Vector2(i % 100 - 50, i / 100 - 50) * 16
		if at.length() > 100:
			rids.append(server_body(PhysicsServer2D.BODY_MODE_STATIC, tile, Transform2D(0, at)))
	_query.shape = circle(6)


func act() -> void:
	for i in scaled(50):
		_query.motion = heading() * 500
		_flown += get_world_2d().direct_space_state.cast_motion(_query)[0] * 500


func work() -> Dictionary:
	return {"flown": _flown}
