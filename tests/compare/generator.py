"""Mixes a scene from a seed: a room, one or two set-ups, a few twists and a clock."""

import joint_setups
import setups
from scene import Draft, Node, Scene, is_loose
from twists import TWISTS

SIDE_VIEW = [*setups.ANY_VIEW, *setups.SIDE_VIEW, *joint_setups.ANY_VIEW, *joint_setups.SIDE_VIEW]
TOP_DOWN = [*setups.ANY_VIEW, *setups.TOP_DOWN, *joint_setups.ANY_VIEW]
LEVELS: list[Node] = [
    *[{}] * 4,
    {"thickness": 16},
    {"build": "boundaries"},
    {"build": "outline"},
    {"build": "outline", "piece": 32},
    {"build": "tile_bodies", "piece": 32, "thickness": 32},
    {"build": "tile_map", "piece": 16, "thickness": 16},
    {"build": "tile_map", "piece": 32, "thickness": 32},
    {"build": "tile_map", "piece": 32, "thickness": 32, "quadrant": 1},
]
CLOCKS: list[Scene] = [*[{}] * 16, {"ticks": 30}, *[{"ticks": 120}] * 2, {"time_scale": 0.5}, {"time_scale": 2}]


def generate(seed: int) -> Scene:
    draft = Draft(seed)
    draft.nodes["level"] = dict(draft.pick(*LEVELS))
    clock = draft.pick(*CLOCKS)
    chosen = []
    for x in [-150, 150] if draft.chance(0.15) else [draft.between(-100, 100)]:
        draft.x = x
        chosen.append(draft.pick(*(TOP_DOWN if draft.top_down else SIDE_VIEW)))
        chosen[-1](draft)
    loose = [name for name, node in draft.nodes.items() if is_loose(node)]
    for _ in range(draft.pick(0, 1, 1, 2, 2, 3)):
        draft.pick(*TWISTS)(draft, draft.pick(*loose))
    view = {"top_down": True} if draft.top_down else {}
    about = [setup.__name__ for setup in chosen]
    return {"setups": about, "seconds": draft.seconds, **view, **clock, "nodes": draft.nodes, "actions": draft.actions}
