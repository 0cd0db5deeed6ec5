"""Builds, tests and runs Graze. On Debian it installs what is missing; elsewhere it says what to install."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from tools import build, godot_bench, lint, machine, package, suites
from tools.cases import CaseRunner
from tools.godot_project import HEADLESS, ROOT, install_addon
from tools.results import Tally
from tools.session import Session, Suite


def demo(_: argparse.Namespace) -> int:
    project = ROOT / "demo"
    install_addon(project, build.addon())
    godot = [str(machine.godot()), "--path", str(project)]
    machine.run(*godot, "--headless", "--import", quiet=True)
    has_display = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    machine.say("Starting the demo" if has_display else "There is no display, so the demo plays a scripted match")
    return subprocess.call(godot if has_display else [*godot, *HEADLESS])


def test(options: argparse.Namespace) -> int:
    session = Session(options.seconds, options.verbose)
    for choice in [*(suites.ALL if options.all else []), *options.choices] or suites.USUAL:
        began, before = time.monotonic(), session.tally.passed
        try:
            if isinstance(choice, Path):
                session.run_cases(build.addon(), choice)
            else:
                suites.ALL[choice](session)
        except SystemExit as stop:  # One suite's missing tool or broken build should not hide the others' results.
            session.tally.add(str(choice), [f"FAIL (could not run): {stop}"])
        machine.say(f"{choice}: {session.tally.passed - before} passed in {time.monotonic() - began:.0f} s")
    return session.tally.finish()


def bench_godot(options: argparse.Namespace, usual: list[str] = godot_bench.SCENES) -> int:
    addon = build.addon("web" if "--web" in options.arguments else "release")
    return godot_bench.main(godot_bench.parse_options(["--addon", str(addon), *options.arguments], usual))


def bench_cliffs(options: argparse.Namespace) -> int:
    return bench_godot(options, godot_bench.CLIFFS)


def bench_extras(_: argparse.Namespace) -> int:
    tally = Tally()
    CaseRunner(build.addon(), slowdown=3, verbose=True).run(tally, *sorted(godot_bench.BENCHMARKS.glob("time_*.gd")))
    return tally.finish()


def bench_library(options: argparse.Namespace) -> int:
    program = build.build("release", ["BENCHMARKS"], ["graze_bench"]) / "bench" / "graze_bench"
    return subprocess.call([program, *options.arguments])


BENCHMARKS: dict[str, Callable[[argparse.Namespace], int]] = {
    "godot": bench_godot,
    "cliffs": bench_cliffs,
    "extras": bench_extras,
    "library": bench_library,
}


def bench(options: argparse.Namespace) -> int:
    return max(BENCHMARKS[name](options) for name in ([options.table] if options.table else BENCHMARKS))


def show(path: Path) -> int:
    print(path)
    return 0


def suite_or_cases(word: str) -> str | Path:
    if word in suites.ALL:
        return word
    if Path(word).is_file() and word.endswith(".gd") or Path(word).is_dir() and any(Path(word).rglob("*.gd")):
        return Path(word)
    raise argparse.ArgumentTypeError(f"{word} is neither a suite nor a file or folder of cases")


def positive(word: str) -> int:
    if int(word) <= 0:
        raise argparse.ArgumentTypeError(f"{word} is not above zero")
    return int(word)


def describe(title: str, group: dict[str, Suite]) -> str:
    return "\n".join([title, *(f"  {name:<15}{suite.__doc__}" for name, suite in group.items())])


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="./dev", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, summary: str, action: Callable[[argparse.Namespace], int]) -> argparse.ArgumentParser:
        added = commands.add_parser(
            name, help=summary, description=summary, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        added.set_defaults(action=action)
        return added

    command("demo", "build and run the demo; with no display, play a scripted match", demo)

    tests = command("test", "run the tests", test)
    tests.epilog = f"{describe('usual suites:', suites.USUAL)}\n\n{describe('added by --all:', suites.FURTHER)}"
    tests.add_argument("choices", nargs="*", metavar="SUITE", type=suite_or_cases, help="or a file or folder of cases")
    tests.add_argument("--all", action="store_true", help="every suite")
    tests.add_argument("--seconds", type=positive, default=60, help="how long to fuzz (default: 60)")
    tests.add_argument("-v", "--verbose", action="store_true", help="show all that Godot and the fuzzer print")

    command("addon", "build dist/addons/graze/ for this machine", lambda _: show(package.merge([build.addon()])))
    command(
        "package",
        "build dist/graze-VERSION.zip for Linux, Windows, macOS and the web",
        lambda _: show(package.package()),
    )

    benchmarks = command("bench", "time Graze beside other engines", bench)
    benchmarks.add_argument("table", nargs="?", choices=BENCHMARKS, help="only this one")
    benchmarks.add_argument("arguments", nargs=argparse.REMAINDER, help="the table's own, such as library --json")

    command("lint", "run the formatters' checks and the linters", lambda _: lint.main())

    programs = {"godot": machine.godot, "template": machine.godot_template}
    paths = command(
        "path",
        "print where Godot or its release template is, getting it if need be",
        lambda options: show(programs[options.program]()),
    )
    paths.add_argument("program", choices=programs)
    return parser


if __name__ == "__main__":
    chosen = make_parser().parse_args()
    try:
        sys.exit(chosen.action(chosen))
    except KeyboardInterrupt:
        sys.exit(130)
