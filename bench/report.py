"""Runs the benchmarks, and writes their figures and chart into docs/performance.md. Use a quiet machine."""

import argparse
import platform
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from bench import chart
from tools import build, godot_bench, machine
from tools.godot_project import ROOT

TABLES = ["godot", "growth", "extras", "library"]
PAGE = ROOT / "docs" / "performance.md"
CHART = ROOT / "docs" / "images" / "performance.svg"
OUTPUTS = ROOT / "build" / "bench"
FIGURES = re.compile(r"(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)", re.DOTALL)
# A scene's three lines in the output of tools/godot_bench.py.
GODOT_SCENE = re.compile(
    r"^(?P<scene>\w+) +built-in +\S+ +(?P<theirs>\S+) .*\n(?P=scene) +\S+ +\S+ +(?P<ours>\S+) .*\n"
    r" +ratio +(?P<frame>\S+?x) *(?P<ratio>\S+?x) *(?P<p99>\S+?x) *(?P<start>\S+?x) *(?P<memory>\S+?x) +(?P<work>.*)",
    re.MULTILINE,
)
GODOT_COLUMNS = {
    "scene": "scene",
    "ours": "Graze, ms",
    "theirs": "built-in, ms",
    "ratio": "ratio",
    "frame": "whole frame",
    "p99": "p99",
    "start": "start-up",
    "memory": "peak memory",
    "work": "work",
}
ONE_THREAD = re.compile(r"^\| (\w+) +\| 1 +\| \S+ +\| (.*?) +\| \S+ +\| (\S+)x +\| (\w+)", re.MULTILINE)


def markdown_table(heads: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [heads, ["---"] * len(heads), *rows])


def growth_table() -> str:
    """Graze alone, as the built-in engine takes seconds for a frame at ten times the size."""
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        play = godot_bench.prepare(Path(scratch), build.addon())
        for name in godot_bench.parse_options([]).names:
            runs = [[godot_bench.run_scene(play, name, scale).whole_ms for scale in (1, 10)] for _ in range(3)]
            small, large = (median(run[size] for run in runs) for size in (0, 1))
            rows.append([name, f"{small:.3g}", f"{large:.3g}", f"{large / small:.1f}x"])
    return markdown_table(["scene", "frame, ms", "at ten times the size, ms", "growth"], rows)


def measure(table: str) -> None:
    """A missed target or different work is no failure here, as the page shows losses too."""
    if table == "growth":
        output = growth_table()
    else:
        output = subprocess.run([ROOT / "dev", "bench", table], stdout=subprocess.PIPE, text=True).stdout
    print(output)
    OUTPUTS.mkdir(parents=True, exist_ok=True)
    (OUTPUTS / f"{table}.txt").write_text(output)


def last_output(table: str) -> str:
    file = OUTPUTS / f"{table}.txt"
    output = file.read_text() if file.exists() else ""
    if not output.strip() or "FAILED" in output:
        sys.exit(f"report: the {table} benchmarks have not run to their end")
    return output


def hardware() -> str:
    details = Path("/proc/cpuinfo")
    model = re.search(r"^model name\s*: (.*)", details.read_text() if details.exists() else "", re.MULTILINE)
    cache = (build.folder("release") / "CMakeCache.txt").read_text()
    compiler = re.findall(r"^CMAKE_CXX_COMPILER:\w+=(.*)", cache, re.MULTILINE)[0]
    programs = [compiler, machine.godot()]
    versions = [subprocess.check_output([program, "--version"], text=True).splitlines()[0] for program in programs]
    processor = f"{model[1] if model else platform.machine()} with {machine.CORES} logical cores"
    return f"Measured on {processor}, {platform.system()}, {versions[0]}, Godot {versions[1]}."


def godot_table(scenes: list[re.Match[str]]) -> str:
    rows = [[scene[column] for column in GODOT_COLUMNS] for scene in scenes]
    return markdown_table(list(GODOT_COLUMNS.values()), rows)


def draw_chart(scenes: list[re.Match[str]], library: str) -> None:
    def note(peer: str, same_work: bool) -> str:
        return peer if same_work else "not the same work"

    in_godot = [chart.Bar(it["scene"], float(it["ratio"][:-1]), note("", it["work"] == "same work")) for it in scenes]
    as_library = [
        chart.Bar(scene, float(ratio), note(peer, same == "yes"))
        for scene, peer, ratio, same in ONE_THREAD.findall(library)
    ]
    panels = {
        "In Godot: times as fast as the built-in engine": in_godot,
        "As a library, on one thread: times as fast as the best peer": as_library,
    }
    CHART.parent.mkdir(exist_ok=True)
    CHART.write_text(chart.draw({title: sorted(bars, key=lambda bar: -bar.ratio) for title, bars in panels.items()}))


def write_page() -> None:
    godot, growth, extras, library = map(last_output, TABLES)
    scenes = list(GODOT_SCENE.finditer(godot))
    draw_chart(scenes, library)
    extra_figures = dict.fromkeys(re.findall(r"^(?!\S*:? ?FAIL) *(.* times .*)", extras, re.MULTILINE))
    sections = [
        hardware(),
        f"![The ratios of the tables below, as bars](images/{CHART.name})",
        "## In Godot",
        godot_table(scenes),
        "How Graze's frame grows with ten times the objects, at the same density:",
        growth,
        "Graze's own classes, as `./dev bench extras` times them (picking is among 10,000 moving units):",
        "\n".join(f"- {line}" for line in extra_figures),
        "## As a library",
        library.strip(),
    ]
    PAGE.write_text(FIGURES.sub(lambda _: "\n" + "\n\n".join(sections) + "\n\n", PAGE.read_text()))
    print(f"Wrote {PAGE.relative_to(ROOT)} and {CHART.relative_to(ROOT)}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m bench.report", description=__doc__)
    parser.add_argument("--reuse", nargs="+", default=[], choices=TABLES, help="take these from the last run")
    reused = parser.parse_args().reuse
    for table in TABLES:
        if table not in reused:
            measure(table)
    write_page()


if __name__ == "__main__":
    main()
