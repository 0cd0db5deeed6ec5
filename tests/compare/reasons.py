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
    """`entry` is how its entry in docs/differences.md begins. `find` names the nodes that show evidence."""

    name: str
    entry: str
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
    Reason("exploded", "Bad numbers are refused", evidence.exploded, covers=_stays_in_the_room),
    Reason("left the room", "There is no tunnelling", evidence.escaped, twins.in_a_solid_room),
    Reason("bounced slowly", "Bouncing comes to an end", evidence.bounced_slowly, covers=_settles_sooner),
    Reason("rattled", "Wedged bodies do not jitter", evidence.rattled, covers=_is_calmer),
    Reason("jammed", "Wedged bodies do not jitter", evidence.jammed, covers=_is_a_turn),
    Reason("kept awake", "Neighbours do not keep a body awake", evidence.kept_awake, covers=_sleeps_sooner),
    Reason(
        "lost by an area", "Resting areas notice changes", evidence.changed_static_bodies, covers=_is_heard_by_an_area
    ),
    Reason("full list", "A full list of contacts", evidence.overfull_lists, covers=_is_another_resting_contact),
    Reason("dragged into a wall", "There is no tunnelling", evidence.dragged_into_a_wall, covers=_stays_in_the_room),
    Reason(
        "pressed into the level",
        "There is no tunnelling",
        evidence.pressed_into_the_level,
        covers=_goes_less_far,
    ),
    Reason("jumped when frozen", "A body frozen as kinematic", evidence.jumped_when_frozen, covers=_stays_in_the_room),
    Reason("flung by a mirror", "Mirroring a platform", evidence.flung_by_a_mirror, twins.unmirrored),
    Reason("weak motor", "Motors turn heavy wheels", evidence.unreached_motors, covers=_spins_faster),
    Reason("slept without support", "Sleeping bodies wake in time", evidence.slept_on, twins.woken),
    Reason("woken late", "Sleeping bodies wake in time", evidence.woken_late, twins.sleepless),
    Reason("caught on a seam", "There are no ghost collisions", evidence.met_seams, twins.without_seams),
    Reason("too few iterations", "Stacks stand", evidence.met_something, twins.with_more_iterations),
    Reason("whirled", "Chains keep their length", evidence.whirled, twins.in_finer_steps),
    Reason("stopped short by CCD", "Continuous collision detection", evidence.stopped_short_by_ccd, twins.without_ccd),
    Reason("found already inside", "Fast bodies sink in less", evidence.flew_inside, twins.in_finer_steps),
]
