"""Compares move_and_slide on Graze2D with the built-in engine, over seeded random levels.

Each engine runs freely. Then the other repeats every frame of that run from the same position and velocity, so a
difference shows at its cause and not where it has grown. Each frame that differs must have one of the reasons that
docs/differences.md gives. For a wider search, pass the first level and the number of levels.
"""

import cmath
import math
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from trajectories import FLOOR, RUNNER_KINDS, TICK, Move, free_run, kind_of, name_of, play, restarts

from tools.results import report

FIRST_LEVEL, LEVELS = map(int, sys.argv[1:] or (0, 21))
RUNNERS = range(FIRST_LEVEL * len(RUNNER_KINDS), (FIRST_LEVEL + LEVELS) * len(RUNNER_KINDS))
FRAMES = 360
ENGINES = (None, Path(os.environ["GRAZE_ADDON"]))
# Frames that give a restarted CharacterBody2D its memory of the floor and the platform.
LEAD_IN = 3


class Dispute(NamedTuple):
    """A frame that the engines end differently. `history` is the free run up to and including it."""

    runner: int
    history: list[Move]
    built_in: Move
    graze: Move
    alike_before: bool

    def __str__(self):
        return f"{name_of(self.runner)} in frame {len(self.history) - 1}: built-in {self.built_in}, Graze {self.graze}"


def touch_alike(a, b):
    """In all that CharacterBody2D remembers, and that a restart therefore cannot set."""
    same_platform = abs(a.platform_velocity - b.platform_velocity) <= 1
    return a.touching == b.touching and abs(a.normal - b.normal) <= 0.03 and same_platform


def end_together(a, b, slack):
    """The built-in sweep is good to 1/256 of the motion, and a frame has several."""
    return abs(a.end - b.end) <= 0.05 + abs(a.start_velocity) * TICK / 128 + slack


def agree(a, b, slack=0):
    same_velocity = abs(a.velocity - b.velocity) <= 1 + 0.03 * abs(a.start_velocity)
    return touch_alike(a, b) and end_together(a, b, slack) and same_velocity


def each(is_explained):
    return lambda disputes: map(is_explained, disputes)


def built_in_agrees_when(variants, nudges=(0,)):
    """Explains a frame if the built-in engine gives Graze's result in a variant level, or from a nudged start."""

    def job(dispute, variant, nudge):
        *before, last = dispute.history[-1 - LEAD_IN :]
        moves = [*before, last._replace(start=last.start + nudge)]
        return restarts(dispute.runner, len(dispute.history) - len(moves), moves, variant)

    def explain(disputes):
        trials = [(variant, nudge) for variant in variants for nudge in nudges]
        runs = iter(play(None, [job(dispute, *trial) for dispute in disputes for trial in trials]))
        return [any([agree(next(runs)[-1], d.graze, abs(nudge)) for _, nudge in trials]) for d in disputes]

    return explain


def ring(radius, count):
    return [cmath.rect(radius, 2 * math.pi * i / count) for i in range(count)]


def is_on_sliding_ray(dispute):
    moves = (dispute.built_in, dispute.graze, *dispute.history[-2:])
    return "sliding_ray" in kind_of(dispute.runner) and any(0.01 < abs(move.normal.real) < 0.999 for move in moves)


def slides_further_down(dispute):
    return is_on_sliding_ray(dispute) and dispute.graze.end.imag > dispute.built_in.end.imag - dispute.graze.margin


def stops_at_what_the_ray_hid(dispute):
    built_in, graze = dispute.built_in, dispute.graze
    is_shorter = abs(graze.end - graze.start) < abs(built_in.end - built_in.start)
    return is_on_sliding_ray(dispute) and is_shorter and not touch_alike(built_in, graze)


def was_sunk(dispute):
    """The runner was put 2 px into the floor in this frame or the last."""
    sunk = any(after.start != before.end for before, after in zip(dispute.history[-3:], dispute.history[-2:]))
    return sunk and end_together(dispute.built_in, dispute.graze, 3)


def is_wedged(dispute):
    built_in, graze = dispute.built_in, dispute.graze
    return built_in.touching and graze.touching and end_together(built_in, graze, 1.5 * graze.margin)


def keeps_a_sideways_push(dispute):
    """move_and_collide undoes a small recovery, and counts the sweep's uncertainty into what is small."""
    return agree(dispute.built_in, dispute.graze, 0.5)


NEAR_NUDGES = ring(0.002, 4) + ring(0.01, 4)
FAR_NUDGES = ring(0.005, 12) + ring(0.03, 12) + ring(0.1, 12)
# In the order in which they are tried, each with the most frames in 10,000 that it may explain. The looser a
# reason is, the fewer it gets, so that none can hide a general fault.
REASONS = [
    ("the gap to a surface, within safe_margin", 150, each(lambda d: agree(d.built_in, d.graze, 1.5 * d.graze.margin))),
    ("margins and ends of segments", 50, built_in_agrees_when(["flat_boxes"])),
    ("the edge of a one-way shape", 20, built_in_agrees_when(["short_probe", "flat_boxes short_probe"])),
    ("the order of two contacts", 20, built_in_agrees_when(["reversed"])),
    ("the frame before ended differently", 30, each(lambda dispute: not dispute.alike_before)),
    ("a sliding ray does not stall", 20, each(slides_further_down)),
    ("a tie within 0.01 px", 30, built_in_agrees_when([""], NEAR_NUDGES)),
    ("a tie within 0.1 px", 10, built_in_agrees_when(["", "flat_boxes short_probe reversed"], FAR_NUDGES)),
    ("a sliding ray hides no other hit", 3, each(stops_at_what_the_ray_hid)),
    ("the way out of seams and corners", 3, each(was_sunk)),
    ("which of two surfaces is reported", 3, each(is_wedged)),
    ("a sideways push under 0.5 px", 1, each(keeps_a_sideways_push)),
]


def on_both_engines(jobs_for_built_in, jobs_for_graze):
    with ThreadPoolExecutor() as pool:
        return list(pool.map(play, ENGINES, (jobs_for_built_in, jobs_for_graze)))


def repeat(runs):
    return [restarts(runner, 0, run) for runner, run in zip(RUNNERS, runs)]


def find_disputes(free_runs, built_in_runs, graze_runs):
    for runner, free, built_in, graze in zip(RUNNERS, free_runs, built_in_runs, graze_runs):
        for frame in range(FRAMES):
            if not agree(built_in[frame], graze[frame]):
                alike = frame == 0 or touch_alike(built_in[frame - 1], graze[frame - 1])
                yield Dispute(runner, free[: frame + 1], built_in[frame], graze[frame], alike)


def explain_all(disputes):
    """Returns how many frames each reason explains, and those that none does."""
    counts = Counter()
    for reason, _, explain in REASONS:
        unexplained = [dispute for dispute, explained in zip(disputes, explain(disputes)) if not explained]
        counts[reason] = len(disputes) - len(unexplained)
        disputes = unexplained
    return counts, disputes


def totals(runs, kind):
    moves = [move for runner, run in zip(RUNNERS, runs) if kind_of(runner) == kind for move in run]
    return {
        "distance": sum(abs(move.end - move.start) for move in moves),
        "frames on a floor": sum(move.touching & FLOOR for move in moves),
        "frames in contact": sum(move.touching != 0 for move in moves),
    }


def total_faults(built_in_runs, graze_runs):
    for kind in RUNNER_KINDS:
        built_in, graze = totals(built_in_runs, kind), totals(graze_runs, kind)
        for name in built_in:
            if not math.isclose(built_in[name], graze[name], rel_tol=0.05):
                yield f"{kind}, {name}: built-in {built_in[name]:.0f}, Graze {graze[name]:.0f}"


def check_free_runs(built_in, graze):
    escapes = [name_of(runner) for runner, run in zip(RUNNERS, graze) if not all(map(Move.is_in_room, run))]
    report("no character leaves its room", escapes)
    report("each kind of character goes as far and stands as long", list(total_faults(built_in, graze)))
    together = sum(all(abs(a.end - b.end) < 1 for a, b in zip(*runs)) for runs in zip(built_in, graze))
    summary = f"{together} of {len(RUNNERS)} trajectories stay within 1 px for all {FRAMES} frames"
    print(summary)
    report("most whole trajectories are the same", [summary] if together < 0.7 * len(RUNNERS) else [])


def check_single_frames(built_in, graze):
    built_in_after_graze, graze_after_built_in = on_both_engines(repeat(graze), repeat(built_in))
    disputes = [*find_disputes(built_in, built_in, graze_after_built_in)]
    disputes += find_disputes(graze, built_in_after_graze, graze)
    counts, unexplained = explain_all(disputes)
    frames = 2 * FRAMES * len(RUNNERS)
    print(f"{len(disputes)} of {frames} frames differ", *(f"{n:6} {reason}" for reason, n in counts.items()), sep="\n")
    report("every frame that differs has a deliberate reason", list(map(str, unexplained[:20])))
    common = [
        f"{reason}: {counts[reason]} frames" for reason, most, _ in REASONS if counts[reason] > most * frames / 10000
    ]
    report("each reason is rare", common)


if __name__ == "__main__":
    free_jobs = [free_run(runner, FRAMES) for runner in RUNNERS]
    free = on_both_engines(free_jobs, free_jobs)
    check_free_runs(*free)
    check_single_frames(*free)
