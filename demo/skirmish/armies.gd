## 20,000 units with no nodes. A unit is an index into flat arrays, an id in a GrazePicker and a body in the server.
extends Node2D

@warning_ignore_start("integer_division")

const Rules := preload("res://skirmish/rules.gd")
const UnitMesh := preload("res://skirmish/unit_mesh.gd")
## A squad is SIDE by SIDE units, and an army SIDE by SIDE squads.
const SIDE := 10
const SQUAD_SIZE := SIDE * SIDE
const ARMY_SIZE := SQUAD_SIZE * SIDE * SIDE
const COUNT := 2 * ARMY_SIZE
const FIELD := Rect2(-4000, -2000, 8000, 4000)
const UNIT_PITCH := 23.0
const SQUAD_PITCH := 310.0
const BODY_RADIUS := 7.0
const FULL_HEALTH := 3
## In pixels a tick.
const TOP_SPEED := 3.0
## Each unit sets its course once in this many ticks.
const STEERING_PERIOD := 25

var picker := GrazePicker.new()
var positions := PackedVector2Array()

var _velocities := PackedVector2Array()
var _health := PackedByteArray()
var _orders: Dictionary[int, Vector2] = {}
var _bodies: Array[RID] = []
var _unit_of_body: Dictionary[RID, int] = {}
var _shape := CircleShape2D.new()
var _mesh := UnitMesh.new()
var _tick := 0


static func team_of(unit: int) -> int:
	return unit / ARMY_SIZE


static func kind_of(unit: int) -> int:
	var squad := unit / SQUAD_SIZE
	return (squad + squad / SIDE * 3) % Rules.OUTLINES.size()


static func name_of(unit: int) -> String:
	return "%s %s %d" % [Rules.TEAM_NAMES[team_of(unit)], Rules.KIND_NAMES[kind_of(unit)], unit]


## Each army's first column of squads is its front.
static func random_front_unit(team: int, random: RandomNumberGenerator) -> int:
	return team * ARMY_SIZE + random.randi_range(0, SIDE * SQUAD_SIZE - 1)


func enlist(space: RID) -> void:
	_shape.radius = BODY_RADIUS
	_mesh.allocate(COUNT, FIELD)
	add_child(_mesh)
	var outlines: Array[int] = []
	for outline in Rules.OUTLINES:
		outlines.append(picker.add_outline(PackedVector2Array(outline)))
	_velocities.resize(COUNT)
	_health.resize(COUNT)
	_health.fill(FULL_HEALTH)
	for unit in COUNT:
		positions.append(_squad_centre(unit / SQUAD_SIZE, 0) + _place_in_squad(unit))
		picker.add_unit(unit, outlines[kind_of(unit)], positions[unit])
		_add_body(unit, space)
		set_selected(unit, false)
	for squad in COUNT / SQUAD_SIZE:
		_steer_squad(squad)
	present()


func _exit_tree() -> void:
	for body in _bodies:
		PhysicsServer2D.free_rid(body)


func march() -> void:
	_tick += 1
	for squad in range(_tick % STEERING_PERIOD, COUNT / SQUAD_SIZE, STEERING_PERIOD):
		_steer_squad(squad)
	var points := positions
	var velocities := _velocities
	for unit in COUNT:
		points[unit] += velocities[unit]
	Graze.set_positions(_bodies, positions)


## The picker takes its transforms from what is drawn, so a click hits what the player sees.
func present() -> void:
	_mesh.upload(positions)
	picker.set_from_multimesh(_mesh.multimesh)


## The units leave their squads, and gather in a disc around `place`.
func order(units: PackedInt64Array, place: Vector2) -> void:
	var golden_angle := PI * (3.0 - sqrt(5.0))
	for i in units.size():
		var goal := place + Vector2.from_angle(i * golden_angle) * sqrt(i) * UNIT_PITCH * 0.6
		_orders[units[i]] = goal.clamp(FIELD.position, FIELD.end)
		_steer(units[i], _orders[units[i]])


## A unit that falls starts again behind its army. Returns whether it fell.
func wound(unit: int) -> bool:
	_health[unit] -= 1
	if _health[unit] > 0:
		return false
	_health[unit] = FULL_HEALTH
	_orders.erase(unit)
	positions[unit].x = FIELD.position.x * Rules.forward(team_of(unit))
	return true


func set_selected(unit: int, selected: bool) -> void:
	_mesh.set_look(unit, kind_of(unit), UnitMesh.SELECTED_ROW if selected else team_of(unit))


func unit_of(body: RID) -> int:
	return _unit_of_body[body]


func outline_of(unit: int) -> PackedVector2Array:
	var placement := Transform2D(_mesh.get_heading(unit).angle(), positions[unit])
	return placement * PackedVector2Array(Rules.OUTLINES[kind_of(unit)])


func _add_body(unit: int, space: RID) -> void:
	var body := PhysicsServer2D.body_create()
	PhysicsServer2D.body_set_mode(body, PhysicsServer2D.BODY_MODE_KINEMATIC)
	PhysicsServer2D.body_add_shape(body, _shape.get_rid())
	PhysicsServer2D.body_set_collision_layer(body, Rules.TEAM_LAYERS[team_of(unit)])
	PhysicsServer2D.body_set_collision_mask(body, 0)
	PhysicsServer2D.body_set_state(body, PhysicsServer2D.BODY_STATE_TRANSFORM, Transform2D(0, positions[unit]))
	PhysicsServer2D.body_set_space(body, space)
	_bodies.append(body)
	_unit_of_body[body] = unit


func _steer_squad(squad: int) -> void:
	var centre := _squad_centre(squad, _tick + STEERING_PERIOD)
	for unit in range(squad * SQUAD_SIZE, (squad + 1) * SQUAD_SIZE):
		_steer(unit, _orders.get(unit, centre + _place_in_squad(unit)))


func _steer(unit: int, goal: Vector2) -> void:
	var velocity := ((goal - positions[unit]) / STEERING_PERIOD).limit_length(TOP_SPEED)
	_velocities[unit] = velocity
	if velocity.length_squared() > 0.01:
		_mesh.set_heading(unit, velocity.normalized())


## Squads wheel about their posts, each a little behind its neighbours, so the fronts meet and part in waves.
func _squad_centre(squad: int, tick: int) -> Vector2:
	var team := team_of(squad * SQUAD_SIZE)
	var column := squad / SIDE % SIDE
	var row := squad % SIDE
	var post := Vector2(-SQUAD_PITCH * (column + 1), SQUAD_PITCH * (row - SIDE / 2.0 + 0.25 + 0.5 * team))
	var wheel := Vector2.from_angle(tick * 0.004 + row * 0.35 + column * 0.3 - 3.0) * Vector2(190, 110)
	return (post + wheel) * Vector2(Rules.forward(team), 1)


func _place_in_squad(unit: int) -> Vector2:
	return (Vector2(unit % SIDE, unit / SIDE % SIDE) - Vector2.ONE * (SIDE - 1) / 2.0) * UNIT_PITCH
