"""Plays seeded small scenes on Graze2D and on the built-in engine, and compares what a player would see.

GODOT names the Godot binary and GRAZE_ADDON the built add-on. README.md explains the method.
"""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2]))  # So that `tools` is found when this is run by hand.

from engine import BuiltInEngine, Crash, Engine  # noqa: E402
from generator import generate  # noqa: E402
from judge import CHAOS_NUDGES, Judge  # noqa: E402
from nudges import nudged  # noqa: E402
from reasons import REASONS  # noqa: E402
from scene import Scene  # noqa: E402
from show import as_json, print_verdict, show  # noqa: E402
from shrink import shrink  # noqa: E402
from summary import Summary  # noqa: E402

from tools import machine  # noqa: E402
from tools.godot_project import ROOT  # noqa: E402
from tools.results import report  # noqa: E402

QUICK_SCENES = 300
SCENES_AT_ONCE = 1000
MOST_UNEXPLAINED = 0.01
HELD_OUT_NUDGE = CHAOS_NUDGES.stop + 7


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--addon", type=Path, default=os.environ.get("GRAZE_ADDON"), metavar="DIR", help="instead of GRAZE_ADDON")
    add("--scenes", type=int, default=QUICK_SCENES, metavar="N", help="how many seeds (default: %(default)s)")
    add("--first", type=int, default=0, metavar="SEED")
    add("--only", metavar="SETUP", help="keep the seeds whose scene has this set-up, such as lift")
    add("--list", action="store_true", help="print a line for each scene that differs")
    add("--show", type=scene_named, metavar="SEED|FILE", help="print a scene and both engines' traces")
    add("--every-frame", action="store_true", help="with --show, leave no frame out")
    add("--shrink", type=scene_named, metavar="SEED|FILE", help="reduce a scene that differs, and save it")
    add("--held-out", action="store_true", help="judge one more nudge of the built-in engine, to count false alarms")
    add("--jobs", type=int, default=machine.CORES, metavar="N", help="Godot processes at once")
    options = parser.parse_args()
    if not options.held_out and not (options.addon and any(options.addon.glob("*.gdextension"))):
        parser.error("give a built add-on's folder in GRAZE_ADDON or --addon")
    if options.scenes < 1 or options.jobs < 1:
        parser.error("--scenes and --jobs must be 1 or more")
    return options


def scene_named(text: str) -> Scene:
    try:
        return generate(int(text)) if text.isdigit() else json.loads(Path(text).read_text())
    except (OSError, ValueError) as problem:
        raise argparse.ArgumentTypeError(str(problem)) from None


def reasons_without_an_entry() -> list[str]:
    page = (ROOT / "docs" / "differences.md").read_text()
    return [f"'{reason.name}' needs \"{reason.entry}\"" for reason in REASONS if f"\n- **{reason.entry}" not in page]


def survey(judge: Judge, options: argparse.Namespace) -> list[str]:
    """Prints the summary, and returns the faults."""
    scenes = {seed: generate(seed) for seed in range(options.first, options.first + options.scenes)}
    seeds = [seed for seed, scene in scenes.items() if options.only in (None, *scene["setups"])]
    if not seeds:
        return [f"no scene has the set-up {options.only}"]
    summary = Summary()
    for first in range(0, len(seeds), SCENES_AT_ONCE):
        block = seeds[first : first + SCENES_AT_ONCE]
        machine.say(f"Comparing seeds {block[0]} to {block[-1]}")
        for seed, verdict in zip(block, judge.compare([scenes[seed] for seed in block])):
            summary.add(seed, verdict)
    if options.list:
        summary.print_each()
    summary.print()
    return [] if len(summary.unexplained) < MOST_UNEXPLAINED * len(seeds) else [summary.headline()]


def shrink_and_save(judge: Judge, scene: Scene) -> None:
    verdict = judge.compare([scene])[0]
    if not verdict.unexplained:
        print_verdict(verdict)
        return
    verdict = shrink(judge, verdict)
    print_verdict(verdict)
    folder = ROOT / "build" / "compare"
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=folder, prefix="shrunk-", suffix=".json", delete=False) as file:
        file.write(as_json(verdict.scene))
    print(f"\nFor its traces: --show {file.name}")


def run(options: argparse.Namespace, scratch: Path) -> bool:
    godot = str(machine.godot())
    built_in = BuiltInEngine(godot, scratch, options.jobs)
    addon = Engine(godot, None if options.held_out else options.addon, scratch, options.jobs)
    nudge = HELD_OUT_NUDGE if options.held_out else 0
    judge = Judge(built_in, lambda scenes: addon.play([nudged(scene, nudge) for scene in scenes]))
    if options.show:
        show(judge, options.show, options.every_frame)
        return True
    if options.shrink:
        shrink_and_save(judge, options.shrink)
        return True
    tests = {
        f"under {MOST_UNEXPLAINED:.0%} of scenes differ without a listed reason": survey(judge, options),
        "no scene logs an error": sorted(addon.errors),
        "each reason has its entry in docs/differences.md": reasons_without_an_entry(),
    }
    for name, faults in tests.items():
        report(name, faults)
    return not any(tests.values())


def main() -> int:
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            return 0 if run(options, Path(scratch)) else 1
        except Crash as crash:
            report("Godot plays every scene to its end", [str(crash)])
            return 1
        except BrokenPipeError:  # Traces are often piped into `head`.
            return 1


if __name__ == "__main__":
    sys.exit(main())
