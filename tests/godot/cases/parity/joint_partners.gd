## Joints whose bodies leave the space, and the exceptions that joints make.
extends "res://game_case.gd"


func test_a_pendulum_follows_its_disabled_anchor_and_hangs_on_when_that_returns() -> void:
	var anchor := spawn(StaticBody2D.new(), circle(2), Vector2(100, 0))
	anchor.rotation = 1
	var bob: RigidBody2D = spawn(RigidBody2D.new(), circle(5), Vector2(100, 60))
	bob.can_sleep = false
	var joint := pin(bob, anchor, Vector2(100, 10))
	await steps(2)
	anchor.process_mode = Node.PROCESS_MODE_DISABLED
	anchor.position.y -= 20
	await steps(40)
	check_near(bob.position, Vector2(100, 40), 1.0, "while it is disabled")
	anchor.process_mode = Node.PROCESS_MODE_INHERIT
	anchor.position.y -= 20
	await steps(40)
	check_near(bob.position, Vector2(100, 20), 1.0, "after its return")
	joint.free()


func test_a_pin_holds_while_its_first_body_is_disabled() -> void:
	var anchor := spawn(StaticBody2D.new(), circle(2))
	var bob: RigidBody2D = spawn(RigidBody2D.new(), circle(5), Vector2(0, 50))
	var joint := pin(anchor, bob)
	await steps(2)
	anchor.process_mode = Node.PROCESS_MODE_DISABLED
	await steps(20)
	check_near(bob.position, Vector2(0, 50), 1.0, "the bob")
	joint.free()
	allow_built_in_error("space")


func test_a_pendulum_falls_when_its_disabled_anchor_is_freed() -> void:
	var anchor := spawn(StaticBody2D.new(), circle(2))
	var bob: RigidBody2D = spawn(RigidBody2D.new(), circle(5), Vector2(0, 50))
	pin(bob, anchor)
	await steps(2)
	anchor.process_mode = Node.PROCESS_MODE_DISABLED
	await steps(2)
	anchor.free()
	await steps(30)
	check(bob.position.y > 150, "it is at %s" % bob.position)


func test_a_spring_holds_to_a_disabled_anchor_at_either_end() -> void:
	for anchor_is_first: bool in [true, false]:
		var anchor := spawn(StaticBody2D.new(), circle(2))
		var bob: RigidBody2D = spawn(RigidBody2D.new(), circle(5), Vector2(0, 50))
		var spring := DampedSpringJoint2D.new()
		spring.stiffness = 98
		spring.position = Vector2.ZERO if anchor_is_first else bob.position
		spring.rotation = 0.0 if anchor_is_first else PI
		spring.node_a = (anchor if anchor_is_first else bob).get_path()
		spring.node_b = (bob if anchor_is_first else anchor).get_path()
		add_child(spring)
		await steps(2)
		anchor.process_mode = Node.PROCESS_MODE_DISABLED
		await steps(90)
		check_near(bob.position, Vector2(0, 60), 1.0, "the bob")
		for node: Node in [spring, bob, anchor]:
			node.free()


func test_a_jointed_pair_collides_once_both_exceptions_are_removed() -> void:
	var pair := _overlapping_pair()
	var joint := pin(pair[0], pair[1])
	pair[0].remove_collision_exception_with(pair[1])
	check(not _collide(pair), "with one removed")
	pair[1].remove_collision_exception_with(pair[0])
	check(_collide(pair), "with both removed")
	check(PhysicsServer2D.joint_is_disabled_collisions_between_bodies(joint.get_rid()), "the joint's flag stays")
	joint.softness = 1
	check(_collide(pair), "after an edit of the joint")
	PhysicsServer2D.joint_disable_collisions_between_bodies(joint.get_rid(), true)
	check(not _collide(pair), "once the joint disables it again")


func test_a_joint_that_goes_takes_every_exception_of_its_pair_along() -> void:
	var pair := _overlapping_pair()
	pair[0].add_collision_exception_with(pair[1])
	pin(pair[0], pair[1])
	pin(pair[1], pair[0]).free()
	check(_collide(pair), "they collide")


func _overlapping_pair() -> Array:
	return [puck(circle(10), Vector2.ZERO, Vector2.ZERO), puck(circle(10), Vector2(15, 0), Vector2.ZERO)]


func _collide(pair: Array) -> bool:
	return pair[0].test_move(pair[0].global_transform, Vector2(5, 0))
