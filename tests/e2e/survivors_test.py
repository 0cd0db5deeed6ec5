"""Quits while instances of Graze's classes are alive. Freed memory is overwritten, so that reading it crashes."""

import os
import shutil
import tempfile
from pathlib import Path

from tools.godot_project import lay_out, script_command
from tools.results import capture, report

POISON = {"MALLOC_PERTURB_": "165", "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}


def run(project, holder, base_class, *options):
    godot, *rest = script_command(os.environ["GODOT"], project, "res://survivors.gd", holder, base_class)
    return capture([godot, *options, *rest], 60, POISON)


def missing(outcome, *names):
    return [f"no {name} was kept" for name in names if f'"{name}"' not in outcome.output]


with tempfile.TemporaryDirectory() as scratch:
    project = lay_out(Path(scratch), Path(os.environ["GRAZE_ADDON"]))
    shutil.copy(Path(__file__).parent / "survivors.gd", project)
    # Godot frees these after the add-on's levels, and the last two after it has let go of the library.
    for holder in ("ProjectSettings", "Engine", "GDExtensionManager", "Time"):
        outcome = run(project, holder, "RefCounted")
        complaints = [line for line in outcome.output.splitlines() if line.startswith(("ERROR", "WARNING"))]
        faults = outcome.faults() + complaints + missing(outcome, "GrazePicker", "GrazeSnapshot")
        report(f"a picker and a snapshot may stay in {holder}'s metadata", faults)
    outcome = run(project, "Engine", "Node", "--verbose")
    nodes = ("GrazePickable2D", "GrazeSelector2D", "GrazeOverlay2D")
    report("Godot can list nodes that were never freed", outcome.faults() + missing(outcome, *nodes))
