"""One run of `./dev test`, and the ways in which its suites run things."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tools import build, hosts, machine
from tools.cases import CaseRunner
from tools.godot_project import ROOT
from tools.googletest import run_googletest
from tools.results import Command, Tally, capture


@dataclass
class Session:
    fuzz_seconds: int
    verbose: bool
    tally: Tally = field(default_factory=Tally)

    def run_cases(self, addon: Path | None, *paths: Path, host: hosts.Host | None = None, slowdown: int = 1) -> None:
        CaseRunner(addon, host or hosts.native(), slowdown, self.verbose, machine.CORES).run(self.tally, *paths)

    def run_script(self, script: Path, *arguments: str | Path, env: Mapping[str, str] = {}) -> None:
        outcome = capture([sys.executable, script, *arguments], 900, {"PYTHONPATH": str(ROOT), **env}, ROOT)
        if self.verbose:
            print(outcome.output)
        self.tally.add(script.name, outcome.reported_tests())

    def run_unit_tests(self, preset: str, pattern: str = "*", program: str = "graze_tests") -> None:
        command, env = launch(preset, program)
        self.tally.add(preset, run_googletest(command, pattern, env))

    def check_hashes(self, preset: str) -> None:
        command, env = launch(preset, "graze_determinism")
        self.tally.add(preset, capture(command, 1800, env).as_one_test("the recorded hashes hold"))


def launch(preset: str, name: str) -> tuple[Command, dict[str, str]]:
    """Build a test program; returns the command and the variables that run it here."""
    program = build.test_program(preset, name)
    if preset == "arm64":
        machine.need("qemu")
        return ["qemu-aarch64", program], {}
    if preset == "windows":
        return ["wine", program], machine.wine_environment()
    if preset == "web":
        return ["node", program], build.environment(preset)
    return [program], {"UBSAN_OPTIONS": "print_stacktrace=1"}


def godot_variables() -> dict[str, str]:
    machine.need("test")
    return {"GODOT": str(machine.godot()), "GODOT_TEMPLATE": str(machine.godot_template())}


Suite = Callable[[Session], None]
