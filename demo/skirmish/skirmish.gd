## Two armies fight over five zones. Picks come from a GrazePicker; hits and zone events from areas.
extends Node2D

## `team` is the side that the event is about, or -1.
signal happened(what: String, team: int)

const Armies := preload("res://skirmish/armies.gd")
const Bullets := preload("res://skirmish/bullets.gd")
const Commander := preload("res://skirmish/commander.gd")
const Keys := preload("res://common/keys.gd")
const Rules := preload("res://skirmish/rules.gd")
const Zone := preload("res://skirmish/zone.gd")
const SHOTS_PER_TEAM := 4

var tick := 0
var enters := 0
var exits := 0
var hits := 0
## Of the step and the delivery of its events, smoothed.
var step_milliseconds := 0.0
var zones: Array[Zone] = []

## A space that only `Graze.space_step` advances, so that the step can be timed.
var _space := PhysicsServer2D.space_create()
var _random := RandomNumberGenerator.new()

@onready var armies: Armies = $Armies
@onready var commander: Commander = $Commander
@onready var _bullets: Bullets = $Bullets


func _ready() -> void:
	_random.seed = 1
	armies.enlist(_space)
	_bullets.stock(_space)
	_bullets.struck.connect(_on_struck)
	commander.picked.connect(_on_picked)
	for i in 5:
		_add_zone("ABCDE"[i], Vector2(0, (i - 2) * 560))
	if DisplayServer.get_name() == "headless":
		add_child(load("res://skirmish/scripted_match.gd").new())


func _exit_tree() -> void:
	PhysicsServer2D.free_rid(_space)


func _physics_process(delta: float) -> void:
	tick += 1
	armies.march()
	_shoot()
	_bullets.fly()
	var began := Time.get_ticks_usec()
	Graze.space_step(_space, delta)
	step_milliseconds = lerpf(step_milliseconds, (Time.get_ticks_usec() - began) / 1000.0, 0.1)
	for zone in zones:
		zone.contest()


func _process(_delta: float) -> void:
	armies.present()


func _unhandled_key_input(event: InputEvent) -> void:
	if Keys.is_press(event, [KEY_SPACE]):
		set_physics_process(not is_physics_processing())


func _add_zone(letter: String, at: Vector2) -> void:
	var zone := Zone.new()
	zone.name = letter
	zone.position = at
	$Zones.add_child(zone)
	zone.watch(armies, _space)
	zone.crossed.connect(_on_crossed.bind(letter))
	zone.captured.connect(_on_captured.bind(letter))
	zones.append(zone)


func _shoot() -> void:
	for shot in 2 * SHOTS_PER_TEAM:
		var team := shot % 2
		var aim := Vector2(Rules.forward(team), 0).rotated(_random.randf_range(-0.25, 0.25))
		_bullets.fire(team, armies.positions[Armies.random_front_unit(team, _random)], aim)


func _on_struck(body: RID) -> void:
	hits += 1
	var unit := armies.unit_of(body)
	if armies.wound(unit):
		commander.deselect(unit)


func _on_crossed(unit: int, entered: bool, letter: String) -> void:
	enters += int(entered)
	exits += int(not entered)
	happened.emit("%s %s zone %s" % [Armies.name_of(unit), "entered" if entered else "left", letter], Armies.team_of(unit))


func _on_captured(team: int, letter: String) -> void:
	happened.emit("%s captured zone %s" % [Rules.TEAM_NAMES[team], letter], team)


func _on_picked(gesture: String, units: PackedInt64Array) -> void:
	var what := Armies.name_of(units[0]) if units.size() == 1 else "%d units" % units.size()
	happened.emit("%s picked %s" % [gesture, what if units else "nothing"], -1)
