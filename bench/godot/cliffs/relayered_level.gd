## A level that is one body of many shapes has its layers set one by one in each frame.
extends "res://benchmark.gd"

var _level: RID
var _found := 0


func build() -> void:
	tolerances = {"found": 0.0}
	var block := box(16, 16)
	_level = server_body(PhysicsServer2D.BODY_MODE_STATIC, block, Transform2D.IDENTITY)
	rids.append(_level)
	for i in range(1, scaled(1000)):
		PhysicsServer2D.body_add_shape(_level, block.get_rid(), Transform2D(0, Vector2(i % 50, i / 50) * 16))


func act() -> void:
	for layer in 8 + frame % 2:
		PhysicsServer2D.body_set_collision_layer(_level, 1 << layer)
	var query := PhysicsPointQueryParameters2D.new()
	query.collision_mask = 1 << 8
	_found += get_world_2d().direct_space_state.intersect_point(query).size()


func work() -> Dictionary:
	return {"found": _found}
