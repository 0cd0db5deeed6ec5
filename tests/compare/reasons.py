"""The deliberate differences, each with the evidence that a scene must show before it is excused.

Evidence comes from the built-in engine's trace. Where the failure can be taken out of the scene, the reason makes
such a twin, and excuses an outcome only if the built-in engine then agrees with the add-on on it.

Differences that hold in every scene that has their cause are not generated, and so need no reason here: pin limits,
unmonitorable areas, stretched shapes, impulses before the first step, and bodies that are added asleep.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from outcomes import Difference, Outcomes
from scene import GRAVITY, Node, Scene, step_of
from traces import State, Trace

DEEP = 4  # px
EXPLODED_SPEED = 20000
SLOWEST_BOUNCE = 30
MOST_REFINEMENT = 8
# The actions and properties that take a support away, and those that set it going.
UPSETS = {
    *("free", "despawn", "teleport", "reparent", "resize", "scale", "disabled", "collision_layer", "process_mode"),
    *("move", "turn", "constant_linear_velocity"),
}


class Reason(NamedTuple):
    """`row` is how the row's first cell in docs/differences.md begins. `find` names the nodes that show evidence."""

    name: str
    row: str
    find: Callable[[Trace], list[str]]
    twin: Callable[[Trace, list[str], Scene], Scene] | None = None
    covers: Callable[[Difference, Outcomes], bool] = lambda difference, tried: True


def _with_nodes(scene: Scene, changed: dict[str, Node]) -> Scene:
    return {**scene, "nodes": {**scene["nodes"], **changed}}


def _setting(trace: Trace, name: str, key: str) -> float:
    return trace.scene["nodes"][name].get("set", {}).get(key, 0)


def _exploded(trace: Trace) -> list[str]:
    return [name for name in trace.loose if any(state.speed > EXPLODED_SPEED for state in trace.states[name])]


def _stays_in_the_room(difference: Difference, tried: Outcomes) -> bool:
    return not any(tried.get(f"{name}|outside") for name in difference.nodes)


def _escaped(trace: Trace) -> list[str]:
    return [name for name in trace.loose if trace.outcomes[f"{name}|outside"]]


def _in_a_solid_room(_trace: Trace, _names: list[str], scene: Scene) -> Scene:
    return _with_nodes(scene, {"level": {"thickness": 512}})


def _has_bounce(trace: Trace, *names: str) -> bool:
    return any(trace.scene["nodes"][name].get("material", {}).get("bounce") for name in names)


def _bounced_slowly(trace: Trace) -> list[str]:
    def is_slow_bounce(name: str, before: State, after: State) -> bool:
        rebounds = 0 < before.vy < SLOWEST_BOUNCE and after.vy < -1
        return rebounds and bool(before.touching) and _has_bounce(trace, name, *before.touching)

    if trace.scene.get("top_down"):
        return []
    return [name for name in trace.loose if any(is_slow_bounce(name, *step) for step in trace.steps(name))]


def _settles_sooner(difference: Difference, _tried: Outcomes) -> bool:
    return difference.kind in ("sleep, higher", "signal count, lower", "time in contact, higher")


def _unreached_motors(trace: Trace) -> list[str]:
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


def _spins_faster(difference: Difference, _tried: Outcomes) -> bool:
    return difference.what == "turn" and abs(difference.value) > max(abs(difference.low), abs(difference.high))


def _met_seams(trace: Trace) -> list[str]:
    """Only touching the level is asked. That the seams matter is shown by the twin, which lacks nothing else."""
    if "piece" not in trace.scene["nodes"].get("level", {}):
        return []
    return [name for name, states in trace.states.items() if any("level" in state.touching for state in states)]


def _without_seams(_trace: Trace, _names: list[str], scene: Scene) -> Scene:
    return _with_nodes(
        scene, {"level": {key: value for key, value in scene["nodes"]["level"].items() if key != "piece"}}
    )


def _upsets_a_load(action: dict[str, Any]) -> bool:
    return action.get("property", action["do"]) in UPSETS


def _unsupported_sleepers(trace: Trace) -> list[tuple[str, float]]:
    """Each body that slept on where it was, and when, as a script moved or took away something that it touched."""
    found = []
    for action in filter(_upsets_a_load, trace.scene["actions"].values()):
        for name in trace.loose:
            before, after = (trace.just_before(name, action["at"] + delay) for delay in (0, 0.1))
            slept_on = before and after and before.asleep and after.asleep and before.distance_to(after) < 0.1
            if slept_on and action["node"] in before.touching:
                found.append((name, action["at"]))
    return found


def _slept_on(trace: Trace) -> list[str]:
    return [name for name, _ in _unsupported_sleepers(trace)]


def _woken(trace: Trace, _names: list[str], scene: Scene) -> Scene:
    wakings = {
        f"{name} woken at {time}": {"node": name, "do": "set", "at": time, "property": "sleeping", "value": False}
        for name, time in _unsupported_sleepers(trace)
    }
    return {**scene, "actions": {**scene["actions"], **wakings}}


def _flew_inside(trace: Trace) -> list[str]:
    """Bodies that one step of their own flight took deep into something, or right past it."""

    def is_late_hit(before: State, after: State) -> bool:
        is_fast = after.speed * step_of(trace.scene) >= DEEP
        skipped = {*after.crossed} - {*before.touching, *after.touching}
        return is_fast and (after.depth - before.depth >= DEEP or bool(skipped))

    return [name for name in trace.loose if any(is_late_hit(*step) for step in trace.steps(name))]


def _in_finer_steps(trace: Trace, names: list[str], scene: Scene) -> Scene:
    stride = max(state.speed for name in names for state in trace.states[name]) * step_of(trace.scene)
    refinement = min(2 ** math.ceil(math.log2(max(2 * stride / DEEP, 2))), MOST_REFINEMENT)
    return {**scene, "ticks": trace.scene.get("ticks", 60) * refinement}


def _stopped_short_by_ccd(trace: Trace) -> list[str]:
    def is_early(before: State, after: State) -> bool:
        change = math.hypot(after.vx - before.vx, after.vy - before.vy)
        return not before.touching and change > 0.1 * before.speed + 2 * GRAVITY * step_of(trace.scene)

    swept = [name for name in trace.loose if _setting(trace, name, "continuous_cd")]
    return [name for name in swept if any(is_early(*step) for step in trace.steps(name))]


def _without_ccd(trace: Trace, names: list[str], scene: Scene) -> Scene:
    nodes = scene["nodes"]
    unswept = {name: {**nodes[name], "set": {**nodes[name]["set"], "continuous_cd": 0}} for name in names}
    return _in_finer_steps(trace, names, _with_nodes(scene, unswept))


def _met_something(trace: Trace) -> list[str]:
    """That 16 iterations were too few is shown by the twin. They also tune springs and motors, so none of those."""
    nodes = trace.scene["nodes"]
    if any(node.get("type") == "DampedSpringJoint2D" or _setting(trace, name, "motor_enabled") for name, node in nodes.items()):
        return []
    return [name for name in trace.loose if any(state.touching for state in trace.states[name])]


def _with_more_iterations(_trace: Trace, _names: list[str], scene: Scene) -> Scene:
    return {**scene, "iterations": 256}


# In the order in which they are tried.
REASONS = [
    Reason("exploded", "A NaN or an infinity is stored", _exploded, covers=_stays_in_the_room),
    Reason("left the room", "Fast bodies pass through walls", _escaped, _in_a_solid_room),
    Reason("bounced slowly", "A bouncy ball never comes to rest", _bounced_slowly, covers=_settles_sooner),
    Reason("weak motor", "A pin's motor is weaker", _unreached_motors, covers=_spins_faster),
    Reason("slept without support", "A sleeping body stays when its support", _slept_on, _woken),
    Reason("caught on a seam", "Bodies catch on the seams", _met_seams, _without_seams),
    Reason("too few iterations", "Stacks sag, creep and fall", _met_something, _with_more_iterations),
    Reason("stopped short by CCD", "`CCD_MODE_CAST_RAY` tests one ray", _stopped_short_by_ccd, _without_ccd),
    Reason("found already inside", "A fast ball is found already inside", _flew_inside, _in_finer_steps),
]
