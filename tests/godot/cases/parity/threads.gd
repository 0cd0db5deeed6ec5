## Games load, build and free nodes on other threads while the physics runs.
extends "res://server_case.gd"

const NEEDS_THREADS := [
	"test_scenes_load_and_are_instantiated_on_threads_while_the_game_runs",
	"test_a_thread_may_edit_and_free_nodes_that_have_left_the_tree",
]


func test_scenes_load_and_are_instantiated_on_threads_while_the_game_runs() -> void:
	var paths := range(8).map(_save_level)
	var crates := _busy_world()
	var shared: Shape2D = crates[0].get_child(0).shape
	var levels := []
	for path: String in paths:
		ResourceLoader.load_threaded_request(path, "", true, ResourceLoader.CACHE_MODE_IGNORE)
	await _while_stepping(func() -> void:
		for path: String in paths:
			var scene: PackedScene = ResourceLoader.load_threaded_get(path)
			for copy in 10:
				scene.instantiate().free()
			levels.append(scene.instantiate())
			add_shape(levels.back(), shared, Vector2(0, -900)))
	for level: StaticBody2D in levels:
		add_child(level)
		var hit := space().intersect_ray(PhysicsRayQueryParameters2D.create(level.position - Vector2(0, 100), level.position))
		check_eq([hit.get("collider"), server.body_get_shape_count(level.get_rid())], [level, 21], "a loaded level")
	_check_undisturbed(crates)


func test_a_thread_may_edit_and_free_nodes_that_have_left_the_tree() -> void:
	var crates := _busy_world()
	var retired := range(2000).map(func(i: int) -> Node: return spawn(StaticBody2D.new(), circle(5), Vector2(i * 20, -500)))
	await steps(2)
	retired.map(remove_child)
	await _while_stepping(func() -> void:
		for body: StaticBody2D in retired:
			add_shape(body, circle(7))
			body.free())
	_check_undisturbed(crates)


func _save_level(number: int) -> String:
	var level := StaticBody2D.new()
	level.position = Vector2(number * 1000, 5000)
	for i in 20:
		var outline := ConvexPolygonShape2D.new()
		outline.points = range(50).map(func(corner: int) -> Vector2: return Vector2.from_angle(corner * TAU / 50) * 20)
		add_shape(level, outline, Vector2(i * 40, 0)).owner = level
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	var path := "res://level_%d.scn" % number
	ResourceSaver.save(scene, path)
	return path


func _busy_world() -> Array:
	spawn(StaticBody2D.new(), box(10000, 20), Vector2(0, 10))
	var crate := box(20, 20)
	var crates := range(100).map(func(i: int) -> Node: return spawn(RigidBody2D.new(), crate, Vector2(i * 30, -10)))
	for body: RigidBody2D in crates:
		body.can_sleep = false
	return crates


## Runs `work` on a thread, while this one steps and makes and frees bodies.
func _while_stepping(work: Callable) -> void:
	var thread := Thread.new()
	thread.start(work)
	while thread.is_alive():
		var body := spawn(RigidBody2D.new(), get_child(1).get_child(0).shape, Vector2(0, -2000))
		await steps()
		body.free()
	thread.wait_to_finish()


func _check_undisturbed(crates: Array) -> void:
	for i in crates.size():
		check_near(crates[i].position, Vector2(i * 30, -10), 1, "crate %d" % i)
	check_silent()
