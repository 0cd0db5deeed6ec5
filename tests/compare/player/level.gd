## Builds the one room of every scene, in each of the ways that games build levels.
extends RefCounted

## The top of the floor is at y = 0.
const ROOM := Rect2(-320, -384, 640, 384)

static var _tile_sets := {}


## A `piece` is the length of a tile or a segment. Without one, the room's sides have no seams.
static func make(described: Dictionary) -> Node2D:
	var thickness: float = described.get("thickness", 64.0)
	var piece: float = described.get("piece", 0.0)
	match described.get("build", "boxes"):
		"outline":
			return _outline(piece if piece else ROOM.size.x)
		"boundaries":
			return _boundaries()
		"tile_map" when piece:
			return _tile_map(int(piece), described.get("quadrant", 16))
		"tile_bodies" when piece:
			return _tile_bodies(piece)
	return _boxes(_walls(thickness) + [Rect2(ROOM.position.x - thickness, 0, ROOM.size.x + 2 * thickness, thickness)])


## The sides and the ceiling.
static func _walls(thickness: float) -> Array:
	var outer := ROOM.grow(thickness)
	return [
		Rect2(outer.position, Vector2(outer.size.x, thickness)),
		Rect2(outer.position, Vector2(thickness, outer.size.y)),
		Rect2(ROOM.end.x, outer.position.y, thickness, outer.size.y),
	]


static func _add_shape(body: StaticBody2D, shape: Shape2D, at := Vector2.ZERO) -> void:
	var node := CollisionShape2D.new()
	node.shape = shape
	node.position = at
	body.add_child(node)


static func _boxes(boxes: Array) -> StaticBody2D:
	var body := StaticBody2D.new()
	for box: Rect2 in boxes:
		var shape := RectangleShape2D.new()
		shape.size = box.size
		_add_shape(body, shape, box.get_center())
	return body


static func _tile_bodies(piece: float) -> StaticBody2D:
	var walls := _boxes(_walls(piece))
	for x in range(ROOM.position.x, ROOM.end.x, piece):
		var tile := _boxes([Rect2(x, 0, piece, piece)])
		tile.set_meta("part_of", "level")
		walls.add_child(tile)
	return walls


static func _boundaries() -> StaticBody2D:
	var body := StaticBody2D.new()
	for normal: Vector2 in [Vector2.UP, Vector2.DOWN, Vector2.LEFT, Vector2.RIGHT]:
		var shape := WorldBoundaryShape2D.new()
		shape.normal = normal
		_add_shape(body, shape, ROOM.get_center() - normal * ROOM.size / 2)
	return body


static func _outline(piece: float) -> StaticBody2D:
	var corners := [ROOM.position, Vector2(ROOM.end.x, ROOM.position.y), ROOM.end, Vector2(ROOM.position.x, 0)]
	var ends := PackedVector2Array()
	for side in 4:
		var from: Vector2 = corners[side - 1]
		while from != corners[side]:
			ends.append(from)
			from = from.move_toward(corners[side], piece)
			ends.append(from)
	var shape := ConcavePolygonShape2D.new()
	shape.segments = ends
	var body := StaticBody2D.new()
	_add_shape(body, shape)
	return body


## Godot merges the tiles of a physics quadrant, so a quadrant of 1 keeps every seam.
static func _tile_map(piece: int, quadrant: int) -> TileMapLayer:
	if not _tile_sets.has(piece):
		_tile_sets[piece] = _tile_set(piece)
	var map := TileMapLayer.new()
	map.tile_set = _tile_sets[piece]
	map.physics_quadrant_size = quadrant
	map.navigation_enabled = false
	var inside := Rect2i(ROOM.position / piece, ROOM.size / piece)
	for x in range(inside.position.x - 1, inside.end.x + 1):
		for y in range(inside.position.y - 1, inside.end.y + 1):
			if not inside.has_point(Vector2i(x, y)):
				map.set_cell(Vector2i(x, y), 0, Vector2i.ZERO)
	return map


static func _tile_set(piece: int) -> TileSet:
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_RGBA8))
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(piece, piece)
	tiles.add_physics_layer()
	tiles.add_source(source, 0)
	source.create_tile(Vector2i.ZERO)
	var tile := source.get_tile_data(Vector2i.ZERO, 0)
	var half := piece / 2.0
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(
		0, 0, [Vector2(-half, -half), Vector2(half, -half), Vector2(half, half), Vector2(-half, half)]
	)
	return tiles
