## The panel at the top right of a scene. Like any Control that stops the mouse, it keeps clicks from the units.
extends PanelContainer

const Palette := preload("res://common/palette.gd")
const WIDTH := 280
const GAP := 12

@export var title := ""
## One line each, as "input: what it does".
@export var controls := PackedStringArray()

var _text := RichTextLabel.new()


static func tint(text: String, color: Color) -> String:
	return "[color=#%s]%s[/color]" % [color.to_html(false), text]


static func heading(text: String) -> String:
	return "[font_size=6]\n[/font_size][font_size=11]%s[/font_size]" % tint(text.to_upper(), Palette.MIST)


func _ready() -> void:
	anchor_left = 1
	anchor_right = 1
	offset_left = -WIDTH - GAP
	offset_right = -GAP
	offset_top = GAP
	_text.bbcode_enabled = true
	_text.fit_content = true
	_text.autowrap_mode = TextServer.AUTOWRAP_OFF
	_text.mouse_filter = Control.MOUSE_FILTER_IGNORE
	add_child(_text)
	show_lines([])


## The lines, in BBCode, go between the title and the controls.
func show_lines(lines: Array[String]) -> void:
	var all := PackedStringArray(["[font_size=20]%s[/font_size]" % title] + lines + [heading("controls")])
	for control in controls:
		all.append("%s  %s" % [tint(control.get_slice(": ", 0), Palette.GOLD), control.get_slice(": ", 1)])
	_text.text = "\n".join(all)
