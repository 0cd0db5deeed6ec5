"""The suites of `./dev test`. Each function's first line is its help."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tools import build, machine, package
from tools.cases import CaseRunner
from tools.godot_project import HARNESS, ROOT
from tools.googletest import run_googletest
from tools.results import Command, Tally, capture

LIMITS_KILOBYTES = 4 * 2**20
LIMITS_SECONDS = 120


@dataclass
class Session:
    fuzz_seconds: int
    verbose: bool
    tally: Tally = field(default_factory=Tally)

    def run_cases(self, addon: Path | None, *paths: Path, env: Mapping[str, str] = {}, slowdown: int = 1) -> None:
        CaseRunner(addon, env, slowdown, self.verbose, machine.CORES).run(self.tally, *paths)

    def run_script(self, script: Path, *arguments: str | Path, env: Mapping[str, str] = {}) -> None:
        outcome = capture([sys.executable, script, *arguments], 900, {"PYTHONPATH": str(ROOT), **env}, ROOT)
        if self.verbose:
            print(outcome.output)
        self.tally.add(script.name, outcome.reported_tests())

    def run_unit_tests(self, preset: str, pattern: str = "*", program: str = "graze_tests") -> None:
        command, env = _launch(preset, program)
        self.tally.add(preset, run_googletest(command, pattern, env))

    def check_hashes(self, preset: str) -> None:
        command, env = _launch(preset, "graze_determinism")
        self.tally.add(preset, capture(command, 1800, env).as_one_test("the recorded hashes hold"))


def _launch(preset: str, name: str) -> tuple[Command, dict[str, str]]:
    """Build a test program; returns the command and the variables that run it here."""
    program = build.test_program(preset, name)
    if preset == "arm64":
        machine.need("qemu")
        return ["qemu-aarch64", program], {}
    if preset == "windows":
        machine.need("wine")
        machine.CACHE.mkdir(parents=True, exist_ok=True)
        env = {"WINEPREFIX": str(machine.CACHE / "wine"), "WINEDEBUG": "-all"}
        machine.run("wineboot", env=env, quiet=True)  # Two programs must not set up a new prefix at once.
        return ["wine", program], env
    if preset == "web":
        return ["node", program], build.environment(preset)
    return [program], {"UBSAN_OPTIONS": "print_stacktrace=1"}


def _godot_variables() -> dict[str, str]:
    machine.need("test")
    return {"GODOT": str(machine.godot()), "GODOT_TEMPLATE": str(machine.godot_template())}


def unit(session: Session) -> None:
    """the C++ tests"""
    session.run_unit_tests("release", "-Limits.*")


def limits(session: Session) -> None:
    """the C++ tests of the stated limits, under `ulimit -v` and `timeout`"""
    confine = f'ulimit -v {LIMITS_KILOBYTES} && exec timeout {LIMITS_SECONDS} "$@"'
    command: Command = ["sh", "-c", confine, "sh", build.test_program("release", "graze_tests")]
    session.tally.add("limits", run_googletest(command, "Limits.*"))


def lock(session: Session) -> None:
    """the server's lock, under stress"""
    session.run_unit_tests("release", program="graze_lock_tests")


def examples(session: Session) -> None:
    """the programs in examples/"""
    names = [source.stem for source in sorted((ROOT / "examples").glob("*.cpp"))]
    programs = build.build("release", ["EXAMPLES"], names) / "examples"
    for name in names:
        session.tally.add("examples", capture([programs / name], 60).as_one_test(name))


def determinism(session: Session) -> None:
    """the recorded hashes, at each thread count and SIMD width"""
    session.check_hashes("release")


def cases(session: Session) -> None:
    """the cases, in Godot"""
    session.run_cases(build.addon())


def e2e(session: Session) -> None:
    """the programs in tests/e2e/, which drive Godot from outside"""
    env = {**_godot_variables(), "GRAZE_ADDON": str(build.addon())}
    for script in sorted((ROOT / "tests" / "e2e").glob("*_test.py")):
        session.run_script(script, env=env)


def compare(session: Session) -> None:
    """seeded scenes of rigid bodies, against Godot's own engine"""
    env = {**_godot_variables(), "GRAZE_ADDON": str(build.addon())}
    session.run_script(ROOT / "tests" / "compare" / "compare_test.py", env=env)


def docs(session: Session) -> None:
    """the snippets, commands and links in the docs"""
    session.run_script(ROOT / "tests" / "docs_test.py")


def install(session: Session) -> None:
    """the examples outside the checkout, by find_package, FetchContent and pkg-config"""
    machine.need("test")
    session.run_script(ROOT / "tests" / "packaging" / "library_test.py", build.build("release", [], ["graze"]))


def _try_zip(session: Session, archive: Path) -> None:
    session.run_script(ROOT / "tests" / "packaging" / "addon_test.py", archive, env=_godot_variables())


def export(session: Session) -> None:
    """a zip of this machine's add-on, from a new project's first import to an exported game"""
    with tempfile.TemporaryDirectory() as scratch:
        _try_zip(session, package.write_zip(build.addon(), Path(scratch) / "graze.zip"))


def whole_package(session: Session) -> None:
    """the same on the zip of `./dev package`"""
    _try_zip(session, package.package())


def fallbacks(session: Session) -> None:
    """the cases with GRAZE_SIMD=scalar, then with GRAZE_THREADS=1"""
    addon = build.addon()
    session.run_cases(addon, env={"GRAZE_SIMD": "scalar"})
    session.run_cases(addon, env={"GRAZE_THREADS": "1"})


def built_in(session: Session) -> None:
    """the parity cases on Godot's own engine, which shows that they ask for its behaviour"""
    session.run_cases(None, HARNESS / "cases" / "parity")


def better(session: Session) -> None:
    """that each better case fails on Godot's own engine"""
    runner = CaseRunner(None, verbose=session.verbose, jobs=machine.CORES)
    runner.expect_failures(session.tally, HARNESS / "cases" / "better")


def checked(session: Session) -> None:
    """the C++ tests, the hashes and the cases, on a build with assertions"""
    session.run_unit_tests("checked", "-Limits.*")
    session.check_hashes("checked")
    session.run_cases(build.addon("checked"), slowdown=5)


def clang(session: Session) -> None:
    """the hashes with Clang at -O3"""
    session.check_hashes("clang")


def debug(session: Session) -> None:
    """the hashes with GCC and Clang at -O0"""
    session.check_hashes("debug")
    session.check_hashes("clang-debug")


def arm64(session: Session) -> None:
    """the hashes on arm64, under qemu-user"""
    session.check_hashes("arm64")


def arm64_unit(session: Session) -> None:
    """the portable C++ tests on arm64, under qemu-user"""
    session.run_unit_tests("arm64")


def windows(session: Session) -> None:
    """the hashes and the portable C++ tests of the Windows build, under Wine"""
    session.check_hashes("windows")
    session.run_unit_tests("windows")


def web(session: Session) -> None:
    """the hashes with Emscripten, under Node"""
    session.check_hashes("web")


def asan(session: Session) -> None:
    """the C++ tests under AddressSanitizer and UndefinedBehaviorSanitizer"""
    session.run_unit_tests("asan")


def asan_cases(session: Session) -> None:
    """the cases in Godot under the same two"""
    addon = build.addon("asan")
    shim = build.folder("asan") / "shallow_dlopen.so"
    machine.run("g++", "-shared", "-fPIC", HARNESS / "shallow_dlopen.cpp", "-o", shim)
    runtime = subprocess.check_output(["g++", "-print-file-name=libasan.so"], text=True).strip()
    env = {
        "LD_PRELOAD": f"{shim}{os.pathsep}{runtime}",
        "ASAN_OPTIONS": "verify_asan_link_order=0:exitcode=2",
        "UBSAN_OPTIONS": "print_stacktrace=1:exitcode=2",
    }
    session.run_cases(addon, env=env, slowdown=10)


def tsan(session: Session) -> None:
    """the C++ tests with Thread in their name, and the server's lock, under ThreadSanitizer"""
    session.run_unit_tests("tsan", "*Thread*")
    session.run_unit_tests("tsan", program="graze_lock_tests")


def fuzz(session: Session) -> None:
    """seeded random calls for --seconds; the corpus and any finding stay in build/fuzz/"""
    command, env = _launch("fuzz", "graze_fuzz")
    corpus = build.folder("fuzz") / "corpus"
    corpus.mkdir(exist_ok=True)
    options = ["-seed=1", f"-max_total_time={session.fuzz_seconds}", "-timeout=60", "-len_control=0", "-verbosity=0"]
    outcome = capture(
        [*command, *options, "-print_final_stats=1", corpus], session.fuzz_seconds + 600, env, corpus.parent
    )
    if session.verbose:
        print(outcome.output)
    session.tally.add("fuzz", outcome.as_one_test("random calls keep the invariants"))


Suite = Callable[[Session], None]
USUAL: dict[str, Suite] = {
    suite.__name__: suite
    for suite in (unit, limits, lock, examples, determinism, cases, e2e, compare, docs, install, export)
}
FURTHER: dict[str, Suite] = {
    "fallbacks": fallbacks,
    "built-in": built_in,
    "better": better,
    "checked": checked,
    "clang": clang,
    "debug": debug,
    "arm64": arm64,
    "arm64-unit": arm64_unit,
    "windows": windows,
    "web": web,
    "asan": asan,
    "asan-cases": asan_cases,
    "tsan": tsan,
    "fuzz": fuzz,
    "package": whole_package,
}
ALL = {**USUAL, **FURTHER}
