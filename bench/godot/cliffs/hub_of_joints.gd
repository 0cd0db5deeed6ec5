## Lamps are pinned anew to one ceiling in each frame.
extends "res://benchmark.gd"

var _joints: Array[RID] = []
var _lamps: Array[RID] = []
var _ceiling: RID


func build() -> void:
	tolerances = {"hanging": 0.0}
	frames = 30
	var bulb := circle(4)
	_ceiling = server_body(PhysicsServer2D.BODY_MODE_STATIC, bulb, Transform2D(0, Vector2(-100, 0)))
	for i in scaled(1000):
		_lamps.append(server_body(PhysicsServer2D.BODY_MODE_RIGID, bulb, Transform2D(0, Vector2(i * 20, 0))))
		_joints.append(PhysicsServer2D.joint_create())
	rids = _joints + _lamps
	rids.append(_ceiling)


func act() -> void:
	for i in _joints.size():
		PhysicsServer2D.joint_make_pin(_joints[i], Vector2(i * 20, 0), _lamps[i], _ceiling)


func work() -> Dictionary:
	var hanging := 0
	for i in _lamps.size():
		hanging += count_at(Vector2(i * 20, 0))
	return {"hanging": hanging}
