"""Opens the editor on a project that has just been given the add-on, and works the picking nodes in it."""

import os
import shutil
import tempfile
from pathlib import Path

from tools.results import capture, report

with tempfile.TemporaryDirectory() as name:
    home = Path(name)
    project = shutil.copytree(Path(__file__).parent / "editor", home / "project")
    shutil.copytree(os.environ["GRAZE_ADDON"], project / "addons" / "graze")
    new_user = {f"XDG_{kind}_HOME": str(home / kind) for kind in ("CONFIG", "DATA", "CACHE")}
    godot = [os.environ["GODOT"], "--headless", "--path", project]
    print(*capture([*godot, "--import"], 120, new_user).as_one_test("the first import ends cleanly"))
    with (project / "project.godot").open("a") as settings:
        settings.write('\n[editor_plugins]\n\nenabled=PackedStringArray("res://plugin.cfg")\n')
    outcome = capture([*godot, "--editor"], 60, new_user)
    print(*outcome.reported_tests(), sep="\n")
    report("the editor logs no error", [line for line in outcome.output.splitlines() if "ERROR" in line])
