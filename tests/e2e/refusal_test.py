"""A Godot that the add-on cannot serve gets a clear message, and its game runs on without it."""

import os
import subprocess
import tempfile
from pathlib import Path

from tools.godot_project import lay_out, script_command
from tools.results import capture, report

GODOT, ADDON = os.environ["GODOT"], Path(os.environ["GRAZE_ADDON"])
GAME = 'extends SceneTree\nfunc _init():\n\tprint("loaded: ", ClassDB.class_exists("GrazePicker"))\n\tquit()\n'
EXPECTED = {
    "itself": ["loaded: true"],
    "4.4": ["needs Godot 4.6", "loaded: false"],
    "4.5": ["needs Godot 4.6", "loaded: false"],
    "double": ["precision=double", "loaded: false"],
}

with tempfile.TemporaryDirectory() as scratch:
    project = lay_out(Path(scratch) / "game", ADDON)
    (project / "game.gd").write_text(GAME)
    library = next(project.rglob("*.x86_64.so"))
    real = library.rename(Path(scratch) / "real.so")
    source = Path(__file__).with_name("pretender.cpp")
    subprocess.run(["c++", "-std=c++20", "-shared", "-fPIC", source, "-o", library], check=True)
    for role, texts in EXPECTED.items():
        env = {"PRETEND": role, "REAL_LIBRARY": str(real)}
        outcome = capture(script_command(GODOT, project, "res://game.gd"), 60, env)
        missing = [f"no '{text}' in: {outcome.output}" for text in texts if text not in outcome.output]
        report(f"Godot as {role}", outcome.faults() + missing)
