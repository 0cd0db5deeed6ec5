"""Makes the add-on's zip, laid out for Godot's Asset Library."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path

from tools import build
from tools.godot_project import ROOT

PRESETS = ("release", "arm64", "windows")
C_LIBRARY = re.compile(r"lib[cm]\.so\.6|ld-linux-.*|kernel32\.dll|msvcrt\.dll", re.IGNORECASE)


def version() -> str:
    return (ROOT / "CMakeLists.txt").read_text().partition("project(graze VERSION ")[2].split()[0]


def _read(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def exports_and_imports(binary: Path) -> tuple[list[str], list[str]]:
    """The symbols that `binary` offers, and the libraries that it needs."""
    if binary.suffix == ".dll":
        headers = _read("x86_64-w64-mingw32-objdump", "--private-headers", binary)
        names = headers.partition("[Ordinal/Name Pointer] Table")[2].partition("\n\n")[0]
        return re.findall(r"(\S+)$", names, re.MULTILINE), re.findall(r"DLL Name: (\S+)", headers)
    tables = _read("readelf", "--wide", "--dynamic", "--dyn-syms", binary)
    defined = re.findall(r"(?:GLOBAL|WEAK|UNIQUE) +\w+ +(?:\d+|ABS) (\S+)", tables)
    return defined, re.findall(r"\(NEEDED\).*\[(.+)\]", tables)


def binary_faults(addon: Path) -> list[str]:
    """A further export could clash with another add-on's, and a further import may be missing on a player's machine."""
    manifest = (addon / "graze.gdextension").read_text()
    entry = re.findall(r'entry_symbol *= *"(\w+)"', manifest)
    binaries = [file for file in sorted(addon.rglob("*")) if file.suffix in (".so", ".dll")]
    faults = [] if binaries else [f"{addon} holds no binary"]
    for binary in binaries:
        exports, imports = exports_and_imports(binary)
        if exports != entry:
            faults.append(f"{binary.name} must export {entry} alone, but exports {exports[:10]}")
        if foreign := [name for name in imports if not C_LIBRARY.fullmatch(name)]:
            faults.append(f"{binary.name} needs more than the C library: {foreign}")
        if f'{binary.relative_to(addon)}"' not in manifest:
            faults.append(f"graze.gdextension does not list {binary.name}")
    return faults


def write_zip(addon: Path, archive: Path) -> Path:
    if faults := binary_faults(addon):
        sys.exit("\n".join(f"dev: {fault}" for fault in faults))
    with zipfile.ZipFile(archive, "w") as zipped:
        for file in filter(Path.is_file, sorted(addon.rglob("*"))):
            # A bare ZipInfo has a fixed date, so the same files give the same zip.
            entry = zipfile.ZipInfo(f"addons/graze/{file.relative_to(addon)}")
            entry.external_attr = file.stat().st_mode << 16
            zipped.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED, 9)
    return archive


def package() -> Path:
    return write_zip(build.distribute(*PRESETS), build.DIST / f"graze-{version()}.zip")
