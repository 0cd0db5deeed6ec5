"""The deliberate differences, each with the evidence that a scene must show before it is excused.

Evidence comes from the built-in engine's trace. Where the failure can be taken out of the scene, the reason makes
such a twin, and excuses an outcome only if the built-in engine then agrees with the add-on on it.

Differences that hold in every scene that has their cause are not generated, and so need no reason here: pin limits,
unmonitorable areas, stretched shapes, impulses before the first step, and bodies that are added asleep.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol

from outcomes import Difference, Outcomes
from scene import GRAVITY, Node, Scene, step_of
from traces import State, Trace

DEEP = 4  # px
EXPLODED_SPEED = 20000
SLOWEST_BOUNCE = 30
MOST_REFINEMENT = 8
FLUNG_SPEED = 1000
# The actions and properties that take a support away, and those that set it going.
UPSETS = {
    *("free", "despawn", "teleport", "reparent", "resize", "scale", "disabled", "collision_layer", "process_mode"),
    *("move", "turn", "mirror", "constant_linear_velocity"),
}


Action = dict[str, Any]


class Judged(Protocol):
    scene: Scene
    tried: Outcomes


class Reason(NamedTuple):
    """`row` is how the row's first cell in docs/differences.md begins. `find` names the nodes that show evidence."""

    name: str
    row: str
    find: Callable[[Trace], list[str]]
    twin: Callable[[Trace, list[str], Scene], Scene] | None = None
    covers: Callable[[Difference, Judged], bool] = lambda difference, verdict: True


def _with_nodes(scene: Scene, changed: dict[str, Node]) -> Scene:
    return {**scene, "nodes": {**scene["nodes"], **changed}}


def _setting(trace: Trace, name: str, key: str) -> float:
    return trace.scene["nodes"][name].get("set", {}).get(key, 0)


def _exploded(trace: Trace) -> list[str]:
    return [name for name in trace.loose if any(state.speed > EXPLODED_SPEED for state in trace.states[name])]


def _stays_in_the_room(difference: Difference, verdict: Judged) -> bool:
    return not any(verdict.tried.get(f"{name}|outside") for name in difference.nodes)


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


def _settles_sooner(difference: Difference, _verdict: Judged) -> bool:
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


def _spins_faster(difference: Difference, _verdict: Judged) -> bool:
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


def _upsets_a_load(action: Action) -> bool:
    return action.get("property", action["do"]) in UPSETS


def _unsupported_sleepers(trace: Trace) -> list[tuple[str, Action]]:
    """Each body that slept on where it was, with the action that moved or took away something that it touched."""
    found = []
    for action in filter(_upsets_a_load, trace.scene["actions"].values()):
        for name in trace.loose:
            before, after = (trace.just_before(name, action["at"] + delay) for delay in (0, 0.1))
            slept_on = before and after and before.asleep and after.asleep and before.distance_to(after) < 0.1
            if slept_on and action["node"] in before.touching:
                found.append((name, action))
    return found


def _slept_on(trace: Trace) -> list[str]:
    return [name for name, _ in _unsupported_sleepers(trace)]


def _woken(trace: Trace, _names: list[str], scene: Scene) -> Scene:
    def waking(name: str, upset: Action) -> Action:
        times = {"at": upset["at"], "until": upset.get("until", upset["at"]) + 3 * step_of(scene)}
        return {"node": name, "do": "set", "property": "sleeping", "value": False, **times}

    wakings = {f"{name} woken at {upset['at']}": waking(name, upset) for name, upset in _unsupported_sleepers(trace)}
    return {**scene, "actions": {**scene["actions"], **wakings}}


def _woken_late(trace: Trace) -> list[str]:
    """Bodies that are still asleep although they have been given a speed, or something has run into them."""
    return [name for name in trace.loose if any(s.asleep and (s.speed > 20 or s.depth >= DEEP / 2) for s in trace.states[name])]


def _sleepless(_trace: Trace, names: list[str], scene: Scene) -> Scene:
    nodes = scene["nodes"]
    return _with_nodes(scene, {name: {**nodes[name], "set": {**nodes[name].get("set", {}), "can_sleep": False}} for name in names})


def _pressed_into_the_level(trace: Trace) -> list[str]:
    """Bodies that another loose body pushes down into the floor on which they lie."""

    def is_pressed(before: State, after: State) -> bool:
        sinks = after.y - before.y - after.vy * step_of(trace.scene) >= DEEP
        return sinks and "level" in after.touching and bool({*before.touching} & {*trace.loose})

    return [name for name in trace.loose if any(is_pressed(*step) for step in trace.steps(name))]


def _goes_less_far(difference: Difference, _verdict: Judged) -> bool:
    return difference.kind in ("reach, lower", "top speed, lower")


def _is_still(state: State) -> bool:
    return state.speed < 2 and abs(state.spin) < 0.14


def _kept_awake(trace: Trace) -> list[str]:
    """Bodies that were still for a second without sleeping, while another loose body was awake too."""

    def seconds_kept(name: str) -> float:
        busy = {state.time for other in trace.loose if other != name for state in trace.states[other] if not state.asleep}
        return sum(_is_still(s) and not s.asleep and s.time in busy for s in trace.states[name]) * step_of(trace.scene)

    may_sleep = [name for name in trace.loose if trace.scene["nodes"][name].get("set", {}).get("can_sleep", True)]
    return [name for name in may_sleep if seconds_kept(name) > 1]


def _is_static(node: Node) -> bool:
    settings = node.get("set", {})
    return node.get("type") == "StaticBody2D" or bool(settings.get("freeze") and not settings.get("freeze_mode"))


def _changed_static_bodies(trace: Trace) -> list[str]:
    nodes = trace.scene["nodes"]
    return [action["node"] for action in trace.scene["actions"].values() if _is_static(nodes[action["node"]])]


def _is_heard_by_an_area(difference: Difference, verdict: Judged) -> bool:
    listener, *others = (verdict.scene["nodes"][name] for name in difference.nodes)
    return listener.get("type") == "Area2D" and all(map(_is_static, others))


def _dragged_into_a_wall(trace: Trace) -> list[str]:
    pinned = {name for node in trace.scene["nodes"].values() if node.get("type") == "PinJoint2D" for name in node["joins"]}
    moved = {action["node"] for action in trace.scene["actions"].values() if action["do"] == "move"}
    dragged = trace.with_companions(pinned & moved) & pinned
    return [name for name in trace.loose if name in dragged and any(s.depth >= DEEP for s in trace.states[name])]


def _jumped_when_frozen(trace: Trace) -> list[str]:
    def jumps(name: str, time: float) -> bool:
        return any(state.speed > FLUNG_SPEED for state in trace.states[name] if 0 <= state.time - time < 0.1)

    freezings = [action for action in trace.scene["actions"].values() if action.get("property") == "freeze"]
    return [action["node"] for action in freezings if jumps(action["node"], action["at"])]


def _flung_by_a_mirror(trace: Trace) -> list[str]:
    def is_flung(name: str, mirroring: Action) -> bool:
        return any(
            mirroring["node"] in before.touching and after.speed - before.speed > FLUNG_SPEED / 10
            for before, after in trace.steps(name)
            if 0 <= after.time - mirroring["at"] < 0.1
        )

    mirrorings = [action for action in trace.scene["actions"].values() if action["do"] == "mirror"]
    return [name for name in trace.loose if any(is_flung(name, mirroring) for mirroring in mirrorings)]


def _unmirrored(_trace: Trace, _names: list[str], scene: Scene) -> Scene:
    return {**scene, "actions": {key: action for key, action in scene["actions"].items() if action["do"] != "mirror"}}


def _overfull_lists(trace: Trace) -> list[str]:
    """Two flat sides meet in two points."""
    rooms = {name: _setting(trace, name, "max_contacts_reported") for name in trace.loose}
    return [
        name
        for name, room in rooms.items()
        if room and any(len(state.touching) > 1 and 2 * len(state.touching) > room for state in trace.states[name])
    ]


def _is_another_resting_contact(difference: Difference, verdict: Judged) -> bool:
    return difference.what == "together" and verdict.scene["nodes"][difference.nodes[0]].get("type") == "RigidBody2D"


def _flew_inside(trace: Trace) -> list[str]:
    """Bodies that one step took deep into something or right past it, or that something moving ran deep into."""

    def is_late_hit(before: State, after: State) -> bool:
        is_fast = after.speed * step_of(trace.scene) >= DEEP
        skipped = {*after.crossed} - {*before.touching, *after.touching}
        is_run_into = after.depth >= DEEP > before.depth and bool(moved.intersection(after.touching))
        return is_run_into or (is_fast and (after.depth - before.depth >= DEEP or bool(skipped)))

    moved = {action["node"] for action in trace.scene["actions"].values() if action["do"] in ("move", "turn")}
    return [name for name in trace.loose if any(is_late_hit(*step) for step in trace.steps(name))]


def _in_finer_steps(trace: Trace, names: list[str], scene: Scene) -> Scene:
    step = step_of(trace.scene)
    stride = max(max(state.speed * step, state.depth) for name in names for state in trace.states[name])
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
    tuned = trace.with_companions(
        name
        for name, node in trace.scene["nodes"].items()
        if node.get("type") == "DampedSpringJoint2D" or _setting(trace, name, "motor_enabled")
    )
    return [name for name in trace.loose if name not in tuned and any(state.touching for state in trace.states[name])]


def _windows(trace: Trace, name: str, seconds: float) -> Iterator[list[State]]:
    states, frames = trace.states[name], max(round(seconds / step_of(trace.scene)), 2)
    return (states[start : start + frames] for start in range(0, len(states) - frames + 1, frames // 2))


def _rattled(trace: Trace) -> list[str]:
    """Bodies that stay in one place and in touch, while their spin or their speed goes to and fro."""

    def rattles(states: list[State]) -> bool:
        steps = list(zip(states, states[1:]))
        flips = sum(before.spin * after.spin < 0 for before, after in steps)
        jolts = sum(after.speed - before.speed > SLOWEST_BOUNCE for before, after in steps)
        stays = all(state.touching and state.distance_to(states[0]) < 2 * DEEP for state in states)
        return stays and (flips > len(steps) / 3 or jolts > 1)

    return [name for name in trace.loose if any(map(rattles, _windows(trace, name, 1)))]


def _jammed(trace: Trace) -> list[str]:
    """Bodies between two things, whose velocity goes on pointing into the floor although they stay on it."""

    def is_jammed(states: list[State]) -> bool:
        return all(len(state.touching) > 1 and state.vy > 5 and abs(state.y - states[0].y) < 0.5 for state in states)

    return [name for name in trace.loose if any(map(is_jammed, _windows(trace, name, 0.2)))]


def _is_a_turn(difference: Difference, _verdict: Judged) -> bool:
    return difference.what == "turn"


def _whirled(trace: Trace) -> list[str]:
    pinned = {name for node in trace.scene["nodes"].values() for name in node.get("joins", ())}
    turns = {name: max(abs(state.spin) for state in trace.states[name]) * step_of(trace.scene) for name in trace.loose}
    return [name for name, turn in turns.items() if name in pinned and turn > 0.15]


def _is_calmer(difference: Difference, _verdict: Judged) -> bool:
    return difference.kind in ("sleep, higher", "top speed, lower")


def _sleeps_sooner(difference: Difference, _verdict: Judged) -> bool:
    return difference.kind == "sleep, higher"


def _with_more_iterations(_trace: Trace, _names: list[str], scene: Scene) -> Scene:
    return {**scene, "iterations": 256}


# In the order in which they are tried.
REASONS = [
    Reason("exploded", "A NaN or an infinity is stored", _exploded, covers=_stays_in_the_room),
    Reason("left the room", "Fast bodies pass through walls", _escaped, _in_a_solid_room),
    Reason("bounced slowly", "A bouncy ball never comes to rest", _bounced_slowly, covers=_settles_sooner),
    Reason("rattled", "A body that is wedged or driven against something rattles", _rattled, covers=_is_calmer),
    Reason("jammed", "A body that is wedged or driven against something rattles", _jammed, covers=_is_a_turn),
    Reason("kept awake", "A body at rest is kept awake", _kept_awake, covers=_sleeps_sooner),
    Reason("lost by an area", "A resting area misses", _changed_static_bodies, covers=_is_heard_by_an_area),
    Reason("full list", "A full list of contacts", _overfull_lists, covers=_is_another_resting_contact),
    Reason("dragged into a wall", "Fast bodies pass through walls", _dragged_into_a_wall, covers=_stays_in_the_room),
    Reason("pressed into the level", "Fast bodies pass through walls", _pressed_into_the_level, covers=_goes_less_far),
    Reason("jumped when frozen", "A body frozen as kinematic", _jumped_when_frozen, covers=_stays_in_the_room),
    Reason("flung by a mirror", "A mirrored platform", _flung_by_a_mirror, _unmirrored),
    Reason("weak motor", "A pin's motor is weaker", _unreached_motors, covers=_spins_faster),
    Reason("slept without support", "A sleeping body stays when its support", _slept_on, _woken),
    Reason("woken late", "A sleeping body stays when its support", _woken_late, _sleepless),
    Reason("caught on a seam", "Bodies catch on the seams", _met_seams, _without_seams),
    Reason("too few iterations", "Stacks sag, creep and fall", _met_something, _with_more_iterations),
    Reason("whirled", "A weighted chain stretches", _whirled, _in_finer_steps),
    Reason("stopped short by CCD", "`CCD_MODE_CAST_RAY` tests one ray", _stopped_short_by_ccd, _without_ccd),
    Reason("found already inside", "A fast ball is found already inside", _flew_inside, _in_finer_steps),
]
