"""Runs behaviour cases in Godot: on the add-on, or without --addon on the built-in engine."""

import argparse
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from tools import hosts
from tools.godot_project import HARNESS, HEADLESS, lay_out
from tools.results import Outcome, Tally, verdict

CASES = HARNESS / "cases"
SECONDS_PER_FILE = 40
SECONDS_PER_TEST = 20
TEST_NAME = re.compile(r"^func (test_\w+)", re.MULTILINE)


def _source(file: Path) -> str:
    return f"{file.parent.name}/{file.name}"


def _copy_name(file: Path) -> str:
    return f"{file.resolve().parent.name}_{file.name}"


@dataclass(frozen=True)
class Run:
    """What one Godot process runs: files of cases, or one test of a file."""

    files: list[Path]
    test: str | None = None

    @property
    def source(self) -> str:
        return _source(self.files[0]) + (f" to {_source(self.files[-1])}" if len(self.files) > 1 else "")

    @property
    def arguments(self) -> list[str]:
        chosen = [*(f"res://{_copy_name(file)}" for file in self.files), *([self.test] if self.test else [])]
        return [*HEADLESS, "--script", "res://run_case.gd", "--", *chosen]

    @property
    def seconds(self) -> int:
        return SECONDS_PER_TEST if self.test else SECONDS_PER_FILE * len(self.files)


def _case_files(paths: Iterable[Path]) -> list[Path]:
    return [file for path in paths for file in (sorted(path.rglob("*.gd")) if path.is_dir() else [path])]


def _faults_of_expected_failure(run: Run, outcome: Outcome) -> list[str]:
    lines = outcome.output.splitlines()
    if f"RUN {run.test}" not in lines:
        return [f"it never started: {outcome.problem()}"]
    if "non-existent singleton 'Graze'" in outcome.output:
        return ["it needs the Graze singleton, so its failure shows nothing: move it to extras/"]
    if f"PASS {run.test}" in lines and outcome.status == 0:
        return ["it passes: move it to parity/, or sharpen it"]
    return []


@dataclass(frozen=True)
class CaseRunner:
    addon: Path | None
    host: hosts.Host = field(default_factory=hosts.native)
    slowdown: int = 1
    verbose: bool = False
    jobs: int = 1

    def run(self, tally: Tally, *paths: Path) -> None:
        """Where starting is quick, each file gets a process, so a crash costs only that file."""
        files, count = _case_files(paths or [CASES]), self.host.files_per_start
        for run, outcome in self._outcomes(
            [Run(files[first : first + count]) for first in range(0, len(files), count)]
        ):
            lines = outcome.reported_tests()
            if outcome.status == 0 and "DONE" not in outcome.output.splitlines():
                lines.append(f"FAIL (whole file): Godot quit early: {outcome.problem()}")
            tally.add(run.source, lines)

    def expect_failures(self, tally: Tally, *paths: Path) -> None:
        """Each test passes by failing, crashing or hanging, so each gets a process."""
        runs = [Run([file], test) for file in _case_files(paths) for test in TEST_NAME.findall(file.read_text())]
        for run, outcome in self._outcomes(runs):
            tally.add(run.source, [verdict(f"{run.test} fails here", _faults_of_expected_failure(run, outcome))])

    def _outcomes(self, runs: list[Run]) -> Iterator[tuple[Run, Outcome]]:
        with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(self.jobs) as pool:
            project = lay_out(Path(scratch), self.addon)
            for file in {file for run in runs for file in run.files}:
                shutil.copyfile(file, project / _copy_name(file))

            def start(run: Run) -> Outcome:
                return self.host.run(project, run.arguments, run.seconds * self.slowdown)

            for run, outcome in zip(runs, pool.map(start, runs)):
                if self.verbose:
                    print(outcome.output, flush=True)
                yield run, outcome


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
