## A game that does all that a rewind covers, as its inputs say. `picture` is all that it can see of itself.
extends Node2D

const TICK := 1.0 / 60.0
const ACTIONS := 30


## Spawned. It is two bodies on a joint, with an area, a nested spawn and dice of its own.
class Cart extends RigidBody2D:
	var age := 0
	var dice := RandomNumberGenerator.new()

	func _ready() -> void:
		var arena = find_parent("Game")
		dice.seed = 3
		arena.rollback.track(self, ["age"])
		arena.rollback.track(dice, ["state"])
		arena.listen(self)
		arena.listen($Sensor)
		arena.rollback.spawn(arena.coin, self)


var rollback := GrazeRollback.new()
var heard := []
var purse := {coins = 0, names = PackedStringArray()}
var cart: PackedScene
var coin: PackedScene


func build(backwards: bool) -> void:
	cart = _pack(_make_cart())
	coin = _pack(_part(Area2D.new(), "Coin", Vector2(8, 8), Vector2(0, -20)))
	rollback.name = "Rollback"
	rollback.spawnable = [cart, coin]
	add_child(rollback)
	var parts := _make_level() + _make_movers() + _make_swarms()
	if backwards:
		parts.reverse()
	for part: Node in parts:
		add_child(part)
		listen(part)
	var pin := _make_pin("../Crate0", "../Crate1")
	pin.position = Vector2(-108, -40)
	add_child(pin)
	_tie(GrazeRope2D.new(), "Rope", "", "../Crate4", Vector2(-24, -90)).max_length = 85
	_tie(GrazeWeld2D.new(), "Weld", "../Crate2", "../Crate3", Vector2(-60, -40)).break_force = 9000
	$Crowd.target = $Walker
	$Shots.hit.connect(func(ids, _at, _normals, _colliders, _members) -> void: heard.append(["hit", ids]))
	$Zone.area_entered.connect(_collect)
	rollback.track(self, ["purse"])
	rollback.track($Walker.get_child(0).shape, ["size"])


func listen(node: Node) -> void:
	for event: String in ["body_entered", "body_exited", "area_entered", "area_exited"]:
		if node.has_signal(event):
			node.connect(event, func(other: Node) -> void: heard.append([get_path_to(node), event, other.name]))


func play(input: int) -> void:
	heard = []
	var carts := $Carts.get_children()
	for it: Cart in carts:
		it.age += 1 + it.dice.randi() % 2
		if it.age > 60:
			rollback.despawn(it)
	_act(input % ACTIONS, input / ACTIONS)
	$Lift.position.x += 1.5 if rollback.get_tick() % 80 < 40 else -1.5
	$Walker/Pivot.rotation += 0.1
	$Walker.velocity.y += 980 * TICK
	$Walker.move_and_slide()
	rollback.step(TICK)


func picture() -> Dictionary:
	var seen := {tick = rollback.get_tick(), hash = rollback.get_hash(), purse = purse.duplicate(true)}
	for node in find_children("*", "Node2D", true, false):
		seen[str(get_path_to(node))] = _describe(node)
	seen.order = $Carts.get_children().map(func(it: Node) -> StringName: return it.name)
	return seen


func _describe(node: Node2D) -> Array:
	var seen := [node.transform, node.rotation, node.scale, node.process_mode]
	var names := func(nodes: Array) -> Array: return nodes.map(func(it: Node) -> NodePath: return get_path_to(it))
	if node is CollisionObject2D:
		seen += [node.collision_layer, node.collision_mask]
	if node is Area2D:
		seen += [names.call(node.get_overlapping_bodies() + node.get_overlapping_areas()) if node.monitoring else null]
	elif node is RigidBody2D:
		seen += [node.linear_velocity, node.angular_velocity, node.sleeping, node.freeze, node.freeze_mode, node.mass,
				node.get_contact_count(), names.call(node.get_colliding_bodies() if node.contact_monitor else []),
				names.call(node.get_collision_exceptions())]
	elif node is CharacterBody2D:
		seen += [node.velocity, node.is_on_floor(), node.is_on_wall(), node.is_on_ceiling(), node.get_floor_normal(),
				node.get_wall_normal(), node.get_platform_velocity(), node.get_real_velocity().snappedf(0.01),
				range(node.get_slide_collision_count()).map(func(i: int) -> Vector2: return node.get_slide_collision(i).get_position())]
	elif node is CollisionShape2D:
		seen += [node.disabled, node.one_way_collision, node.shape.size]
	elif node is PinJoint2D:
		seen += [node.motor_enabled, node.motor_target_velocity]
	elif node is GrazeJoint2D:
		seen += [node.enabled, node.break_force, node.get_force()]
	elif node is GrazeCrowd2D or node is GrazeBullets2D:
		seen += [node.get_positions(), node.radius]
	return seen


func _act(action: int, amount: int) -> void:
	var crate: RigidBody2D = get_node("Crate%d" % (amount % 5))
	var level_coin := get_node_or_null("Prize%d" % (amount % 3))
	match action:
		0, 1: $Walker.velocity.x = amount % 7 * 120 - 360
		2: $Walker.velocity.y = -420 if $Walker.is_on_floor() or $Walker.is_on_wall() else $Walker.velocity.y
		3: rollback.spawn(cart, $Carts).position = Vector2(amount % 200 - 100, -50)
		4: crate.apply_impulse(Vector2(amount % 300 - 150, -200), Vector2(3, 0))
		5: crate.position = Vector2(amount % 300 - 150, -70)
		6: crate.freeze = not crate.freeze
		7:
			crate.freeze_mode = (1 - crate.freeze_mode) as RigidBody2D.FreezeMode
			crate.freeze = not crate.freeze
		8: crate.collision_mask ^= 2
		9: crate.get_child(0).one_way_collision = amount % 2 == 0
		10: $Zone.monitoring = amount % 4 != 0
		11: $Door.position.y = -20 - amount % 60
		12: $Door/Shape.disabled = not $Door/Shape.disabled
		13: $Walker/Pivot/Fist/Shape.position.x = amount % 20
		14: $Zone.scale = Vector2(1 + amount % 5 * 0.3, 1)
		15: crate.mass = 1 + amount % 3
		16: crate.process_mode = PROCESS_MODE_DISABLED if amount % 3 == 0 else PROCESS_MODE_INHERIT
		17: $Pin.motor_target_velocity = amount % 9 - 4
		18: $Pin.motor_enabled = not $Pin.motor_enabled
		19: $Crowd.spawn(Vector2(amount % 200 - 100, -60), rollback.spawn(coin, $Puppets) if amount % 2 == 0 else null)
		20: $Shots.fire(Vector2(-190, -20), Vector2(700, amount % 100))
		21: $Shots.radius = 2 + amount % 3
		22: crate.add_collision_exception_with($Walker) if amount % 2 == 0 else crate.remove_collision_exception_with($Walker)
		23: $Walker.get_child(0).shape.size.y = 12 + amount % 2 * 10
		24: crate.sleeping = true
		25: $Ground.constant_linear_velocity.x = amount % 3 * 20
		26: crate.linear_velocity = Vector2(amount % 100, 0)
		27:
			if level_coin:
				rollback.despawn(level_coin)
		28:
			if $Carts.get_child_count() > 0:
				rollback.despawn($Carts.get_child(0).get_node_or_null("Sensor") if amount % 2 == 0 and $Carts.get_child(0).has_node("Sensor") else $Carts.get_child(0))
		29: $Weld.enabled = true


func _collect(area: Area2D) -> void:
	if area.name.begins_with("Coin"):
		purse.coins += 1
		purse.names.append(area.name)
		rollback.despawn(area)


func _make_level() -> Array:
	var parts := [_part(StaticBody2D.new(), "Ground", Vector2(440, 20), Vector2(0, 10)),
			_part(StaticBody2D.new(), "Roof", Vector2(440, 20), Vector2(0, -110)),
			_part(StaticBody2D.new(), "Door", Vector2(10, 40), Vector2(120, -20)),
			_part(Area2D.new(), "Zone", Vector2(90, 60), Vector2(-20, -25)), _named(Node2D.new(), "Carts"), _named(Node2D.new(), "Puppets")]
	for i in 2:
		parts.append(_part(StaticBody2D.new(), "Wall%d" % i, Vector2(20, 140), Vector2(420 * i - 210, -50)))
	for i in 3:
		parts.append(_part(Area2D.new(), "Prize%d" % i, Vector2(10, 10), Vector2(40 * i - 60, -10)))
	parts[2].collision_layer = 3
	return parts


func _make_movers() -> Array:
	var walker := _part(CharacterBody2D.new(), "Walker", Vector2(12, 22), Vector2(40, -50))
	var pivot := _named(Node2D.new(), "Pivot")
	pivot.add_child(_part(Area2D.new(), "Fist", Vector2(14, 6), Vector2(12, 0)))
	walker.add_child(pivot)
	listen(pivot.get_child(0))
	var parts := [walker, _part(AnimatableBody2D.new(), "Lift", Vector2(70, 6), Vector2(30, -28))]
	for i in 5:
		var crate := _part(RigidBody2D.new(), "Crate%d" % i, Vector2(16, 16), Vector2(i * 24 - 120, -40))
		crate.contact_monitor = true
		crate.max_contacts_reported = 6
		parts.append(crate)
	return parts


func _make_swarms() -> Array:
	var crowd := _named(GrazeCrowd2D.new(), "Crowd")
	crowd.radius = 4
	return [crowd, _named(GrazeBullets2D.new(), "Shots")]


func _make_cart() -> Node:
	var body := _part(Cart.new(), "Cart", Vector2(18, 8), Vector2.ZERO)
	body.contact_monitor = true
	body.max_contacts_reported = 4
	for part: Node in [_part(RigidBody2D.new(), "Flap", Vector2(10, 4), Vector2(12, 0)), _make_pin("..", "../Flap"),
			_part(Area2D.new(), "Sensor", Vector2(30, 20), Vector2.ZERO), _named(Node2D.new(), "Trim")]:
		body.add_child(part)
	return body


func _make_pin(first: NodePath, second: NodePath) -> PinJoint2D:
	var pin := _named(PinJoint2D.new(), "Pin")
	pin.node_a = first
	pin.node_b = second
	return pin


func _tie(joint: GrazeJoint2D, title: String, first: NodePath, second: NodePath, at: Vector2) -> GrazeJoint2D:
	joint.node_a = first
	joint.node_b = second
	joint.position = at
	add_child(_named(joint, title))
	return joint


func _named(node: Node, title: String) -> Node:
	node.name = title
	return node


func _part(object: CollisionObject2D, title: String, size: Vector2, at: Vector2) -> Node:
	var holder := _named(CollisionShape2D.new(), "Shape")
	holder.shape = RectangleShape2D.new()
	holder.shape.size = size
	object.add_child(holder)
	object.position = at
	return _named(object, title)


func _pack(root: Node) -> PackedScene:
	for node in root.find_children("*", "", true, false):
		node.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene
