"""Runs the benchmarks, and writes their figures and chart into docs/performance.md. Use a quiet machine."""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from bench import chart, tables
from bench.tables import Records
from tools import build, godot_bench, machine
from tools.godot_project import ROOT

PAGE = ROOT / "docs" / "performance.md"
CHART = ROOT / "docs" / "images" / "performance.svg"
OUTPUTS = ROOT / "build" / "bench"
FIGURES = re.compile(r"(?<=<!-- figures: )(?P<name>\w+) -->\n.*?(?=<!-- end of figures -->)", re.DOTALL)

SIMD = "avx2"
RUNS = 5
GAMES = ["survivors_nodes", "rts"]
LARGER_CLIFFS = """any_in_range:10 blast_in_a_cave:5 block_ship_spawn:5 deaf_area:10 dug_blocks:5 scaled_outline:10
    shape_bullets:4 touched_pile:10""".split()
# Graze alone, as the built-in engine takes seconds for a frame of these at ten times the size.
GROWN = ["aggro", "bullets", "horde", "pyramid", "rays", "swarm", "toggled_crowd"]
IN_TURN = ["--json", "--repeats", str(RUNS)]
# The arguments of `./dev bench` for each run.
COMMANDS = {
    "godot": [["godot", *IN_TURN, *(it for it in godot_bench.SCENES if it not in godot_bench.STAND_INS)]],
    "swarms": [["godot", *IN_TURN, *godot_bench.STAND_INS]],
    "cliffs": [["cliffs", *IN_TURN, *sorted(godot_bench.CLIFFS + LARGER_CLIFFS)]],
    "growth": [["godot", "--json", "--alone", "--repeats=1", *(it + end for it in GROWN for end in ("", ":10"))]]
    * RUNS,
    "web": [["godot", "--web", *IN_TURN, "survivors_nodes", "bullets", "horde", "pyramid"]],
    "extras": [["extras"]] * RUNS,
    "library": [["library", "--json"]] * RUNS,
    "measures": [["library", "--json", "memory", "snapshot", "rewind"]] * RUNS,
}


def measure(name: str) -> None:
    """A missed target or different work is no failure here, as the page shows losses too."""
    records: Records = []
    for arguments in COMMANDS[name]:
        command = [str(ROOT / "dev"), "bench", *arguments]
        output = subprocess.run(command, stdout=subprocess.PIPE, text=True, env={**os.environ, "GRAZE_SIMD": SIMD})
        records += map(json.loads, re.findall(r"^(?:RESULT )?(\{.*\})$", output.stdout, re.MULTILINE))
    if not records:
        sys.exit(f"report: the {name} benchmarks gave no result")
    OUTPUTS.mkdir(parents=True, exist_ok=True)
    (OUTPUTS / f"{name}.json").write_text(json.dumps(records, indent=1))


def last_records(name: str) -> Records:
    file = OUTPUTS / f"{name}.json"
    records: Records = json.loads(file.read_text()) if file.exists() else []
    return records


def hardware() -> str:
    details = Path("/proc/cpuinfo")
    model = re.search(r"^model name\s*: (.*)", details.read_text() if details.exists() else "", re.MULTILINE)
    cache = (build.folder("release") / "CMakeCache.txt").read_text()
    compiler = re.findall(r"^CMAKE_CXX_COMPILER:\w+=(.*)", cache, re.MULTILINE)[0]
    programs = [compiler, machine.godot()]
    versions = [subprocess.check_output([program, "--version"], text=True).splitlines()[0] for program in programs]
    processor = f"{model[1] if model else platform.machine()} with {machine.CORES} logical cores"
    return f"Measured with `GRAZE_SIMD={SIMD}` on {processor}, {platform.system()}, {versions[0]}, Godot {versions[1]}."


def draw_chart(godot: Records, library: Records) -> None:
    panels = {
        "Whole frames in Godot: times as fast as with the built-in engine": tables.godot_bars(godot),
        "As a library, on one thread: times as fast as the best peer": tables.library_bars(library),
    }
    CHART.write_text(chart.draw({title: sorted(bars, key=lambda bar: -bar.ratio) for title, bars in panels.items()}))


def write_page() -> None:
    records = {name: last_records(name) for name in COMMANDS}
    godot, library = records["godot"], records["library"]
    if godot and library:
        draw_chart(godot, library)
    layouts: dict[str, tuple[Callable[[Records], str], Records]] = {
        "games": (tables.whole_frames, [it for it in godot if it["scene"] in GAMES]),
        "swarms": (tables.whole_frames, records["swarms"]),
        "scenes": (tables.shares, [it for it in godot if it["scene"] not in GAMES]),
        "cliffs": (tables.whole_frames, records["cliffs"]),
        "growth": (tables.growth, records["growth"]),
        "web": (tables.whole_frames, records["web"]),
        "extras": (tables.extras, records["extras"]),
        "library": (tables.library, library),
        "quality": (tables.quality, library),
        "measures": (tables.measures, records["measures"]),
    }
    figures = {name: lay_out(found) for name, (lay_out, found) in layouts.items() if found}
    figures |= {"hardware": hardware(), "descriptions": tables.descriptions()}

    def block(it: re.Match[str]) -> str:
        return f"{it['name']} -->\n\n{figures[it['name']]}\n\n" if it["name"] in figures else it[0]

    PAGE.write_text(FIGURES.sub(block, PAGE.read_text()))
    print(f"Wrote {PAGE.relative_to(ROOT)} and {CHART.relative_to(ROOT)}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m bench.report", description=__doc__)
    kept = "take these from the last run, or else leave their figures as they are"
    parser.add_argument("--reuse", nargs="+", default=[], choices=COMMANDS, help=kept)
    reused = parser.parse_args().reuse
    for name in COMMANDS:
        if name not in reused:
            measure(name)
    write_page()


if __name__ == "__main__":
    main()
