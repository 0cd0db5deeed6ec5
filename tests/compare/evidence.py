"""Finds the built-in engine's failures in its trace. Each public finder names the nodes that show one."""

import math
from collections.abc import Iterator
from typing import Any

from scene import GRAVITY, Node, step_of
from traces import State, Trace

DEEP = 4  # px
EXPLODED_SPEED = 20000
SLOWEST_BOUNCE = 30
FLUNG_SPEED = 1000
# The actions and properties that take a support away, and those that set it going.
UPSETS = {
    *("free", "despawn", "teleport", "reparent", "resize", "scale", "disabled", "collision_layer", "process_mode"),
    *("move", "turn", "mirror", "constant_linear_velocity"),
}

Action = dict[str, Any]


def _setting(trace: Trace, name: str, key: str) -> float:
    return trace.scene["nodes"][name].get("set", {}).get(key, 0)


def exploded(trace: Trace) -> list[str]:
    return [name for name in trace.loose if any(state.speed > EXPLODED_SPEED for state in trace.states[name])]


def escaped(trace: Trace) -> list[str]:
    return [name for name in trace.loose if trace.outcomes[f"{name}|outside"]]


def _has_bounce(trace: Trace, *names: str) -> bool:
    return any(trace.scene["nodes"][name].get("material", {}).get("bounce") for name in names)


def bounced_slowly(trace: Trace) -> list[str]:
    def is_slow_bounce(name: str, before: State, after: State) -> bool:
        rebounds = 0 < before.vy < SLOWEST_BOUNCE and after.vy < -1
        return rebounds and bool(before.touching) and _has_bounce(trace, name, *before.touching)

    if trace.scene.get("top_down"):
        return []
    return [name for name in trace.loose if any(is_slow_bounce(name, *step) for step in trace.steps(name))]


def unreached_motors(trace: Trace) -> list[str]:
    """Rotors on a fixed axle that touch nothing, and are still well short of their target after half a second."""
    rotors = []
    for name, node in trace.scene["nodes"].items():
        if _setting(trace, name, "motor_enabled") and node["joins"][0] not in trace.loose:
            states = trace.states[node["joins"][1]]
            target = abs(_setting(trace, name, "motor_target_velocity"))
            is_free = not any(state.touching for state in states)
            if is_free and all(abs(state.spin) < 0.8 * target for state in states if state.time < 0.5):
                rotors.append(node["joins"][1])
    return rotors


def met_seams(trace: Trace) -> list[str]:
    """Only touching the level is asked. That the seams matter is shown by the twin, which lacks nothing else."""
    if "piece" not in trace.scene["nodes"].get("level", {}):
        return []
    return [name for name, states in trace.states.items() if any("level" in state.touching for state in states)]


def _upsets_a_load(action: Action) -> bool:
    return action.get("property", action["do"]) in UPSETS


def unsupported_sleepers(trace: Trace) -> list[tuple[str, Action]]:
    """Each body that slept on where it was, with the action that moved or took away something that it touched."""
    found = []
    for action in filter(_upsets_a_load, trace.scene["actions"].values()):
        for name in trace.loose:
            before, after = (trace.just_before(name, action["at"] + delay) for delay in (0, 0.1))
            slept_on = before and after and before.asleep and after.asleep and before.distance_to(after) < 0.1
            if slept_on and action["node"] in before.touching:
                found.append((name, action))
    return found


def slept_on(trace: Trace) -> list[str]:
    return [name for name, _ in unsupported_sleepers(trace)]


def woken_late(trace: Trace) -> list[str]:
    """Bodies that are still asleep although they have been given a speed, or something has run into them."""
    return [
        name
        for name in trace.loose
        if any(s.asleep and (s.speed > 20 or s.depth >= DEEP / 2) for s in trace.states[name])
    ]


def pressed_into_the_level(trace: Trace) -> list[str]:
    """Bodies that another loose body pushes down into the floor on which they lie."""

    def is_pressed(before: State, after: State) -> bool:
        sinks = after.y - before.y - after.vy * step_of(trace.scene) >= DEEP
        return sinks and "level" in after.touching and bool({*before.touching} & {*trace.loose})

    return [name for name in trace.loose if any(is_pressed(*step) for step in trace.steps(name))]


def _is_still(state: State) -> bool:
    return state.speed < 2 and abs(state.spin) < 0.14


def kept_awake(trace: Trace) -> list[str]:
    """Bodies that were still for a second without sleeping, while another loose body was awake too."""

    def seconds_kept(name: str) -> float:
        busy = {
            state.time for other in trace.loose if other != name for state in trace.states[other] if not state.asleep
        }
        return sum(_is_still(s) and not s.asleep and s.time in busy for s in trace.states[name]) * step_of(trace.scene)

    may_sleep = [name for name in trace.loose if trace.scene["nodes"][name].get("set", {}).get("can_sleep", True)]
    return [name for name in may_sleep if seconds_kept(name) > 1]


def is_static(node: Node) -> bool:
    settings = node.get("set", {})
    return node.get("type") == "StaticBody2D" or bool(settings.get("freeze") and not settings.get("freeze_mode"))


def changed_static_bodies(trace: Trace) -> list[str]:
    nodes = trace.scene["nodes"]
    return [action["node"] for action in trace.scene["actions"].values() if is_static(nodes[action["node"]])]


def dragged_into_a_wall(trace: Trace) -> list[str]:
    pinned = {
        name for node in trace.scene["nodes"].values() if node.get("type") == "PinJoint2D" for name in node["joins"]
    }
    moved = {action["node"] for action in trace.scene["actions"].values() if action["do"] == "move"}
    dragged = trace.with_companions(pinned & moved) & pinned
    return [name for name in trace.loose if name in dragged and any(s.depth >= DEEP for s in trace.states[name])]


def jumped_when_frozen(trace: Trace) -> list[str]:
    def jumps(name: str, time: float) -> bool:
        return any(state.speed > FLUNG_SPEED for state in trace.states[name] if 0 <= state.time - time < 0.1)

    freezings = [action for action in trace.scene["actions"].values() if action.get("property") == "freeze"]
    return [action["node"] for action in freezings if jumps(action["node"], action["at"])]


def flung_by_a_mirror(trace: Trace) -> list[str]:
    def is_flung(name: str, mirroring: Action) -> bool:
        return any(
            mirroring["node"] in before.touching and after.speed - before.speed > FLUNG_SPEED / 10
            for before, after in trace.steps(name)
            if 0 <= after.time - mirroring["at"] < 0.1
        )

    mirrorings = [action for action in trace.scene["actions"].values() if action["do"] == "mirror"]
    return [name for name in trace.loose if any(is_flung(name, mirroring) for mirroring in mirrorings)]


def overfull_lists(trace: Trace) -> list[str]:
    """Two flat sides meet in two points."""
    rooms = {name: _setting(trace, name, "max_contacts_reported") for name in trace.loose}
    return [
        name
        for name, room in rooms.items()
        if room and any(len(state.touching) > 1 and 2 * len(state.touching) > room for state in trace.states[name])
    ]


def flew_inside(trace: Trace) -> list[str]:
    """Bodies that one step took deep into something or right past it, or that something moving ran deep into."""

    def is_late_hit(before: State, after: State) -> bool:
        is_fast = after.speed * step_of(trace.scene) >= DEEP
        skipped = {*after.crossed} - {*before.touching, *after.touching}
        is_run_into = after.depth >= DEEP > before.depth and bool(moved.intersection(after.touching))
        return is_run_into or (is_fast and (after.depth - before.depth >= DEEP or bool(skipped)))

    moved = {action["node"] for action in trace.scene["actions"].values() if action["do"] in ("move", "turn")}
    return [name for name in trace.loose if any(is_late_hit(*step) for step in trace.steps(name))]


def stopped_short_by_ccd(trace: Trace) -> list[str]:
    def is_early(before: State, after: State) -> bool:
        change = math.hypot(after.vx - before.vx, after.vy - before.vy)
        return not before.touching and change > 0.1 * before.speed + 2 * GRAVITY * step_of(trace.scene)

    swept = [name for name in trace.loose if _setting(trace, name, "continuous_cd")]
    return [name for name in swept if any(is_early(*step) for step in trace.steps(name))]


def met_something(trace: Trace) -> list[str]:
    """That 16 iterations were too few is shown by the twin. They also tune springs and motors, so none of those."""
    tuned = trace.with_companions(
        name
        for name, node in trace.scene["nodes"].items()
        if node.get("type") == "DampedSpringJoint2D" or _setting(trace, name, "motor_enabled")
    )
    return [name for name in trace.loose if name not in tuned and any(state.touching for state in trace.states[name])]


def _windows(trace: Trace, name: str, seconds: float) -> Iterator[list[State]]:
    states, frames = trace.states[name], max(round(seconds / step_of(trace.scene)), 2)
    return (states[start : start + frames] for start in range(0, len(states) - frames + 1, frames // 2))


def rattled(trace: Trace) -> list[str]:
    """Bodies that stay in one place and in touch, while their spin or their speed goes to and fro."""

    def rattles(states: list[State]) -> bool:
        steps = list(zip(states, states[1:]))
        flips = sum(before.spin * after.spin < 0 for before, after in steps)
        jolts = sum(after.speed - before.speed > SLOWEST_BOUNCE for before, after in steps)
        stays = all(state.touching and state.distance_to(states[0]) < 2 * DEEP for state in states)
        return stays and (flips > len(steps) / 3 or jolts > 1)

    return [name for name in trace.loose if any(map(rattles, _windows(trace, name, 1)))]


def jammed(trace: Trace) -> list[str]:
    """Bodies between two things, whose velocity goes on pointing into the floor although they stay on it."""

    def is_jammed(states: list[State]) -> bool:
        return all(len(state.touching) > 1 and state.vy > 5 and abs(state.y - states[0].y) < 0.5 for state in states)

    return [name for name in trace.loose if any(map(is_jammed, _windows(trace, name, 0.2)))]


def whirled(trace: Trace) -> list[str]:
    pinned = {name for node in trace.scene["nodes"].values() for name in node.get("joins", ())}
    turns = {name: max(abs(state.spin) for state in trace.states[name]) * step_of(trace.scene) for name in trace.loose}
    return [name for name, turn in turns.items() if name in pinned and turn > 0.15]
