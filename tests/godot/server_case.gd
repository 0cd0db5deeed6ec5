## Base of the cases that use RIDs with no nodes. It frees what they leave.
extends "res://case.gd"

const ADDED := PhysicsServer2D.AREA_BODY_ADDED
const REMOVED := PhysicsServer2D.AREA_BODY_REMOVED
const PLACE := PhysicsServer2D.BODY_STATE_TRANSFORM
const TICK := 1.0 / 60.0

var server := PhysicsServer2D
var world: RID

var _owned: Array[RID] = []


func _enter_tree() -> void:
	world = get_world_2d().space


func _exit_tree() -> void:
	for rid in _owned:
		server.free_rid(rid)


func own(rid: RID) -> RID:
	_owned.append(rid)
	return rid


func release(rid: RID) -> void:
	_owned.erase(rid)
	server.free_rid(rid)


func new_space(active := true) -> RID:
	var created := own(server.space_create())
	server.space_set_active(created, active)
	return created


func new_circle(radius: float) -> RID:
	var shape := own(server.circle_shape_create())
	server.shape_set_data(shape, radius)
	return shape


func new_body(at := Vector2.ZERO, mode := PhysicsServer2D.BODY_MODE_STATIC, home := world) -> RID:
	var body := own(server.body_create())
	server.body_set_mode(body, mode)
	server.body_add_shape(body, new_circle(10))
	server.body_set_state(body, PLACE, Transform2D(0, at))
	server.body_set_space(body, home)
	return body


func new_area(radius := 50.0, home := world) -> RID:
	var area := own(server.area_create())
	server.area_add_shape(area, new_circle(radius))
	server.area_set_space(area, home)
	return area


## Records [status, RID] for each call of the area's body monitor, then calls `then` with the two.
func monitor(area: RID, then := Callable()) -> Array:
	var calls := []
	server.area_set_monitor_callback(area, func(status: int, rid: RID, ..._rest: Array) -> void:
		calls.append([status, rid])
		if then:
			then.call(status, rid))
	return calls


func position_of(body: RID) -> Vector2:
	return server.body_get_state(body, PLACE).origin
