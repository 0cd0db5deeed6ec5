"""Checks that includes run one way."""

import re
from pathlib import Path

from tools import machine
from tools.godot_project import ROOT

# Each folder of src/ may include the public headers, itself and those before it.
ORDER = ["base", "math", "geometry", "collide", "broadphase", "picking", "solver", "world", "queries"]
PUBLIC_USERS = ["include", "godot", "examples"]
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)', re.MULTILINE)


def _included_layers(file: Path) -> set[str]:
    source = ROOT / "src"
    names = INCLUDE.findall((ROOT / file).read_text())
    found = [(base / name).resolve() for name in names for base in (ROOT / file.parent, source)]
    return {path.relative_to(source).parts[0] for path in found if path.is_file() and path.is_relative_to(source)}


def include_faults() -> list[str]:
    faults = []
    for file in machine.project_files(*(f"{top}/*.[ch]pp" for top in ["src", *PUBLIC_USERS])):
        top, layer = file.parts[:2]
        if top == "src" and layer not in ORDER:
            faults.append(f"{file}: its folder has no place in tools/layers.py")
            continue
        allowed = ORDER[: ORDER.index(layer) + 1] if top == "src" else []
        faults += [f"{file}: must not include from src/{other}" for other in _included_layers(file) - set(allowed)]
    return faults
