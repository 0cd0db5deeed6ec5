## A small RTS. Each army is a GrazeCrowd2D, and its arrows are a GrazeBullets2D. The player commands the blue army.
## The red one has no orders, so it chases its `target`, the blue camp.
extends Node2D

const ARMY := 600
const HEALTH := 5
const SIGHT := 170.0
const RELOAD_TICKS := 60
const WALLS := 1

var selection := PackedInt64Array()
var groups: Dictionary[Key, PackedInt64Array] = {}
## By id. The nodes know only where members are; all else is the game's.
var health: Dictionary[int, int] = {}

@onready var blue: GrazeCrowd2D = $Blue
@onready var red: GrazeCrowd2D = $Red


func _ready() -> void:
	$Selector.clicked.connect(_on_clicked)
	$Selector.boxed.connect(_on_boxed)
	$BlueArrows.hit.connect(_on_hit)
	$RedArrows.hit.connect(_on_hit)
	blue.send(_recruit(blue, $BlueCamp, ARMY), $Middle.position)
	_recruit(red, $RedCamp, ARMY)


func _physics_process(_delta: float) -> void:
	_shoot(blue, red, $BlueArrows)
	_shoot(red, blue, $RedArrows)
	if Engine.get_physics_frames() % 120 == 0:
		blue.send(_recruit(blue, $BlueCamp, mini(ARMY - blue.get_count(), 30)), $Middle.position)
		_recruit(red, $RedCamp, mini(ARMY - red.get_count(), 30))


## Ctrl and a digit keeps the selection as a group, and the digit alone brings it back. The dead are skipped.
func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key.pressed and key.physical_keycode >= KEY_0 and key.physical_keycode <= KEY_9:
		if key.ctrl_pressed:
			groups[key.physical_keycode] = selection
		_select(groups.get(key.physical_keycode, PackedInt64Array()), false)


## Members that are made on one spot come apart by themselves.
func _recruit(army: GrazeCrowd2D, camp: Node2D, count: int) -> PackedInt64Array:
	var ids := army.spawn_many(range(count).map(func(_i: int) -> Vector2: return camp.position))
	for id in ids:
		health[id] = HEALTH
	return ids


## A share of the army looks in each tick, and shoots at the nearest enemy that no wall hides.
func _shoot(army: GrazeCrowd2D, enemies: GrazeCrowd2D, arrows: GrazeBullets2D) -> void:
	var positions := army.get_positions()
	var archers := PackedVector2Array()
	for i in range(Engine.get_physics_frames() % RELOAD_TICKS, positions.size(), RELOAD_TICKS):
		archers.append(positions[i])
	var seen := enemies.find_nearest_many(archers, SIGHT, WALLS)
	for i in seen.size():
		if seen[i] != -1:
			arrows.fire(archers[i], archers[i].direction_to(enemies.position_of(seen[i])) * 350)


func _on_hit(_ids: PackedInt64Array, _at: PackedVector2Array, _normals: PackedVector2Array, colliders: Array,
		members: PackedInt64Array) -> void:
	for i in members.size():
		if members[i] in health:
			health[members[i]] -= 1
			if health[members[i]] == 0:
				health.erase(members[i])
				colliders[i].remove([members[i]])


## The selector tells of gestures in the viewport's coordinates, and crowds use global ones.
func _on_clicked(_pickable: GrazePickable2D, event: InputEvent) -> void:
	var point: Vector2 = get_canvas_transform().affine_inverse() * event.position
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_RIGHT:
		blue.send(selection, point)
	else:
		_select([blue.pick(point)], Input.is_key_pressed(KEY_SHIFT))


func _on_boxed(rect: Rect2, _event: InputEvent) -> void:
	_select(blue.pick_rect(get_canvas_transform().affine_inverse() * rect), Input.is_key_pressed(KEY_SHIFT))


## The second row of the sprite sheet shows that a soldier is selected.
func _select(ids: PackedInt64Array, add: bool) -> void:
	blue.set_row(selection, 0)
	selection = selection + ids if add else ids
	blue.set_row(selection, 1)
