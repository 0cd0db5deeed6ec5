## Comes close to each difference that Graze warns of, then plays each part that its arguments name, twice.
extends Node2D


func _ready() -> void:
	await _come_close()
	for part in OS.get_cmdline_user_args():
		for suffix: String in ["", "Again"]:
			call(part, suffix)
			await _frames()
	print("DONE")
	get_tree().quit()


func area(suffix: String) -> void:
	_add(StaticBody2D.new(), "Wall" + suffix, Vector2(0, -500))
	_add(Area2D.new(), "Sensor" + suffix, Vector2(0, -500)).monitorable = false


func heavy(suffix: String) -> void:
	var rock := RigidBody2D.new()
	rock.mass = 5
	rock.apply_central_impulse(Vector2(100, 0))
	_add(rock, "Rock" + suffix, Vector2(-500, 0))


func offset(suffix: String) -> void:
	_add(RigidBody2D.new(), "Plank" + suffix, Vector2(-900, 0)).apply_impulse(Vector2(100, 0), Vector2(0, 5))


func limits(suffix: String) -> void:
	_pin("Frame" + suffix, "Door" + suffix).angular_limit_enabled = true


## Both engines do the same with all of this.
func _come_close() -> void:
	_add(StaticBody2D.new(), "Floor", Vector2(500, 0))
	_add(Area2D.new(), "Zone", Vector2(500, 0))
	_add(CharacterBody2D.new(), "Hero", Vector2(600, 0))
	_add(Area2D.new(), "Hitbox", Vector2(600, 0)).monitorable = false
	_add(RigidBody2D.new(), "Light", Vector2(700, 0)).apply_central_impulse(Vector2(0, 100))
	var locked := _add(RigidBody2D.new(), "Locked", Vector2(800, 0))
	locked.mass = 5
	locked.lock_rotation = true
	locked.apply_impulse(Vector2(0, 100), Vector2(5, 0))
	var pooled := _add(RigidBody2D.new(), "Pooled", Vector2(900, 0))
	pooled.mass = 5
	_pin("Axle", "Wheel").motor_enabled = true
	await _frames()
	remove_child(pooled)
	add_child(pooled)
	pooled.apply_impulse(Vector2(0, 100), Vector2(5, 0))
	await _frames()


func _add(object: CollisionObject2D, title: String, at: Vector2) -> CollisionObject2D:
	var holder := CollisionShape2D.new()
	holder.shape = CircleShape2D.new()
	object.add_child(holder)
	object.name = title
	object.position = at
	add_child(object)
	return object


func _pin(first: String, second: String) -> PinJoint2D:
	var joint := PinJoint2D.new()
	joint.node_a = _add(StaticBody2D.new(), first, Vector2.ZERO).get_path()
	joint.node_b = _add(RigidBody2D.new(), second, Vector2.ZERO).get_path()
	add_child(joint)
	return joint


func _frames() -> void:
	for frame in 4:
		await get_tree().physics_frame
