"""Situations from games, with joints. Pin limits are left out, since the built-in ones do not hold."""

from props import any_shape, mover, resting
from scene import Draft, Pair, shape


def _anchor(draft: Draft, at: Pair) -> str:
    return draft.static("anchor", at, shape("circle", 4), collision_layer=0)


def pendulum(draft: Draft) -> None:
    """One bob, or a short chain, let go to one side."""
    held, softness = _anchor(draft, (0, -300)), draft.pick(0, 0, 0, 0.5, 2)
    across, down = draft.pick((0, 40), (14, 38), (28, 28), (40, 0))
    for link in range(draft.pick(1, 1, 2, 3)):
        bob = draft.rigid("bob", (across * (link + 1), down * (link + 1) - 300), shape(draft.pick("circle", "box"), 18))
        joint = draft.join("PinJoint2D", (across * link, down * link - 300), held, bob, softness=softness)
        held = bob
    if draft.chance(0.25):
        draft.act(joint, "let_go", draft.moment())


def drag(draft: Draft) -> None:
    """A body on a pin that follows the mouse, and may be thrown."""
    hand = mover(draft, "hand", (-60, -200), shape("circle", 4))
    draft.set(hand, collision_layer=0, collision_mask=0)
    crate = draft.rigid("crate", (-60, -200 + draft.pick(0, 12)), any_shape(draft))
    joint = draft.join("PinJoint2D", (-60, -200), hand, crate, softness=draft.pick(0, 0, 1))
    start, speed = draft.moment(), draft.pick(80, 200, 500)
    draft.keep_doing(hand, "move", start, 150 / speed, velocity=[speed, draft.pick(0, -speed / 2)])
    if draft.chance(0.5):
        draft.act(joint, "let_go", start + 100 / speed)
    elif draft.chance(0.4):
        draft.static("wall", (100, -200), shape("box", 40, 240))


def motor(draft: Draft) -> None:
    """A wheel or an arm on a fixed axle, perhaps with a block in its way."""
    is_arm = draft.chance(0.5)
    outline = shape("box", 70, 12) if is_arm else shape("circle", draft.pick(16, 24, 40))
    rotor = draft.rigid("rotor", (25 if is_arm else 0, -200), outline, mass=draft.pick(0.2, 1, 1, 5))
    target = draft.pick(-1, 1) * draft.pick(2, 5, 15, 60)
    draft.join(
        "PinJoint2D", (0, -200), _anchor(draft, (0, -200)), rotor, motor_enabled=True, motor_target_velocity=target
    )
    if is_arm and draft.chance(0.6):
        draft.static("block", (0, -150), shape("box", 24))


def car(draft: Draft) -> None:
    chassis = draft.rigid("chassis", (-40, -34), shape("box", 90, 16), mass=draft.pick(1, 4))
    is_nested, has_motors, softness = draft.chance(0.5), draft.chance(0.5), draft.pick(0, 0, 1)
    drive = {"motor_enabled": True, "motor_target_velocity": draft.pick(5, 12, 40)} if has_motors else {}
    torque = draft.between(500, 3000)
    for x in (-32, 32):
        wheel = draft.rigid("wheel", (x - 40, -14), shape("circle", 28))
        draft.join("PinJoint2D", (x - 40, -14), chassis, wheel, softness=softness, **drive)
        if is_nested:
            draft.adopt(chassis, wheel, (x, 20))
        if not has_motors:
            draft.keep_doing(wheel, "torque", 0.2, 1.2, torque=torque)


def groove(draft: Draft) -> None:
    slider = draft.rigid("slider", (0, -240), any_shape(draft))
    tilt = draft.pick(0, 0.6, -1.57)
    anchor = _anchor(draft, (0, -240))
    draft.join("GrooveJoint2D", (0, -240), anchor, slider, rotation=tilt, length=draft.pick(60, 120), initial_offset=0)
    if draft.chance(0.6):
        draft.act(slider, "impulse", draft.moment(), velocity=[draft.between(50, 300), draft.either_way(50, 200)])


def spring(draft: Draft) -> None:
    weight = draft.rigid("weight", (0, -240), any_shape(draft))
    tuning = {"rest_length": draft.pick(0, 40, 100), "stiffness": draft.pick(10, 20, 64), "damping": draft.pick(0.1, 1)}
    draft.join("DampedSpringJoint2D", (0, -320), _anchor(draft, (0, -320)), weight, length=80, **tuning)
    if draft.chance(0.5):
        draft.act(weight, "impulse", draft.moment(), velocity=[draft.either_way(50, 250), 0])


def seesaw(draft: Draft) -> None:
    plank = draft.rigid("plank", (0, -30), shape("box", 180, 12), mass=draft.pick(1, 5))
    draft.join("PinJoint2D", (0, -30), _anchor(draft, (0, -30)), plank)
    resting(draft, "load", draft.between(20, 70), -36 - draft.pick(0, 60))


ANY_VIEW = [drag, motor, groove, spring]
SIDE_VIEW = [pendulum, car, seesaw]
