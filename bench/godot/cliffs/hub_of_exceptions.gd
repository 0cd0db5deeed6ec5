## A ghost gains an exception for everyone in each frame, and loses them again.
extends "res://benchmark.gd"

var _crowd: Array[RID] = []
var _ghost: RID
var _passed := 0


func build() -> void:
	tolerances = {"passed": 0.0}
	frames = 30
	var dot := circle(4)
	_ghost = server_body(PhysicsServer2D.BODY_MODE_KINEMATIC, dot, Transform2D.IDENTITY)
	for i in scaled(1000):
		_crowd.append(server_body(PhysicsServer2D.BODY_MODE_KINEMATIC, dot, Transform2D(0, Vector2(20 + i * 10, 0))))
	rids = _crowd.duplicate()
	rids.append(_ghost)


func act() -> void:
	var probe := PhysicsTestMotionParameters2D.new()
	probe.motion = Vector2(40, 0)
	for other in _crowd:
		PhysicsServer2D.body_add_collision_exception(_ghost, other)
	_passed += int(not PhysicsServer2D.body_test_motion(_ghost, probe))
	for other in _crowd:
		PhysicsServer2D.body_remove_collision_exception(_ghost, other)
	_passed += int(not PhysicsServer2D.body_test_motion(_ghost, probe))


func work() -> Dictionary:
	return {"passed": _passed}
