"""Builds through the presets of CMakePresets.json, each in build/PRESET."""

from pathlib import Path

from tools import machine
from tools.godot_project import ROOT

# The groups of packages.txt that a preset needs beyond "build".
TOOLCHAINS = {"clang": "clang", "clang-debug": "clang", "fuzz": "clang", "arm64": "arm64", "windows": "windows"}
DIST = ROOT / "dist"


def folder(preset: str) -> Path:
    return ROOT / "build" / preset


def environment(preset: str) -> dict[str, str]:
    """The variables that put the preset's compiler on the path."""
    system, _, architecture = preset.partition("-")
    if system == "web":
        return machine.emscripten_environment()
    if system == "macos":
        return machine.conda_environment("zig", "zig", "zig=0.15", "lld", "llvm-tools")
    if system == "linux":
        processor, platform = {"x86_64": ("x86_64", "64"), "arm64": ("aarch64", "aarch64")}[architecture]
        packages = [f"gxx_impl_linux-{platform}=14", f"sysroot_linux-{platform}=2.28"]
        return machine.conda_environment(f"gcc-{platform}", f"{processor}-conda-linux-gnu-g++", *packages)
    return {}


def _configure(preset: str, *parts: str) -> None:
    """Switch on the GRAZE_BUILD_ options `parts`. None is ever switched off, so commands share what is built."""
    groups = [{"TESTS": "test", "BENCHMARKS": "bench"}.get(part, "") for part in parts]
    machine.need(*filter(None, ["build", TOOLCHAINS.get(preset), *groups]))
    options = [f"-DGRAZE_BUILD_{part}=ON" for part in parts]
    if "ADDON" in parts:
        options += [f"-DGRAZE_GODOT={machine.godot()}", f"-DGRAZE_ADDON_DIR={_addon_folder(preset)}"]
    wrapper = ["emcmake"] if preset.startswith("web") else []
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
    options = ["--parallel", machine.JOBS, "--target", *targets]
    machine.run("cmake", "--build", folder(preset), *options, env=environment(preset))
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
