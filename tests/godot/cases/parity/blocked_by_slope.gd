## A character that runs at a slope too steep to be a floor.
extends "res://case.gd"


func test_a_box_stops_at_the_foot_of_the_slope_and_stays_on_the_floor() -> void:
	var outline := CollisionPolygon2D.new()
	outline.polygon = [Vector2(300, 400), Vector2(400, 300), Vector2(600, 300), Vector2(600, 600), Vector2(0, 600), Vector2(0, 400)]
	var level := StaticBody2D.new()
	level.add_child(outline)
	add_child(level)
	var hero: CharacterBody2D = spawn(CharacterBody2D.new(), box(50, 50), Vector2(120, 300))
	hero.floor_max_angle = deg_to_rad(44)
	for frame in 60:
		await steps()
		hero.velocity = Vector2(750, 0) if hero.is_on_floor() else hero.velocity + Vector2(0, 980.0 / 60)
		hero.move_and_slide()
	check_near(hero.position.x, 275.0, hero.safe_margin, "its x")
	check_near(hero.position.y, 375.0, hero.safe_margin, "its y")
