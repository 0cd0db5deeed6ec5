## The selector skips units that are far from a query. Whatever brings one near must count in the same frame.
extends "res://picking_case.gd"

const FAR := Vector2(-3000, 5000)


## After this many queries, every unit counts as standing still.
func settle() -> void:
	for i in 20:
		selector.pick(GROUND)


func sprite_unit(sprite: Node2D) -> Variant:
	var pickable = unit(FAR, PackedVector2Array())
	pickable.get_parent().add_child(sprite)
	pickable.sprite = pickable.get_path_to(sprite)
	return pickable


func white(size: int) -> Texture2D:
	var image := Image.create_empty(size, size, false, Image.FORMAT_RGBA8)
	image.fill(Color.WHITE)
	return ImageTexture.create_from_image(image)


func test_a_still_unit_is_picked_wherever_it_or_its_ancestors_put_it() -> void:
	var army := Node2D.new()
	add_child(army)
	var pickable = unit(FAR, SQUARE, army)
	var body: Node2D = pickable.get_parent()
	for edit: Array in [[body, "position", A], [army, "position", A - FAR], [pickable, "position", A - FAR],
			[body, "scale", Vector2(400, 400)], [get_viewport(), "canvas_transform", Transform2D(0, A - FAR)]]:
		var before: Variant = edit[0].get(edit[1])
		settle()
		edit[0].set(edit[1], edit[2])
		check_eq(selector.pick(A), pickable, "after a change of %s" % edit[1])
		settle()
		edit[0].set(edit[1], before)
		check_eq(selector.pick(A), null, "after %s is put back" % edit[1])


func test_a_still_unit_is_picked_once_it_leaves_its_parent_s_transform() -> void:
	var army := Node2D.new()
	army.position = FAR
	add_child(army)
	var pickable = unit(A, SQUARE, army)
	settle()
	pickable.get_parent().top_level = true
	check_eq(selector.pick(A), pickable, "at the top level")


func test_still_units_on_two_canvas_layers_each_follow_their_own() -> void:
	var layer := CanvasLayer.new()
	add_child(layer)
	var pickables := [unit(A), unit(FAR, SQUARE, layer), unit(B)]
	settle()
	layer.offset = GROUND - FAR
	check_eq([selector.pick(A), selector.pick(GROUND), selector.pick(B)], pickables, "the picks")


func test_a_still_sprite_is_picked_where_a_new_offset_or_texture_reaches() -> void:
	var sprite := Sprite2D.new()
	sprite.texture = white(8)
	var pickable = sprite_unit(sprite)
	settle()
	sprite.offset = A - FAR
	check_eq(selector.pick(A), pickable, "after a change of offset")
	sprite.offset = Vector2.ZERO
	pickable.get_parent().position = A
	settle()
	sprite.texture = white(256)
	check_eq(selector.pick(B), pickable, "after a change of texture")


func test_a_still_animated_sprite_is_picked_where_a_larger_frame_reaches() -> void:
	var sprite := AnimatedSprite2D.new()
	sprite.sprite_frames = SpriteFrames.new()
	sprite.sprite_frames.add_animation(&"large")
	sprite.sprite_frames.add_frame(&"large", white(256))
	sprite.sprite_frames.add_frame(&"default", white(8))
	sprite.sprite_frames.add_frame(&"default", white(256))
	var pickable = sprite_unit(sprite)
	pickable.get_parent().position = A
	for edit: Array in [["frame", 1, 0], ["animation", &"large", &"default"]]:
		settle()
		sprite.set(edit[0], edit[1])
		check_eq(selector.pick(B), pickable, "after a change of %s" % edit[0])
		sprite.set(edit[0], edit[2])
		check_eq(selector.pick(B), null, "with the small frame again")
