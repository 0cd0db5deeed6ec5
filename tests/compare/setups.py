"""Situations from games, without joints. Each adds a few nodes to a draft."""

from props import any_shape, lane, monitor, mover, resting
from scene import ROOM_HALF_WIDTH, Draft, half_height, half_width, shape


def drop(draft: Draft) -> None:
    tilt = draft.pick(0, 0, draft.either_way(0.1, 0.7))
    draft.rigid("item", (0, -draft.between(40, 260)), any_shape(draft), rotation=tilt)
    if draft.chance(0.4):
        resting(draft, "crate", draft.pick(0, draft.either_way(2, 10)), outline=shape("box", 48, 16))


def throw(draft: Draft) -> None:
    velocity = [draft.either_way(50, 500), draft.between(-400, 100)]
    name = draft.rigid("item", (0, -draft.between(50, 200)), any_shape(draft), linear_velocity=velocity)
    if draft.chance(0.4):
        draft.set(name, angular_velocity=draft.either_way(1, 10))


def slide(draft: Draft) -> None:
    name = resting(draft, "item", -60, lane(draft))
    draft.set(name, linear_velocity=[draft.between(60, 600), 0])
    draft.surface(name, friction=draft.pick(0, 0.1, 0.3, 1))
    if draft.chance(0.5):
        resting(draft, "crate", draft.between(10, 100), lane(draft))


def stack(draft: Draft) -> None:
    size, gap = draft.pick(24, 32, 40), draft.pick(0, 0, 1)
    for row in range(draft.pick(2, 3, 4)):
        resting(draft, "crate", 0, -row * (size + gap), shape("box", size))
    if draft.chance(0.5):
        ball = draft.rigid("ball", (-110, -size), shape("circle", 20), linear_velocity=[draft.between(200, 600), -80])
        draft.nodes[ball]["pooled"] = True
        draft.act(ball, "spawn", draft.moment())


def loot(draft: Draft) -> None:
    outline, scatter = any_shape(draft), draft.pick(0, 2, 8)
    height = lane(draft) - half_height(outline) - draft.pick(0, 30)
    for _ in range(draft.pick(2, 3, 5)):
        draft.rigid("coin", (draft.between(-scatter, scatter), height - draft.between(0, scatter)), dict(outline))


def sunk(draft: Draft) -> None:
    outline = any_shape(draft)
    resting(draft, "crate", 0, draft.between(0.2, 0.8) * half_height(outline), outline)


def shot(draft: Draft) -> None:
    height = lane(draft) - 24
    bullet = draft.rigid("bullet", (-110, height), shape("circle", draft.pick(6, 10, 16)), gravity_scale=0)
    draft.set(bullet, linear_velocity=[draft.pick(300, 600, 900, 1500) + draft.between(0, 50), 0])
    draft.set(bullet, mass=draft.pick(0.1, 1), continuous_cd=draft.pick(0, 0, 1, 2))
    draft.nodes[bullet]["pooled"] = True
    draft.act(bullet, "spawn", draft.moment())
    enemy = resting(draft, "enemy", 60, lane(draft), shape(draft.pick("box", "capsule"), 28, 48))
    monitor(draft, draft.pick(bullet, enemy))
    if draft.chance(0.3):
        draft.set(bullet, collision_layer=2)
    if draft.chance(0.3):
        draft.static("wall", (30, height - 16), shape("box", draft.pick(8, 24), 80))


def lift(draft: Draft) -> None:
    platform = mover(draft, "lift", (0, -100), shape("box", 120, 20))
    resting(draft, "load", draft.between(-30, 30), -110)
    speed = draft.pick(20, 60, 150, 400)
    across, up = draft.pick((0, -1), (0, -1), (0, 0.5), (1, 0), (0.7, -0.7))
    start, velocity, lasting = draft.moment(), [across * speed, up * speed], round(100 / speed, 2)
    if draft.chance(0.5):
        draft.keep_doing(platform, "move", start, lasting, velocity=velocity)
    else:
        draft.keep_doing(platform, "move", start, velocity=velocity, period=2 * lasting)


def paddle(draft: Draft) -> None:
    name = mover(draft, "paddle", (-80, lane(draft) - 42), shape(draft.pick("box", "capsule"), 24, 80))
    for x in draft.pick([-30], [-30], [-30, 35]):
        resting(draft, "item", x, lane(draft))
    speed = draft.pick(30, 100, 200, 400)
    draft.keep_doing(name, "move", draft.moment(), 120 / speed, velocity=[speed, 0])


def flipper(draft: Draft) -> None:
    name = mover(draft, "flipper", (-40, -120), shape("box", 110, 16, position=[45, 0]))
    resting(draft, "ball", draft.between(0, 45), -128, shape(draft.pick("circle", "circle", "box"), 20))
    spin = draft.pick(-10, -4, -1, 0.5)
    draft.keep_doing(name, "turn", draft.moment(), 0.7 / abs(spin), spin=spin)


def moving_surface(draft: Draft) -> None:
    """A conveyor or a jump pad."""
    velocity = draft.pick([draft.either_way(30, 250), 0], [0, -draft.between(200, 700)])
    name = draft.add("belt", draft.pick("StaticBody2D", "AnimatableBody2D"), (0, -10), shape("box", 200, 20))
    resting(draft, "parcel", draft.between(-40, 40), -20 - draft.pick(0, 40))
    if draft.chance(0.7):
        draft.set(name, constant_linear_velocity=velocity)
    else:
        draft.act(name, "set", draft.moment(), property="constant_linear_velocity", value=velocity)


def patrol(draft: Draft) -> None:
    outline = shape(draft.pick("box", "capsule"), 20, 40)
    name = draft.add("walker", "CharacterBody2D", (-60, lane(draft) - 20.1), outline, motion_mode=int(draft.top_down))
    crate = resting(draft, "crate", draft.between(0, 40), lane(draft), shape(draft.pick("box", "box", "circle"), 36))
    draft.set(crate, mass=draft.pick(1, 1, 20, 1000))
    manner = draft.pick({}, {"turns": True}, {"turns": True, "mirrors": True}, {"push": draft.pick(1500, 4000)})
    draft.keep_doing(name, "walk", 0, speed=draft.between(40, 250), **manner)


def rigid_player(draft: Draft) -> None:
    name = resting(draft, "player", -60, lane(draft), shape(draft.pick("box", "capsule"), 20, 40))
    draft.set(name, lock_rotation=True)
    draft.surface(name, friction=draft.pick(0, 0.3, 1))
    draft.keep_doing(name, "run", draft.between(0, 0.8), draft.pick(1, 9), speed=draft.between(60, 300))
    if draft.chance(0.5):
        draft.act(name, "impulse", draft.moment(), velocity=[0, -draft.between(200, 450)])
    if draft.chance(0.5):
        resting(draft, "crate", 30, lane(draft))
    else:
        draft.static("wall", (60, lane(draft) - 100), shape("box", 32, 200))


def ledge(draft: Draft) -> None:
    """A one-way platform, met from above or from below."""
    draft.static("ledge", (0, -110), shape(draft.pick("box", "box", "segment"), 160, 12, one_way_collision=True))
    if draft.chance(0.5):
        draft.rigid("item", (0, -draft.between(150, 240)), any_shape(draft))
    else:
        draft.rigid("item", (0, -40), any_shape(draft), linear_velocity=[0, -draft.between(300, 650)])


def ramp(draft: Draft) -> None:
    height = draft.between(30, 140)
    draft.static("ramp", (0, -height / 2), shape("wedge", 200, height))
    name = draft.rigid("item", (-60, -0.8 * height - 40), any_shape(draft))
    draft.surface(name, friction=draft.pick(0.05, 0.3, 1))


def trapdoor(draft: Draft) -> None:
    name = mover(draft, "door", (0, -100), shape("box", 100, 16))
    resting(draft, "load", draft.between(-20, 20), -108)
    do, details = draft.pick(
        ("free", {}),
        ("despawn", {}),
        ("set_on_shape", {"property": "disabled", "value": True}),
        ("set", {"property": "collision_layer", "value": 0}),
        ("teleport", {"to": [draft.x + draft.pick(-110, 110), -100]}),
    )
    draft.act(name, do, draft.moment(), **details)


def peg(draft: Draft) -> None:
    outline = shape("circle", draft.pick(16, 32))
    name = draft.static("peg", (0, -140), outline)
    draft.surface(name, bounce=draft.pick(0, 0.3, 0.8))
    draft.rigid(
        "ball", (draft.either_way(2, 14), -draft.between(180, 260)), shape("circle", 16), linear_velocity=[0, 90]
    )
    if draft.chance(0.6):
        draft.add("score", "Area2D", (0, -140), dict(outline))


def billiards(draft: Draft) -> None:
    size, bounce, damp = draft.pick(16, 24, 32), draft.pick(0, 0.25, 0.5), draft.pick(0.5, 1, 3)
    places = [(-90, -190), (0, -190 + draft.pick(0, draft.between(-0.8, 0.8) * size)), (size + 1, -190)]
    balls = [draft.rigid("ball", at, shape("circle", size), linear_damp=damp) for at in places[: draft.pick(2, 3)]]
    for name in balls:
        draft.surface(name, bounce=bounce, friction=0.2)
    draft.act(balls[0], "impulse", draft.moment(), velocity=[draft.between(100, 700), 0])


def breakout(draft: Draft) -> None:
    outline = shape("circle", draft.pick(12, 20))
    velocity = [draft.either_way(10, 60), draft.either_way(150, 450)]
    start = (draft.pick(ROOM_HALF_WIDTH - 10 - half_width(outline) - draft.x, 0), -190)
    name = draft.rigid("ball", start, outline, linear_velocity=velocity, linear_damp_mode=1)
    draft.surface(name, bounce=1, friction=0)
    monitor(draft, name)
    draft.static("brick", (draft.between(-40, 40), -300), shape("box", 64, 24))


def horde(draft: Draft) -> None:
    outline, speed = shape(draft.pick("circle", "circle", "box"), 24), draft.between(60, 200)
    draft.add("hero", draft.pick("CharacterBody2D", "StaticBody2D"), (0, -190), shape("circle", 28))
    for x, y in [(-80, 0), (-115, 0), (80, 0), (0, -80), (0, 80)][: draft.pick(2, 3, 5)]:
        at = (x + draft.between(-4, 4), y - 190 + draft.between(-4, 4))
        name = draft.rigid("mob", at, dict(outline), lock_rotation=True)
        draft.keep_doing(name, "chase", 0, goal=[draft.x, -190], speed=speed)


ANY_VIEW = [slide, loot, shot, paddle, patrol, rigid_player]
SIDE_VIEW = [drop, throw, stack, sunk, lift, lift, flipper, moving_surface, ledge, ramp, trapdoor, peg]
TOP_DOWN = [billiards, billiards, breakout, horde]
