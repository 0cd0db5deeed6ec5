## A survivors game. The horde is a GrazeCrowd2D that chases the player, the shots are a GrazeBullets2D, and the gems
## are another, which homes on the player. There is no node for any of them.
extends Node2D

const Keys := preload("res://common/keys.gd")
const SPEED := 170.0
const HEALTH := 2

var kills := 0
var gems := 0
## By id. The nodes know only where members are; all else is the game's.
var health: Dictionary[int, int] = {}

@onready var player: CharacterBody2D = $Player
@onready var horde: GrazeCrowd2D = $Horde
@onready var size: Slider = $UI/Size


func _ready() -> void:
	$Shots.hit.connect(_on_shots_hit)
	$Gems.hit.connect(func(ids: PackedInt64Array, ..._rest: Array) -> void: gems += ids.size())


func _physics_process(_delta: float) -> void:
	player.velocity = Keys.direction().normalized() * SPEED
	player.move_and_slide()
	player.modulate = Color.WHITE if horde.find_touching(player).is_empty() else Color.RED
	_keep_the_horde_at(roundi(size.value))
	var tick := Engine.get_physics_frames()
	if tick % 6 == 0:
		$Shots.fire_ring(player.position, 12, 420, tick * 0.02)


## Space knocks back all that is near.
func _unhandled_key_input(event: InputEvent) -> void:
	if Keys.is_press(event, [KEY_SPACE]):
		horde.push(horde.find_in_circle(player.position, 260), player.position, 900)


## Newcomers are spread over a ring that has room for the whole horde.
func _keep_the_horde_at(wanted: int) -> void:
	for i in mini(wanted - horde.get_count(), 1000):
		var distance := 350 + sqrt(randf() * wanted) * 16
		health[horde.spawn(player.position + Vector2.from_angle(randf() * TAU) * distance)] = HEALTH
	if horde.get_count() > wanted:
		_remove(horde.get_ids().slice(wanted))


## One signal brings all the hits of a step. `members` has -1 where a shot hit a pillar.
func _on_shots_hit(_ids: PackedInt64Array, _at: PackedVector2Array, _normals: PackedVector2Array, _colliders: Array,
		members: PackedInt64Array) -> void:
	horde.set_color(members, Color(1, 0.55, 0.55))
	for id in members:
		if id in health:
			health[id] -= 1
			if health[id] == 0:
				kills += 1
				$Gems.fire(horde.position_of(id), Vector2.ZERO)
				_remove([id])


func _remove(ids: PackedInt64Array) -> void:
	horde.remove(ids)
	for id in ids:
		health.erase(id)
