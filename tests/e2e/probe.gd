## Lets a test look into a running game: each line of input is an expression, evaluated on the current scene.
extends Node

var _reader := Thread.new()
var _pointer := Vector2.ZERO


func _ready() -> void:
	_reader.start(_read_questions)


func _exit_tree() -> void:
	_reader.wait_to_finish()


func _input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		_pointer = event.position


## Where the last motion that reached the game left the pointer.
func pointer() -> Array:
	return [_pointer.x, _pointer.y]


func names(pickables: Array) -> Array:
	return sorted(pickables.filter(is_instance_valid).map(func(pickable: Node) -> String: return pickable.get_unit().name))


func sorted(values: Array) -> Array:
	values.sort()
	return values


func set_time_scale(scale: float) -> void:
	Engine.time_scale = scale


## Where a point of the world is in the window.
func on_screen(point: Vector2) -> Array:
	var pixel := get_viewport().get_screen_transform() * get_viewport().canvas_transform * point
	return [pixel.x, pixel.y]


## What the last frame shows at a point of the world.
func color_at(point: Vector2) -> String:
	var pixel := on_screen(point)
	return get_viewport().get_texture().get_image().get_pixel(pixel[0], pixel[1]).to_html(false)


func _read_questions() -> void:
	var question := OS.read_string_from_stdin(4096)
	while question != "":
		_answer.call_deferred(question)
		question = OS.read_string_from_stdin(4096)
	get_tree().quit.call_deferred()


## Two frames pass first, so that the answer follows all the input that was sent before the question.
func _answer(question: String) -> void:
	for frame in 2:
		await get_tree().process_frame
	var expression := Expression.new()
	expression.parse(question, ["probe"])
	var answer: Variant = expression.execute([self], get_tree().current_scene)
	print("ANSWER ", JSON.stringify(answer))
