## An inertia that no torque can overcome.
extends "res://game_case.gd"


func test_an_infinite_or_huge_inertia_stops_rotation_until_it_is_reset() -> void:
	ground()
	for inertia: float in [INF, 2.0 ** 70]:
		var body := RigidBody2D.new()
		body.inertia = inertia
		body.mass = 2
		body.rotation = 0.5
		spawn(body, box(20, 20), Vector2(0, -30))
		await steps(30)
		body.apply_torque_impulse(1e5)
		await steps(10)
		check_near(body.rotation, 0.5, 1e-5, "it stands on its corner")
		check_eq(_inertia_of(body), inertia, "the parameter")
		check_eq(PhysicsServer2D.body_get_direct_state(body.get_rid()).inverse_inertia, 1 / inertia, "the inverse")
		body.inertia = 0
		await steps(40)
		check_near(_inertia_of(body), 2 * 800.0 / 12, 0.1, "the automatic inertia")
		check_near(body.rotation, 0.0, 0.05, "it topples")
		body.free()


func test_a_body_of_infinite_inertia_keeps_the_spin_that_it_is_given() -> void:
	var body := puck(circle(10), Vector2.ZERO, Vector2.ZERO)
	body.inertia = INF
	body.angular_velocity = 1
	await steps(30)
	check_near(body.rotation, 0.5, 0.001, "the angle")


func _inertia_of(body: RigidBody2D) -> float:
	return PhysicsServer2D.body_get_param(body.get_rid(), PhysicsServer2D.BODY_PARAM_INERTIA)
