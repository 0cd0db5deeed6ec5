"""Reads the frames that player/tracer.gd records."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine import Result
from scene import Scene, is_loose, mentions


class State(NamedTuple):
    """A body at the start of a frame. `crossed` names what its shapes met along the path of the last step."""

    time: float
    x: float
    y: float
    angle: float
    vx: float
    vy: float
    spin: float
    asleep: bool
    depth: float
    touching: list[str]
    crossed: list[str]

    @property
    def speed(self) -> float:
        return math.hypot(self.vx, self.vy)

    def distance_to(self, other: "State") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


def traced(scene: Scene) -> Scene:
    return {**scene, "traced": True}


class Trace:
    def __init__(self, scene: Scene, result: Result) -> None:
        self.scene = scene
        self.outcomes = result["outcomes"]
        self.states: dict[str, list[State]] = {}
        for time, bodies in result["frames"]:
            for name, fields in bodies.items():
                self.states.setdefault(name, []).append(State(time, *fields))
        self.loose = [name for name in self.states if is_loose(scene["nodes"][name])]

    def steps(self, name: str) -> Iterator[tuple[State, State]]:
        return zip(self.states[name], self.states[name][1:])

    def just_before(self, name: str, time: float) -> State | None:
        return next((state for state in reversed(self.states.get(name, [])) if state.time <= time), None)

    def with_companions(self, names: Iterable[str]) -> set[str]:
        """`names`, and whatever moves that they touch, carry or are joined to, directly or not."""
        group = set(names)
        links = list(self._links())
        while joining := [link for link in links if link & group and link - group]:
            group = group.union(*joining)
        return group

    def _links(self) -> Iterator[set[str]]:
        nodes = self.scene["nodes"]
        for name, node in nodes.items():
            yield {name, *mentions(node)}
        for name, states in self.states.items():
            for other in {other for state in states for other in state.touching}:
                if other in self.loose or nodes[other].get("type") == "CharacterBody2D":
                    yield {name, other}
