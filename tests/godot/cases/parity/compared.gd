## Kinds of fault that tests/compare/ found, each at its smallest.
extends "res://game_case.gd"


class Braked:
	extends RigidBody2D

	func _integrate_forces(state: PhysicsDirectBodyState2D) -> void:
		state.linear_velocity *= 0.95


func add_motor(rotor: RigidBody2D, target: float) -> void:
	var motor := pin(spawn(StaticBody2D.new(), circle(1)), rotor)
	motor.motor_enabled = true
	motor.motor_target_velocity = target


func test_a_ball_between_a_paddle_and_the_floor_is_not_flung() -> void:
	ground()
	var paddle := spawn(AnimatableBody2D.new(), capsule(12, 80), Vector2(-50, -42))
	var ball: RigidBody2D = spawn(RigidBody2D.new(), circle(16), Vector2(0, -16))
	await steps(20)
	var fastest := 0.0
	for frame in 18:
		paddle.position.x += 400.0 / 60
		await steps()
		fastest = maxf(fastest, ball.linear_velocity.x)
	check_near(fastest, 400.0, 60.0, "the ball's top speed")


func test_a_hexagon_that_lands_with_a_slight_tilt_hits_with_one_corner() -> void:
	ground()
	var outline := ConvexPolygonShape2D.new()
	outline.points = range(6).map(func(corner): return Vector2.from_angle(corner * TAU / 6) * 12)
	var item: RigidBody2D = spawn(RigidBody2D.new(), outline, Vector2(0, -109))
	item.rotation = 0.1
	var spin := 0.0
	for frame in 30:
		await steps()
		spin = maxf(spin, absf(item.angular_velocity))
	check(spin > 5, "it spins at %.1f rad/s" % spin)


func test_a_body_that_falls_onto_a_lift_going_down_by_hand_loses_its_speed() -> void:
	var lift := spawn(StaticBody2D.new(), box(120, 20))
	var item: RigidBody2D = spawn(RigidBody2D.new(), box(20, 20), Vector2(0, -30))
	var fastest := 0.0
	for frame in 90:
		lift.position.y += 3
		await steps()
		fastest = maxf(fastest, item.linear_velocity.y)
	check(fastest < 500, "it reached %.0f px/s" % fastest)
	check(item.position.y < lift.position.y, "it stays above the lift")


func test_a_body_sleeps_on_one_that_brakes_itself() -> void:
	ground()
	spawn(Braked.new(), box(48, 16), Vector2(0, -8))
	var item: RigidBody2D = spawn(RigidBody2D.new(), box(20, 20), Vector2(0, -26))
	await steps(90)
	check(item.sleeping, "it sleeps")


func test_a_motor_is_too_weak_to_swing_a_heavy_arm() -> void:
	var arm: RigidBody2D = spawn(RigidBody2D.new(), box(70, 12), Vector2(45, 0))
	arm.mass = 5
	arm.gravity_scale = 0
	add_motor(arm, 5)
	await steps(30)
	check_near(arm.angular_velocity, 0.19, 0.05, "its spin")


func test_a_light_body_far_from_a_throttled_motor_spins_by_its_last_kick() -> void:
	var hub: RigidBody2D = spawn(RigidBody2D.new(), circle(15), Vector2(90, 0))
	hub.mass = 0.1
	hub.gravity_scale = 0
	add_motor(hub, 1000)
	await steps(2)
	var unkicked := hub.linear_velocity.length() / 90
	check(hub.angular_velocity > unkicked + 40, "it spins at %.0f, and circles at %.0f" % [hub.angular_velocity, unkicked])


func test_a_slider_rebounds_a_little_from_the_end_of_its_groove() -> void:
	var slider: RigidBody2D = spawn(RigidBody2D.new(), circle(5), Vector2(0, 25))
	slider.gravity_scale = 0
	slider.linear_velocity = Vector2(0, 420)
	var groove := GrooveJoint2D.new()
	groove.node_a = spawn(StaticBody2D.new(), circle(1)).get_path()
	groove.node_b = slider.get_path()
	add_child(groove)
	await steps(8)
	check(slider.linear_velocity.y < -10, "its speed is %.0f" % slider.linear_velocity.y)
