## One peer of seeded matches of the demo's brawler. The host starts each alone, and the other joins it from bytes.
extends SceneTree

const Bot := preload("res://brawler/bot.gd")
const Netcode := preload("res://brawler/netcode.gd")
const Ring := preload("res://brawler/ring.gd")
const TICK := 1.0 / 60.0
const TICKS := 500
const LATEST := 8

var player := 0
var dice := RandomNumberGenerator.new()
var wire: StreamPeerTCP


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	player = arguments.size() - 1
	wire = _connect(int(arguments[1])) if player == 1 else _listen()
	wire.set_no_delay(true)
	for game in int(arguments[0]):
		await _play(game)
	quit()


func _listen() -> StreamPeerTCP:
	var server := TCPServer.new()
	server.listen(0, "127.0.0.1")
	print("port %d" % server.get_local_port())
	while not server.is_connection_available():
		OS.delay_msec(5)
	return server.take_connection()


func _connect(port: int) -> StreamPeerTCP:
	var peer := StreamPeerTCP.new()
	peer.connect_to_host("127.0.0.1", port)
	while peer.poll() == OK and peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(5)
	return peer


func _play(game: int) -> void:
	dice.seed = 2 * game + player
	var ring := Ring.new()
	root.add_child(ring)
	await physics_frame
	var net := Netcode.new(ring, ring.rollback, TICK)
	var bot := Bot.new(1000 + dice.seed)
	var joined := 40 + game * 9
	while net.present < (joined if player == 0 else game):
		net.receive(player, net.present, bot.choose(ring.fighter(player), ring.fighter(1 - player)))
		net.advance(TICK)
	if player == 0:
		wire.put_var(net.save(joined))
	else:
		net.join(wire.get_var())
	await _play_together(ring, net, bot, joined)
	print("match %d hashes %s" % [game, range(joined + 1, TICKS).map(func(tick: int) -> int: return net.hashes[tick])])
	print("match %d damage %d" % [game, ring.fighter(0).damage + ring.fighter(1).damage])
	ring.free()


## Each input is sent with the tick at which it is to count as having come.
func _play_together(ring: Ring, net: Netcode, bot: Bot, joined: int) -> void:
	var held := []
	for tick in range(joined, TICKS + LATEST):
		var buttons := bot.choose(ring.fighter(player), ring.fighter(1 - player))
		net.receive(player, tick, buttons)
		wire.put_var({tick = tick, buttons = buttons, due = tick + dice.randi_range(0, LATEST)})
		held.append(wire.get_var())
		for message: Dictionary in held.filter(func(it: Dictionary) -> bool: return it.due == tick):
			net.receive(1 - player, message.tick, message.buttons)
		held = held.filter(func(it: Dictionary) -> bool: return it.due > tick)
		net.advance(TICK)
		for frame in dice.randi() % 3:
			await physics_frame
