"""Checks the layout: includes run one way, each source has its own header, no two sources call each other, and one
header knows compilers and systems."""

import graphlib
import re
from pathlib import Path

from tools import machine
from tools.godot_project import ROOT

# Each folder may include the public headers, itself and those before it under the same top.
ORDERS = {
    "src": (
        "base math geometry collide broadphase picking solver state relations edit queries swarms step rollback"
        " bytes api"
    ).split(),
    "godot": "binding server extras selection swarms joints rewinding overlay editor".split(),
}
PUBLIC_USERS = ["include", "examples"]
# These define only what a public header, or the server's one class, declares.
HEADERLESS = [
    "src/api/*",
    "src/collide/distance.cpp",
    "src/geometry/shape.cpp",
    "src/picking/picker*.cpp",
    "godot/server/server_*.cpp",
    "godot/rewinding/space_history_return.cpp",
    "godot/entry.cpp",
]
# The one header that knows compilers and systems. The add-on shares it.
PLATFORM = Path("src/base/platform.hpp")
NOT_PORTABLE = re.compile(
    r"\b(?:__(?!func__|VA_)\w+|_[A-Z][A-Z0-9_]+|_mm\d*_\w+|asm)\b|\[\[(?:gnu|clang|msvc)::|#pragma (?!once)"
)
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)', re.MULTILINE)


def _private_includes(file: Path) -> set[Path]:
    names = INCLUDE.findall((ROOT / file).read_text())
    found = [(ROOT / base / name).resolve() for name in names for base in (file.parent, *map(Path, ORDERS))]
    return {path.relative_to(ROOT) for path in found if path.is_file() and path.relative_to(ROOT).parts[0] in ORDERS}


def _direction_faults(file: Path, included: set[Path]) -> list[str]:
    top, folder = file.parts[:2]
    order = ORDERS.get(top, [])
    if order and len(file.parts) > 2:
        if folder not in order:
            return [f"{file}: its folder has no place in tools/layers.py"]
        order = order[: order.index(folder) + 1]
    return [
        f"{file}: must not include {other}"
        for other in sorted(included - {PLATFORM})
        if other.parts[0] != top or other.parts[1] not in order
    ]


def _lacks_header(file: Path) -> bool:
    is_source = file.suffix == ".cpp" and file.parts[0] in ORDERS
    return is_source and not (ROOT / file).with_suffix(".hpp").exists() and not any(map(file.match, HEADERLESS))


def _cycle_faults(includes: dict[Path, set[Path]]) -> list[str]:
    """A source and its header count as one. A call needs the callee's header, so this finds calls in a circle too."""
    modules: graphlib.TopologicalSorter[Path] = graphlib.TopologicalSorter()
    for file, included in includes.items():
        modules.add(file.with_suffix(""), *{other.with_suffix("") for other in included} - {file.with_suffix("")})
    try:
        modules.prepare()
    except graphlib.CycleError as cycle:
        return [f"these include each other: {', '.join(map(str, cycle.args[1]))}"]
    return []


def _portability_faults(file: Path) -> list[str]:
    found = [] if file == PLATFORM else NOT_PORTABLE.findall((ROOT / file).read_text())
    return [f"{file}: {word} belongs in {PLATFORM}" for word in sorted(set(found))]


def layout_faults() -> list[str]:
    files = machine.project_files(*(f"{top}/*.[ch]pp" for top in [*ORDERS, *PUBLIC_USERS]))
    includes = {file: _private_includes(file) for file in files}
    faults = [fault for file, included in includes.items() for fault in _direction_faults(file, included)]
    faults += [f"{file}: it has no header of its own" for file in files if _lacks_header(file)]
    faults += [fault for file in files for fault in _portability_faults(file)]
    return faults + _cycle_faults(includes)
