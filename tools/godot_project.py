"""Lays out and runs throwaway Godot projects, with or without the add-on."""

import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HARNESS = ROOT / "tests" / "godot"
ENGINE = "Graze2D"
BUILT_IN_ENGINE = "GodotPhysics2D"
HEADLESS = ["--headless", "--fixed-fps", "60"]  # A fixed rate makes Godot step as fast as it can.


def install_addon(project: Path, addon: Path) -> None:
    """Copy the add-on in and list it, as the editor would, so that it loads with no import."""
    installed = project / "addons" / "graze"
    shutil.rmtree(installed, ignore_errors=True)
    shutil.copytree(addon, installed)
    listed = [f"res://{file.relative_to(project).as_posix()}\n" for file in installed.glob("*.gdextension")]
    (project / ".godot").mkdir(exist_ok=True)
    (project / ".godot" / "extension_list.cfg").write_text("".join(listed))


def lay_out(target: Path, addon: Path | None, *sources: Path) -> Path:
    """Merge the folders `sources` (by default the test harness) into `target`; with `addon`, install and select it."""
    for source in sources or [HARNESS]:
        shutil.copytree(source, target, ignore=shutil.ignore_patterns(".godot", "addons"), dirs_exist_ok=True)
    override(target, "physics", "2d/physics_engine", ENGINE if addon else BUILT_IN_ENGINE)
    if addon:
        install_addon(target, addon)
    return target


def override(project: Path, section: str, key: str, text: str) -> None:
    with (project / "override.cfg").open("a") as settings:
        settings.write(f'[{section}]\n{key}="{text}"\n')


def script_command(godot: Path | str, project: Path, script: str, *arguments: str) -> list[str]:
    """The command that runs `script` headless as the main loop."""
    return [str(godot), *HEADLESS, "--path", str(project), "--script", script, "--", *arguments]
