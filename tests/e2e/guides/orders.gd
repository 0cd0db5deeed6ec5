extends GrazeSelector2D

@export var army: GrazeCrowd2D
var chosen := PackedInt64Array()


func _ready() -> void:
	boxed.connect(_on_boxed)
	clicked.connect(_on_clicked)


func _on_boxed(rect: Rect2, _event: InputEvent) -> void:
	army.set_color(chosen, Color.WHITE)
	chosen = army.pick_rect(get_canvas_transform().affine_inverse() * rect)
	army.set_color(chosen, Color.GREEN)


func _on_clicked(_pickable: GrazePickable2D, event: InputEvent) -> void:
	army.send(chosen, get_canvas_transform().affine_inverse() * event.position)
