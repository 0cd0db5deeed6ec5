## A wrecking ball and a pyramid, on a timeline. Playing simulates each frame again and compares its hash.
extends Node2D

const History := preload("res://timeline/history.gd")
const Keys := preload("res://common/keys.gd")
const Palette := preload("res://common/palette.gd")
const Props := preload("res://common/props.gd")
const SidePanel := preload("res://common/side_panel.gd")
const FRAMES := 600
const FLOOR := 630.0
const BOX := 26.0
const ROWS := 14
const BLAST_RADIUS := 170.0
const BLAST_IMPULSE := 800.0
const BLAST_FRAMES := 15.0

var history: History

## The player's input, by frame. A replay has to be given it again.
var _blasts: Dictionary[int, Vector2] = {}
var _boxes: Array[RigidBody2D] = []

@onready var _space := get_world_2d().space
@onready var _panel: SidePanel = $UI/Panel
@onready var _play: Button = %Play
@onready var _slider: HSlider = %Slider


func _ready() -> void:
	PhysicsServer2D.space_set_active(_space, false)
	add_child(Props.block(StaticBody2D.new(), Vector2(640, FLOOR + 50), Vector2(1400, 100), Palette.SLATE))
	for side: float in [-50, 1330]:
		add_child(Props.block(StaticBody2D.new(), Vector2(side, 0), Vector2(100, 2 * FLOOR), Palette.SLATE))
	_build_pyramid()
	history = History.new(_space)
	_slider.max_value = FRAMES
	_slider.value_changed.connect(_scrub)
	_play.toggled.connect(_on_play_toggled)


func _exit_tree() -> void:
	PhysicsServer2D.space_set_active(_space, true)


func _physics_process(_delta: float) -> void:
	if not _play.button_pressed:
		return
	if history.frame == FRAMES:
		history.seek(0)
	if history.frame in _blasts:
		_blast(_blasts[history.frame])
	history.advance()


func _process(_delta: float) -> void:
	_slider.set_value_no_signal(history.frame)
	var verdict := "%d replayed, %d differed" % [history.replayed, history.mismatches]
	_panel.show_lines([
		"Frame %d of %d recorded" % [history.frame, history.last_frame()],
		"Hash %s" % String.num_uint64(Graze.space_hash(_space), 16).lpad(16, "0"),
		SidePanel.tint(verdict, Palette.RED if history.mismatches else Palette.GREEN),
	])
	queue_redraw()


func _unhandled_input(event: InputEvent) -> void:
	var button := make_input_local(event) as InputEventMouseButton
	if button and button.pressed and button.button_index == MOUSE_BUTTON_LEFT:
		_change_the_past(button.position)
	elif Keys.is_press(event, [KEY_SPACE]):
		_play.button_pressed = not _play.button_pressed


func _draw() -> void:
	for frame in _blasts:
		var age := (history.frame - frame) / BLAST_FRAMES
		if age > 0 and age < 1:
			draw_circle(_blasts[frame], BLAST_RADIUS * sqrt(age), Color(Palette.GOLD, 0.5 * (1 - age)))


func _build_pyramid() -> void:
	for row in ROWS:
		var color := Palette.BLUE.lerp(Palette.GREEN, float(row) / ROWS)
		for column in ROWS - row:
			var at := Vector2(580 + (column + row / 2.0) * (BOX + 1), FLOOR - (row + 0.5) * BOX)
			_boxes.append(Props.block(RigidBody2D.new(), at, Vector2(BOX, BOX), color))
			add_child(_boxes.back())


func _scrub(frame: float) -> void:
	_play.button_pressed = false
	history.seek(int(frame))


func _on_play_toggled(playing: bool) -> void:
	_play.text = "Pause" if playing else "Play"


func _change_the_past(at: Vector2) -> void:
	history.forget_future()
	for frame: int in _blasts.keys():
		if frame > history.frame:
			_blasts.erase(frame)
	_blasts[history.frame] = at
	_play.button_pressed = true


func _blast(at: Vector2) -> void:
	for box in _boxes:
		var away := box.position - at
		if away.length() < BLAST_RADIUS:
			box.apply_central_impulse(away.normalized() * BLAST_IMPULSE * (1 - away.length() / BLAST_RADIUS))
