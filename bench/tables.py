"""Turns the JSON of the benchmarks into the tables of docs/performance.md."""

import itertools
from collections.abc import Iterable
from statistics import median
from typing import Any

from bench.chart import Bar
from tools import godot_bench
from tools.godot_bench import BUILT_IN
from tools.godot_project import ENGINE

Record = dict[str, Any]
Records = list[Record]


def _table(heads: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [heads, ["---"] * len(heads), *rows])


def _number(value: float, digits: int = 3) -> str:
    return f"{float(f'{value:.{digits}g}'):,g}"


def _middle(values: Iterable[float]) -> str:
    return _number(median(values))


def _spread(ratios: list[float]) -> str:
    return f"{_number(median(ratios), 2)}x ({_number(min(ratios), 2)} to {_number(max(ratios), 2)})"


def _grouped(records: Records, *keys: str) -> list[Records]:
    groups: dict[tuple[Any, ...], Records] = {}
    for record in records:
        groups.setdefault(tuple(record[key] for key in keys), []).append(record)
    return list(groups.values())


def _values(scene: Record, engine: str, measure: str) -> list[float]:
    return [run[measure] for run in scene["runs"][engine]]


def _ratios(scene: Record, measure: str) -> list[float]:
    """One for each turn."""
    return [theirs / ours for theirs, ours in zip(_values(scene, BUILT_IN, measure), _values(scene, ENGINE, measure))]


def _name(scene: Record) -> str:
    return str(scene["scene"]).replace(":", " at scale ") + ("" if scene["same_work"] else " (not the same work)")


def _whole_frame(scene: Record) -> list[str]:
    times = [_middle(_values(scene, engine, "whole_ms")) for engine in (ENGINE, BUILT_IN)]
    return [_name(scene), *times, _spread(_ratios(scene, "whole_ms"))]


FRAME_HEADS = ["Scene", "Graze, ms", "Built-in, ms", "Whole frame"]


def whole_frames(scenes: Records) -> str:
    return _table(FRAME_HEADS, map(_whole_frame, scenes))


def shares(scenes: Records) -> str:
    def row(scene: Record) -> list[str]:
        others = [f"{_number(median(_ratios(scene, it)), 2)}x" for it in ("p99_ms", "start_ms", "peak_mb")]
        return [*_whole_frame(scene), _spread(_ratios(scene, "engine_ms")), *others]

    return _table([*FRAME_HEADS, "Engine's share", "Slowest 1%", "Start-up", "Peak memory"], map(row, scenes))


def growth(scenes: Records) -> str:
    """Each scene comes at its own size, and then at ten times that."""
    times = {
        runs[0]["scene"]: [_values(it, ENGINE, "whole_ms")[0] for it in runs] for runs in _grouped(scenes, "scene")
    }

    def row(name: str) -> list[str]:
        small, large = times[name], times[f"{name}:10"]
        return [name, _middle(small), _middle(large), _spread([b / a for a, b in zip(small, large)])]

    return _table(["Scene", "Frame, ms", "At scale 10, ms", "Growth"], (row(it) for it in times if ":" not in it))


def extras(records: Records) -> str:
    def row(runs: Records) -> list[str]:
        ours, theirs = ([run[key] for run in runs] for key in ("our_usec", "their_usec"))
        ratios = [b / a for a, b in zip(ours, theirs)]
        return [runs[0]["ours"], _middle(ours), runs[0]["theirs"], _middle(theirs), _spread(ratios)]

    return _table(["Graze", "µs", "Beside", "µs", "Ratio"], map(row, _grouped(records, "ours")))


def _peer_ratios(runs: Records) -> list[float]:
    return [run["peer_ms"] / run["graze_ms"] for run in runs]


def _compared(records: Records) -> list[Records]:
    """The runs of each scene and thread count. Without Box2D, some have no peer."""
    return _grouped([it for it in records if it["peer_ms"] is not None], "scene", "threads")


def library(records: Records) -> str:
    def row(runs: Records) -> list[str]:
        name = _name({**runs[0], "same_work": all(run["same_work"] for run in runs)})
        peers = " or ".join(sorted({run["peer"] for run in runs}))
        ours, theirs = (_middle(run[key] for run in runs) for key in ("graze_ms", "peer_ms"))
        return [name, str(runs[0]["threads"]), ours, peers, theirs, _spread(_peer_ratios(runs))]

    return _table(["Scene", "Threads", "Graze, ms", "Best peer", "Peer, ms", "Ratio"], map(row, _compared(records)))


def quality(records: Records) -> str:
    """Both engines give the same results in each run, and on any number of threads."""
    firsts = [runs[0] for runs in _compared(records) if runs[0]["threads"] == 1]
    rows = [[it["scene"], flaw, *map(_number, values)] for it in firsts for flaw, values in it["flaws"].items()]
    return _table(["Scene", "Flaw, in pixels", "Graze", "Box2D 3.2"], rows)


def _middle_cell(cells: tuple[str, ...]) -> str:
    """A number, with or without an x after it, or the same words in each run."""
    if len(set(cells)) == 1:
        return cells[0]
    return sorted(cells, key=lambda cell: float(cell.removesuffix("x")))[len(cells) // 2]


def measures(records: Records) -> str:
    def table(runs: Records) -> str:
        heads, *rows = ([_middle_cell(it) for it in zip(*row)] for row in zip(*(run["rows"] for run in runs)))
        return f"### {runs[0]['table']}\n\n{_table(heads, rows)}"

    return "\n\n".join(map(table, _grouped(records, "table")))


def descriptions() -> str:
    """Each scene's opening comment."""

    def item(name: str) -> str:
        lines = godot_bench.FILES[name].read_text().splitlines()
        comment = itertools.takewhile(lambda line: line.startswith("## "), lines)
        return f"- **{name}**: " + "\n  ".join(line.removeprefix("## ") for line in comment)

    return "\n".join(map(item, godot_bench.FILES))


def godot_bars(scenes: Records) -> list[Bar]:
    return [Bar(_name(it), median(_ratios(it, "whole_ms")), "") for it in scenes]


def library_bars(records: Records) -> list[Bar]:
    def bar(runs: Records) -> Bar:
        note = runs[0]["peer"] if all(run["same_work"] for run in runs) else "not the same work"
        return Bar(runs[0]["scene"], median(_peer_ratios(runs)), note)

    return [bar(runs) for runs in _compared(records) if runs[0]["threads"] == 1]
