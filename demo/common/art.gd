## Makes textures from SVG text, so that the demo needs no image files.
extends RefCounted

const Palette := preload("res://common/palette.gd")


## `density` is the number of texels to an SVG unit.
static func texture(size: Vector2, body: String, density := 1.0) -> ImageTexture:
	var image := Image.new()
	var svg := '<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d">%s</svg>' % [size.x, size.y, body]
	image.load_svg_from_string(svg, density)
	image.fix_alpha_edges()
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


## A sprite of `size` pixels that stays sharp in a large window.
static func sprite(size: Vector2, body: String) -> Sprite2D:
	var made := Sprite2D.new()
	made.texture = texture(size, body, 2.0)
	made.scale = Vector2(0.5, 0.5)
	return made


static func polygon(points: PackedVector2Array, color: Color, edge_width := 1.0) -> String:
	var corners := PackedStringArray()
	for point in points:
		corners.append("%f,%f" % [point.x, point.y])
	return '<polygon points="%s" stroke-width="%f" %s/>' % [" ".join(corners), edge_width, paint(color)]


static func block(size: Vector2, color: Color) -> Sprite2D:
	var body := '<rect x=".5" y=".5" width="%f" height="%f" rx="2" %s/>' % [size.x - 1, size.y - 1, paint(color)]
	return sprite(size, body)


static func disc(radius: float, color: Color) -> Sprite2D:
	var body := '<circle cx="{r}" cy="{r}" r="{rim}" {paint}/><circle cx="{r}" cy="{spot}" r="{dot}" fill="#fff" opacity=".35"/>'
	var values := {"r": radius, "rim": radius - 0.5, "spot": radius / 2, "dot": radius / 4, "paint": paint(color)}
	return sprite(Vector2.ONE * radius * 2, body.format(values))


## The SVG attributes for a fill with a darker edge.
static func paint(color: Color) -> String:
	var edge := color.lerp(Palette.INK, 0.55)
	return 'fill="#%s" stroke="#%s" stroke-linejoin="round"' % [color.to_html(false), edge.to_html(false)]
