## Selection with no picking code: a GrazePickable2D on each unit, and one GrazeSelector2D in the level.
extends Node2D

const Art := preload("res://common/art.gd")
const Figures := preload("res://meadow/figures.gd")
const Keys := preload("res://common/keys.gd")
const Palette := preload("res://common/palette.gd")
const Props := preload("res://common/props.gd")
const SidePanel := preload("res://common/side_panel.gd")
const Unit := preload("res://meadow/unit.gd")
const MONSTERS := 1 << 2
const SENSES := 1 << 4
const TREE := """<g stroke="#141a26" stroke-linejoin="round"><path d="M34 80h12v24H34z" fill="#8a5f33"/>
	<path d="M40 26l36 58H4z" fill="#2f8558"/><path d="M40 2l27 52H13z" fill="#3da56c"/></g>"""

@onready var _selector: GrazeSelector2D = $Selector
@onready var _overlay: GrazeOverlay2D = $Overlay
@onready var _panel: SidePanel = $UI/Panel


func _ready() -> void:
	_add_troop(&"knight", Vector2(150, 230), 8)
	_add_troop(&"archer", Vector2(200, 510), 8)
	_add_troop(&"slime", Vector2(700, 400), 12)
	for at: Vector2 in [Vector2(600, 200), Vector2(740, 250), Vector2(70, 440), Vector2(1130, 560), Vector2(1210, 660)]:
		_add_tree(at)
	_selector.selection_changed.connect(_show_selection)
	_selector.clicked.connect(_on_clicked)
	_show_selection()


func _draw() -> void:
	draw_rect(Rect2(0, 0, 1280, 720), Color("1d3a33"))
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var blades := PackedVector2Array()
	for tuft in 160:
		var root := Vector2(random.randf() * 1280, random.randf() * 720)
		blades.append_array([root, root + Vector2(-4, -6), root, root + Vector2(0, -8), root, root + Vector2(4, -6)])
	draw_multiline(blades, Color(Palette.GREEN, 0.2), 1.5)


func _unhandled_key_input(event: InputEvent) -> void:
	if Keys.is_press(event, [KEY_O]):
		_overlay.visible = not _overlay.visible
		_selector.input_enabled = not _overlay.visible
		_panel.visible = not _overlay.visible


func _add_troop(kind: StringName, corner: Vector2, count: int) -> void:
	var frames := Figures.frames(kind)
	for i in count:
		var unit: Unit = preload("res://meadow/unit.tscn").instantiate()
		unit.name = "%s%d" % [kind.capitalize(), i + 1]
		unit.position = corner + Vector2(i % 4 * 90, floorf(i / 4.0) * 105)
		unit.get_node("Sprite").sprite_frames = frames
		unit.get_node("Pickable").kind = kind
		if kind == &"slime":
			_make_monster(unit)
		elif kind == &"archer" and i % 4 == 3:
			_add_sight(unit)
		$Units.add_child(unit)


## A box that holds heroes leaves the monsters out.
func _make_monster(unit: Unit) -> void:
	unit.get_node("Pickable").box_priority = -1
	unit.collision_layer = MONSTERS
	unit.collision_mask |= MONSTERS


## Gives the overlay something to show: an area that detects monsters and not heroes.
func _add_sight(unit: Unit) -> void:
	var sight := Props.place(Area2D.new(), Vector2(140, 0), Props.circle(120))
	sight.name = "%sSight" % unit.name
	sight.collision_layer = SENSES
	sight.collision_mask = MONSTERS
	unit.add_child(sight)


func _add_tree(at: Vector2) -> void:
	var tree := Props.place(StaticBody2D.new(), at, Props.circle(14))
	var picture := Art.sprite(Vector2(80, 106), TREE)
	picture.position.y = -48
	tree.name = "Tree"
	tree.add_child(picture)
	$Units.add_child(tree, true)


func _on_clicked(_pickable: GrazePickable2D, event: InputEvent) -> void:
	var button := make_input_local(event) as InputEventMouseButton
	if button and button.button_index == MOUSE_BUTTON_RIGHT:
		var selection := _selector.get_selection()
		for i in selection.size():
			selection[i].get_unit().post = button.position + Vector2.from_angle(i * 2.4) * sqrt(i) * 34


func _show_selection() -> void:
	var names := _selector.get_selection().map(func(pickable: GrazePickable2D) -> String: return pickable.get_unit().name)
	_panel.show_lines(["Selected: %s" % (names[0] if names.size() == 1 else "%d units" % names.size())])
