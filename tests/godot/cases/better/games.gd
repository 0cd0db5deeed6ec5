## Moments from whole games in which the built-in engine catches on seams.
extends "res://game_case.gd"


func test_a_fast_pinball_stays_inside_a_loop() -> void:
	add_ring(64)
	var ball := puck(circle(10), Vector2(0, 189), Vector2(3000, 0), 0.0)
	ball.continuous_cd = RigidBody2D.CCD_MODE_CAST_RAY
	await steps(40)
	check(ball.position.length() < 200.0, "inside, at %s" % ball.position)
	check(ball.linear_velocity.length() > 500.0, "still fast, at %s" % ball.linear_velocity)


func test_a_rigid_character_jumps_up_a_wall_of_tiles_that_it_runs_at() -> void:
	for y in 12:
		spawn(StaticBody2D.new(), box(16, 16), Vector2(14, -8 - y * 16))
	var hero := spawn(RigidBody2D.new(), box(12, 24), Vector2(0, -12))
	hero.lock_rotation = true
	hero.physics_material_override = surface(0.0, 0.0)
	hero.linear_velocity.y = -400
	for i in 24:
		hero.linear_velocity.x = 200
		await steps()
	check_near(hero.position.y, -90.0, 3.0, "top of the jump")


func test_a_box_slides_down_a_slope_of_tiles_as_down_one_plane() -> void:
	var wedge := ConvexPolygonShape2D.new()
	wedge.points = [Vector2(0, 0), Vector2(16, 16), Vector2(0, 16)]
	for i in 60:
		spawn(StaticBody2D.new(), wedge, Vector2(i, i) * 16)
		spawn(StaticBody2D.new(), box(16, 16), Vector2(i, i) * 16 + Vector2(8, 24))
	var boxes := []
	for i in 8:
		boxes.append(lone_box(20, Vector2(40 + i * 4.7, -10).rotated(PI / 4), Vector2.ZERO, 0.2))
		boxes[i].rotation = PI / 4
	await steps(120)
	for body in boxes:
		check_near(body.linear_velocity.length(), 980 * sqrt(0.5) * (1 - 0.2) * 2, 12.0, "speed")


func test_a_tumbling_box_lands_on_icy_tiles_and_keeps_its_speed() -> void:
	for x in 70:
		spawn(StaticBody2D.new(), box(16, 16), Vector2(x * 16 - 100, 8))
	var boxes := []
	for i in 100:
		boxes.append(lone_box(32, Vector2(i * 0.37, -30 - i), Vector2(400, 0), 0.0))
		boxes[i].rotation = (i % 2) * i * 0.01
	await steps(120)
	for body in boxes:
		check_near(body.linear_velocity.x, 400.0, 2.0, "speed")
