"""Runs every linter, and changes no file."""

from tools import build, layers, machine, tidy
from tools.godot_project import ROOT
from tools.results import Command, Tally, capture, verdict


def _shell_scripts() -> list[str]:
    candidates = [file for file in machine.project_files() if file.suffix in ("", ".sh")]
    return [str(file) for file in candidates if (ROOT / file).read_bytes().partition(b"\n")[0].endswith(b"sh")]


def main() -> int:
    machine.need("lint")
    python = machine.project_files("*.py")
    commands: list[Command] = [
        ["clang-format", "--dry-run", "--Werror", *machine.project_files("*.cpp", "*.hpp", "*.h")],
        ["shellcheck", *_shell_scripts()],
        ["black", "--check", "--quiet", "--diff", *python],
        ["flake8", *python],
        ["actionlint"],
        ["mypy", *(file for file in python if file.parts[0] != "tests")],
    ]
    tally = Tally()
    env = machine.conda_environment("actionlint", "actionlint", "actionlint")
    for command in commands:
        tally.add("lint", capture(command, 300, env, ROOT).as_one_test(str(command[0])))
    tally.add("lint", [verdict("layout", layers.layout_faults())])

    # The add-on's sources include generated headers.
    folder = build.build("release", ["TESTS", "EXAMPLES", "BENCHMARKS", "ADDON"], ["graze_bindings"])
    machine.say("Running clang-tidy")
    tally.add(
        "lint", [verdict("clang-tidy", [f"\n{text}" for text in tidy.findings(folder / "compile_commands.json")])]
    )
    return tally.finish()
