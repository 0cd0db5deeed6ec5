"""Things that many set-ups need."""

from typing import Any

from scene import FREEZE_KINEMATIC, FREEZE_STATIC, Draft, Pair, Shape, half_height, shape

MOVERS: list[tuple[str, dict[str, Any]]] = [
    ("StaticBody2D", {}),
    ("AnimatableBody2D", {}),
    ("AnimatableBody2D", {"sync_to_physics": False}),
    ("CharacterBody2D", {}),
    ("RigidBody2D", {"freeze": True, "freeze_mode": FREEZE_STATIC}),
    ("RigidBody2D", {"freeze": True, "freeze_mode": FREEZE_KINEMATIC}),
]


def any_shape(draft: Draft) -> Shape:
    size = draft.pick(12, 16, 20, 24, 32, 32, 40)
    kind = draft.pick("box", "box", "box", "circle", "circle", "circle", "capsule", "hexagon")
    if kind == "capsule":
        return shape(kind, size * 0.75, size * 1.5)
    return shape(kind, size * 1.5, size) if kind == "box" and draft.chance(0.3) else shape(kind, size)


def resting(draft: Draft, role: str, x: float, ground: float = 0, outline: Shape | None = None) -> str:
    """A rigid body that stands on the height `ground`."""
    outline = outline or any_shape(draft)
    return draft.rigid(role, (x, ground - half_height(outline)), outline)


def mover(draft: Draft, role: str, at: Pair, outline: Shape) -> str:
    """A body of any of the kinds that scripts move by hand."""
    kind, properties = draft.pick(*MOVERS)
    return draft.add(role, kind, at, outline, **properties)


def lane(draft: Draft) -> float:
    """The height on which things stand: the floor, or seen from above, the middle of the room."""
    return -170 if draft.top_down else 0


def monitor(draft: Draft, name: str) -> None:
    draft.set(name, contact_monitor=True, max_contacts_reported=draft.pick(1, 1, 2, 2, 4, 8))
