## A script may keep the state that `_integrate_forces` is given, and it stays that body's.
extends "res://case.gd"


class Keeper extends RigidBody2D:
	var kept: PhysicsDirectBodyState2D

	func _integrate_forces(state: PhysicsDirectBodyState2D) -> void:
		kept = state


class Heir extends Keeper:
	pass


func test_a_body_frozen_as_kinematic_keeps_its_own_state() -> void:
	var keepers := await _carry(true)
	for keeper: Keeper in keepers:
		check_near(keeper.kept.transform.origin.x, keeper.position.x, 0.01, "the kept state's x")


func test_a_body_that_is_not_frozen_keeps_its_own_state() -> void:
	var keepers := await _carry(false)
	for keeper: Keeper in keepers:
		check_near(keeper.kept.transform.origin.x, keeper.position.x, 0.01, "the kept state's x")


func test_a_frozen_body_whose_script_comes_late_or_inherits_keeps_its_own_state() -> void:
	var bodies := []
	for x in [100, 300, 500, 700]:
		var body := RigidBody2D.new()
		body.freeze_mode = RigidBody2D.FREEZE_MODE_KINEMATIC
		body.freeze = true
		body.max_contacts_reported = 1
		bodies.append(spawn(body, circle(5), Vector2(x, 0)))
	await steps(3)
	bodies[0].set_script(Keeper)
	bodies[2].set_script(Heir)
	await steps(2)
	for keeper: Keeper in [bodies[0], bodies[2]]:
		check_eq(keeper.kept.transform.origin, keeper.position, "the kept state's position")
		check_eq(keeper.kept, PhysicsServer2D.body_get_direct_state(keeper.get_rid()), "the state")


func test_a_state_that_a_plain_body_asks_for_in_its_signal_stays_its_own() -> void:
	spawn(StaticBody2D.new(), box(400, 20), Vector2(0, 15))
	var kept := {}
	for x in [-100, 0, 100]:
		var body: RigidBody2D = spawn(RigidBody2D.new(), circle(5), Vector2(x, 0))
		body.contact_monitor = true
		body.max_contacts_reported = 1
		body.body_entered.connect(func(_other: Node) -> void: kept[x] = PhysicsServer2D.body_get_direct_state(body.get_rid()))
	await steps(10)
	for x in [-100, 0, 100]:
		check_near(kept[x].transform.origin.x, x, 0.01, "the kept state's x")


func _carry(frozen: bool) -> Array:
	var keepers := []
	for x in [100, 500]:
		var keeper := Keeper.new()
		keeper.freeze_mode = RigidBody2D.FREEZE_MODE_KINEMATIC
		keeper.freeze = frozen
		keepers.append(spawn(keeper, circle(5), Vector2(x, 0)))
	for frame in 4:
		await steps()
		for keeper: Keeper in keepers:
			keeper.position.y += 1
	await steps(2)
	return keepers
