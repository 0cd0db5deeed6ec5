## Base of the cases of crowds and bullets. The space is inactive unless a test says otherwise, so only `_run` advances it.
extends "res://case.gd"

const TICK := 1.0 / 60.0

var graze = Engine.get_singleton("Graze")
var world: RID
var tick := 0


func _ready() -> void:
	world = get_world_2d().space
	PhysicsServer2D.space_set_active(world, false)


## How many errors the action logs, which it claims.
func _errors_of(action: Callable) -> int:
	check_silent()
	action.call()
	return errors.take().split("\n", false).size()


func _make(type: String, settings: Dictionary) -> Variant:
	var node = ClassDB.instantiate(type)
	for key: String in settings:
		check(key in node, "%s has no %s" % [type, key])
		node.set(key, settings[key])
	add_child(node)
	return node


func _crowd(settings := {}) -> Variant:
	return _make("GrazeCrowd2D", settings)


func _run(count: int) -> void:
	for i in count:
		tick += 1
		graze.space_step(world, TICK)


func _ids(list: Array) -> PackedInt64Array:
	return PackedInt64Array(list)


func _points(list: Array) -> PackedVector2Array:
	return PackedVector2Array(list)


func _places(swarm: Variant) -> Dictionary:
	var places := {}
	var ids: PackedInt64Array = swarm.get_ids()
	var positions: PackedVector2Array = swarm.get_positions()
	for i in ids.size():
		places[ids[i]] = positions[i]
	return places


func _wall(shape: Shape2D, at := Vector2.ZERO) -> CollisionObject2D:
	return spawn(StaticBody2D.new(), shape, at)


## Edges with no thickness that join the corners in turn.
func _fence(corners: Array) -> Shape2D:
	var ends := PackedVector2Array()
	for i in corners.size() - 1:
		ends.append_array([corners[i], corners[i + 1]])
	var shape := ConcavePolygonShape2D.new()
	shape.segments = ends
	return shape


## A map of 32 px tiles, solid where the rows have "#".
func _tiles(rows: Array, at := Vector2.ZERO) -> TileMapLayer:
	var map := TileMapLayer.new()
	map.tile_set = TileSet.new()
	map.tile_set.tile_size = Vector2i(32, 32)
	map.tile_set.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create_empty(32, 32, false, Image.FORMAT_RGBA8))
	atlas.texture_region_size = Vector2i(32, 32)
	map.tile_set.add_source(atlas, 0)
	atlas.create_tile(Vector2i.ZERO)
	var tile := atlas.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, [Vector2(-16, -16), Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)])
	for y in rows.size():
		for x in rows[y].length():
			if rows[y][x] == "#":
				map.set_cell(Vector2i(x, y), 0, Vector2i.ZERO)
	map.position = at
	add_child(map)
	map.update_internals()
	return map


## `gap` gives the distance from a member's centre to where it would just be found. A near tie may go either way.
func _check_found(found: Variant, places: Dictionary, gap: Callable, what: String) -> void:
	check(found is PackedInt64Array, what + " is no PackedInt64Array")
	var expected := places.keys().filter(func(id: int) -> bool:
		var distance: float = gap.call(places[id])
		return id in found if absf(distance) < 0.05 else distance < 0)
	expected.sort()
	check_eq(Array(found), expected, what)


func _marker(at: Vector2) -> Node2D:
	var marker := Node2D.new()
	marker.position = at
	add_child(marker)
	return marker


func _block(corner: Vector2, columns: int, rows: int, spacing := 18.0) -> PackedVector2Array:
	var points := PackedVector2Array()
	for y in rows:
		for x in columns:
			points.append(corner + Vector2(x, y) * spacing)
	return points
