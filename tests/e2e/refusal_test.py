"""A Godot that the add-on cannot serve gets a clear message, and its game runs on without it."""

import os
import re
import struct
import subprocess
import tempfile
from pathlib import Path

from tools.godot_project import lay_out, script_command
from tools.results import capture, report

GODOT, ADDON = os.environ["GODOT"], Path(os.environ["GRAZE_ADDON"])
GAME = 'extends SceneTree\nfunc _init():\n\tprint("loaded: ", ClassDB.class_exists("GrazePicker"))\n\tquit()\n'
EXPECTED = {
    "itself": ["loaded: true"],
    "4.4": ["needs Godot 4.5", "loaded: false"],
    "4.5": ["loaded: true"],
    "double": ["precision=double", "loaded: false"],
}
ONE_WAY_HASHES = [2556489974, 2042146392]
ONE_WAY_GAME = """extends SceneTree
func _init():
    for ledge in 2:
        var body := PhysicsServer2D.body_create()
        PhysicsServer2D.body_set_shape_as_one_way_collision(body, 0, true, 1)
        PhysicsServer2D.free_rid(body)
    print("Godot {major}.{minor}.{patch} ran on".format(Engine.get_version_info()))
    quit()
"""


def unknown_form_faults(folder):
    """The add-on is made to forget both forms, as if Godot had a third."""
    project = lay_out(folder, ADDON)
    (project / "game.gd").write_text(ONE_WAY_GAME)
    library = next(project.rglob("*.so"))
    code = library.read_bytes()
    for known in ONE_WAY_HASHES:
        code = code.replace(struct.pack("<I", known), struct.pack("<I", known + 1))
    library.write_bytes(code)
    outcome = capture(script_command(GODOT, project, "res://game.gd"), 60)
    version = re.search(r"(Godot \S+) ran on", outcome.output)
    error = f"_body_set_shape_as_one_way_collision: {version and version[1]} has changed this method"
    return [] if outcome.status == 0 and outcome.output.count(error) == 1 else [outcome.problem()]


with tempfile.TemporaryDirectory() as scratch:
    report("an unknown form of a virtual method is named once", unknown_form_faults(Path(scratch) / "later"))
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
