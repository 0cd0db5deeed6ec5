"""Builds through the presets of CMakePresets.json, each in build/PRESET."""

import os
import shutil
from pathlib import Path

from tools import machine
from tools.godot_project import ROOT

# The groups of packages.txt that a preset needs beyond "build".
TOOLCHAINS = {"clang": "clang", "clang-debug": "clang", "fuzz": "clang", "arm64": "arm64", "windows": "windows"}
DIST = ROOT / "dist"


def folder(preset: str) -> Path:
    return ROOT / "build" / preset


def environment(preset: str) -> dict[str, str]:
    return machine.emscripten_environment() if preset == "web" else {}


def _configure(preset: str, *parts: str) -> None:
    """Switch on the GRAZE_BUILD_ options `parts`. None is ever switched off, so commands share what is built."""
    groups = [{"TESTS": "test", "BENCHMARKS": "bench"}.get(part, "") for part in parts]
    machine.need(*filter(None, ["build", TOOLCHAINS.get(preset), *groups]))
    options = [f"-DGRAZE_BUILD_{part}=ON" for part in parts]
    if "ADDON" in parts:
        options += [f"-DGRAZE_GODOT={machine.godot()}", f"-DGRAZE_ADDON_DIR={_addon_folder(preset)}"]
    wrapper = ["emcmake"] if preset == "web" else []
    try:
        machine.run(*wrapper, "cmake", "--preset", preset, *options, env=environment(preset), quiet=True)
    except SystemExit:
        # Or the part that failed would stay on, and stop the commands that do not need it.
        (folder(preset) / "CMakeCache.txt").unlink(missing_ok=True)
        raise


def build(preset: str, parts: list[str], targets: list[str]) -> Path:
    """Returns the build folder."""
    _configure(preset, *parts)
    machine.say(f"Building {', '.join(targets)} ({preset})")
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(machine.CORES)
    machine.run("cmake", "--build", folder(preset), "--parallel", jobs, "--target", *targets, env=environment(preset))
    return folder(preset)


def test_program(preset: str, name: str) -> Path:
    suffix = {"windows": ".exe", "web": ".js"}.get(preset, "")
    return build(preset, ["TESTS"], [name]) / "tests" / f"{name}{suffix}"


def _addon_folder(preset: str) -> Path:
    return folder(preset) / "addons" / "graze"


def addon(preset: str = "release") -> Path:
    """Returns the add-on's folder, which holds the binary of this preset alone."""
    build(preset, ["ADDON"], ["graze_addon"])
    return _addon_folder(preset)


def distribute(*presets: str) -> Path:
    """Merge the add-ons of `presets` into dist/addons/graze."""
    built = [addon(preset) for preset in presets]
    target = DIST / "addons" / "graze"
    shutil.rmtree(target, ignore_errors=True)
    for source in built:
        shutil.copytree(source, target, dirs_exist_ok=True)
    return target
