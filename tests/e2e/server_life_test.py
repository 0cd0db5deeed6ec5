"""The add-on when its engine is not selected, and when a game quits without freeing what it made."""

import os
import shutil
import tempfile
from pathlib import Path

from tools.godot_project import install_addon, lay_out, override, script_command
from tools.results import capture, report

HERE = Path(__file__).parent
GODOT, ADDON = os.environ["GODOT"], Path(os.environ["GRAZE_ADDON"])

with tempfile.TemporaryDirectory() as scratch:
    project = lay_out(Path(scratch) / "unselected", None)
    override(project, "physics", "2d/physics_engine", "DEFAULT")
    install_addon(project, ADDON)
    shutil.copy(HERE / "other_engine.gd", project)
    outcome = capture(script_command(GODOT, project, "res://run_case.gd", "res://other_engine.gd"), 60)
    print(*outcome.reported_tests(), sep="\n")

    project = lay_out(Path(scratch) / "selected", ADDON)
    shutil.copy(HERE / "leaks.gd", project)
    outcome = capture(script_command(GODOT, project, "res://leaks.gd"), 60)
    unwarned = [] if "2 bodies or areas were never freed" in outcome.output else ["there is no warning"]
    report("a game may quit with objects and callbacks alive", outcome.faults() + unwarned)
