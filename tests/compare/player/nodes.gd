## Makes nodes from their descriptions. scene.py lists the keys.
extends RefCounted

const ScriptedBody := preload("res://scripted_body.gd")


static func make(described: Dictionary) -> Node2D:
	var node: Node2D = ClassDB.instantiate(described.type)
	if described.has("integrate"):
		node.set_script(ScriptedBody)
		node.habit = described.integrate
	node.position = value(described.at)
	for shape: Dictionary in described.get("shapes", {}).values():
		node.add_child(_collision_shape(shape))
	if described.has("material"):
		node.physics_material_override = _with(PhysicsMaterial.new(), described.material)
	return _with(node, described.get("set", {}))


## JSON has no vectors, so a pair stands for one.
static func value(data: Variant) -> Variant:
	return Vector2(data[0], data[1]) if data is Array else data


static func _with(object: Object, properties: Dictionary) -> Object:
	for property: String in properties:
		assert(property in object, "no property " + property)
		object.set(property, value(properties[property]))
	return object


static func _collision_shape(described: Dictionary) -> CollisionShape2D:
	var node := CollisionShape2D.new()
	node.shape = _shape(described)
	return _with(node, described.get("set", {}))


static func _shape(described: Dictionary) -> Shape2D:
	var size: Vector2 = value(described.size)
	match described.kind:
		"circle":
			return _with(CircleShape2D.new(), {"radius": size.x / 2})
		"capsule":
			return _with(CapsuleShape2D.new(), {"radius": size.x / 2, "height": size.y})
		"segment":
			return _with(SegmentShape2D.new(), {"a": Vector2(-size.x / 2, 0), "b": Vector2(size.x / 2, 0)})
		"wedge":
			return _polygon([Vector2(-1, -1), Vector2(1, 1), Vector2(-1, 1)], size)
		"hexagon":
			var top := [Vector2(-1, 0), Vector2(-0.5, -1), Vector2(0.5, -1)]
			return _polygon(top + top.map(func(corner: Vector2) -> Vector2: return -corner), size)
	return _with(RectangleShape2D.new(), {"size": size})


static func _polygon(corners: Array, size: Vector2) -> Shape2D:
	var polygon := ConvexPolygonShape2D.new()
	polygon.points = corners.map(func(corner: Vector2) -> Vector2: return corner * size / 2)
	return polygon
