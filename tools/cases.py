"""Runs behaviour cases in Godot: on the add-on, or without --addon on the built-in engine."""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from tools import machine
from tools.godot_project import HARNESS, lay_out, script_command
from tools.results import Outcome, Tally, capture

CASES = HARNESS / "cases"
SECONDS_PER_FILE = 40


@dataclass(frozen=True)
class CaseRunner:
    addon: Path | None
    env: Mapping[str, str] = field(default_factory=dict)
    slowdown: int = 1
    verbose: bool = False
    jobs: int = 1

    def run(self, tally: Tally, *paths: Path) -> None:
        """Each file gets a process, so a crash costs only that file."""
        files = [
            file for path in paths or [CASES] for file in (sorted(path.rglob("*.gd")) if path.is_dir() else [path])
        ]
        godot = machine.godot()
        with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(self.jobs) as pool:
            project = lay_out(Path(scratch), self.addon)

            def run_file(file: Path) -> Outcome:
                name = f"{file.resolve().parent.name}_{file.name}"
                shutil.copyfile(file, project / name)
                command = script_command(godot, project, "res://run_case.gd", f"res://{name}")
                return capture(command, SECONDS_PER_FILE * self.slowdown, self.env)

            for file, outcome in zip(files, pool.map(run_file, files)):
                if self.verbose:
                    print(outcome.output, flush=True)
                lines = outcome.reported_tests()
                if outcome.status == 0 and "DONE" not in outcome.output.splitlines():
                    lines.append(f"FAIL (whole file): Godot quit early: {outcome.problem()}")
                tally.add(f"{file.parent.name}/{file.name}", lines)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m tools.cases", description=__doc__)
    parser.add_argument("cases", nargs="*", type=Path, default=[CASES], help="files or folders")
    parser.add_argument("--addon", type=Path, help="a built add-on folder, such as dist/addons/graze")
    parser.add_argument("-v", "--verbose", action="store_true", help="show all that Godot prints")
    options = parser.parse_args()
    if missing := [str(path) for path in [*options.cases, options.addon] if path and not path.exists()]:
        parser.error(f"there is no {', '.join(missing)}")
    tally = Tally()
    CaseRunner(options.addon, verbose=options.verbose).run(tally, *options.cases)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
