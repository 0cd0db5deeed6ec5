## Past the limit on pairs only the crowd suffers, also when the pairs are between bodies and the level.
extends "res://case.gd"


func test_a_bystander_lands_while_far_bodies_have_too_many_pairs_with_the_level() -> void:
	var ends := PackedVector2Array()
	for i in 22000:
		var at := Vector2(i % 150, i / 150)
		ends.append_array([at, at + Vector2(0.5, 0)])
	var rubble := ConcavePolygonShape2D.new()
	rubble.segments = ends
	spawn(StaticBody2D.new(), rubble, Vector2(5000, 0))
	var boulder := circle(120)
	for i in 100:
		var body := RigidBody2D.new()
		body.collision_layer = 0
		body.gravity_scale = 0
		spawn(body, boulder, Vector2(5075, 75))
	spawn(StaticBody2D.new(), box(200, 20), Vector2(0, 10))
	var bystander := spawn(RigidBody2D.new(), box(20, 20), Vector2(0, -30))
	await steps(25)
	check_near(bystander.position.y, -10, 1, "the height of the bystander")
	expect_error("max_contact_pairs")
