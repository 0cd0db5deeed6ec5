## Draws every unit in one call. Writes go to a buffer, which `upload` hands to the MultiMesh.
extends MultiMeshInstance2D

const Art := preload("res://common/art.gd")
const Palette := preload("res://common/palette.gd")
const Rules := preload("res://skirmish/rules.gd")
const CELL := 28.0
## The atlas has a row for each team, then one for selected units.
const SELECTED_ROW := 2
## Floats for each instance: two rows of a transform, then the custom data.
const STRIDE := 12

var _buffer := PackedFloat32Array()


func allocate(count: int, field: Rect2) -> void:
	multimesh = MultiMesh.new()
	multimesh.use_custom_data = true
	multimesh.mesh = _quad()
	multimesh.instance_count = count
	# Given bounds spare Godot a pass over all instances in each frame.
	multimesh.custom_aabb = AABB(Vector3(field.position.x, field.position.y, 0), Vector3(field.size.x, field.size.y, 1))
	_buffer.resize(count * STRIDE)
	_paint_atlas()


func set_look(unit: int, kind: int, row: int) -> void:
	_buffer[unit * STRIDE + 8] = kind
	_buffer[unit * STRIDE + 9] = row


func set_heading(unit: int, heading: Vector2) -> void:
	var at := unit * STRIDE
	_buffer[at] = heading.x
	_buffer[at + 1] = -heading.y
	_buffer[at + 4] = heading.y
	_buffer[at + 5] = heading.x


func get_heading(unit: int) -> Vector2:
	return Vector2(_buffer[unit * STRIDE], _buffer[unit * STRIDE + 4])


func upload(positions: PackedVector2Array) -> void:
	var buffer := _buffer
	var at := 3
	for point in positions:
		buffer[at] = point.x
		buffer[at + 4] = point.y
		at += STRIDE
	multimesh.buffer = buffer


func _paint_atlas() -> void:
	var colors := Rules.TEAM_COLORS + [Palette.GOLD]
	var cells := Vector2(Rules.OUTLINES.size(), colors.size())
	var body := ""
	for row in colors.size():
		for kind in Rules.OUTLINES.size():
			var to_cell := Transform2D(0, Vector2(kind + 0.5, row + 0.5) * CELL)
			var color: Color = colors[row].lerp(Palette.WHITE, 0.1 * kind)
			body += Art.polygon(to_cell * PackedVector2Array(Rules.OUTLINES[kind]), color)
	texture = Art.texture(cells * CELL, body, 6.0)
	var shading := ShaderMaterial.new()
	shading.shader = preload("res://skirmish/units.gdshader")
	shading.set_shader_parameter("cells", cells)
	material = shading


## Not a QuadMesh, which a Godot that was built without 3D lacks. As in one, the texture's top is at the larger Y.
func _quad() -> ArrayMesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	var uvs := PackedVector2Array([Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)])
	arrays[Mesh.ARRAY_TEX_UV] = uvs
	arrays[Mesh.ARRAY_VERTEX] = Transform2D(Vector2(CELL, 0), Vector2(0, -CELL), Vector2(-CELL, CELL) / 2) * uvs
	arrays[Mesh.ARRAY_INDEX] = PackedInt32Array([0, 1, 2, 0, 2, 3])
	var quad := ArrayMesh.new()
	quad.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return quad
