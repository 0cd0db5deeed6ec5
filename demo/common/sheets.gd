## Sprite sheets for crowds and bullets. All face right.
extends RefCounted

const Art := preload("res://common/art.gd")
const Palette := preload("res://common/palette.gd")
const DENSITY := 3.0
const SOLDIER := """<path d="M9 17l{step} 5M12 17l{back} 5" stroke="#8d9bb8" stroke-width="2" stroke-linecap="round"/>
	<rect x="6" y="9" width="9" height="9" rx="3" {paint}/><circle cx="10.5" cy="6" r="3.5" fill="#eef3fb" stroke="#0d111a" stroke-width=".7"/>
	<path d="M16 7q5 6 0 12z" fill="none" stroke="#c8904f"/>"""
const RING := """<ellipse cx="10.5" cy="20" rx="9" ry="4" fill="#6fdc8c" fill-opacity=".5" stroke="#6fdc8c" stroke-width="1.5"/>"""
const SLIME := """<path d="M2 19q-1-{height} 9-{height}t9 {height}z" {paint}/>
	<circle cx="11" cy="12" r="2.4" fill="#fff"/><circle cx="16" cy="12" r="2.4" fill="#fff"/>
	<circle cx="12" cy="12" r="1.1"/><circle cx="17" cy="12" r="1.1"/>"""


## Four frames of a walk, and under them the same in green, with a ring.
static func soldier(color: Color) -> Texture2D:
	var frames: Array[String] = []
	for ring: String in ["", RING]:
		for step: int in [0, 2, 0, -2]:
			frames.append(ring + SOLDIER.format({"step": step, "back": -step, "paint": Art.paint(Palette.GREEN if ring else color)}))
	return _sheet(Vector2(22, 26), 4, frames)


## Four frames.
static func slime(color: Color) -> Texture2D:
	var frames: Array[String] = []
	for height: int in [14, 16, 17, 15]:
		frames.append(SLIME.format({"height": height, "paint": Art.paint(color)}))
	return _sheet(Vector2(22, 22), 4, frames)


static func streak(color: Color) -> Texture2D:
	return _sheet(Vector2(14, 4), 1, ['<path d="M0 2L12 .4a1.6 1.6 0 0 1 0 3.2z" fill="#%s"/>' % color.to_html(false)])


static func gem(color: Color) -> Texture2D:
	return _sheet(Vector2(10, 10), 1, ['<path d="M5 .5L9.5 5L5 9.5L.5 5z" %s/>' % Art.paint(color)])


static func _sheet(frame_size: Vector2, columns: int, frames: Array[String]) -> Texture2D:
	var body := ""
	for i in frames.size():
		var corner := Vector2(i % columns, floorf(float(i) / columns)) * frame_size
		body += '<g transform="translate(%d %d)">%s</g>' % [corner.x, corner.y, frames[i]]
	var size := frame_size * Vector2(columns, float(frames.size()) / columns)
	var texture := Art.texture(size, body, DENSITY)
	texture.set_size_override(size)
	return texture
