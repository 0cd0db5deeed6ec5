"""Runs the level of docs/debugging-layers.md in a window, with Visible Collision Shapes on."""

import os
import tempfile
from pathlib import Path

from tools.godot_project import lay_out
from tools.results import capture, report

with tempfile.TemporaryDirectory() as scratch:
    project = lay_out(Path(scratch), Path(os.environ["GRAZE_ADDON"]), Path(__file__).parent / "dungeon")
    options = "--audio-driver Dummy --fixed-fps 60 --debug-collisions --script res://look.gd".split()
    window = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x720x24"]
    outcome = capture([*window, os.environ["GODOT"], "--path", project, *options], 120)
    print(*outcome.reported_tests(), sep="\n")
    report("the level logs no error", [line for line in outcome.output.splitlines() if "ERROR" in line])
