## Where move_and_slide differs from the built-in engine's on purpose.
extends "res://case.gd"


## Built-in: the ray finds the slope that it slides along, and the body stalls.
func test_a_sliding_ray_moves_freely_down_its_slope() -> void:
	var slope := StaticBody2D.new()
	add_shape(slope, box(400, 40), Vector2(0, 20))
	slope.rotation = 0.5
	add_child(slope)
	var hero := _on_sliding_ray(Vector2(0, -22.01))
	await steps(2)
	hero.move_and_collide(slope.transform.x * 10)
	check_near(hero.position.x, 10 * cos(0.5), 0.1, "distance")


## Built-in: the ray's hit hides the wall's, and then turns out to be no contact.
func test_a_sliding_ray_does_not_carry_its_body_into_a_wall() -> void:
	spawn(StaticBody2D.new(), box(101, 20), Vector2(-50, 10))  # Under the ray, but ending before it comes down.
	spawn(StaticBody2D.new(), box(20, 400), Vector2(22, 0))
	var hero := _on_sliding_ray(Vector2(0, -24))
	await steps(2)
	check(hero.move_and_collide(Vector2(8, 8)) != null, "a hit")
	check_near(hero.position.x, 4.0, 0.1, "stopped at the wall")


## Built-in: the normal comes from two points that are almost one, and is off by up to 25 degrees.
func test_the_floor_normal_is_true_with_the_smallest_margin() -> void:
	spawn(StaticBody2D.new(), box(2000, 64), Vector2(0, 32))
	var hero: CharacterBody2D = spawn(CharacterBody2D.new(), circle(10), Vector2(100, -11))
	hero.safe_margin = 0.001
	var worst := 0.0
	for i in 60:
		await steps()
		hero.velocity = Vector2(300, hero.velocity.y + 23)
		hero.move_and_slide()
		worst = maxf(worst, absf(hero.get_floor_normal().x))
	check(hero.is_on_floor() and worst < 0.001, "the normal leaned by %f" % worst)
	check_near(hero.position.x, 400.0, 0.1, "distance")


## Built-in: gives the segment's own normal, so a ball stands beyond the end.
func test_the_end_of_a_segment_is_a_corner() -> void:
	var line := SegmentShape2D.new()
	line.b = Vector2(-100, 0)
	spawn(StaticBody2D.new(), line)
	var hero: CharacterBody2D = spawn(CharacterBody2D.new(), circle(10), Vector2(6, -10))
	await steps(2)
	check_near(hero.move_and_collide(Vector2(0, 4)).get_normal(), Vector2(0.6, -0.8), 0.01, "normal")


func _on_sliding_ray(at: Vector2) -> CharacterBody2D:
	var leg := SeparationRayShape2D.new()
	leg.length = 22
	leg.slide_on_slope = true
	var hero := CharacterBody2D.new()
	add_shape(hero, leg)
	return spawn(hero, circle(8), at)
