"""Counts tests, each of which is a line `PASS name` or `FAIL name: why`."""

import os
import signal
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Outcome:
    """How a program ended. `status` is None if it ran out of time."""

    status: int | None
    output: str

    def problem(self) -> str:
        ending = "no end in time" if self.status is None else f"exit {self.status}"
        return f"{ending}\n{self.output.strip()[-3000:]}"

    def as_one_test(self, name: str) -> list[str]:
        return [f"PASS {name}" if self.status == 0 else f"FAIL {name}: {self.problem()}"]

    def reported_tests(self) -> list[str]:
        """The program's own PASS and FAIL lines, and a failure if it broke off or reported nothing."""
        lines = [line for line in self.output.splitlines() if line.startswith(("PASS ", "FAIL "))]
        explained = self.status == 1 and any(line.startswith("FAIL ") for line in lines)
        if not lines or (self.status != 0 and not explained):
            lines.append(f"FAIL (whole program): {self.problem()}")
        return lines


def capture(command: Command, seconds: float, env: Mapping[str, str] = {}, cwd: Path | None = None) -> Outcome:
    """Run `command` with `env` added to the environment. If it overruns, it ends with all that it started."""
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={**os.environ, **env},
        cwd=cwd,
        errors="replace",
        start_new_session=True,
    ) as process:
        try:
            output = process.communicate(timeout=seconds)[0]
            return Outcome(process.returncode, output)
        except (subprocess.TimeoutExpired, KeyboardInterrupt) as reason:
            os.killpg(process.pid, signal.SIGKILL)
            if isinstance(reason, KeyboardInterrupt):
                raise
            return Outcome(None, process.communicate()[0])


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
