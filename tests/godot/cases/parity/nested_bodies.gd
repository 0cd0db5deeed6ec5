## Rigid bodies that are children of rigid bodies, spawned after other bodies were freed.
extends "res://case.gd"


## Asks where its wheels are, as a script for suspension or dust would.
class Chassis extends RigidBody2D:
	var wheels: Array[RigidBody2D] = []
	var places := []

	func _integrate_forces(_state: PhysicsDirectBodyState2D) -> void:
		places = wheels.map(func(wheel: RigidBody2D) -> Vector2: return wheel.global_position)


func spawn_and_free(count: int) -> void:
	var debris := []
	for i in count:
		debris.append(spawn(RigidBody2D.new(), circle(2), Vector2(10 * i, -2000)))
	await steps(2)
	for piece: Node in debris:
		piece.queue_free()
	await steps(2)


func distance_driven() -> float:
	var car := Chassis.new()
	add_shape(car, box(100, 20))
	car.position = Vector2(0, -36)
	for x in [-40, 40]:
		var axle := PinJoint2D.new()
		var wheel := RigidBody2D.new()
		wheel.name = "Wheel"
		add_shape(wheel, circle(15))
		axle.position = Vector2(x, 20)
		axle.add_child(wheel)
		axle.node_a = ^".."
		axle.node_b = ^"Wheel"
		car.add_child(axle)
		car.wheels.append(wheel)
	add_child(car)
	for i in 180:
		await steps()
		for wheel in car.wheels:
			wheel.apply_torque(4000)
	var distance := car.position.x
	remove_child(car)
	tree_exiting.connect(car.free)
	return distance


func test_a_car_with_its_wheels_as_children_drives_alike_after_other_bodies_were_freed() -> void:
	spawn(StaticBody2D.new(), box(8000, 100), Vector2(0, 50))
	var first := await distance_driven()
	await spawn_and_free(3)
	check_near(await distance_driven(), first, 10.0, "the distance after 3 s")


func test_a_falling_child_body_is_drawn_where_it_is_after_other_bodies_were_freed() -> void:
	await spawn_and_free(2)
	var torso := RigidBody2D.new()
	var limb := RigidBody2D.new()
	add_shape(torso, circle(10))
	add_shape(limb, circle(10))
	limb.position = Vector2(50, 0)
	torso.add_child(limb)
	add_child(torso)
	await steps(60)
	check_near(limb.position, Vector2(50, 0), 0.5, "the limb, seen from the torso")


func test_a_body_that_is_reparented_to_a_younger_one_is_synced_after_it() -> void:
	var limb: RigidBody2D = spawn(RigidBody2D.new(), circle(10), Vector2(50, 0))
	var torso: RigidBody2D = spawn(RigidBody2D.new(), circle(10))
	await steps(2)
	limb.reparent(torso)
	await steps(60)
	check_near(limb.position, Vector2(50, 0), 0.5, "the limb, seen from the torso")


func test_bodies_are_called_in_the_order_in_which_they_last_joined() -> void:
	var calls := []
	var bodies := range(5).map(func(_i: int) -> RID: return PhysicsServer2D.body_create())
	for i in [3, 0, 4, 1, 2, 0]:
		PhysicsServer2D.body_set_space(bodies[i], RID())
		PhysicsServer2D.body_set_space(bodies[i], get_world_2d().space)
		PhysicsServer2D.body_set_state_sync_callback(bodies[i], func(_state: Object) -> void: calls.append(i))
	await steps(2)
	check_eq(calls, [3, 4, 1, 2, 0, 3, 4, 1, 2, 0], "the calls of two steps")
	for body: RID in bodies:
		PhysicsServer2D.free_rid(body)
