## The row of tabs above every scene.
extends CanvasLayer

const SCENES: Array[String] = ["battle", "survivors", "platformer", "meadow", "timeline", "brawler", "workshop"]


func _ready() -> void:
	layer = 200
	var panel := PanelContainer.new()
	panel.position = Vector2(12, 12)
	var tabs := HBoxContainer.new()
	var group := ButtonGroup.new()
	for i in SCENES.size():
		tabs.add_child(_tab(i, group))
	panel.add_child(tabs)
	add_child(panel)


func _tab(index: int, group: ButtonGroup) -> Button:
	var path := "res://{0}/{0}.tscn".format([SCENES[index]])
	var key := InputEventKey.new()
	key.physical_keycode = (KEY_F1 + index) as Key
	var tab := Button.new()
	tab.text = "F%d  %s" % [index + 1, SCENES[index].capitalize()]
	tab.toggle_mode = true
	tab.button_group = group
	tab.button_pressed = get_tree().current_scene.scene_file_path == path
	tab.focus_mode = Control.FOCUS_NONE
	tab.shortcut = Shortcut.new()
	tab.shortcut.events = [key]
	tab.shortcut_in_tooltip = false
	tab.pressed.connect(get_tree().change_scene_to_file.bind(path))
	return tab
