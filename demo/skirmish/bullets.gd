## A ring of areas, used in turn. A bullet's mask holds only the enemy's layer, so it flies through its own side.
extends Node2D

signal struck(body: RID)

const Rules := preload("res://skirmish/rules.gd")
const COUNT := 600
## In pixels a tick.
const SPEED := 9.0

var _areas: Array[RID] = []
var _positions := PackedVector2Array()
## Zero for a bullet that is spent.
var _velocities := PackedVector2Array()
var _colors := PackedColorArray()
var _shape := CircleShape2D.new()
var _next := 0


func stock(space: RID) -> void:
	_shape.radius = 2
	_positions.resize(COUNT)
	_velocities.resize(COUNT)
	_colors.resize(COUNT)
	for bullet in COUNT:
		var area := PhysicsServer2D.area_create()
		PhysicsServer2D.area_add_shape(area, _shape.get_rid())
		PhysicsServer2D.area_set_collision_layer(area, 0)
		PhysicsServer2D.area_set_collision_mask(area, 0)
		PhysicsServer2D.area_set_monitor_callback(area, _on_overlap.bind(bullet))
		PhysicsServer2D.area_set_space(area, space)
		_areas.append(area)


func _exit_tree() -> void:
	for area in _areas:
		PhysicsServer2D.free_rid(area)


func _draw() -> void:
	var ends := PackedVector2Array()
	for bullet in COUNT:
		ends.append(_positions[bullet])
		ends.append(_positions[bullet] - _velocities[bullet] * 1.5)
	draw_multiline_colors(ends, _colors, 2.0)


func fire(team: int, from: Vector2, direction: Vector2) -> void:
	_positions[_next] = from
	_velocities[_next] = direction * SPEED
	_colors[_next] = Rules.TEAM_COLORS[team].lightened(0.6)
	PhysicsServer2D.area_set_collision_mask(_areas[_next], Rules.TEAM_LAYERS[1 - team])
	_next = (_next + 1) % COUNT


func fly() -> void:
	for bullet in COUNT:
		_positions[bullet] += _velocities[bullet]
	Graze.set_positions(_areas, _positions)
	queue_redraw()


func _on_overlap(status: int, body: RID, _instance: int, _body_shape: int, _own_shape: int, bullet: int) -> void:
	if status == PhysicsServer2D.AREA_BODY_ADDED and _velocities[bullet] != Vector2.ZERO:
		_velocities[bullet] = Vector2.ZERO
		PhysicsServer2D.area_set_collision_mask(_areas[bullet], 0)
		struck.emit(body)
