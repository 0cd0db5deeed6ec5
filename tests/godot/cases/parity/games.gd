## Moments from whole games: pool, breakout, pinball and slow motion.
extends "res://game_case.gd"


func add_room(size: float) -> void:
	for side in [-1, 1]:
		spawn(StaticBody2D.new(), box(40, size + 80), Vector2(side * (size / 2 + 20), 0))
		spawn(StaticBody2D.new(), box(size + 80, 40), Vector2(0, side * (size / 2 + 20)))


func test_a_row_of_balls_passes_a_hit_on_to_the_last() -> void:
	var rows := []
	for gap in [0.0, 0.5]:
		var row := [puck(circle(10), Vector2(-103, gap * 200), Vector2(600, 0))]
		for i in 4:
			row.append(puck(circle(10), Vector2(i * (20 + gap), gap * 200), Vector2.ZERO))
		rows.append(row)
	await steps(30)
	for row in rows:
		for i in 5:
			check_near(row[i].linear_velocity, Vector2(600 if i == 4 else 0, 0), 1.0, "ball %d" % i)


func test_a_crowd_of_elastic_balls_keeps_its_energy() -> void:
	add_room(400)
	var balls := []
	for x in 7:
		for y in 7:
			balls.append(puck(circle(12), Vector2(x - 3, y - 3) * 50, Vector2.from_angle(balls.size() * 2.4) * 200))
	await steps(450)
	var energy := 0.0
	for ball in balls:
		energy += ball.linear_velocity.length_squared()
	check_near(energy / (49 * 200 * 200), 1.0, 0.03, "share of the energy")


func test_a_square_ball_keeps_its_speed_among_bricks() -> void:
	add_room(400)
	for x in 8:
		for y in 3:
			spawn(StaticBody2D.new(), box(40, 16), Vector2(x * 40 - 160, y * 16 - 120))
	var ball := puck(box(12, 12), Vector2(0, 170), Vector2(300, -400))
	ball.lock_rotation = true
	var worst := 0.0
	for i in 900:
		await steps()
		worst = maxf(worst, absf(ball.linear_velocity.length() - 500.0))
	check_near(worst, 0.0, 2.0, "change of speed")


func test_friction_acts_through_the_whole_of_a_bounce() -> void:
	ground()
	var ball := puck(circle(10), Vector2(0, -53), Vector2(500, 300), 0.8, 0.1)
	await steps(20)
	check_near(ball.linear_velocity, Vector2(500 - 0.1 * (300 + 240), -240), 1.0, "velocity")


func test_a_ball_bounces_off_a_crate_as_off_the_floor_under_it() -> void:
	ground()
	spawn(RigidBody2D.new(), box(40, 40), Vector2(0, -20))
	var ball := spawn(RigidBody2D.new(), circle(8), Vector2(0, -248))
	ball.physics_material_override = surface(1.0, 0.8)
	await steps(50)
	var height := 0.0
	for i in 40:
		await steps()
		height = maxf(height, -48 - ball.position.y)
	check_near(height, 200 * 0.8 * 0.8, 28.0, "height")


func test_a_ball_bounces_off_a_pinned_bumper_as_off_a_wall() -> void:
	var bumper := puck(circle(20), Vector2.ZERO, Vector2.ZERO)
	pin(spawn(StaticBody2D.new(), box(1, 1), Vector2(0, 500)), bumper, Vector2.ZERO)
	var ball := puck(circle(8), Vector2(-100, 0), Vector2(400, 0))
	await steps(30)
	check_near(ball.linear_velocity, Vector2(-400, 0), 1.0, "velocity")


func test_an_elastic_ball_keeps_its_speed_in_a_round_arena() -> void:
	add_ring(24)
	var balls := []
	for i in 20:
		balls.append(puck(circle(10), Vector2(0, i * 9), Vector2.from_angle(i * 0.026) * 800))
		balls[i].collision_layer = 0
	await steps(600)
	for ball in balls:
		check_near(ball.linear_velocity.length(), 800.0, 40.0, "speed")


func test_a_crate_that_lands_flat_and_sliding_does_not_trip() -> void:
	ground()
	var crates := range(20).map(func(i: int) -> Node: return lone_box(32, Vector2(0, -116 - i), Vector2(400, 0), 0.8))
	var tilt := 0.0
	for i in 90:
		await steps()
		for crate in crates:
			tilt = maxf(tilt, absf(crate.rotation))
	check_near(tilt, 0.0, 0.03, "greatest tilt")


func test_a_fast_flipper_throws_the_ball_that_lies_on_it() -> void:
	var flipper := AnimatableBody2D.new()
	add_shape(flipper, box(90, 14), Vector2(45, 0))
	flipper.rotation = 0.4
	add_child(flipper)
	var ball := spawn(RigidBody2D.new(), circle(10), Vector2(60, -17.2).rotated(0.4))
	ball.continuous_cd = RigidBody2D.CCD_MODE_CAST_RAY
	await steps(2)
	for i in 10:
		flipper.rotation = maxf(0.4 - (i + 1) * 25.0 / 60.0, -0.5)
		await steps()
	check_near(ball.linear_velocity, Vector2(330, -1640), 50.0, "velocity")


func test_slow_motion_and_a_hit_stop_leave_a_stack_at_rest() -> void:
	ground()
	var top: RigidBody2D
	for i in 6:
		top = spawn(RigidBody2D.new(), box(32, 32), Vector2(0, -16 - 32 * i))
		top.can_sleep = false
	await steps(60)
	for time_scale in [0.05, 1.0, 0.001, 1.0]:
		Engine.time_scale = time_scale
		var fastest := 0.0
		for i in 30:
			await steps()
			fastest = maxf(fastest, top.linear_velocity.length())
		check_near(fastest, 0.0, 20.0, "speed at a time scale of %s" % time_scale)


func test_a_negative_margin_keeps_a_cells_query_off_its_neighbour() -> void:
	spawn(StaticBody2D.new(), box(16, 16), Vector2(16, 0))
	await steps(2)
	var query := PhysicsShapeQueryParameters2D.new()
	query.margin = -1
	for shape: Shape2D in [box(16, 16), circle(8)]:
		query.shape = shape
		for x: float in [0.0, 2.0]:
			query.transform.origin.x = x
			check_eq(space().intersect_shape(query).size(), int(x > 1), "hits at %s" % x)
