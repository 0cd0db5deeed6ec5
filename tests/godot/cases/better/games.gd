## Moments from whole games in which the built-in engine catches on seams.
extends "res://game_case.gd"


func test_a_fast_pinball_stays_inside_a_loop() -> void:
	var track := CollisionPolygon2D.new()
	track.build_mode = CollisionPolygon2D.BUILD_SEGMENTS
	track.polygon = range(64).map(func(i: int) -> Vector2: return Vector2.from_angle(i * TAU / 64) * 200)
	var table := StaticBody2D.new()
	table.add_child(track)
	add_child(table)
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
