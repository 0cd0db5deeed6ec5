## Shape queries with a circle that its transform squashes.
extends "res://benchmark.gd"

var _query := PhysicsShapeQueryParameters2D.new()


func build() -> void:
	tolerances = {"entered": 0.25, "exited": 0.0}  # The built-in engine also finds some that are near the ellipse.
	frames = 30
	var shape := circle(8)
	for i in 500:
		rids.append(server_body(PhysicsServer2D.BODY_MODE_KINEMATIC, shape, Transform2D(0, point_in(Vector2(3000, 3000))), 1, 0))
	_query.shape = circle(100)


func act() -> void:
	var space := get_world_2d().direct_space_state
	for i in scaled(200):
		_query.transform = Transform2D(0, Vector2(1, 0.5), 0, point_in(Vector2(3000, 3000)))
		entered += space.intersect_shape(_query).size()
