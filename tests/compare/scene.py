"""The plain data that describes a scene, and a draft to write one in.

A scene has `seconds`, `nodes` and `actions`, and may have `top_down`, `ticks`, `time_scale` and `iterations`.

A node has a `type` (its Godot class) and a place `at`. It may have `shapes`, `set` (properties), `material`, a
`parent`, the two bodies that it `joins`, a habit to `integrate`, and `pooled` if it begins outside the tree.
The node named "level" is the room; player/level.gd reads its keys.

An action has a `node`, a time `at` and what to `do`, which names a function of player/actions.gd.
"""

import random
from collections.abc import Sequence
from typing import Any, TypeVar

Scene = dict[str, Any]
Node = dict[str, Any]
Shape = dict[str, Any]
Pair = Sequence[float]
Option = TypeVar("Option")

ROOM_HALF_WIDTH = 320  # As in player/level.gd.
GRAVITY = 980
FREEZE_STATIC, FREEZE_KINEMATIC = 0, 1


def step_of(scene: Scene) -> float:
    return scene.get("time_scale", 1) / scene.get("ticks", 60)


def is_loose(node: Node) -> bool:
    return node.get("type") == "RigidBody2D" and not node.get("set", {}).get("freeze")


def mentions(node: Node) -> list[str]:
    """The nodes without which this one cannot be."""
    return [*node.get("joins", []), *([node["parent"]] if "parent" in node else [])]


def shape(kind: str, width: float, height: float | None = None, **properties: Any) -> Shape:
    return {"kind": kind, "size": [width, height or width], **({"set": properties} if properties else {})}


def half_height(outline: Shape) -> float:
    return outline["size"][1] / 2


def half_width(outline: Shape) -> float:
    return outline["size"][0] / 2


class Draft:
    """A scene being made up, and its dice. Nodes are placed relative to `x`, so that two set-ups share a room."""

    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        self.nodes: dict[str, Node] = {}
        self.actions: dict[str, dict[str, Any]] = {}
        self.top_down = self.chance(0.25)
        self.seconds = 3.0
        self.x = 0.0

    def chance(self, probability: float) -> bool:
        return self.dice.random() < probability

    def pick(self, *options: Option) -> Option:
        return self.dice.choice(options)

    def between(self, low: float, high: float) -> float:
        return round(self.dice.uniform(low, high), 2)

    def either_way(self, low: float, high: float) -> float:
        return self.pick(-1, 1) * self.between(low, high)

    def moment(self) -> float:
        """Some come early, and some after what lies still has fallen asleep."""
        return self.between(0.1, 1.8)

    def add(self, role: str, kind: str, at: Pair, outline: Shape | None = None, **properties: Any) -> str:
        """Returns the node's name, which is `role` unless that is taken."""
        name = _unused(role, self.nodes)
        self.nodes[name] = {"type": kind, "at": [round(self.x + at[0], 2), round(at[1], 2)], "set": properties}
        if outline:
            self.nodes[name]["shapes"] = {"main": outline}
        return name

    def rigid(self, role: str, at: Pair, outline: Shape, **properties: Any) -> str:
        return self.add(role, "RigidBody2D", at, outline, **properties)

    def static(self, role: str, at: Pair, outline: Shape, **properties: Any) -> str:
        return self.add(role, "StaticBody2D", at, outline, **properties)

    def join(self, kind: str, at: Pair, a: str, b: str, **properties: Any) -> str:
        name = self.add("joint", kind, at, **properties)
        self.nodes[name]["joins"] = [a, b]
        return name

    def adopt(self, parent: str, child: str, at: Pair) -> None:
        self.nodes[child].update(parent=parent, at=list(at))

    def set(self, name: str, **properties: Any) -> None:
        self.nodes[name]["set"].update(properties)

    def surface(self, name: str, **material: Any) -> None:
        self.nodes[name].setdefault("material", {}).update(material)

    def act(self, name: str, do: str, at: float, **details: Any) -> None:
        self.actions[_unused(f"{name} {do}", self.actions)] = {"node": name, "do": do, "at": round(at, 2), **details}

    def keep_doing(self, name: str, do: str, at: float, lasting: float = 9, **details: Any) -> None:
        self.act(name, do, at, until=round(at + lasting, 2), **details)


def _unused(name: str, taken: dict[str, Any]) -> str:
    return next(tried for tried in (name, *(f"{name}{i}" for i in range(2, len(taken) + 2))) if tried not in taken)
