## The GDScript snippets of docs/layers-and-areas.md.
extends "res://case.gd"


func test_a_coin_detects_a_player_that_does_not_scan_it() -> void:
	var coin := spawn(Area2D.new(), circle(10))
	var player := spawn(CharacterBody2D.new(), circle(10))
	player.collision_layer = 0b001  # The player is on layer 1
	player.collision_mask = 0b100  # and is stopped by layer 3.
	coin.collision_layer = 0  # Nothing needs to find the coin,
	coin.collision_mask = 0b001  # and it detects the player.
	await steps(3)
	check_eq(coin.get_overlapping_bodies(), [player], "overlaps")


func test_a_swept_bullet_enters_what_it_crosses() -> void:
	var bullet := spawn(Area2D.new(), circle(2))
	var wall := spawn(StaticBody2D.new(), box(2, 50), Vector2(100, 0))
	var hits := []
	bullet.body_entered.connect(hits.append)
	Graze.area_set_continuous(bullet.get_rid(), true)
	await steps(2)
	bullet.position.x = 200
	await steps(2)
	check_eq(hits, [wall], "hits")


func test_a_blast_pushes_at_once() -> void:
	var blast := spawn(Area2D.new(), circle(50), Vector2(900, 0))
	var crate := spawn(RigidBody2D.new(), circle(5), Vector2(20, 0))
	var impact := Vector2.ZERO
	blast.global_position = impact
	blast.force_update_transform()
	var caught: Array[RID] = Graze.area_get_overlaps(blast.get_rid())
	check_eq(caught, [crate.get_rid()], "caught")


func test_a_batch_of_rays_tells_hits_from_misses() -> void:
	var wall := spawn(StaticBody2D.new(), box(2, 50), Vector2(100, 0))
	var eyes := PackedVector2Array([Vector2.ZERO, Vector2.ZERO])
	var targets := PackedVector2Array([Vector2(-200, 0), Vector2(200, 0)])
	var seen := []
	var hits := Graze.intersect_rays(get_world_2d().space, eyes, targets)
	for i in eyes.size():
		if hits.shape[i] != -1:
			seen.append(instance_from_id(hits.collider_id[i]))
	check_eq(seen, [wall], "seen")
