"""Runs clang-tidy on files joined into a few units, as most of its time goes on the system headers of each unit."""

import json
import re
import shlex
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools import machine
from tools.godot_project import ROOT
from tools.results import capture

FILES_PER_UNIT = 24
DIAGNOSTIC = re.compile(
    r"^(\S[^:\n]*):\d+:\d+: (?:error|warning): .*(?:\n(?!\S+: (?:error|warning): ).*)*", re.MULTILINE
)
# The rest of a compile command is about code generation, or only means something to GCC.
PARSING_FLAG = re.compile(r"-(?:I|D|std=|isystem|m|fno-exceptions|fno-rtti)")
# No -Wshadow, which would see the names of a unit's other files.
WARNINGS = ["-Wall", "-Wextra", "-Wno-missing-field-initializers", "-ferror-limit=0"]

Flags = tuple[str, ...]


def _flags_by_file(database: Path) -> dict[Path, Flags]:
    """A kernel file is compiled once per SIMD target; the last, which is the widest, stands for all."""
    flags = {}
    for entry in json.loads(database.read_text()):
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        flags[Path(entry["file"])] = (*filter(PARSING_FLAG.match, words), "-std=c++20", "-UNDEBUG")
    return flags


def _check(files: list[Path], flags: Flags) -> list[str]:
    """The findings in `files`. Those whose private names clash with an earlier file's go into a unit of their own."""
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        unit.writelines(f'#include "{file}"  // NOLINT(bugprone-suspicious-include)\n' for file in files)
        unit.flush()
        ours = f"--header-filter=^{re.escape(str(ROOT))}/(include|src|godot|tests|bench|examples)/"
        options = ["--quiet", f"--config-file={ROOT / '.clang-tidy'}", ours]
        outcome = capture(["clang-tidy", *options, unit.name, "--", *flags, *WARNINGS], 900)
    found = [(Path(match[1]), match[0].strip()) for match in DIAGNOSTIC.finditer(outcome.output)]
    broken = {file for file, text in found if "[clang-diagnostic-error]" in text}
    if len(files) > 1 and not broken <= set(files[1:]):  # No one file is to blame.
        return _check(files[: len(files) // 2], flags) + _check(files[len(files) // 2 :], flags)
    if len(files) > 1 and broken:
        return [text for file, text in found if file not in broken] + _check(sorted(broken), flags)
    return [text for _, text in found] or outcome.faults()


def findings(database: Path) -> list[str]:
    flags_by_file = _flags_by_file(database)
    groups: dict[Flags, list[Path]] = defaultdict(list)
    for file in machine.project_files("*.cpp"):
        flags = flags_by_file.get(ROOT / file)
        if flags is None and file.parts[0] == "bench":
            machine.say(f"clang-tidy leaves out {file}, as its peer is not installed")
        else:
            groups[flags or ("-std=c++20",)].append(ROOT / file)
    units = []
    for flags, files in groups.items():
        count = -(-len(files) // FILES_PER_UNIT)
        units += [(files[index::count], flags) for index in range(count)]
    units.sort(key=lambda unit: -len(unit[0]))
    with ThreadPoolExecutor(machine.CORES) as pool:
        return sorted({text for texts in pool.map(lambda unit: _check(*unit), units) for text in texts})
