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
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from statistics import median

from tools import hosts, machine
from tools.godot_project import ENGINE, HARNESS, HEADLESS, ROOT, lay_out, override
from tools.results import Outcome

SECONDS_PER_RUN = 90
BUILT_IN = "built-in"
ROW = "{:<22}{:<16}{:>9}{:>9}{:>9}{:>8}{:>9}  {}"
BENCHMARKS = ROOT / "bench" / "godot"
FOLDERS = ["scenes", "swarms", "cliffs"]
FILES = {file.stem: file for folder in FOLDERS for file in sorted((BENCHMARKS / folder).glob("*.gd"))}
SCENES = [name for name, file in FILES.items() if file.parent.name != "cliffs"]
CLIFFS = [name for name in FILES if name not in SCENES]
# The built-in engine has no crowds, so beside these scenes it plays the same game with far fewer nodes.
STAND_INS = {"swarm": "survivors_nodes", "rts_crowd": "rts"}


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


Runs = dict[str, list[Run]]  # By engine.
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
    outcome, peak_mb = play([*HEADLESS, "--", f"{FILES[name].parent.name}/{name}", str(scale)], limit)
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


def ratio(runs: Runs, measure: str) -> float:
    return middle(runs[BUILT_IN], measure) / middle(runs[ENGINE], measure)


def has_stand_in(name: str) -> bool:
    return name.partition(":")[0] in STAND_INS


def faults(name: str, runs: Runs, need: float) -> list[str]:
    if len(runs) < 2:
        return []
    expected = runs[ENGINE if has_stand_in(name) else BUILT_IN][0]
    differs = [f"WORK DIFFERS: {it}" for it in differences(expected, runs[ENGINE])]
    return differs + ([f"UNDER {need:g}x"] if ratio(runs, "engine_ms") < need else [])


def print_rows(name: str, runs: Runs, need: float) -> None:
    for engine, its_runs in runs.items():
        print_row(name, engine, its_runs)
    if len(runs) == 2:
        ratios = [f"{ratio(runs, it):.2f}x" for it in ("whole_ms", "engine_ms", "p99_ms", "start_ms", "peak_mb")]
        verdict = "the built-in engine played a smaller game" if has_stand_in(name) else "same work"
        print(ROW.format("", "ratio", *ratios, "; ".join(faults(name, runs, need)) or verdict), flush=True)


def print_json(name: str, runs: Runs) -> None:
    listed = {engine: [asdict(run) for run in its_runs] for engine, its_runs in runs.items()}
    print(json.dumps({"scene": name, "same_work": not faults(name, runs, 0), "runs": listed}), flush=True)


def parse_options(arguments: list[str], usual: list[str] = SCENES) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME[:SCALE]", default=usual, help=f"any of: {', '.join(FILES)}")
    parser.add_argument("--addon", type=Path, help="the built add-on folder, e.g. dist/addons/graze")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the counts, at the same density")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each scene on each engine")
    parser.add_argument("--need", type=float, default=0.0, help="the lowest passing ratio of the engine's share")
    parser.add_argument("--web", action="store_true", help="in Chromium, without threads; memory is not measured")
    parser.add_argument("--alone", action="store_true", help="leave out the built-in engine")
    parser.add_argument("--json", action="store_true", help="print a line for each scene, with all its runs")
    options = parser.parse_args(arguments)
    if unknown := {name.partition(":")[0] for name in options.names} - set(FILES):
        parser.error(f"no scene named {', '.join(sorted(unknown))}")
    if options.addon and not options.addon.is_dir():
        parser.error(f"no add-on at {options.addon}")
    if options.need and (options.alone or not options.addon):
        parser.error("--need compares two engines, so it needs --addon, and not --alone")
    if options.alone and not options.addon:
        parser.error("--alone needs --addon")
    if not all(re.fullmatch(r"\w+(:\d*\.?\d+)?", name) for name in options.names):
        parser.error("a scale after a name must be a number")
    if min(scale_of(name, options) for name in options.names) <= 0 or options.repeats < 1:
        parser.error("scales and --repeats must be positive")
    return options


def scale_of(name: str, options: argparse.Namespace) -> float:
    return float(name.partition(":")[2] or options.scale)


def take_turns(players: dict[str, Player], name: str, options: argparse.Namespace) -> Runs:
    runs: Runs = {engine: [] for engine in players}
    own = name.partition(":")[0]
    for _ in range(options.repeats):
        for engine, play in players.items():
            scene = STAND_INS.get(own, own) if engine == BUILT_IN else own
            try:
                runs[engine].append(run_scene(play, scene, scale_of(name, options)))
            except RunFailed as error:
                raise RunFailed(f"{name:<22}{engine:<16}FAILED: {error}") from None
    return runs


def summary(names: list[str], failed: list[str], ratios: dict[str, float]) -> str:
    text = f"{len(names) - len(failed)} passed, {len(failed)} failed" + (f" ({', '.join(failed)})" if failed else "")
    if ratios:
        order = sorted(ratios, key=ratios.__getitem__)
        text += f"; engine ratio from {ratios[order[0]]:.2f}x ({order[0]}) to {ratios[order[-1]]:.2f}x ({order[-1]})"
    return text


def main(options: argparse.Namespace) -> int:
    addons = {**({} if options.alone else {BUILT_IN: None}), **({ENGINE: options.addon} if options.addon else {})}
    ratios: dict[str, float] = {}
    failed: list[str] = []
    remarks = sys.stderr if options.json else sys.stdout
    if not options.json:
        print(ROW.format("scene", "", "frame", "engine", "p99", "start", "peak MB", "work"))
    with tempfile.TemporaryDirectory() as scratch:
        players = {engine: prepare(Path(scratch) / engine, addon, options.web) for engine, addon in addons.items()}
        for name in options.names:
            try:
                runs = take_turns(players, name, options)
            except RunFailed as error:
                print(error, file=remarks, flush=True)
                failed.append(name)
                continue
            print_json(name, runs) if options.json else print_rows(name, runs, options.need)
            if len(runs) == 2:
                ratios[name] = ratio(runs, "engine_ms")
            if faults(name, runs, options.need):
                failed.append(name)
    print(summary(options.names, failed, ratios), file=remarks)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(parse_options(sys.argv[1:])))
