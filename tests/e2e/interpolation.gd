## Prints where a member is drawn in frames that come twice as often as ticks, while its crowd's parent moves.
extends SceneTree

var _parent := Node2D.new()


func _initialize() -> void:
	physics_interpolation = true
	Engine.physics_ticks_per_second = 30
	var crowd := GrazeCrowd2D.new()
	crowd.modulate = Color.RED
	_parent.add_child(crowd)
	root.add_child(_parent)
	await physics_frame
	crowd.set_velocities([crowd.spawn(Vector2(100, 100))], [Vector2(120, 0)])
	for frame in 14:
		await RenderingServer.frame_post_draw
		var picture := root.get_texture().get_image()
		if frame >= 8:
			print("LEFT EDGE ", range(400).find_custom(func(x: int) -> bool: return picture.get_pixel(x, 100) == Color.RED))
	quit()


func _physics_process(_delta: float) -> bool:
	_parent.position.x += 10
	return false
