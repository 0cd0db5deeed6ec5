## A joint outlasts the disabling of its bodies.
extends "res://game_case.gd"


# Built-in: the joint is lost once both bodies have left the space.
func test_a_pendulum_hangs_on_after_its_whole_scene_was_disabled() -> void:
	var anchor := spawn(StaticBody2D.new(), circle(2))
	var bob := spawn(RigidBody2D.new(), circle(5), Vector2(0, 50))
	pin(anchor, bob)
	await steps(2)
	process_mode = Node.PROCESS_MODE_DISABLED
	await steps(2)
	process_mode = Node.PROCESS_MODE_INHERIT
	await steps(30)
	check_near(bob.position, Vector2(0, 50), 1.0, "the bob")


# Built-in: the limits do not hold.
func test_a_motor_and_its_limits_keep_their_sense_while_the_frame_is_disabled() -> void:
	for sense: int in [1, -1]:
		var frame := spawn(StaticBody2D.new(), circle(2))
		frame.rotation = 1
		var wheel := puck(circle(10), Vector2.ZERO, Vector2.ZERO)
		var joint := pin(frame, wheel) if sense == 1 else pin(wheel, frame)
		joint.angular_limit_lower = -0.2
		joint.angular_limit_upper = 0.6
		joint.angular_limit_enabled = true
		joint.motor_target_velocity = 2
		joint.motor_enabled = true
		frame.process_mode = Node.PROCESS_MODE_DISABLED
		await steps(60)
		check_near(wheel.rotation, 0.6 * sense, 0.03, "the wheel's angle")
		for node: Node in [joint, wheel, frame]:
			node.free()
