"""Moves seeded characters through seeded levels on one physics engine. The scripts are in trajectories/."""

import json
import math
import os
import struct
import tempfile
from pathlib import Path
from typing import NamedTuple

from tools.godot_project import HARNESS, lay_out, script_command
from tools.results import capture

# As in level.gd and runner.gd.
LEVEL_KINDS = "slopes steps tiles outline one_way platforms clutter".split()
RUNNER_KINDS = (
    "box capsule circle floating_box floating_capsule floating_circle box_on_ray capsule_on_sliding_ray".split()
)
ROOM_WIDTH, ROOM_HEIGHT = 768, 384
TICK = 1 / 60
FLOOR = 1  # The bit of `Move.touching`; 2 is a wall and 4 a ceiling.


class Move(NamedTuple):
    """One call of move_and_slide. Vectors are complex numbers."""

    start: complex
    start_velocity: complex
    end: complex
    velocity: complex
    normal: complex
    platform_velocity: complex
    touching: int
    margin: float

    @staticmethod
    def unpack(floats):
        return Move(*map(complex, floats[0:12:2], floats[1:12:2]), int(floats[12]), floats[13])

    def is_in_room(self):
        return math.isfinite(abs(self.velocity)) and 0 < self.end.real < ROOM_WIDTH and -ROOM_HEIGHT < self.end.imag < 0


def level_of(runner):
    return runner // len(RUNNER_KINDS)


def kind_of(runner):
    return RUNNER_KINDS[runner % len(RUNNER_KINDS)]


def name_of(runner):
    level = LEVEL_KINDS[level_of(runner) % len(LEVEL_KINDS)]
    return f"runner {runner} ({kind_of(runner)}, {level})"


def free_run(runner, frames):
    return {"runner": runner, "level": level_of(runner), "variant": "", "begin": 0, "end": frames, "starts": []}


def restarts(runner, begin, moves, variant=""):
    """A job in which each frame starts as the one of `moves` did."""
    starts = [[m.start.real, m.start.imag, m.start_velocity.real, m.start_velocity.imag] for m in moves]
    return {**free_run(runner, begin + len(moves)), "variant": variant, "begin": begin, "starts": starts}


def play(addon, jobs):
    """Each job's moves, on the add-on or, for None, on the built-in engine."""
    if not jobs:
        return []
    with tempfile.TemporaryDirectory() as scratch:
        project = lay_out(Path(scratch), addon, HARNESS, Path(__file__).with_suffix(""))
        asked, answered = project / "jobs.json", project / "moves.bin"
        asked.write_text(json.dumps(jobs))
        outcome = capture(script_command(os.environ["GODOT"], project, "res://play.gd", asked, answered), 300)
        if outcome.status != 0 or "ERROR" in outcome.output:
            raise SystemExit(outcome.problem())
        moves = map(Move.unpack, struct.iter_unpack("14f", answered.read_bytes()))
        return [[next(moves) for _ in range(job["begin"], job["end"])] for job in jobs]
