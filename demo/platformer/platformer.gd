## A level of Godot's own nodes: tiles, one-way ledges, moving platforms, crates, a rope and a gravity well.
extends Node2D

const Art := preload("res://common/art.gd")
const Palette := preload("res://common/palette.gd")
const Props := preload("res://common/props.gd")
const SidePanel := preload("res://common/side_panel.gd")
const Tiles := preload("res://common/tiles.gd")
const GROUND := 1 << 0
const HEROES := 1 << 1
const PROPS := 1 << 3
## Beside the symbols of the tiles, c is a crate and * a gem.
const MAP: Array[String] = [
	r"#                                      #",
	r"#                                      #",
	r"#                                      #",
	r"#                                      #",
	r"#                                      #",
	r"#  *                                   #",
	r"#        c                             #",
	r"###########                *           #",
	r"#######                                #",
	r"####                                   #",
	r"#                                      #",
	r"#                                   *  #",
	r"#  *                            ########",
	r"# ----                             #####",
	r"#                                      #",
	r"#                                      #",
	r"#    ----             *                #",
	r"#                   /####\             #",
	r"#          c       /######\            #",
	r"#         ccc     /########\         * #",
	r"#############################   ########",
	r"########################################",
	r"########################################",
]

var gems_left := 0

@onready var _tiles: Tiles = $Tiles
@onready var _panel: SidePanel = $UI/Panel


func _ready() -> void:
	_tiles.lay(MAP)
	for y in MAP.size():
		for x in MAP[y].length():
			var at := _tiles.map_to_local(Vector2i(x, y))
			match MAP[y][x]:
				"c": _add_crate(at)
				"*": _add_gem(at)
	_add_platform(Vector2(976, 648), Vector2(976, 392), 2.5)
	_add_platform(Vector2(416, 232), Vector2(672, 296), 3.0)
	_show_score()


func _add_crate(at: Vector2) -> void:
	var crate := Props.block(RigidBody2D.new(), at, Vector2(30, 30), Palette.WOOD)
	crate.add_child(Art.block(Vector2(20, 20), Palette.WOOD.darkened(0.15)))
	crate.mass = 0.5
	crate.physics_material_override = PhysicsMaterial.new()
	crate.physics_material_override.friction = 0.5
	crate.collision_layer = PROPS
	crate.collision_mask = GROUND | PROPS
	add_child(crate)


func _add_gem(at: Vector2) -> void:
	var gem: Area2D = Props.place(Area2D.new(), at, Props.circle(9))
	var outline := PackedVector2Array([Vector2(9, 1), Vector2(17, 10), Vector2(9, 21), Vector2(1, 10)])
	gem.add_child(Art.sprite(Vector2(18, 22), Art.polygon(outline, Palette.GOLD)))
	gem.collision_mask = HEROES
	gem.body_entered.connect(_collect.bind(gem).unbind(1))
	add_child(gem)
	gems_left += 1


func _add_platform(from: Vector2, to: Vector2, seconds: float) -> void:
	var platform := Props.block(AnimatableBody2D.new(), from, Vector2(92, 14), Palette.MIST)
	add_child(platform)
	platform.shape_owner_set_one_way_collision(0, true)
	var trip := platform.create_tween().set_loops().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).set_trans(Tween.TRANS_SINE)
	trip.tween_property(platform, "position", to, seconds).from(from)
	trip.tween_property(platform, "position", from, seconds).from(to)


func _collect(gem: Area2D) -> void:
	gem.queue_free()
	gems_left -= 1
	_show_score()


func _show_score() -> void:
	_panel.show_lines(["Gems left: %d" % gems_left if gems_left else "You have every gem."])
