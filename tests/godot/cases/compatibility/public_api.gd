## A script that uses every public member of every Graze class, with static types. It has to pass on each later
## version as it stands, so add to it and change nothing.
extends "res://case.gd"

const SQUARE: Array[Vector2] = [Vector2(-10, -10), Vector2(10, -10), Vector2(10, 10), Vector2(-10, 10)]
const PARENTS := {
	"Graze": "Object", "GrazeOverlay2D": "CanvasLayer", "GrazePickable2D": "Node2D", "GrazePicker": "RefCounted",
	"GrazeSelector2D": "Node2D", "GrazeSnapshot": "RefCounted",
	"GrazeBullets2D": "Node2D", "GrazeCrowd2D": "Node2D",
	"GrazeRollback": "Node",
	"GrazeJoint2D": "Node2D", "GrazeDrag2D": "GrazeJoint2D", "GrazeRope2D": "GrazeJoint2D",
	"GrazeSlider2D": "GrazeJoint2D", "GrazeWeld2D": "GrazeJoint2D", "GrazeWheel2D": "GrazeJoint2D",
}


func test_this_file_names_every_public_class_and_member() -> void:
	var source: String = get_script().source_code
	var public := Array(ClassDB.get_class_list()).filter(_is_public)
	for type: String in public:
		check(type in PARENTS, "%s is not listed" % type)
	for type: String in PARENTS:
		check(ClassDB.is_parent_class(type, PARENTS[type]), "%s is a %s" % [type, PARENTS[type]])
		var members := ClassDB.class_get_method_list(type, true) + ClassDB.class_get_signal_list(type, true)
		members += ClassDB.class_get_property_list(type, true)
		for member: String in members.map(func(info: Dictionary) -> String: return info.name) + Array(ClassDB.class_get_integer_constant_list(type, true)):
			check(_names(source, member), "%s.%s is not used" % [type, member])


func test_picker_edits() -> void:
	var picker := GrazePicker.new()
	var solid: int = picker.add_outline(SQUARE)
	var frame: int = picker.add_outline(SQUARE, [Transform2D().scaled(Vector2(0.5, 0.5)) * PackedVector2Array(SQUARE)])
	check(picker.add_unit(1, solid, Vector2.ZERO) and picker.add_unit(2, solid, Vector2(50, 0)), "added")
	picker.set_unit_position(2, Vector2.ZERO)
	picker.set_unit_z_index(2, 1)
	check_eq(picker.pick_all(Vector2.ZERO), PackedInt64Array([2, 1]), "raised")
	picker.set_unit_layer(2, 2)
	check_eq([picker.pick(Vector2.ZERO, 1), picker.pick_all(Vector2.ZERO, 2)], [1, PackedInt64Array([2])], "masked")
	picker.set_unit_outline(2, frame)
	picker.remove_outline(frame)
	picker.set_unit_transform(2, Transform2D().scaled(Vector2(3, 3)))
	check_eq(picker.pick_many([Vector2.ZERO, Vector2(20, 0)]), PackedInt64Array([1, 2]), "a scaled frame")
	picker.remove_unit(1)
	check_eq([picker.has_unit(1), picker.get_ids()], [false, PackedInt64Array([2])], "removed")
	picker.clear()
	check_eq(picker.pick(Vector2(20, 0)), -1, "cleared")


func test_picker_bulk_moves_and_regions() -> void:
	var picker := GrazePicker.new()
	picker.add_unit(7, picker.add_outline(SQUARE), Vector2.ZERO)
	picker.set_positions([Vector2(100, 0)])
	check_eq([picker.pick(Vector2(115, 0), 1, 6.0), picker.pick_many([Vector2(100, 0)], 2)[0]], [7, -1], "moved")
	var multimesh := MultiMesh.new()
	multimesh.instance_count = 1
	multimesh.buffer = [1, 0, 0, 5, 0, 1, 0, 5]
	picker.set_from_multimesh(multimesh)
	var found: Array[PackedInt64Array] = [
		picker.pick_rect(Rect2(0, 0, 1, 1)), picker.pick_rect(Rect2(0, 0, 1, 1), 2),
		picker.pick_polygon(SQUARE), picker.pick_polygon(SQUARE, 2),
	]
	check_eq(found.map(func(ids: PackedInt64Array) -> int: return ids.count(7)), [1, 0, 1, 0], "regions")


func test_pickable_properties() -> void:
	var node: GrazePickable2D = _unit(Vector2.ZERO)
	check_eq([node.sprite, node.pick_layer, node.kind, node.box_priority, node.selected], [^"", 1, &"", 0, false], "defaults")
	node.set_polygon(SQUARE.slice(1))
	node.set_sprite(^"../Sprite")
	node.set_pick_layer(4)
	node.set_kind(&"scout")
	node.set_box_priority(3)
	node.set_selected(true)
	var wanted := [PackedVector2Array(SQUARE.slice(1)), ^"../Sprite", 4, &"scout", 3, true]
	check_eq([node.polygon, node.sprite, node.pick_layer, node.kind, node.box_priority, node.selected], wanted, "properties")
	check_eq([node.get_polygon(), node.get_sprite(), node.get_pick_layer(), node.get_kind(), node.get_box_priority(), node.is_selected()], wanted, "getters")


func test_selector_properties() -> void:
	var node: GrazeSelector2D = _selector()
	check_eq([node.input_enabled, node.pick_mask, node.drag_threshold, node.pick_radius], [true, 1, 6.0, 0.0], "defaults")
	node.set_input_enabled(false)
	node.set_pick_mask(6)
	node.set_drag_threshold(3)
	node.set_pick_radius(8)
	node.set_box_color(Color.RED)
	var wanted := [false, 6, 3.0, 8.0, Color.RED]
	check_eq([node.input_enabled, node.pick_mask, node.drag_threshold, node.pick_radius, node.box_color], wanted, "properties")
	check_eq([node.is_input_enabled(), node.get_pick_mask(), node.get_drag_threshold(), node.get_pick_radius(), node.get_box_color()], wanted, "getters")


func test_selector_queries() -> void:
	var selector := _selector()
	var unit := _unit(Vector2(100, 100))
	var front: GrazePickable2D = selector.pick(Vector2(100, 100))
	var under: Array[GrazePickable2D] = selector.pick_all(Vector2(100, 100))
	var boxed: Array[GrazePickable2D] = selector.pick_rect(Rect2(0, 0, 200, 200))
	selector.set_selection(boxed)
	var selection: Array[GrazePickable2D] = selector.get_selection()
	check_eq([front, under, selection, unit.get_unit()], [unit, [unit], [unit], unit.get_parent()], "found")


func test_selection_signals() -> void:
	var selector := _selector()
	var unit := _unit(Vector2(100, 100))
	var heard := {}
	unit.selected_changed.connect(func(selected: bool) -> void: heard.selected = selected)
	unit.hovered_changed.connect(func(hovered: bool) -> void: heard.hovered = hovered)
	selector.selection_changed.connect(func() -> void: heard.selection = true)
	selector.hovered_changed.connect(func(pickable: GrazePickable2D) -> void: heard.hover = pickable == unit)
	selector.clicked.connect(func(pickable: GrazePickable2D, _event: InputEvent) -> void: heard.click = pickable == unit)
	await _click(Vector2(100, 100))
	check_eq(heard.values(), [true, true, true, true, true], "signals %s" % heard)
	check(unit.is_hovered() and selector.get_hovered() == unit, "hover")


func test_detection_and_batches() -> void:
	var area := spawn(Area2D.new(), circle(10)).get_rid()
	var wall := spawn(StaticBody2D.new(), box(20, 20), Vector2(100, 0))
	Graze.area_set_continuous(area, true)
	Graze.set_positions([area], [Vector2(95, 0)])
	check_eq(Graze.get_positions([area]), PackedVector2Array([Vector2(95, 0)]), "positions")
	var overlaps: Array[RID] = Graze.area_get_overlaps(area)
	check_eq(overlaps, [wall.get_rid()], "overlaps")
	var why: Dictionary = Graze.explain(area, wall.get_rid())
	check_eq([why.overlapping, why.a_scans_b, why.b_scans_a], [true, true, false], "verdicts")
	check(why.reasons == PackedStringArray(["body_cannot_scan_area"]) and why.text is String, "reasons")
	var hits: Dictionary = Graze.intersect_rays(get_world_2d().space, [Vector2.ZERO], [Vector2(200, 0)])
	check_eq([hits.normal[0], hits.collider_id[0], hits.shape[0]], [Vector2.LEFT, wall.get_instance_id(), 0], "hit")
	check_near(hits.position[0], Vector2(90, 0), 0.01, "hit position")
	check_eq(Graze.intersect_rays(get_world_2d().space, [Vector2.ZERO], [Vector2(200, 0)], 2).shape[0], -1, "masked")


func test_rollback() -> void:
	var world := get_world_2d().space
	spawn(RigidBody2D.new(), circle(10))
	var snapshot: GrazeSnapshot = Graze.space_save(world)
	var saved: int = Graze.space_hash(world)
	Graze.space_step(world, 0.1)
	check(Graze.space_hash(world) != saved, "stepped")
	var result: Error = Graze.space_restore(world, snapshot)
	check_eq([result, Graze.space_hash(world)], [OK, saved], "restored")


func test_the_overlay_is_a_layer_that_can_be_switched() -> void:
	var overlay := GrazeOverlay2D.new()
	add_child(overlay)
	check(overlay.visible, "shown at first")
	await steps(2)
	overlay.visible = false
	await steps(2)


func test_commanding() -> void:
	var selector := _selector()
	var pickable := _unit(Vector2.ZERO)
	selector.boxed.connect(func(_rect: Rect2, _event: InputEvent) -> void: pass)
	selector.set_clicks_select(false)
	selector.set_order(GrazeSelector2D.ORDER_AS_DRAWN)
	pickable.set_selectable(false)
	pickable.selected = true
	var units: Array[Node] = selector.get_selected_units()
	check_eq([selector.clicks_select, selector.order, pickable.selectable, GrazeSelector2D.ORDER_BY_Y], [false, 1, false, 0], "properties")
	check_eq([selector.is_clicks_select(), selector.get_order(), pickable.is_selectable(), units[0]], [false, 1, false, pickable.get_unit()], "getters")


func test_more_batches() -> void:
	var body := spawn(RigidBody2D.new(), circle(10)) as RigidBody2D
	Graze.set_velocities([body.get_rid()], [Vector2(5, 0)])
	check_eq(PhysicsServer2D.body_get_direct_state(body.get_rid()).linear_velocity, Vector2(5, 0), "the velocity")
	var rids: Array[RID] = Graze.intersect_rays(get_world_2d().space, [Vector2(50, 0)], [Vector2.ZERO], 1, true).rid
	check_eq(rids[0], body.get_rid(), "the RID")


func test_crowd_properties() -> void:
	var crowd := GrazeCrowd2D.new()
	var texture := PlaceholderTexture2D.new()
	add_child(crowd)
	crowd.set_radius(5)
	crowd.set_speed(6)
	crowd.set_weight(7)
	crowd.set_collision_layer(8)
	crowd.set_collision_mask(9)
	crowd.set_path_cell(10)
	crowd.set_outline(SQUARE)
	crowd.set_target(self)
	crowd.set_texture(texture)
	crowd.set_hframes(2)
	crowd.set_vframes(3)
	crowd.set_frames_per_second(4)
	crowd.set_offset(Vector2.ONE)
	var wanted := [5.0, 6.0, 7.0, 8, 9, 10.0, PackedVector2Array(SQUARE), self, texture, 2, 3, 4.0, Vector2.ONE]
	check_eq([crowd.radius, crowd.speed, crowd.weight, crowd.collision_layer, crowd.collision_mask, crowd.path_cell, crowd.outline,
			crowd.target, crowd.texture, crowd.hframes, crowd.vframes, crowd.frames_per_second, crowd.offset], wanted, "properties")
	check_eq([crowd.get_radius(), crowd.get_speed(), crowd.get_weight(), crowd.get_collision_layer(), crowd.get_collision_mask(),
			crowd.get_path_cell(), crowd.get_outline(), crowd.get_target(), crowd.get_texture(), crowd.get_hframes(), crowd.get_vframes(),
			crowd.get_frames_per_second(), crowd.get_offset()], wanted, "getters")


func test_crowd_members() -> void:
	var crowd := GrazeCrowd2D.new()
	var zone := spawn(Area2D.new(), circle(5))
	var arrivals: Array[PackedInt64Array] = []
	add_child(crowd)
	crowd.arrived.connect(func(ids: PackedInt64Array) -> void: arrivals.append(ids))
	var ids := PackedInt64Array([crowd.spawn(Vector2.ZERO, zone)])
	crowd.remove(crowd.spawn_many([Vector2(100, 0)]))
	crowd.set_velocities(ids, [Vector2.ONE])
	crowd.stop(ids)
	crowd.chase(ids)
	crowd.push(ids, Vector2.ONE, 0)
	crowd.set_row(ids, 1)
	crowd.set_color(ids, Color.RED)
	crowd.send(ids, Vector2(1, 0))
	await steps(3)
	var around := Rect2(-5, -5, 10, 10)
	for found: PackedInt64Array in [arrivals[0], crowd.get_ids(), crowd.find_in_circle(Vector2.ZERO, 1), crowd.find_in_rect(around),
			crowd.find_touching(zone), crowd.find_touching(zone, 2), crowd.find_nearest_many([Vector2.ZERO], 9, 1), crowd.pick_rect(around)]:
		check_eq(found, ids, "found")
	check_eq([crowd.find_nearest(Vector2.ZERO, 9), crowd.pick(Vector2.ZERO), crowd.id_of(crowd.node_of(ids[0]))], [ids[0], ids[0], ids[0]], "one")
	check_eq([crowd.get_count(), crowd.has(ids[0]), crowd.position_of(ids[0])], [1, true, crowd.get_positions()[0]], "the member")
	crowd.clear()


func test_bullets() -> void:
	var bullets := GrazeBullets2D.new()
	var wall := spawn(StaticBody2D.new(), circle(5))
	var struck: Array = []
	add_child(bullets)
	bullets.set_lifetime(1)
	bullets.set_collide_with_areas(true)
	bullets.set_pierce(2)
	bullets.set_bounces(3)
	bullets.set_acceleration(4)
	bullets.set_turn_speed(5)
	bullets.set_gravity(Vector2.ONE)
	bullets.set_homing_range(6)
	bullets.set_homing_speed(7)
	var wanted := [1.0, true, 2, 3, 4.0, 5.0, Vector2.ONE, 6.0, 7.0]
	check_eq([bullets.lifetime, bullets.collide_with_areas, bullets.pierce, bullets.bounces, bullets.acceleration, bullets.turn_speed,
			bullets.gravity, bullets.homing_range, bullets.homing_speed], wanted, "properties")
	check_eq([bullets.get_lifetime(), bullets.is_collide_with_areas(), bullets.get_pierce(), bullets.get_bounces(), bullets.get_acceleration(),
			bullets.get_turn_speed(), bullets.get_gravity(), bullets.get_homing_range(), bullets.get_homing_speed()], wanted, "getters")
	bullets.hit.connect(func(_ids: PackedInt64Array, _positions: PackedVector2Array, _normals: PackedVector2Array, colliders: Array,
			_members: PackedInt64Array) -> void: struck.append_array(colliders))
	var id: int = bullets.fire(Vector2.ZERO, Vector2.ZERO)
	check_eq(bullets.fire_many([Vector2(99, 0)], [Vector2.ZERO]) + bullets.fire_ring(Vector2(99, 0), 1, 1, 1), PackedInt64Array([id + 1, id + 2]), "ids")
	await steps(3)
	check_eq(struck[0], wall, "what was hit")


func test_rollback_of_nodes() -> void:
	var rollback := GrazeRollback.new()
	var scene := PackedScene.new()
	var original := Node2D.new()
	original.name = "Spark"
	scene.pack(original)
	original.free()
	var ticks: Array[int] = []
	rollback.history = 4
	rollback.spawnable = [scene]
	rollback.set_history(rollback.get_history())
	rollback.set_spawnable(rollback.get_spawnable())
	rollback.rewound.connect(ticks.append)
	add_child(rollback)
	rollback.step(0.01)
	var spark: Node = rollback.spawn(scene, self)
	rollback.track(self, PackedStringArray(["visible"]))
	rollback.step(0.01)
	var hash: int = rollback.get_hash()
	var bytes: PackedByteArray = rollback.to_bytes()
	rollback.despawn(spark)
	rollback.step(0.01)
	var results: Array[Error] = [rollback.rewind(2), rollback.from_bytes(bytes)]
	check_eq([results, ticks, rollback.get_tick(), rollback.get_hash()], [[OK, OK], [2, 2], 2, hash], "the rollback")


func test_joint_nodes() -> void:
	var joint: GrazeJoint2D = GrazeWeld2D.new()
	var breaks: Array[RID] = []
	var body := spawn(RigidBody2D.new(), circle(5))
	joint.node_a = NodePath()
	joint.set_node_a(joint.get_node_a())
	joint.node_b = body.get_path()
	joint.set_node_b(joint.get_node_b())
	joint.disable_collision = false
	joint.set_disable_collision(joint.is_disable_collision())
	joint.enabled = true
	joint.set_enabled(joint.is_enabled())
	joint.break_force = 1
	joint.set_break_force(joint.get_break_force())
	joint.break_torque = INF
	joint.set_break_torque(joint.get_break_torque())
	joint.broke.connect(func() -> void: breaks.append(joint.get_rid()))
	add_child(joint)
	await steps(3)
	var load: Array = [joint.get_force().x, joint.get_torque()]
	check_eq([breaks, load], [[joint.get_rid()], [0.0, 0.0]], "it has broken")


func test_the_kinds_of_joint() -> void:
	var weld: GrazeWeld2D = GrazeWeld2D.new()
	weld.hertz = 2
	weld.set_hertz(weld.get_hertz())
	weld.damping_ratio = 0.5
	weld.set_damping_ratio(weld.get_damping_ratio())
	var rope: GrazeRope2D = GrazeRope2D.new()
	rope.end = Vector2(9, 0)
	rope.set_end(rope.get_end())
	rope.min_length = 1
	rope.set_min_length(rope.get_min_length())
	rope.max_length = 20
	rope.set_max_length(rope.get_max_length())
	var slider: GrazeSlider2D = GrazeSlider2D.new()
	slider.limit_enabled = true
	slider.set_limit_enabled(slider.is_limit_enabled())
	slider.lower = -1
	slider.set_lower(slider.get_lower())
	slider.upper = 1
	slider.set_upper(slider.get_upper())
	slider.motor_speed = 5
	slider.set_motor_speed(slider.get_motor_speed())
	slider.max_motor_force = 9
	slider.set_max_motor_force(slider.get_max_motor_force())
	var wheel: GrazeWheel2D = GrazeWheel2D.new()
	wheel.hertz = 2
	wheel.set_hertz(wheel.get_hertz())
	wheel.damping_ratio = 0.5
	wheel.set_damping_ratio(wheel.get_damping_ratio())
	wheel.travel = 8
	wheel.set_max_travel(wheel.get_max_travel())
	wheel.motor_speed = 5
	wheel.set_motor_speed(wheel.get_motor_speed())
	wheel.max_motor_torque = 9
	wheel.set_max_motor_torque(wheel.get_max_motor_torque())
	var drag: GrazeDrag2D = GrazeDrag2D.new()
	drag.hertz = 2
	drag.set_hertz(drag.get_hertz())
	drag.damping_ratio = 0.5
	drag.set_damping_ratio(drag.get_damping_ratio())
	drag.max_acceleration = 9
	drag.set_max_acceleration(drag.get_max_acceleration())
	for joint: GrazeJoint2D in [weld, rope, slider, wheel, drag]:
		joint.node_b = spawn(RigidBody2D.new(), circle(5)).get_path()
		add_child(joint)
	var lengths: Array[float] = [rope.get_length(), slider.get_travel(), wheel.get_travel()]
	check_eq(lengths, [9.0, 0.0, 0.0], "at the start")


func test_joint_forces_and_impacts() -> void:
	var pin := PinJoint2D.new()
	pin.node_a = spawn(StaticBody2D.new(), circle(1)).get_path()
	pin.node_b = spawn(RigidBody2D.new(), circle(5)).get_path()
	add_child(pin)
	var broken: Array[RID] = []
	Graze.joint_broke.connect(func(joint: RID) -> void: broken.append(joint), CONNECT_ONE_SHOT)
	Graze.joint_set_max_motor_torque(pin.get_rid(), 5.0)
	Graze.joint_set_enabled(pin.get_rid(), true)
	Graze.joint_set_break_force(pin.get_rid(), INF, 9.0)
	await steps(3)
	var force: Vector2 = Graze.joint_get_force(pin.get_rid())
	var torque: float = Graze.joint_get_torque(pin.get_rid())
	Graze.joint_set_break_force(pin.get_rid(), 1.0)
	await steps(2)
	check_eq([force.y < 0, torque, broken, Graze.joint_is_enabled(pin.get_rid())], [true, 0.0, [pin.get_rid()], false], "the pin")
	var impacts: Dictionary = Graze.space_get_impacts(get_world_2d().space, 0.0)
	check(impacts.has_all(["position", "normal", "impulse", "speed", "a_id", "b_id"]), "the columns")


## The server's and the editor's own classes are reached only through Godot's.
func _is_public(type: String) -> bool:
	return type.begins_with("Graze") and ClassDB.can_instantiate(type) and not ClassDB.is_parent_class(type, "EditorPlugin")


func _selector() -> GrazeSelector2D:
	var selector := GrazeSelector2D.new()
	add_child(selector)
	return selector


func _unit(at: Vector2) -> GrazePickable2D:
	var unit := Node2D.new()
	var pickable := GrazePickable2D.new()
	pickable.polygon = SQUARE
	unit.position = at
	unit.add_child(pickable)
	add_child(unit)
	return pickable


func _click(at: Vector2) -> void:
	var motion := InputEventMouseMotion.new()
	motion.position = at
	get_viewport().notify_mouse_entered()
	get_viewport().push_input(motion, true)
	for pressed: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = pressed
		event.position = at
		get_viewport().push_input(event, true)
	await steps(2)


## Without RegEx, which the small templates lack.
func _names(source: String, member: String) -> bool:
	var endings := Array(source.split("." + member)).slice(1)
	return endings.any(func(rest: String) -> bool: return not ("_" + rest.left(1)).is_valid_ascii_identifier())
