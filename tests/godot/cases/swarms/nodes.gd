## The life of the two nodes and of members' nodes, and which of Godot's bodies are walls.
extends "res://swarm_case.gd"


func test_a_crowd_outside_the_tree_keeps_its_members_and_waits() -> void:
	var crowd := GrazeCrowd2D.new()
	crowd.radius = 0
	expect_error("GrazeCrowd2D.set_radius: the radius must be above 0")
	check_eq([crowd.spawn(Vector2.ZERO), crowd.get_count(), crowd.radius], [-1, 0, 8.0], "before it has a space")
	expect_error("GrazeCrowd2D.spawn: the node is in no space")
	add_child(crowd)
	var id := crowd.spawn(Vector2.ZERO)
	crowd.set_velocities([id], [Vector2(60, 0)])
	var bullets: GrazeBullets2D = _make("GrazeBullets2D", {})
	remove_child(crowd)
	bullets.fire(Vector2.ZERO, Vector2.ZERO)
	_run(10)
	check_eq([crowd.position_of(id), bullets.get_count()], [Vector2.ZERO, 1], "the member, and a bullet inside it")
	_marker(Vector2(500, 0)).add_child(crowd)
	_run(10)
	check_near(crowd.position_of(id), Vector2(10, 0), 0.01, "under a new parent")
	crowd.process_mode = Node.PROCESS_MODE_DISABLED
	_run(10)
	check_near(crowd.position_of(id), Vector2(10, 0), 0.01, "while it is disabled")
	crowd.process_mode = Node.PROCESS_MODE_INHERIT
	get_tree().paused = true
	_run(10)
	get_tree().paused = false
	check_near(crowd.position_of(id), Vector2(20, 0), 0.01, "stepped by hand in a pause")


func test_a_crowd_starts_empty_in_another_world_and_outlives_that() -> void:
	var crowd: GrazeCrowd2D = _crowd()
	var unit := _marker(Vector2.ZERO)
	crowd.spawn(Vector2.ZERO, unit)
	var viewport := SubViewport.new()
	add_child(viewport)
	crowd.reparent(viewport)
	check_eq([crowd.get_count(), crowd.id_of(unit)], [0, -1], "in the other world")
	check(crowd.spawn(Vector2.ZERO, unit) > 0, "a spawn there was refused")
	viewport.remove_child(crowd)
	viewport.free()
	unit.free()
	check_eq(crowd.get_count(), 0, "once that world is gone")
	crowd.free()


func test_freeing_a_node_removes_its_member_at_once_in_the_tree_or_not() -> void:
	var crowd: GrazeCrowd2D = _crowd()
	var inside := _marker(Vector2.ZERO)
	var outside := Node2D.new()
	var ids := [crowd.spawn(Vector2(5, 0), inside), crowd.spawn(Vector2(50, 0), outside)]
	check_eq([inside.position, outside.position], [Vector2(5, 0), Vector2(50, 0)], "where spawn put them")
	check_eq(crowd.spawn(Vector2.ZERO, inside), -1, "a second member for one node")
	expect_error("a member of this crowd already")
	inside.free()
	check_eq(Array(crowd.get_ids()), [ids[1]], "after one is freed")
	outside.free()
	check_eq(crowd.get_count(), 0, "after both are")
	var survivor := _marker(Vector2.ZERO)
	crowd.spawn(Vector2.ZERO, survivor)
	crowd.free()
	survivor.free()


func test_a_restore_gives_members_their_nodes_back_if_those_still_exist() -> void:
	var crowd: GrazeCrowd2D = _crowd({"target": _marker(Vector2(900, 0))})
	var nodes := [_marker(Vector2.ZERO), _marker(Vector2.ZERO), _marker(Vector2.ZERO)]
	var ids := [crowd.spawn(Vector2(0, 0), nodes[0]), crowd.spawn(Vector2(0, 50), nodes[1])]
	var snapshot = graze.space_save(world)
	crowd.spawn(Vector2(0, 100), nodes[2])
	_run(20)
	crowd.remove([ids[0]])
	nodes[1].free()
	graze.space_restore(world, snapshot)
	check_eq([Array(crowd.get_ids()), crowd.node_of(ids[0]), crowd.id_of(nodes[2])], [ids, nodes[0], -1], "members and nodes")
	check(crowd.node_of(ids[1]) == null, "a freed node came back")
	check_eq(nodes[0].position, Vector2.ZERO, "the restored node")


func test_a_node_that_hears_of_its_move_may_free_the_crowd() -> void:
	var script := GDScript.new()
	script.source_code = "extends Node2D\nvar doomed := []\nfunc _notification(what):\n" \
			+ "\tif what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED:\n\t\twhile doomed: doomed.pop_back().free()"
	script.reload()
	var crowd: GrazeCrowd2D = _crowd()
	var nodes: Array = [script.new(), _marker(Vector2.ZERO)]
	add_child(nodes[0])
	crowd.send([crowd.spawn(Vector2.ZERO, nodes[0]), crowd.spawn(Vector2(0, 50), nodes[1])], Vector2(1, 0))
	nodes[0].doomed = [crowd, nodes[1]]
	nodes[0].set_notify_local_transform(true)
	_run(2)
	check(not is_instance_valid(crowd), "the script did not run")


func test_a_body_that_would_push_its_own_member_is_warned_of_once() -> void:
	var crowd: GrazeCrowd2D = _crowd()
	check_eq(_errors_of(func() -> void:
		for i in 3:
			crowd.spawn(Vector2(i * 50, 0), spawn(CharacterBody2D.new(), circle(8)))), 1, "warnings")


func test_animatable_bodies_and_kinematic_tiles_reflect_bullets_and_characters_do_not() -> void:
	spawn(AnimatableBody2D.new(), box(10, 40), Vector2(100, 0))
	var map := _tiles(["#"], Vector2(100, 184))
	map.use_kinematic_bodies = true
	map.update_internals()
	spawn(CharacterBody2D.new(), box(10, 40), Vector2(100, 400))
	var bullets: GrazeBullets2D = _make("GrazeBullets2D", {"bounces": 1, "pierce": 2})
	await steps()
	_run(1)
	bullets.fire_many([Vector2(0, 0), Vector2(0, 200), Vector2(0, 400)], [Vector2(600, 0), Vector2(600, 0), Vector2(600, 0)])
	_run(30)
	check_eq(Array(bullets.get_positions()).map(func(at: Vector2) -> bool: return at.x < 0), [true, true, false], "which came back")


func test_find_touching_takes_the_object_where_its_node_is_now() -> void:
	var crowd: GrazeCrowd2D = _crowd()
	var id := crowd.spawn(Vector2(300, 0))
	var sword := spawn(Area2D.new(), circle(10))
	sword.position = Vector2(200, 0)
	check_eq(Array(crowd.find_touching(sword)), [], "beside it")
	sword.scale = Vector2(10, 1)
	check_eq(Array(crowd.find_touching(sword)), [id], "stretched out to it")
	sword.free()
	for wrong: Variant in [sword, null, self, 3]:
		check_eq(crowd.call("find_touching", wrong).size(), 0, "found")
		expect_error("GrazeCrowd2D.find_touching")


func test_the_target_is_saved_with_a_scene_and_may_be_freed() -> void:
	var level := _marker(Vector2.ZERO)
	for node: Node2D in [GrazeCrowd2D.new(), Marker2D.new()]:
		level.add_child(node, true)
		node.owner = level
	level.get_child(0).target = level.get_child(1)
	level.get_child(1).position = Vector2(500, 0)
	var scene := PackedScene.new()
	scene.pack(level)
	var copy := scene.instantiate()
	add_child(copy)
	var crowd: GrazeCrowd2D = copy.get_child(0)
	check_eq(crowd.target, copy.get_child(1), "the copy's target")
	var id := crowd.spawn(Vector2.ZERO)
	_run(3)
	crowd.target.free()
	_run(3)
	check_near(crowd.position_of(id), Vector2(4, 0), 0.01, "a member that has lost its target")
