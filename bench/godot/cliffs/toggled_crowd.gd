## Inside one zone, a crowd is taken out and put back between physics frames, while another crowd crosses its edge.
extends "res://benchmark.gd"

var _crowd: Array[RID] = []
var _crossers: Array[RID] = []
var _homes: Array[Vector2] = []


func build() -> void:
	tolerances = {"entered": 0.6, "exited": 0.0}  # The built-in engine loses the first enters of the toggled crowd.
	frames = 12
	var dot := circle(2)
	var extent := field(1000, 1000)
	rids.append(server_area(box(extent.x, extent.y), Transform2D(0, extent / 2), 0, 1))
	for i in scaled(1000):
		_homes.append(point_in(extent))
		_crowd.append(server_body(PhysicsServer2D.BODY_MODE_KINEMATIC, dot, Transform2D(0, point_in(extent)), 1, 0))
		_crossers.append(server_body(PhysicsServer2D.BODY_MODE_KINEMATIC, dot, Transform2D(0, _homes[i]), 1, 0))
	rids.append_array(_crowd + _crossers)


func act() -> void:
	for i in _crossers.size():
		PhysicsServer2D.body_set_state(_crossers[i], PhysicsServer2D.BODY_STATE_TRANSFORM, Transform2D(0, _homes[i] * (1 if frame % 4 < 2 else -1)))


func _process(_delta: float) -> void:
	for body in _crowd:
		PhysicsServer2D.body_set_shape_disabled(body, 0, true)
		PhysicsServer2D.body_set_shape_disabled(body, 0, false)
