"""Does what a new user does with the zip named by the argument: unzip, import, select Graze2D, export and play."""

import os
import platform
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from tools.godot_project import ENGINE, HEADLESS
from tools.results import capture, report

EXPORT_PRESET = f"""[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.0.options]
custom_template/release="{os.environ["GODOT_TEMPLATE"]}"
binary_format/architecture="{platform.machine().replace("aarch64", "arm64")}"
"""


def layout_faults(names):
    faults = [f"{name} is outside addons/graze/" for name in names if not name.startswith("addons/graze/")]
    needed = ("graze.gdextension", "LICENSE", "THIRD_PARTY.md")
    return faults + [f"{name} is missing" for name in needed if f"addons/graze/{name}" not in names]


def run_faults(home, command, expected=""):
    """Godot gets a new user's empty settings and caches."""
    outcome = capture(command, 180, {f"XDG_{kind}_HOME": str(home / kind) for kind in ("CONFIG", "DATA", "CACHE")})
    is_clean = outcome.status == 0 and expected in outcome.output and "ERROR" not in outcome.output
    return [] if is_clean else [outcome.problem()]


with tempfile.TemporaryDirectory() as name, zipfile.ZipFile(sys.argv[1]) as archive:
    home = Path(name)
    project = shutil.copytree(Path(__file__).parent / "game", home / "project")
    godot = [os.environ["GODOT"], *HEADLESS, "--path", project]

    report("the zip has the Asset Library's layout", layout_faults(archive.namelist()))
    archive.extractall(project)
    report("the first import ends cleanly", run_faults(home, [*godot, "--import"]))
    report("installing alone changes no engine", run_faults(home, godot, "the ball landed on Godot's engine"))

    with (project / "project.godot").open("a") as settings:
        settings.write(f'\n[physics]\n\n2d/physics_engine="{ENGINE}"\n')
    (project / "export_presets.cfg").write_text(EXPORT_PRESET)
    game = home / "shipped" / "game"
    game.parent.mkdir()
    report("a release game exports", run_faults(home, [*godot, "--export-release", "Linux", game]))
    shutil.rmtree(project)
    played = run_faults(home, [game, *HEADLESS], "the ball landed on Graze") if game.exists() else ["there is no game"]
    report("the exported game runs on Graze", played)
