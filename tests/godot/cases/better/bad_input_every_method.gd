## Every method of the server and of a body's state, with each argument spoiled in turn.
extends "res://server_case.gd"

const BAD_FLOATS := [NAN, INF, -INF]
## These answer a bad RID with null alone.
const QUIET := ["body_get_direct_state", "body_remove_collision_exception"]
## Games stop rotation with it.
const INFINITE_INERTIA := ["body_%s_param", PhysicsServer2D.BODY_PARAM_INERTIA, INF]

var body: RID
var other: RID
var area: RID
var shape: RID
var pin: RID
var spring: RID


func _ready() -> void:
	server.space_set_active(world, false)
	body = new_body(Vector2.ZERO, PhysicsServer2D.BODY_MODE_RIGID)
	other = new_body(Vector2(30, 0), PhysicsServer2D.BODY_MODE_RIGID)
	area = new_area()
	shape = server.body_get_shape(body, 0)
	pin = own(server.joint_create())
	spring = own(server.joint_create())
	server.joint_make_pin(pin, Vector2(15, 0), body, other)
	server.joint_make_damped_spring(spring, Vector2.ZERO, Vector2(30, 0), body, other)


func test_a_freed_rid_or_one_of_another_kind_is_refused_by_name() -> void:
	var strangers: Array[RID] = [get_canvas_item()]
	for maker: String in ["body_create", "area_create", "space_create", "joint_create", "circle_shape_create"]:
		strangers.append(server.call(maker))
		server.free_rid(strangers.back())
		own(server.call(maker))  # It takes the freed one's place.
	_spoil_each(server, "PhysicsServer2D", func(method: String, argument: Dictionary) -> Array:
		if argument.type != TYPE_RID or method in QUIET:
			return []
		return strangers + ([] if method == "free_rid" else [pin if argument.name != "joint" else shape]))


func test_every_float_is_checked() -> void:
	_spoil_each(server, "PhysicsServer2D", _non_finite)
	_spoil_each(server.body_get_direct_state(body), "PhysicsDirectBodyState2D", _non_finite)


func test_every_enum_and_index_is_checked() -> void:
	var out_of_range := func(_method: String, argument: Dictionary) -> Array:
		return [-1, 99] if argument.usage & PROPERTY_USAGE_CLASS_IS_ENUM or argument.name.ends_with("_idx") else []
	_spoil_each(server, "PhysicsServer2D", out_of_range)
	_spoil_each(server.body_get_direct_state(body), "PhysicsDirectBodyState2D", out_of_range)


func test_every_parameter_refuses_a_wrong_type_and_a_non_finite_value() -> void:
	for row in [["body_%s_param", body, 10], ["body_%s_state", body, 5], ["area_%s_param", area, 10], ["area_%s_param", world, 10]]:
		for parameter: int in row[2]:
			var good: Variant = server.call(row[0] % "get", row[1], parameter)
			for bad: Variant in ["text", null, [], self] + _non_finite("", {type = typeof(good)}):
				if [row[0], parameter, bad] != INFINITE_INERTIA:
					_check_refused(server, row[0] % "set", [row[1], parameter, bad])
			check_eq(server.call(row[0] % "get", row[1], parameter), good, "%s %d" % [row[0], parameter])


func test_every_shape_refuses_bad_data() -> void:
	var nowhere := Vector2(NAN, 0)
	var spoiled := {
		world_boundary = [[nowhere, 0], [Vector2.UP, INF], [Vector2.ZERO, 0], [Vector2.UP], [0, Vector2.UP]],
		separation_ray = [{length = NAN}, {}, {length = "long"}, {length = 1, slide_on_slope = []}],
		segment = [Rect2(nowhere, Vector2.ONE), Rect2(Vector2.ONE, nowhere)],
		circle = [NAN, -1, 1e20],
		rectangle = [nowhere, -Vector2.ONE],
		capsule = [nowhere, [NAN, 1], [1], -Vector2.ONE],
		convex_polygon = [PackedVector2Array([Vector2.ZERO, Vector2.ONE, nowhere]), PackedFloat32Array([1, 2, 3]), ["a"]],
		concave_polygon = [PackedVector2Array([Vector2.ZERO, nowhere]), PackedVector2Array([Vector2.ONE])],
	}
	for type: String in spoiled:
		var rid := own(server.call(type + "_shape_create"))
		for bad: Variant in spoiled[type] + ["text", null, self]:
			_check_refused(server, "shape_set_data", [rid, bad])


func _non_finite(_method: String, argument: Dictionary) -> Array:
	match argument.type:
		TYPE_FLOAT:
			return BAD_FLOATS
		TYPE_VECTOR2:
			return [Vector2(NAN, 0), Vector2(0, INF), Vector2(1e20, 0)]
		TYPE_TRANSFORM2D:
			return [Transform2D(NAN, Vector2.ZERO), Transform2D(0, Vector2(0, INF))]
	return []


## `bad_values` gives, for a method's name and one of its arguments, the values that must be refused there.
func _spoil_each(target: Object, type: String, bad_values: Callable) -> void:
	var before := checks
	for method in ClassDB.class_get_method_list(type, true):
		for index: int in method.args.size():
			for bad: Variant in bad_values.call(method.name, method.args[index]):
				var arguments: Array = method.args.map(_good_value.bind(method.name))
				arguments[index] = bad
				_check_refused(target, method.name, arguments)
	check(checks > before + 10, "%s has too few such arguments" % type)


func _good_value(argument: Dictionary, method: String) -> Variant:
	if argument.type == TYPE_RID:
		var joint := spring if method.begins_with("damped") else pin
		return {space = world, area = area, shape = shape, joint = joint, body_b = other, excepted_body = other}.get(argument.name, body)
	if argument.type == TYPE_OBJECT:
		return ClassDB.instantiate(argument.class_name)
	if argument.type == TYPE_NIL:
		return Transform2D.IDENTITY if method == "body_set_state" else 1
	return 1.0 if argument.type == TYPE_FLOAT else type_convert(null, argument.type)


func _check_refused(target: Object, method: String, arguments: Array) -> void:
	var before := _everything()
	target.callv(method, arguments)
	var logged := errors.take()
	check(logged.begins_with(method + ": "), "%s%s logged '%s'" % [method, arguments, logged])
	check(_everything() == before, "%s%s changed something" % [method, arguments])


func _everything() -> Array:
	var digest: int = Engine.get_singleton("Graze").space_hash(world) if Engine.has_singleton("Graze") else 0
	return [digest, server.body_get_shape_count(body), server.area_get_shape_count(area),
			server.joint_get_type(pin), server.body_get_space(body), server.area_get_space(area), server.body_get_mode(body)]
