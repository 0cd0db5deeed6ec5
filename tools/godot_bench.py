"""Times the benchmark scenes in Godot 4: the built-in engine, and with --addon the add-on beside it.

Times are milliseconds, medians over frames and then over repeats. "frame" is the whole frame and
"p99" its slow end. "engine" is the frame less the scene's own arithmetic: the step, its callbacks
and every call into the server. "start" is building the scene and warming up. A ratio is the
built-in engine's time over the add-on's.
"""

import argparse
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from tools import hosts, machine
from tools.godot_project import ENGINE, HARNESS, HEADLESS, ROOT, lay_out, override
from tools.results import Outcome

SECONDS_PER_RUN = 90
BUILT_IN = "built-in"
ROW = "{:<14}{:<16}{:>9}{:>9}{:>9}{:>8}{:>9}  {}"
BENCHMARKS = ROOT / "bench" / "godot"


class RunFailed(Exception):
    """Godot crashed, hung, reported a script error or gave no usable result."""


@dataclass(frozen=True)
class Run:
    whole_ms: float
    engine_ms: float
    p99_ms: float
    start_ms: float
    peak_mb: float
    work: dict[str, float]
    tolerances: dict[str, float]
    at_least: list[str]


# Runs the benchmark runner with these arguments for at most so many seconds. Gives its peak memory in MB too.
Player = Callable[[list[str], float], tuple[Outcome, float]]


def _play_here(game: str, arguments: list[str], seconds: float) -> tuple[Outcome, float]:
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        godot = subprocess.Popen([game, *arguments], stdout=log, stderr=log)
        deadline = threading.Timer(seconds, godot.kill)
        deadline.start()
        try:
            _, status, usage = os.wait4(godot.pid, 0)  # Unlike Popen.wait, this gives the peak memory.
        finally:
            deadline.cancel()
        godot.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        return Outcome(godot.returncode, log.read()), usage.ru_maxrss / (
            2**20 if sys.platform == "darwin" else 2**10
        )


def _play_on_web(project: Path, arguments: list[str], seconds: float) -> tuple[Outcome, float]:
    return hosts.web("web").run(project, arguments, seconds), math.nan


def prepare(target: Path, addon: Path | None, on_web: bool = False) -> Player:
    """Lay out a project whose main scene is the benchmark runner."""
    project = lay_out(target, addon, HARNESS, BENCHMARKS)
    override(project, "application", "run/main_scene", "res://run_benchmark.tscn")
    if on_web:
        return partial(_play_on_web, project)
    # An export template has no --path: like a shipped game, it runs the project that lies beside it.
    return partial(_play_here, str(shutil.copy(machine.godot_template(), project / "game")))


def run_scene(play: Player, name: str, scale: float) -> Run:
    limit = SECONDS_PER_RUN * max(1.0, scale)
    outcome, peak_mb = play([*HEADLESS, "--", name, str(scale)], limit)
    results = [line.removeprefix("RESULT ") for line in outcome.output.splitlines() if line.startswith("RESULT ")]
    if outcome.status != 0 or not results or "SCRIPT ERROR" in outcome.output:
        raise RunFailed(f"exit {outcome.status} (limit {limit:.0f} s): {outcome.output.strip()[-300:]!r}")
    run = Run(peak_mb=peak_mb, **json.loads(results[0]))
    if None in run.work.values():  # Godot writes NaN as null.
        raise RunFailed(f"the work is not a number: {run.work}")
    return run


def middle(runs: list[Run], measure: str) -> float:
    return float(median(getattr(run, measure) for run in runs))


def print_row(name: str, engine: str, runs: list[Run]) -> None:
    times = [f"{middle(runs, measure):.3f}" for measure in ("whole_ms", "engine_ms", "p99_ms")]
    sizes = [f"{middle(runs, measure):.0f}" for measure in ("start_ms", "peak_mb")]
    work = ", ".join(f"{key} {amount:.0f}" for key, amount in runs[0].work.items())
    print(ROW.format(name, engine, *times, *sizes, work), flush=True)


def differences(expected: Run, runs: list[Run]) -> list[str]:
    """The entries of the work that, in any of `runs`, stray further than the scene allows."""
    found = []
    for key, wanted in expected.work.items():
        allowed = expected.tolerances[key]
        highest = math.inf if key in expected.at_least else wanted * (1 + allowed)
        if not all(wanted * (1 - allowed) <= run.work[key] <= highest for run in runs):
            found.append(f"{key} by more than {allowed:.1%}")
    return found


def compare(built_in: list[Run], addon: list[Run], need: float) -> tuple[float, bool]:
    """Print the line of ratios; returns the ratio of the engine's share and whether the scene passes."""
    measures = ("whole_ms", "engine_ms", "p99_ms", "start_ms", "peak_mb")
    ratios = {measure: middle(built_in, measure) / middle(addon, measure) for measure in measures}
    differs = differences(built_in[0], addon)
    slow = ratios["engine_ms"] < need
    verdict = f"WORK DIFFERS: {', '.join(differs)}" if differs else "same work"
    verdict += f"; UNDER {need:g}x" if slow else ""
    print(ROW.format("", "ratio", *(f"{ratio:.2f}x" for ratio in ratios.values()), verdict), flush=True)
    return ratios["engine_ms"], not differs and not slow


def parse_options(arguments: list[str]) -> argparse.Namespace:
    known = sorted(file.stem for file in (BENCHMARKS / "scenes").glob("*.gd"))
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", default=known, help=f"any of: {', '.join(known)}")
    parser.add_argument("--addon", type=Path, help="the built add-on folder, e.g. dist/addons/graze")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the counts, at the same density")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each scene on each engine")
    parser.add_argument("--need", type=float, default=0.0, help="the lowest passing ratio of the engine's share")
    parser.add_argument("--web", action="store_true", help="in Chromium, without threads; memory is not measured")
    options = parser.parse_args(arguments)
    if unknown := set(options.names) - set(known):
        parser.error(f"no scene named {', '.join(sorted(unknown))}")
    if options.addon and not options.addon.is_dir():
        parser.error(f"no add-on at {options.addon}")
    if options.need and not options.addon:
        parser.error("--need compares two engines, so it needs --addon")
    if options.scale <= 0 or options.repeats < 1:
        parser.error("--scale and --repeats must be positive")
    return options


def main(options: argparse.Namespace) -> int:
    addons = {BUILT_IN: None, **({ENGINE: options.addon} if options.addon else {})}
    ratios: dict[str, float] = {}
    failed: list[str] = []
    print(ROW.format("scene", "", "frame", "engine", "p99", "start", "peak MB", "work"))
    with tempfile.TemporaryDirectory() as scratch:
        players = {
            engine: prepare(Path(scratch) / str(number), addon, options.web)
            for number, (engine, addon) in enumerate(addons.items())
        }
        for name in options.names:
            runs: dict[str, list[Run]] = {engine: [] for engine in players}
            try:
                for _ in range(options.repeats):
                    for engine, play in players.items():
                        runs[engine].append(run_scene(play, name, options.scale))
            except RunFailed as error:
                print(f"{name:<14}{engine:<16}FAILED: {error}", flush=True)
                failed.append(name)
                continue
            for engine in players:
                print_row(name, engine, runs[engine])
            if options.addon:
                ratios[name], passes = compare(runs[BUILT_IN], runs[ENGINE], options.need)
                if not passes:
                    failed.append(name)
    summary = f"{len(options.names) - len(failed)} passed, {len(failed)} failed"
    summary += f" ({', '.join(failed)})" if failed else ""
    if ratios:
        order = sorted(ratios, key=ratios.__getitem__)
        summary += f"; engine ratio from {ratios[order[0]]:.2f}x ({order[0]}) to {ratios[order[-1]]:.2f}x ({order[-1]})"
    print(summary)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(parse_options(sys.argv[1:])))
