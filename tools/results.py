"""Counts tests, each of which is a line `PASS name` or `FAIL name: why`."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


def verdict(name: str, faults: Sequence[str]) -> str:
    return f"FAIL {name}: {'; '.join(faults)}" if faults else f"PASS {name}"


def report(name: str, faults: Sequence[str]) -> None:
    """For test programs: print a test's result, which must keep to one line."""
    print(verdict(name, faults).replace("\n", " | "), flush=True)


@dataclass(frozen=True)
class Outcome:
    """How a program ended. `status` is None if it ran out of time."""

    status: int | None
    output: str

    def problem(self) -> str:
        ending = "no end in time" if self.status is None else f"exit {self.status}"
        said = self.output.strip()
        return f"{ending}\n{said if len(said) < 8000 else said[:2000] + ' [...] ' + said[-6000:]}"

    def faults(self) -> list[str]:
        return [] if self.status == 0 else [self.problem()]

    def as_one_test(self, name: str) -> list[str]:
        return [verdict(name, self.faults())]

    def unexplained_failure(self, lines: list[str]) -> list[str]:
        """A failure if the program ended badly, unless that only says that a test in `lines` failed."""
        explained = self.status == 1 and any(line.startswith("FAIL ") for line in lines)
        return [] if self.status == 0 or explained else self.as_one_test("(whole program)")

    def reported_tests(self) -> list[str]:
        """The program's own PASS and FAIL lines, and a failure if it broke off or reported nothing."""
        lines = [line for line in self.output.splitlines() if line.startswith(("PASS ", "FAIL "))]
        return lines + self.unexplained_failure(lines) or [f"FAIL (whole program): no tests: {self.problem()}"]


def _wait(process: subprocess.Popen[bytes], seconds: float) -> int | None:
    try:
        return process.wait(seconds)
    except subprocess.TimeoutExpired:
        return None
    finally:
        if process.returncode is None:
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def capture(command: Command, seconds: float, env: Mapping[str, str] = {}, cwd: Path | None = None) -> Outcome:
    """Run `command` with `env` added to the environment. If it overruns, it ends with all that it started."""
    # A file, as a pipe would stay open for as long as a server that it started, such as Wine's.
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env={**os.environ, **env},
            cwd=cwd,
            start_new_session=True,
        )
        status = _wait(process, seconds)
        output.seek(0)
        return Outcome(status, output.read())


@dataclass
class Tally:
    passed: int = 0
    failed: int = 0

    def add(self, source: str, lines: Iterable[str]) -> None:
        """Count `lines`, and print the failures."""
        for line in lines:
            if line.startswith("PASS "):
                self.passed += 1
            else:
                self.failed += 1
                print(f"{source}: {line}", flush=True)

    def finish(self) -> int:
        """Print the last line; returns the exit status."""
        print(f"{self.passed} passed, {self.failed} failed")
        return 0 if self.passed and not self.failed else 1
