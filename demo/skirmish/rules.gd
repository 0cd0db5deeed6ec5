## The teams and the kinds of unit.
extends RefCounted

const Palette := preload("res://common/palette.gd")

const TEAM_NAMES: Array[String] = ["blue", "red"]
const TEAM_COLORS: Array[Color] = [Palette.BLUE, Palette.RED]
const TEAM_LAYERS: Array[int] = [1 << 1, 1 << 2]
const KIND_NAMES: Array[String] = ["dart", "crab", "star", "hauler"]
## Concave, and facing +X. A click between a crab's claws misses it.
const OUTLINES: Array[Array] = [
	[Vector2(11, 0), Vector2(-9, 8), Vector2(-4, 0), Vector2(-9, -8)],
	[
		Vector2(11, -4), Vector2(4, -4), Vector2(1, 0), Vector2(4, 4), Vector2(11, 4), Vector2(4, 9),
		Vector2(-5, 8), Vector2(-9, 0), Vector2(-5, -8), Vector2(4, -9),
	],
	[
		Vector2(11, 0), Vector2(3, 3), Vector2(0, 10), Vector2(-3, 3), Vector2(-10, 0), Vector2(-3, -3),
		Vector2(0, -10), Vector2(3, -3),
	],
	[
		Vector2(10, -3), Vector2(10, 3), Vector2(0, 3), Vector2(3, 8), Vector2(-9, 8), Vector2(-6, 0),
		Vector2(-9, -8), Vector2(3, -8), Vector2(0, -3),
	],
]


## The direction along X in which the team's enemy lies.
static func forward(team: int) -> float:
	return 1.0 if team == 0 else -1.0
