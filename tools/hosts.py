"""The Godots that cases can run in: this machine's, and those of other platforms and versions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from tools import machine, templates
from tools.browser import WebGodot
from tools.results import Command, Outcome, capture


class Host(Protocol):
    @property
    def files_per_start(self) -> int:
        """More than one where a start is slow. A crash then costs the rest of them."""

    def run(self, project: Path, arguments: Sequence[str], seconds: float) -> Outcome:
        """Run a project's loose files."""


@dataclass(frozen=True)
class Program:
    command: Command
    env: Mapping[str, str] = field(default_factory=dict)
    files_per_start: int = 1

    def run(self, project: Path, arguments: Sequence[str], seconds: float) -> Outcome:
        return capture([*self.command, "--path", project, *arguments], seconds, self.env)


def native(env: Mapping[str, str] = {}) -> Host:
    return Program([machine.godot()], env)


def windows() -> Host:
    return Program(["wine", templates.template("windows.exe")], machine.wine_environment(), files_per_start=10)


def arm64() -> Host:
    machine.need("qemu")
    root = machine.debian_godot("arm64")
    command: Command = ["qemu-aarch64", "-L", root, root / "usr" / "bin" / "godot"]
    return Program(command, {"EMULATOR_SLOWDOWN": "10"}, files_per_start=25)


def web(preset: str) -> Host:
    return WebGodot(templates.template(f"{preset}.zip"))


def godot_4_7() -> Host:
    return Program([templates.template("godot-4.7")])
