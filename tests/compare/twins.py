"""Makes the twin of a scene: the same, but for what lets the built-in engine fail."""

import math

import evidence
from evidence import DEEP, Action
from scene import Node, Scene, step_of
from traces import Trace

MOST_REFINEMENT = 8


def _with_nodes(scene: Scene, changed: dict[str, Node]) -> Scene:
    return {**scene, "nodes": {**scene["nodes"], **changed}}


def _with_setting(scene: Scene, names: list[str], key: str, value: float) -> Scene:
    nodes = scene["nodes"]
    changed = {name: {**nodes[name], "set": {**nodes[name].get("set", {}), key: value}} for name in names}
    return _with_nodes(scene, changed)


def in_a_solid_room(_trace: Trace, _names: list[str], scene: Scene) -> Scene:
    return _with_nodes(scene, {"level": {"thickness": 512}})


def without_seams(_trace: Trace, _names: list[str], scene: Scene) -> Scene:
    return _with_nodes(
        scene, {"level": {key: value for key, value in scene["nodes"]["level"].items() if key != "piece"}}
    )


def woken(trace: Trace, _names: list[str], scene: Scene) -> Scene:
    def waking(name: str, upset: Action) -> Action:
        times = {"at": upset["at"], "until": upset.get("until", upset["at"]) + 3 * step_of(scene)}
        return {"node": name, "do": "set", "property": "sleeping", "value": False, **times}

    wakings = {
        f"{name} woken at {upset['at']}": waking(name, upset) for name, upset in evidence.unsupported_sleepers(trace)
    }
    return {**scene, "actions": {**scene["actions"], **wakings}}


def sleepless(_trace: Trace, names: list[str], scene: Scene) -> Scene:
    return _with_setting(scene, names, "can_sleep", False)


def unmirrored(_trace: Trace, _names: list[str], scene: Scene) -> Scene:
    return {**scene, "actions": {key: action for key, action in scene["actions"].items() if action["do"] != "mirror"}}


def in_finer_steps(trace: Trace, names: list[str], scene: Scene) -> Scene:
    step = step_of(trace.scene)
    stride = max(max(state.speed * step, state.depth) for name in names for state in trace.states[name])
    refinement = min(2 ** math.ceil(math.log2(max(2 * stride / DEEP, 2))), MOST_REFINEMENT)
    return {**scene, "ticks": trace.scene.get("ticks", 60) * refinement}


def without_ccd(trace: Trace, names: list[str], scene: Scene) -> Scene:
    return in_finer_steps(trace, names, _with_setting(scene, names, "continuous_cd", 0))


def with_more_iterations(_trace: Trace, _names: list[str], scene: Scene) -> Scene:
    return {**scene, "iterations": 256}
