"""Takes parts out of a scene for as long as it still differs in the same way."""

import copy
from collections.abc import Iterator, Sequence

from judge import Judge, Verdict
from scene import Scene, mentions

# The keys that lead to a part. Whatever is missing from a scene has a default, so every edit is a removal.
Part = tuple[str, ...]


def shrink(judge: Judge, verdict: Verdict) -> Verdict:
    """Each round tries every removal alone, then as many as possible of the harmless ones together."""
    kind = verdict.unexplained[0].kind

    def still_differs(tried: Verdict) -> bool:
        return any(difference.kind == kind for difference in tried.unexplained)

    while True:
        scene = verdict.scene
        parts = list(_parts(scene))
        alone = judge.compare([_without(scene, [part]) for part in parts])
        harmless = [part for part, tried in zip(parts, alone) if still_differs(tried)]
        if not harmless:
            return verdict
        together = judge.compare([_without(scene, harmless[:count]) for count in range(len(harmless), 0, -1)])
        verdict = next(filter(still_differs, [*together, *alone]))


def _parts(scene: Scene) -> Iterator[Part]:
    """The largest first. The floor stays, since without one everything falls out of sight."""
    yield from (("nodes", name) for name in scene["nodes"] if name != "level")
    yield from (("actions", name) for name in scene["actions"])
    yield from ((key,) for key in ("ticks", "time_scale") if key in scene)
    for name, node in scene["nodes"].items():
        optional = node if name == "level" else [key for key in ("integrate",) if key in node]
        yield from (("nodes", name, key) for key in optional)
        yield from (("nodes", name, group, key) for group in ("set", "material") for key in node.get(group, {}))
        yield from (("nodes", name, "shapes", key) for key in node.get("shapes", {}) if key != "main")


def _without(scene: Scene, parts: Sequence[Part]) -> Scene:
    smaller = copy.deepcopy(scene)
    for *path, last in parts:
        holder = smaller
        for key in path:
            holder = holder.get(key, {})
        holder.pop(last, None)
    _drop_orphans(smaller)
    return smaller


def _drop_orphans(scene: Scene) -> None:
    nodes = scene["nodes"]
    while orphans := [name for name, node in nodes.items() if not set(mentions(node)) <= set(nodes)]:
        del nodes[orphans[0]]
    scene["actions"] = {name: action for name, action in scene["actions"].items() if action["node"] in nodes}
