## A seeded random level in a closed room. Its floor is near y = 0.
extends Node2D

const KINDS: Array[String] = ["slopes", "steps", "tiles", "outline", "one_way", "platforms", "clutter"]
const WIDTH := 768.0
const HEIGHT := 384.0
const CELL := 32
const TILE_OUTLINES := [
	[Vector2(-16, -16), Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)],
	[Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)],
	[Vector2(-16, -16), Vector2(16, 16), Vector2(-16, 16)],
	[Vector2(-16, 0), Vector2(16, 0), Vector2(16, 8), Vector2(-16, 8)],
]

enum Tile { SOLID, RISE, FALL, LEDGE }

var _random := RandomNumberGenerator.new()
var _variant := ""
var _bodies: Array[Node2D] = []
var _movers: Array[Callable] = []


## A `variant` is the same level, made so as to avoid one quirk of the built-in engine.
func build(number: int, variant: String) -> void:
	_random.seed = number
	_variant = variant
	for wall: Rect2 in [Rect2(-64, -HEIGHT, 64, HEIGHT), Rect2(WIDTH, -HEIGHT, 64, HEIGHT),
			Rect2(-64, -HEIGHT - 64, WIDTH + 128, 64), Rect2(-64, 0, WIDTH + 128, 64)]:
		_add(_box(wall.size), wall.get_center())
	call("_build_" + KINDS[number % KINDS.size()])
	if "short_probe" in variant:
		PhysicsServer2D.space_set_param(get_world_2d().space, PhysicsServer2D.SPACE_PARAM_CONTACT_MAX_ALLOWED_PENETRATION, 0.005)
	if "reversed" in variant:
		_bodies.reverse()
	for body in _bodies:
		add_child(body)


func move_platforms(seconds: float) -> void:
	for mover in _movers:
		mover.call(seconds)


func _build_slopes() -> void:
	var ground := _hills()
	for i in ground.size() - 1:
		var slab := ConvexPolygonShape2D.new()
		slab.points = [ground[i], ground[i + 1], Vector2(ground[i + 1].x, 16), Vector2(ground[i].x, 16)]
		_add(slab, Vector2.ZERO)


func _build_outline() -> void:
	var outline := ConcavePolygonShape2D.new()
	var ground := _hills()
	var ends := PackedVector2Array()
	for i in ground.size() - 1:
		ends.append_array([ground[i], ground[i + 1]])
		ends.append_array([Vector2(ground[i].x, -HEIGHT - ground[i].y / 2), Vector2(ground[i + 1].x, -HEIGHT - ground[i + 1].y / 2)])
	outline.segments = ends
	if "flat_boxes" not in _variant:
		_add(outline, Vector2.ZERO)
		return
	for i in range(0, ends.size(), 2):
		var edge := ends[i + 1] - ends[i]
		_add(_box(Vector2(edge.length(), 0)), ends[i] + edge / 2).rotation = edge.angle()


func _build_steps() -> void:
	var x := 0
	var height := 40
	while x < WIDTH:
		var width := _random.randi_range(3, 10) * 8
		height = clampi(height + [0, 0, 1, -1, 4, -4, 8, -8, 24, -24][_random.randi() % 10], 4, 120)
		_add(_box(Vector2(width, height)), Vector2(x + width / 2.0, -height / 2.0))
		x += width


func _build_tiles() -> void:
	var map := TileMapLayer.new()
	map.tile_set = _tile_set()
	map.physics_quadrant_size = [1, 4, 16][_random.randi() % 3]
	var height := 1
	for x in int(WIDTH / CELL):
		var next := clampi(height + _random.randi_range(-1, 1), 1, 3) if x % 2 else height
		var top := mini(height, next)
		for y in range(-top, 0):
			map.set_cell(Vector2i(x, y), 0, Vector2i(Tile.SOLID, 0))
		if next != height and _random.randf() < 0.7:
			map.set_cell(Vector2i(x, -top - 1), 0, Vector2i(Tile.RISE if next > height else Tile.FALL, 0))
		if x % 8 < 4:
			map.set_cell(Vector2i(x, -6 if x % 16 < 8 else -5), 0, Vector2i(Tile.LEDGE, 0))
		height = next
	_bodies.append(map)


func _build_one_way() -> void:
	for i in 14:
		var half_width := _random.randf_range(30, 70)
		var segment := SegmentShape2D.new()
		segment.a = Vector2(-half_width, 0)
		segment.b = Vector2(half_width, 0)
		var line: Shape2D = _box(Vector2(2 * half_width, 0)) if "flat_boxes" in _variant else segment
		var ledge := _add(line if i % 3 == 0 else _box(Vector2(2 * half_width, 10)), _somewhere())
		ledge.rotation = _random.randf_range(-0.5, 0.5) if i % 2 else 0.0
		ledge.get_child(0).one_way_collision = true
		ledge.get_child(0).one_way_collision_margin = [1, 1, 4][_random.randi() % 3]


## Solid platforms keep clear of the room and of each other, since no result is right for a crushed body.
func _build_platforms() -> void:
	for i in 4:
		var home := Vector2(140 + i * 165, -90 - i % 2 * 70)
		var platform := _add(_box(Vector2(90, 12)), home, AnimatableBody2D.new())
		platform.get_child(0).one_way_collision = _random.randf() < 0.5
		var reach: Vector2 = [Vector2(18, 0), Vector2(0, 30), Vector2(15, 20)][_random.randi() % 3]
		var tilt := 0.25 if _random.randf() < 0.3 else 0.0
		var rate := _random.randf_range(1.5, 4)
		_movers.append(func(seconds: float) -> void:
			platform.transform = Transform2D(tilt * sin(rate * seconds), home + reach * sin(rate * seconds)))
	var conveyor: StaticBody2D = _add(_box(Vector2(300, 8)), Vector2(WIDTH / 2, -4))
	conveyor.constant_linear_velocity.x = _random.randf_range(-80, 80)


func _build_clutter() -> void:
	for i in 12:
		var circle := CircleShape2D.new()
		circle.radius = _random.randf_range(8, 40)
		var capsule := CapsuleShape2D.new()
		capsule.height = _random.randf_range(30, 90)
		var box := _box(Vector2(_random.randf_range(10, 80), _random.randf_range(10, 50)))
		_add([circle, capsule, box][i % 3], _somewhere() + Vector2(0, 40)).rotation = _random.randf() * TAU


## Flats, walkable slopes and slopes too steep to stand on.
func _hills() -> PackedVector2Array:
	var ground := PackedVector2Array([Vector2(0, -60)])
	while ground[-1].x < WIDTH:
		var run := _random.randf_range(25, 90)
		var rise := 0.0 if _random.randf() < 0.25 else run * tan(_random.randf_range(-1.05, 1.05))
		ground.append(Vector2(ground[-1].x + run, clampf(ground[-1].y + rise, -130, -10)))
	return ground


func _somewhere() -> Vector2:
	return Vector2(_random.randf_range(40, WIDTH - 40), _random.randf_range(-200, -40))


func _box(size: Vector2) -> RectangleShape2D:
	var shape := RectangleShape2D.new()
	shape.size = size
	return shape


func _add(shape: Shape2D, at: Vector2, body := StaticBody2D.new()) -> StaticBody2D:
	var holder := CollisionShape2D.new()
	holder.shape = shape
	body.add_child(holder)
	body.position = at
	_bodies.append(body)
	return body


func _tile_set() -> TileSet:
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(CELL, CELL)
	tiles.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create_empty(CELL * Tile.size(), CELL, false, Image.FORMAT_RGBA8))
	atlas.texture_region_size = tiles.tile_size
	tiles.add_source(atlas, 0)
	for tile: Tile in Tile.values():
		atlas.create_tile(Vector2i(tile, 0))
		var data := atlas.get_tile_data(Vector2i(tile, 0), 0)
		data.add_collision_polygon(0)
		data.set_collision_polygon_points(0, 0, TILE_OUTLINES[tile])
		data.set_collision_polygon_one_way(0, 0, tile == Tile.LEDGE)
	return tiles
