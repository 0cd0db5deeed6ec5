## A capture zone: an area that scans both teams' layers, and leans towards the team with more units inside.
extends Node2D

signal crossed(unit: int, entered: bool)
signal captured(team: int)

const Armies := preload("res://skirmish/armies.gd")
const Palette := preload("res://common/palette.gd")
const Rules := preload("res://skirmish/rules.gd")
const RADIUS := 170.0
const TICKS_TO_CAPTURE := 120.0

var occupants: Array[int] = [0, 0]
var holder := -1

## From -1, held by blue, to 1, held by red.
var _lean := 0.0
var _area := PhysicsServer2D.area_create()
var _shape := CircleShape2D.new()


func watch(armies: Armies, space: RID) -> void:
	_shape.radius = RADIUS
	PhysicsServer2D.area_add_shape(_area, _shape.get_rid())
	PhysicsServer2D.area_set_transform(_area, global_transform)
	PhysicsServer2D.area_set_collision_layer(_area, 0)
	PhysicsServer2D.area_set_collision_mask(_area, Rules.TEAM_LAYERS[0] | Rules.TEAM_LAYERS[1])
	PhysicsServer2D.area_set_monitor_callback(_area, _on_overlap.bind(armies))
	PhysicsServer2D.area_set_space(_area, space)


func _exit_tree() -> void:
	PhysicsServer2D.free_rid(_area)


func _draw() -> void:
	var color := Palette.MIST if holder < 0 else Rules.TEAM_COLORS[holder]
	draw_circle(Vector2.ZERO, RADIUS, Color(color, 0.13))
	draw_arc(Vector2.ZERO, RADIUS, 0, TAU, 96, Color(color, 0.6), 1.5, true)
	if _lean != 0:
		draw_arc(Vector2.ZERO, RADIUS + 8, -PI / 2, -PI / 2 + TAU * _lean, 96, Rules.TEAM_COLORS[_leader()], 5, true)
	draw_string(ThemeDB.fallback_font, Vector2(-RADIUS, 34), name, HORIZONTAL_ALIGNMENT_CENTER, 2 * RADIUS, 96, Color(color, 0.4))


func contest() -> void:
	_lean = clampf(_lean + signi(occupants[1] - occupants[0]) / TICKS_TO_CAPTURE, -1, 1)
	if absf(_lean) == 1 and holder != _leader():
		holder = _leader()
		captured.emit(holder)
	queue_redraw()


func _leader() -> int:
	return int(_lean > 0)


func _on_overlap(status: int, body: RID, _instance: int, _body_shape: int, _own_shape: int, armies: Armies) -> void:
	var unit := armies.unit_of(body)
	var entered := status == PhysicsServer2D.AREA_BODY_ADDED
	occupants[Armies.team_of(unit)] += 1 if entered else -1
	crossed.emit(unit, entered)
