"""Names what a scene is made of, so that the summary can point at what the differing ones share."""

from collections.abc import Iterator

from scene import Node, Scene, is_loose

# Nearly every scene has these, or the node's kind already tells of them.
UNTELLING = {"contact_monitor", "freeze", "freeze_mode", "linear_velocity", "length", "initial_offset", "damping"}
NAMED_WITH_VALUE = {"max_contacts_reported", "continuous_cd"}


def ingredients(scene: Scene) -> set[str]:
    found = {f"{key} {scene[key]}" for key in ("ticks", "time_scale", "top_down") if key in scene}
    for name, node in scene["nodes"].items():
        found.update([_level(node)] if name == "level" else _of_node(node))
    for action in scene["actions"].values():
        what = " ".join(filter(None, [action["do"], action.get("property")]))
        found.add(f"{what} on {_kind(scene['nodes'][action['node']])}")
    return found


def _level(level: Node) -> str:
    return f"level of {level.get('build', 'boxes')}{' with seams' if 'piece' in level else ''}"


def _kind(node: Node) -> str:
    if node["type"] != "RigidBody2D" or is_loose(node):
        return node["type"]
    return f"frozen {'kinematic' if node['set'].get('freeze_mode') else 'static'}"


def _of_node(node: Node) -> Iterator[str]:
    yield _kind(node)
    yield from (key for key in ("parent", "pooled", "integrate") if key in node)
    yield from (key for key, value in node.get("material", {}).items() if value)
    for key, value in node.get("set", {}).items():
        if value and key not in UNTELLING:
            yield f"{key} {value}" if key in NAMED_WITH_VALUE else key
    for outline in node.get("shapes", {}).values():
        if is_loose(node):
            yield f"loose {outline['kind']}"
        if outline.get("set", {}).get("one_way_collision"):
            yield "one-way"
