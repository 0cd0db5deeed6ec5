## Sprites whose pixels come from sheets, change, or go away.
extends "res://picking_case.gd"

const LEFT := A + Vector2(-10, 0)
const RIGHT := A + Vector2(10, 0)

var sprite := Sprite2D.new()
var pickable


func _ready() -> void:
	super()
	pickable = unit(A, [])
	pickable.sprite = ^"../Sprite"
	sprite.name = "Sprite"
	sprite.texture = ImageTexture.create_from_image(_image(Rect2i(0, 0, 20, 40)))
	pickable.add_sibling(sprite)


class Level extends Node2D:
	var doomed: Node

	func _exit_tree() -> void:
		doomed.free()


func test_a_sprite_may_be_freed_with_its_signals_blocked() -> void:
	check_eq(selector.pick(LEFT), pickable, "before")
	sprite.set_block_signals(true)
	sprite.free()
	check_eq(selector.pick(LEFT), null, "after")


func test_a_sprite_may_be_freed_while_an_ancestor_leaves_the_tree() -> void:
	var level := Level.new()
	level.doomed = sprite
	level.add_child(Node2D.new())
	add_child(level)
	sprite.reparent(level.get_child(0))
	pickable.sprite = pickable.get_path_to(sprite)
	check_eq(selector.pick(LEFT), pickable, "before")
	level.free()
	await frames()
	check_eq(selector.pick(LEFT), null, "after")


func test_an_atlas_textures_region_and_margin_count() -> void:
	var atlas := AtlasTexture.new()
	atlas.atlas = sprite.texture
	atlas.region = Rect2(10, 0, 20, 40)
	sprite.texture = atlas
	check_eq(_opaque_span(), [-10, 0], "a region")
	atlas.margin = Rect2(16, 0, 20, 0)
	check_eq(_opaque_span(), [-4, 6], "with a margin")
	sprite.flip_h = true
	check_eq(_opaque_span(), [-6, 4], "flipped")


func test_a_texture_that_is_edited_or_resized_is_read_again() -> void:
	var canvas := CanvasTexture.new()  # Headless Godot ignores ImageTexture.update.
	canvas.diffuse_texture = sprite.texture
	sprite.texture = canvas
	check_eq(_opaque_span(), [-20, 0], "at first")
	canvas.diffuse_texture = ImageTexture.create_from_image(_image(Rect2i(30, 0, 10, 40)))
	check_eq(_opaque_span(), [10, 20], "edited")
	canvas.diffuse_texture.set_size_override(Vector2i(80, 80))
	check_eq(_opaque_span(), [20, 40], "at twice the size")


func test_any_image_format_serves_and_is_left_as_it_was() -> void:
	var blocks := PackedByteArray()
	blocks.resize(100 * 16)
	for block in 100:
		blocks[block * 16] = 255 if block % 10 < 5 else 0  # The alpha of all 4 by 4 pixels.
	var compressed := Image.create_from_data(40, 40, false, Image.FORMAT_DXT5, blocks)
	sprite.texture = ImageTexture.create_from_image(compressed)
	# A Godot that was built without the decoder cannot show us the pixels, so the whole rectangle counts.
	var span := [-20, 0] if compressed.duplicate().decompress() == OK else [-20, 20]
	check_eq([_opaque_span(), sprite.texture.get_image().is_compressed()], [span, true], "compressed")
	sprite.texture = ImageTexture.create_from_image(Image.create(8, 8, false, Image.FORMAT_RGB8))
	check_eq(_opaque_span(), [-4, 4], "with no alpha")
	var placeholder := PlaceholderTexture2D.new()
	placeholder.size = Vector2(12, 12)
	sprite.texture = placeholder
	check_eq([_opaque_span(), errors.take()], [[-6, 6], ""], "with no image")


func test_a_region_that_overhangs_the_texture_is_cut_to_it() -> void:
	sprite.region_enabled = true
	sprite.region_rect = Rect2(-10, -500, 20, 1000)
	check_eq(_opaque_span(), [0, 10], "overhanging")
	sprite.region_rect = Rect2(1e9, 0, 20, 20)
	check_eq(_opaque_span(), [], "outside")


func test_hover_follows_a_sprite_that_flips_under_a_still_pointer() -> void:
	await point_at(LEFT)
	check(pickable.is_hovered(), "before")
	sprite.flip_h = true
	await frames()
	check(not pickable.is_hovered(), "after")


func test_a_sprite_may_be_freed_and_replaced() -> void:
	check_eq(selector.pick(LEFT), pickable, "before")
	var successor := sprite.duplicate()
	successor.flip_h = true
	sprite.free()
	check_eq(selector.pick(LEFT), null, "with no sprite")
	pickable.add_sibling(successor)
	check_eq([selector.pick(LEFT), selector.pick(RIGHT), errors.take()], [null, pickable, ""], "with the new one")


func _image(opaque: Rect2i) -> Image:
	var image := Image.create(40, 40, false, Image.FORMAT_RGBA8)
	image.fill_rect(opaque, Color.WHITE)
	return image


## Where picks start and stop along the unit's x axis.
func _opaque_span() -> Array:
	var hits := range(-50, 50).filter(func(x: int) -> bool: return selector.pick(A + Vector2(x + 0.5, 0.5)) != null)
	return [hits.front(), hits.back() + 1] if hits else []
