## Steps enough rigid bodies for Graze to want threads, and prints the outcome's hash.
extends SceneTree

const BODIES := 3200
const COLUMNS := 80


func _initialize() -> void:
	# The pool has been made, so this must change nothing.
	ProjectSettings.set_setting("threading/worker_pool/max_threads", 4)
	var graze := Engine.get_singleton("Graze")
	var space := PhysicsServer2D.space_create()
	var shape := CircleShape2D.new()
	var bodies: Array[RID] = []
	for index in BODIES:
		var body := PhysicsServer2D.body_create()
		var place := Vector2(index % COLUMNS, floori(float(index) / COLUMNS)) * shape.radius * 1.9
		PhysicsServer2D.body_add_shape(body, shape.get_rid())
		PhysicsServer2D.body_set_state(body, PhysicsServer2D.BODY_STATE_TRANSFORM, Transform2D(0, place))
		PhysicsServer2D.body_set_space(body, space)
		bodies.append(body)
	for step in 10:
		graze.space_step(space, 1.0 / 60)
	print("hash ", graze.space_hash(space))
	for rid: RID in bodies + [space]:
		PhysicsServer2D.free_rid(rid)
	quit()
