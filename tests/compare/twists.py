"""What games do to the bodies of any set-up. Each twist is given a loose rigid body."""

from props import monitor
from scene import FREEZE_KINEMATIC, FREEZE_STATIC, Draft, Pair, mentions, shape

COMBINE, REPLACE = 1, 3
PROCESS_INHERIT, PROCESS_DISABLED = 0, 4


def _is_tied(draft: Draft, name: str) -> bool:
    """Games do not pool or teleport one part of a jointed or nested thing."""
    return "parent" in draft.nodes[name] or any(name in mentions(node) for node in draft.nodes.values())


def _open_air(draft: Draft) -> Pair:
    return [draft.between(-260, 260), -draft.between(260, 330)]


def _area_near(draft: Draft, name: str, role: str) -> str:
    x, y = draft.nodes[name]["at"]
    outline = shape(draft.pick("box", "circle"), draft.pick(40, 90, 160))
    return draft.add(role, "Area2D", (x - draft.x + draft.between(-60, 90), y + draft.between(-20, 60)), outline)


def material(draft: Draft, name: str) -> None:
    draft.surface(name, friction=draft.pick(0, 0.2, 0.6, 1), bounce=draft.pick(0, 0.2, 0.5, 0.8))
    if draft.chance(0.2):
        draft.surface(name, **{draft.pick("rough", "absorbent"): True})


def weight(draft: Draft, name: str) -> None:
    draft.set(name, mass=draft.pick(0.2, 0.5, 3, 10))


def tuning(draft: Draft, name: str) -> None:
    options = [
        {"lock_rotation": True},
        {"can_sleep": False},
        {"continuous_cd": draft.pick(1, 2)},
        {"gravity_scale": draft.pick(0, 0.3, 2)},
        {"linear_damp": draft.pick(1, 4), "angular_damp": draft.pick(0, 5)},
        {"center_of_mass_mode": 1, "center_of_mass": [draft.pick(0, 3), 4]},
        {"inertia": draft.pick(100, 2000)},
        {"constant_force": [draft.either_way(50, 400), 0]},
    ]
    draft.set(name, **draft.pick(*options))


def second_shape(draft: Draft, name: str) -> None:
    shapes = draft.nodes[name]["shapes"]
    shapes["top"] = shape(draft.pick("box", "circle"), 12, position=[0, -shapes["main"]["size"][1] / 2])


def kick(draft: Draft, name: str) -> None:
    velocity = [draft.either_way(20, 300), -draft.between(0, 350)]
    if draft.chance(0.5):
        draft.act(name, "impulse", draft.moment(), velocity=velocity, offset=[0, draft.pick(0, 0, -4)])
    else:
        draft.act(name, "set", draft.moment(), property="linear_velocity", value=velocity)


def per_frame_write(draft: Draft, name: str) -> None:
    do, details = draft.pick(
        ("brake", {"rate": draft.pick(1, 3, 6)}),
        ("limit", {"speed": draft.pick(100, 300)}),
        ("force", {"acceleration": [draft.pick(0, draft.either_way(100, 1200)), 0]}),
        ("torque", {"torque": draft.either_way(200, 2000)}),
        ("set", {"property": "angular_velocity", "value": 0}),
        ("rewrite", {"property": draft.pick("collision_mask", "gravity_scale", "linear_velocity", "mass")}),
    )
    draft.keep_doing(name, do, draft.pick(0, draft.moment()), draft.pick(0.6, 9), **details)


def scripted(draft: Draft, name: str) -> None:
    habit = draft.nodes[name]["integrate"] = draft.pick("brake", "limit", "run", "upright", "own_gravity", "thrust")
    if habit == "own_gravity":
        draft.set(name, custom_integrator=True)


def pooled(draft: Draft, name: str) -> None:
    if _is_tied(draft, name):
        return
    start = draft.moment()
    if draft.chance(0.6):
        draft.act(name, "despawn", start)
        draft.act(name, "spawn", start + 0.2, to=_open_air(draft), velocity=[draft.pick(0, 120), 0])
    else:
        draft.act(name, "set", start, property="process_mode", value=PROCESS_DISABLED)
        draft.act(name, "set", start + 0.2, property="process_mode", value=PROCESS_INHERIT)


def relocated(draft: Draft, name: str) -> None:
    if _is_tied(draft, name):
        return
    do, details = draft.pick(
        ("reparent", {"offset": [0, -60], "keep_place": True}),
        ("reparent", {"offset": [0, -40], "keep_place": False}),
        ("teleport", {"to": _open_air(draft)}),
        ("free", {}),
    )
    draft.act(name, do, draft.moment(), **details)


def frozen_for_a_while(draft: Draft, name: str) -> None:
    start = draft.moment()
    draft.set(name, freeze_mode=draft.pick(FREEZE_STATIC, FREEZE_KINEMATIC))
    draft.act(name, "set", start, property="freeze", value=True)
    draft.act(name, "set", start + 0.6, property="freeze", value=False)
    if draft.chance(0.5) and not _is_tied(draft, name):
        draft.keep_doing(name, "move", start + 0.05, 0.4, velocity=[draft.either_way(0, 60), -draft.between(30, 100)])


def resized(draft: Draft, name: str) -> None:
    factor = draft.pick(0.6, 1.3, 1.8)
    if draft.chance(0.6):
        draft.keep_doing(name, "resize", draft.moment(), draft.pick(0.02, 0.1, 0.5), factor=factor)
    else:
        draft.act(name, "set_on_shape", draft.moment(), property="scale", value=[factor, factor])


def put_to_sleep(draft: Draft, name: str) -> None:
    draft.act(name, "set", draft.moment(), property="sleeping", value=True)


def unseen(draft: Draft, name: str) -> None:
    """The body leaves the layer that the others scan, so it no longer pushes them."""
    draft.act(name, "set", draft.pick(0, draft.moment()), property="collision_layer", value=2)


def mirrored_or_scaled(draft: Draft, _name: str) -> None:
    """This one is for the bodies that keep a scale."""
    kinds = ("StaticBody2D", "AnimatableBody2D", "CharacterBody2D")
    if not (names := [name for name, node in draft.nodes.items() if node.get("type") in kinds]):
        return
    name = draft.pick(*names)
    if draft.chance(0.5):
        draft.act(name, "mirror", draft.moment())
    else:
        draft.set(name, scale=draft.pick([-1, 1], [0.8, 0.8], [1.2, 1.2]))


def sensor(draft: Draft, name: str) -> None:
    area = _area_near(draft, name, "sensor")
    if draft.chance(0.3):
        draft.keep_doing(area, "move", draft.moment(), 1, velocity=[draft.either_way(50, 200), 0])


def hitbox(draft: Draft, name: str) -> None:
    draft.adopt(name, draft.add("hitbox", "Area2D", (0, 0), shape("circle", draft.pick(50, 70))), (0, 0))


def zone(draft: Draft, name: str) -> None:
    """Wind, a planet or water."""
    mode = draft.pick(COMBINE, REPLACE)
    gravity = {"gravity_space_override": mode, "gravity": draft.pick(300, 1400)}
    options = [
        {**gravity, "gravity_direction": draft.pick([0, -1], [1, 0])},
        {**gravity, "gravity_point": True, "gravity_point_center": [0, 0]},
        {"linear_damp_space_override": mode, "linear_damp": draft.pick(2, 8)},
    ]
    draft.set(_area_near(draft, name, "zone"), **draft.pick(*options))


# The commoner in games, the more often here.
TWISTS = [
    *[monitor] * 4,
    *[material, tuning, per_frame_write] * 3,
    *[weight, kick, sensor, zone, mirrored_or_scaled, pooled, relocated] * 2,
    *[second_shape, scripted, frozen_for_a_while, resized, put_to_sleep, unseen, hitbox],
]
