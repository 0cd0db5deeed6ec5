"""The deliberate differences, each with the evidence that a scene must show before it is excused.

Evidence comes from the built-in engine's trace. Where the failure can be taken out of the scene, the reason makes
such a twin, and excuses an outcome only if the built-in engine then agrees with the add-on on it.

Differences that hold in every scene that has their cause are not generated, and so need no reason here: pin limits,
unmonitorable areas, stretched shapes, and impulses before the first step.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import evidence
import twins
from outcomes import Difference, Outcomes
from scene import Scene
from traces import Trace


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


def _stays_in_the_room(difference: Difference, verdict: Judged) -> bool:
    return not any(verdict.tried.get(f"{name}|outside") for name in difference.nodes)


def _settles_sooner(difference: Difference, _verdict: Judged) -> bool:
    return difference.kind in ("sleep, higher", "signal count, lower", "time in contact, higher")


def _spins_faster(difference: Difference, _verdict: Judged) -> bool:
    return difference.what == "turn" and abs(difference.value) > max(abs(difference.low), abs(difference.high))


def _goes_less_far(difference: Difference, _verdict: Judged) -> bool:
    return difference.kind in ("reach, lower", "top speed, lower")


def _is_heard_by_an_area(difference: Difference, verdict: Judged) -> bool:
    listener, *others = (verdict.scene["nodes"][name] for name in difference.nodes)
    return listener.get("type") == "Area2D" and all(map(evidence.is_static, others))


def _is_another_resting_contact(difference: Difference, verdict: Judged) -> bool:
    return difference.what == "together" and verdict.scene["nodes"][difference.nodes[0]].get("type") == "RigidBody2D"


def _is_a_turn(difference: Difference, _verdict: Judged) -> bool:
    return difference.what == "turn"


def _is_calmer(difference: Difference, _verdict: Judged) -> bool:
    return difference.kind in ("sleep, higher", "top speed, lower")


def _sleeps_sooner(difference: Difference, _verdict: Judged) -> bool:
    return difference.kind == "sleep, higher"


# In the order in which they are tried.
REASONS = [
    Reason("exploded", "A NaN or an infinity is stored", evidence.exploded, covers=_stays_in_the_room),
    Reason("left the room", "Fast bodies pass through walls", evidence.escaped, twins.in_a_solid_room),
    Reason("bounced slowly", "A bouncy ball never comes to rest", evidence.bounced_slowly, covers=_settles_sooner),
    Reason("rattled", "A body that is wedged or driven against something rattles", evidence.rattled, covers=_is_calmer),
    Reason("jammed", "A body that is wedged or driven against something rattles", evidence.jammed, covers=_is_a_turn),
    Reason("kept awake", "A body at rest is kept awake", evidence.kept_awake, covers=_sleeps_sooner),
    Reason("lost by an area", "A resting area misses", evidence.changed_static_bodies, covers=_is_heard_by_an_area),
    Reason("full list", "A full list of contacts", evidence.overfull_lists, covers=_is_another_resting_contact),
    Reason(
        "dragged into a wall", "Fast bodies pass through walls", evidence.dragged_into_a_wall, covers=_stays_in_the_room
    ),
    Reason(
        "pressed into the level",
        "Fast bodies pass through walls",
        evidence.pressed_into_the_level,
        covers=_goes_less_far,
    ),
    Reason("jumped when frozen", "A body frozen as kinematic", evidence.jumped_when_frozen, covers=_stays_in_the_room),
    Reason("flung by a mirror", "A mirrored platform", evidence.flung_by_a_mirror, twins.unmirrored),
    Reason("weak motor", "A pin's motor is weaker", evidence.unreached_motors, covers=_spins_faster),
    Reason("slept without support", "A sleeping body stays when its support", evidence.slept_on, twins.woken),
    Reason("woken late", "A sleeping body stays when its support", evidence.woken_late, twins.sleepless),
    Reason("caught on a seam", "Bodies catch on the seams", evidence.met_seams, twins.without_seams),
    Reason("too few iterations", "Stacks sag, creep and fall", evidence.met_something, twins.with_more_iterations),
    Reason("whirled", "A weighted chain stretches", evidence.whirled, twins.in_finer_steps),
    Reason(
        "stopped short by CCD", "`CCD_MODE_CAST_RAY` tests one ray", evidence.stopped_short_by_ccd, twins.without_ccd
    ),
    Reason("found already inside", "A fast ball is found already inside", evidence.flew_inside, twins.in_finer_steps),
]
