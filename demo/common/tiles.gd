## A TileMapLayer whose tile set is made in code, and laid from rows of text.
extends TileMapLayer

const Art := preload("res://common/art.gd")
const Palette := preload("res://common/palette.gd")
const CELL := 32
## Rock, rock with grass, a rising slope, a falling slope and a one-way ledge, in the order of the atlas.
const SYMBOLS := "#T/\\-"
const SQUARE: Array[Vector2] = [Vector2(0, 0), Vector2(32, 0), Vector2(32, 32), Vector2(0, 32)]
## The first edge of each outline is its top.
const OUTLINES: Array[Array] = [
	SQUARE,
	SQUARE,
	[Vector2(0, 32), Vector2(32, 0), Vector2(32, 32)],
	[Vector2(0, 0), Vector2(32, 32), Vector2(0, 32)],
	[Vector2(0, 0), Vector2(32, 0), Vector2(32, 8), Vector2(0, 8)],
]


func lay(rows: Array[String]) -> void:
	tile_set = _make_tile_set()
	for y in rows.size():
		for x in rows[y].length():
			var grows_grass := rows[y][x] == "#" and y > 0 and rows[y - 1][x] not in SYMBOLS
			var tile := SYMBOLS.find("T" if grows_grass else rows[y][x])
			if tile >= 0:
				set_cell(Vector2i(x, y), 0, Vector2i(tile, 0))


func _make_tile_set() -> TileSet:
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(CELL, CELL)
	tiles.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = Art.texture(Vector2(CELL * SYMBOLS.length(), CELL), "".join(range(SYMBOLS.length()).map(_picture)))
	atlas.texture_region_size = tiles.tile_size
	tiles.add_source(atlas, 0)
	for tile in SYMBOLS.length():
		atlas.create_tile(Vector2i(tile, 0))
		var data := atlas.get_tile_data(Vector2i(tile, 0), 0)
		data.add_collision_polygon(0)
		data.set_collision_polygon_points(0, 0, Transform2D(0, -Vector2(CELL, CELL) / 2) * PackedVector2Array(OUTLINES[tile]))
		data.set_collision_polygon_one_way(0, 0, SYMBOLS[tile] == "-")
	return tiles


func _picture(tile: int) -> String:
	var outline := Transform2D(0, Vector2(tile * CELL, 0)) * PackedVector2Array(OUTLINES[tile])
	if SYMBOLS[tile] == "-":
		return Art.polygon(outline, Palette.WOOD, 0)
	var rock := Art.polygon(outline, Palette.SLATE, 0)
	if SYMBOLS[tile] == "#":
		return rock
	var depth := Vector2(0, 6)
	var grass := PackedVector2Array([outline[0], outline[1], outline[1] + depth, outline[0] + depth])
	return rock + Art.polygon(grass, Palette.GREEN.darkened(0.25), 0)
