## The walk cycles of the meadow's units. In each picture, {step} swings from -3 to 3 and {bob} from 0 to 2.
extends RefCounted

const Art := preload("res://common/art.gd")
const SIZE := Vector2(56, 60)
const FRAMES := 8
const LEGS := """<path d="M24 44l{step} 12M31 44l{back} 12" stroke="#46527a" stroke-width="5" stroke-linecap="round"/>"""
const PICTURES: Dictionary[StringName, String] = {
	&"knight": LEGS + """<g transform="translate(0 {bob})" stroke="#141a26" stroke-linejoin="round">
		<path d="M26 10q-4-10-14-4q6 0 9 8z" fill="#ff6b5e"/><rect x="19" y="25" width="18" height="21" rx="6" fill="#4cc2ff"/>
		<circle cx="28" cy="18" r="10" fill="#d5deee"/><rect x="27" y="15" width="11" height="4" rx="2" fill="#141a26"/>
		<path d="M41 36V13l2.5-5l2.5 5v23z" fill="#eef3fb"/><path d="M38 35h11v3h-4v5h-3v-5h-4z" fill="#ffd75e"/>
		<path d="M11 28h15v10q-1 8-7.5 10q-6.5-2-7.5-10z" fill="#2a78b8"/></g>""",
	&"archer": LEGS + """<g transform="translate(0 {bob})" stroke="#141a26" stroke-linejoin="round">
		<path d="M22 24h12l5 23H16z" fill="#e9a23b"/><circle cx="28" cy="19" r="9" fill="#f5cfa6"/>
		<path d="M15 17L24 2l16 14z" fill="#c96f2d"/><circle cx="32" cy="20" r="1" fill="#141a26"/>
		<path d="M40 16v34" stroke="#eef3fb"/><path d="M40 16q20 17 0 34" fill="none" stroke="#c8904f" stroke-width="3.5"/></g>""",
	&"slime": """<path d="M{back} 0m11 56q-3-{height} 17-{height}t17 {height}z" fill="#b18cff" stroke="#141a26" stroke-linejoin="round"/>
		<g transform="translate({back} {bob})"><circle cx="27" cy="42" r="4" fill="#fff"/><circle cx="37" cy="42" r="4" fill="#fff"/>
		<circle cx="28" cy="42" r="2" fill="#141a26"/><circle cx="38" cy="42" r="2" fill="#141a26"/></g>""",
}


static func frames(kind: StringName) -> SpriteFrames:
	var cycle := SpriteFrames.new()
	cycle.set_animation_speed(&"default", 12)
	for frame in FRAMES:
		var step := 3 * sin(TAU * frame / FRAMES)
		var bob := absf(step) * 2 / 3
		var pose := {"step": "%.2f" % step, "back": "%.2f" % -step, "bob": "%.2f" % bob, "height": "%.2f" % (30 - 2 * bob)}
		cycle.add_frame(&"default", Art.texture(SIZE, PICTURES[kind].format(pose), 2.0))
	return cycle
