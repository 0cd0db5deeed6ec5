## Motion tests at corners and tilted faces, as found by comparing whole trajectories.
extends "res://case.gd"


func test_a_corner_stops_wherever_it_meets_a_capsule() -> void:
	spawn(StaticBody2D.new(), capsule(10, 80))
	var hero: CharacterBody2D = spawn(CharacterBody2D.new(), box(20, 20), Vector2(-200, 0))
	await steps(2)
	var misses := []
	for i in 400:
		var height := -29.95 - i * 0.001  # Around where the side meets the cap.
		var from := Transform2D(PI / 4, Vector2(-26, height))
		if not hero.test_move(from, Vector2(6, 0)):
			misses.append(height)
	check_eq(misses, [], "heights at which the corner passed")


func test_a_tilted_one_way_ledge_does_not_lift_a_box_that_is_deep_in_it() -> void:
	var ledge := StaticBody2D.new()
	add_shape(ledge, box(200, 10)).one_way_collision = true
	ledge.rotation = 0.15
	add_child(ledge)
	# One bottom corner is 0.5 px deep, within the one-way margin, and the other 2.9 px.
	var hero: CharacterBody2D = spawn(CharacterBody2D.new(), box(16, 26), Vector2(0, -16.35))
	await steps(2)
	hero.move_and_collide(Vector2(0, 1))
	check_near(hero.position, Vector2(0, -15.35), 0.001, "position")


func test_a_one_way_ledge_holds_a_box_that_its_ray_has_lifted_out() -> void:
	var ledge := StaticBody2D.new()
	add_shape(ledge, box(200, 10), Vector2(0, 5)).one_way_collision = true
	add_child(ledge)
	var hero: CharacterBody2D = spawn(CharacterBody2D.new(), box(16, 26), Vector2(0, -5))
	add_shape(hero, SeparationRayShape2D.new())
	await steps(2)
	hero.move_and_collide(Vector2(0, 12))
	check_near(hero.position.y, -13.0, 0.1, "height")
