"""Changes a scene by less than a player could see. What that changes in the outcome is chaos, and is not compared."""

import random

from scene import Node, Scene, is_loose

MOST_SHIFT = 0.2  # px
MOST_DELAY = 0.03  # s, of the moments at which outcomes are read
# A slightly longer or shorter step moves each hit to another point between two frames.
STEP_FACTORS = (1, 1.01, 0.99, 1.02, 0.98)


def nudged(scene: Scene, number: int) -> Scene:
    """Nudge 0 is the scene itself. Every other one shifts the loose bodies, and every second one reorders nodes."""
    if number == 0:
        return scene
    names = list(scene["nodes"])
    if number % 2:
        names.sort(key=lambda name: _dice(number, name, "order").random())
    return {
        **scene,
        "seconds": round(scene["seconds"] + _dice(number).uniform(-MOST_DELAY, MOST_DELAY), 4),
        "time_scale": scene.get("time_scale", 1) * STEP_FACTORS[number % len(STEP_FACTORS)],
        "nodes": {name: _shifted(scene["nodes"][name], number, name) for name in names},
    }


def _dice(*keys: int | str) -> random.Random:
    """Seeded by name, so that a node keeps its nudge while the scene is shrunk around it."""
    return random.Random(repr(keys))


def _shifted(node: Node, number: int, name: str) -> Node:
    if not is_loose(node):
        return node
    dice = _dice(number, name)
    reach = MOST_SHIFT * dice.choice((0.05, 0.25, 1))
    return {**node, "at": [round(along + dice.uniform(-reach, reach), 4) for along in node["at"]]}
