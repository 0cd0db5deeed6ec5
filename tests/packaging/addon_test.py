"""Does what a new user does with the zip named by the argument: unzip, import, select Graze2D, export and play."""

import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from tools.godot_project import ENGINE, HEADLESS
from tools.results import capture, report

MANIFEST = "res://addons/graze/graze.gdextension"
WARNING = "Graze will be missing, because "
LINUX = {
    "custom_template/release": os.environ["GODOT_TEMPLATE"],
    "binary_format/architecture": platform.machine().replace("aarch64", "arm64"),
}
SELECTIONS = {
    "all resources": {},
    "selected scenes": {"export_filter": "scenes", "export_files": ["res://main.tscn"]},
    "selected resources": {"export_filter": "resources", "export_files": ["res://main.tscn"]},
}
WITHOUT_GRAZE = {
    "an unlisted processor": ("Linux", {}, {"binary_format/architecture": "rv64"}, "no binary for Linux on rv64"),
    "Android": ("Android", {}, {"architectures/x86_64": True}, "no binary for Android on "),
    "iOS": ("iOS", {}, {}, "no binary for iOS on arm64"),
    "the web without extensions": ("Web", {}, {}, "no support for extensions"),
    "a preset that filters it out": ("Linux", {"exclude_filter": "addons/*"}, {}, f"filters leave out {MANIFEST}"),
}


def write_preset(project, system, fields, options):
    fields = {"name": "game", "platform": system, "runnable": True, "export_filter": "all_resources", **fields}
    options = {"custom_template/debug": "", **options}  # Godot refuses an empty section.
    sections = {"preset.0": {"include_filter": "", "exclude_filter": "", **fields}, "preset.0.options": options}
    lines = [
        line
        for section, values in sections.items()
        for line in [f"[{section}]", *(f"{key}={json.dumps(value)}" for key, value in values.items())]
    ]
    (project / "export_presets.cfg").write_text("\n".join(lines) + "\n")


def other_extension(folder):
    """Builds one that does nothing, and returns its manifest."""
    source = """extern "C" { static void ignore(void*, int) {}
        struct Start { int level; void* data; void (*begin)(void*, int); void (*end)(void*, int); };
        bool enter(void*, void*, Start* start) { *start = {2, nullptr, ignore, ignore}; return true; } }"""
    library = folder / "other.so"
    subprocess.run(["c++", "-shared", "-fPIC", "-xc++", "-", "-o", library], input=source, text=True, check=True)
    return f'[configuration]\nentry_symbol="enter"\ncompatibility_minimum="4.5"\n[libraries]\nlinux="{library}"\n'


def layout_faults(names):
    faults = [f"{name} is outside addons/graze/" for name in names if not name.startswith("addons/graze/")]
    needed = ("graze.gdextension", "LICENSE", "THIRD_PARTY.md")
    return faults + [f"{name} is missing" for name in needed if f"addons/graze/{name}" not in names]


def run_faults(home, command, expected="", warns=False):
    """Godot gets a new user's empty settings and caches."""
    outcome = capture(command, 180, {f"XDG_{kind}_HOME": str(home / kind) for kind in ("CONFIG", "DATA", "CACHE")})
    is_clean = outcome.status == 0 and expected in outcome.output and "ERROR" not in outcome.output
    is_clean = is_clean and (WARNING in outcome.output) == warns
    return [] if is_clean else [outcome.problem()]


with tempfile.TemporaryDirectory() as name, zipfile.ZipFile(sys.argv[1]) as archive:
    home = Path(name)
    project = shutil.copytree(Path(__file__).parent / "game", home / "project")
    godot = [os.environ["GODOT"], *HEADLESS, "--path", project]

    report("the zip has the Asset Library's layout", layout_faults(archive.namelist()))
    archive.extractall(project)
    report("the first import ends cleanly", run_faults(home, [*godot, "--import"]))
    report("installing alone changes no engine", run_faults(home, godot, "the ball landed on Godot's engine"))

    (project / "other.gdextension").write_text(other_extension(home))
    report("the first import of another extension ends cleanly", run_faults(home, [*godot, "--import"]))

    for file in project.glob("other.gdextension*"):
        file.unlink()
    (project / ".godot" / "extension_list.cfg").write_text(f"{MANIFEST}\n")

    with (project / "project.godot").open("a") as settings:
        settings.write(f'\n[physics]\n\n2d/physics_engine="{ENGINE}"\n')
    settings = (project / "project.godot").read_text()

    for test, (system, fields, options, cause) in WITHOUT_GRAZE.items():
        write_preset(project, system, fields, options)
        faults = run_faults(home, [*godot, "--export-pack", "game", home / "game.pck"], cause, warns=True)
        report(f"an export for {test} warns that it lacks Graze", faults)

    games = {selection: home / selection / "game" for selection in SELECTIONS}
    for selection, game in games.items():
        write_preset(project, "Linux", SELECTIONS[selection], LINUX)
        game.parent.mkdir()
        report(f"a game of {selection} exports", run_faults(home, [*godot, "--export-release", "game", game]))
    changed = (project / "project.godot").read_text()
    report("exporting leaves the settings alone", [] if changed == settings else [changed])
    shutil.rmtree(project)
    for selection, game in games.items():
        played = run_faults(home, [game, *HEADLESS], "the ball landed on Graze") if game.exists() else ["no game"]
        report(f"the game of {selection} runs on Graze", played)
