"""Makes the add-on's zip, laid out for Godot's Asset Library, from folders that were built for one platform each."""

import argparse
import shutil
import sys
import zipfile
from pathlib import Path

from tools import binaries, build, machine
from tools.godot_project import ROOT

PRESETS = ("linux-x86_64", "linux-arm64", "windows", "macos-arm64", "macos-x86_64", "web", "web-threads")
PRESETS_WITH_APT_ALONE = ("release", "arm64", "windows")
MACOS_BINARY = Path("bin") / "libgraze.macos.dylib"


def version() -> str:
    return (ROOT / "CMakeLists.txt").read_text().partition("project(graze VERSION ")[2].split()[0]


def _stop_on(faults: list[str]) -> None:
    if faults:
        sys.exit("\n".join(f"dev: {fault}" for fault in faults))


def merge(addons: list[Path], target: Path = build.DIST / "addons" / "graze") -> Path:
    """Builds for macOS become one universal binary."""
    shutil.rmtree(target, ignore_errors=True)
    for addon in addons:
        shutil.copytree(addon, target, dirs_exist_ok=True)
    halves = [addon / MACOS_BINARY for addon in addons if (addon / MACOS_BINARY).exists()]
    if len(halves) > 1:
        machine.run("llvm-lipo", "-create", *halves, "-output", target / MACOS_BINARY, env=build.environment("macos"))
    return target


def write_zip(addon: Path, archive: Path) -> Path:
    _stop_on(binaries.faults(addon))
    with zipfile.ZipFile(archive, "w") as zipped:
        for file in filter(Path.is_file, sorted(addon.rglob("*"))):
            # A bare ZipInfo has a fixed date, so the same files give the same zip.
            entry = zipfile.ZipInfo(f"addons/graze/{file.relative_to(addon)}")
            entry.external_attr = file.stat().st_mode << 16
            zipped.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED, 9)
    return archive


def _release(addons: list[Path]) -> Path:
    merged = merge(addons)
    _stop_on(binaries.glibc_faults(merged))
    return write_zip(merged, build.DIST / f"graze-{version()}.zip")


def package() -> Path:
    if shutil.which("micromamba"):
        return _release([build.addon(preset) for preset in PRESETS])
    archive = write_zip(merge([*map(build.addon, PRESETS_WITH_APT_ALONE)]), build.DIST / f"graze-{version()}.zip")
    machine.say("This zip has no binary for macOS or the web, and needs this machine's glibc: install micromamba")
    return archive


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python3 -m tools.package", description=__doc__)
    parser.add_argument("addons", nargs="+", type=Path, help="such as build/msvc/addons/graze")
    print(_release([addon.absolute() for addon in parser.parse_args().addons]))
