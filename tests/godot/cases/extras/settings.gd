## The project settings under physics/graze/, which a space reads when it is created.
extends "res://game_case.gd"

const DEFAULTS := {slowest_bounce = 30.0, fastest_push_out = 0.0, unmonitorable_areas_detect_static_bodies = true}


func test_each_setting_is_listed_with_its_type_and_default() -> void:
	var listed := {}
	for property in ProjectSettings.get_property_list():
		if property.name.begins_with("physics/graze/"):
			listed[property.name.get_file()] = ProjectSettings.property_get_revert(property.name)
			check_eq(property.type, typeof(listed[property.name.get_file()]), property.name)
	check_eq(listed, {"slowest_bounce": 30.0, "fastest_push_out": 0.0, "unmonitorable_areas_detect_static_bodies": true,
			"warn_about_differences": true}, "the defaults")


func test_the_slowest_bounce_decides_whether_a_short_drop_bounces() -> void:
	check(await _rebound_with(30) > 100, "at the default")
	check(await _rebound_with(400) < 5, "above the speed of the hit")


func test_the_fastest_push_out_bounds_how_soon_an_overlap_ends() -> void:
	check_near(await _push_out_with(0), 15.0, 1.0, "with no limit")
	check_near(await _push_out_with(60), 5.0, 0.5, "at a pixel a step")


func test_an_unmonitorable_area_can_be_blind_to_static_bodies() -> void:
	check_eq(await _detected_with(true), ["CharacterBody2D", "StaticBody2D"], "on")
	check_eq(await _detected_with(false), ["CharacterBody2D"], "off")


func test_a_bad_value_logs_an_error_and_gives_the_default() -> void:
	for bad: Variant in [-1, NAN, INF, 1e20, "fast", true, Vector2.ONE]:
		check(await _rebound_with(bad) > 100, "a slowest bounce of %s" % [bad])
		expect_error("physics/graze/slowest_bounce: this project setting must be a number from 0")
		check_near(await _push_out_with(bad), 15.0, 1.0, "a fastest push-out of %s" % [bad])
		expect_error("physics/graze/fastest_push_out: this project setting must be a number from 0")
	for bad: Variant in [0, "false"]:
		check_eq((await _detected_with(bad)).size(), 2, "bodies detected with %s" % [bad])
		expect_error("must be true or false")


func test_a_setting_that_was_erased_gives_the_default_in_silence() -> void:
	check_eq((await _detected_with(null)).size(), 2, "bodies detected")
	ProjectSettings.set_initial_value("physics/graze/unmonitorable_areas_detect_static_bodies", true)


func _start_world_with(setting: String, value: Variant) -> void:
	for child in get_children():
		child.free()
	ProjectSettings.set_setting("physics/graze/" + setting, value)
	get_viewport().world_2d = World2D.new()
	get_world_2d().get_space()
	ProjectSettings.set_setting("physics/graze/" + setting, DEFAULTS[setting])


func _rebound_with(value: Variant) -> float:
	_start_world_with("slowest_bounce", value)
	ground()
	var ball := puck(circle(10), Vector2(0, -30), Vector2.ZERO)
	ball.gravity_scale = 1
	var fastest := 0.0
	for frame in 25:
		await steps()
		fastest = maxf(fastest, -ball.linear_velocity.y)
	return fastest


func _push_out_with(value: Variant) -> float:
	_start_world_with("fastest_push_out", value)
	ground()
	var ball := puck(circle(20), Vector2(0, -5), Vector2.ZERO, 0.0)
	await steps(5)
	return -5 - ball.position.y


func _detected_with(value: Variant) -> Array:
	_start_world_with("unmonitorable_areas_detect_static_bodies", value)
	var area: Area2D = spawn(Area2D.new(), circle(50))
	area.monitorable = false
	spawn(StaticBody2D.new(), circle(5))
	spawn(CharacterBody2D.new(), circle(5), Vector2(20, 0))
	await steps(3)
	var found := area.get_overlapping_bodies().map(func(body: Node) -> String: return body.get_class())
	found.sort()
	return found
