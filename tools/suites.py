"""The suites of `./dev test`. Each function's first line is its help."""

import os
import subprocess
import tempfile
from pathlib import Path

from tools import build, dotnet_godot, hosts, machine, package, platform_suites
from tools.cases import CaseRunner
from tools.godot_project import HARNESS, ROOT
from tools.googletest import run_googletest
from tools.results import Command, capture
from tools.session import Session, Suite, godot_variables, launch

LIMITS_KILOBYTES = 4 * 2**20
LIMITS_SECONDS = 120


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
    env = {**godot_variables(), "GRAZE_ADDON": str(build.addon())}
    for script in sorted((ROOT / "tests" / "e2e").glob("*_test.py")):
        session.run_script(script, env=env)


def compare(session: Session) -> None:
    """seeded scenes of rigid bodies, against Godot's own engine"""
    env = {**godot_variables(), "GRAZE_ADDON": str(build.addon())}
    session.run_script(ROOT / "tests" / "compare" / "compare_test.py", env=env)


def docs(session: Session) -> None:
    """the snippets, commands and links in the docs"""
    session.run_script(ROOT / "tests" / "docs_test.py")


def wrappers(session: Session) -> None:
    """the generator of the C# wrappers, with no .NET"""
    session.run_script(ROOT / "tests" / "csharp" / "wrappers_test.py", env={"GRAZE_ADDON": str(build.addon())})


def csharp(session: Session) -> None:
    """the C# wrappers, in a .NET build of Godot"""
    dotnet_godot.godot()  # The first build outlasts a script's time limit.
    session.run_script(ROOT / "tests" / "csharp" / "dotnet_test.py", env={"GRAZE_ADDON": str(build.addon())})


def netfox(session: Session) -> None:
    """the driver for netfox, over loopback; $NETFOX names a checkout of that add-on, or else it is left out"""
    if "NETFOX" not in os.environ:
        print("netfox: left out, as $NETFOX is not set")
        return
    env = {**godot_variables(), "GRAZE_ADDON": str(build.addon())}
    session.run_script(ROOT / "tests" / "netfox" / "netfox_test.py", env=env)


def install(session: Session) -> None:
    """the examples outside the checkout, by find_package, FetchContent and pkg-config"""
    machine.need("test")
    session.run_script(ROOT / "tests" / "packaging" / "library_test.py", build.build("release", [], ["graze"]))


def _try_zip(session: Session, archive: Path) -> None:
    session.run_script(ROOT / "tests" / "packaging" / "addon_test.py", archive, env=godot_variables())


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
    session.run_cases(addon, host=hosts.native({"GRAZE_SIMD": "scalar"}))
    session.run_cases(addon, host=hosts.native({"GRAZE_THREADS": "1"}))


def built_in(session: Session) -> None:
    """the parity cases on Godot's own engine, which shows that they ask for its behaviour"""
    session.run_cases(None, HARNESS / "cases" / "parity")


def better(session: Session) -> None:
    """that each better case fails on Godot's own engine"""
    runner = CaseRunner(None, verbose=session.verbose, jobs=machine.CORES)
    runner.expect_failures(session.tally, HARNESS / "cases" / "better")


def checked_unit(session: Session) -> None:
    """the C++ tests and the hashes, on a build with assertions"""
    session.run_unit_tests("checked", "-Limits.*")
    session.check_hashes("checked")


def checked(session: Session) -> None:
    """the same, and the cases on that build"""
    checked_unit(session)
    session.run_cases(build.addon("checked"), slowdown=5)


def clang(session: Session) -> None:
    """the hashes with Clang at -O3"""
    session.check_hashes("clang")


def debug(session: Session) -> None:
    """the hashes with GCC and Clang at -O0"""
    session.check_hashes("debug")
    session.check_hashes("clang-debug")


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
    session.run_cases(addon, host=hosts.native(env), slowdown=10)


def tsan(session: Session) -> None:
    """the C++ tests with Thread in their name, and the server's lock, under ThreadSanitizer"""
    session.run_unit_tests("tsan", "*Thread*")
    session.run_unit_tests("tsan", program="graze_lock_tests")


def _run_fuzzer(session: Session, target: str, claim: str, seeds: list[Path]) -> None:
    command, env = launch("fuzz", target)
    corpus = build.folder("fuzz") / f"{target}_corpus"
    corpus.mkdir(exist_ok=True)
    options = ["-seed=1", f"-max_total_time={session.fuzz_seconds}", "-timeout=60", "-len_control=0", "-verbosity=0"]
    outcome = capture(
        [*command, *options, "-print_final_stats=1", corpus, *seeds], session.fuzz_seconds + 600, env, corpus.parent
    )
    if session.verbose:
        print(outcome.output)
    session.tally.add("fuzz", outcome.as_one_test(claim))


def fuzz(session: Session) -> None:
    """random calls, then forged bytes, for --seconds each; the corpora and any finding stay in build/fuzz/"""
    _run_fuzzer(session, "graze_fuzz", "random calls keep the invariants", [])
    _run_fuzzer(session, "graze_fuzz_bytes", "forged bytes are refused or harmless", [ROOT / "tests/stored"])


USUAL: dict[str, Suite] = {
    suite.__name__: suite
    for suite in (unit, limits, lock, examples, determinism, cases, e2e, compare, docs, wrappers, install, export)
}
FURTHER: dict[str, Suite] = {
    "fallbacks": fallbacks,
    "built-in": built_in,
    "better": better,
    "checked-unit": checked_unit,
    "checked": checked,
    "clang": clang,
    "debug": debug,
    **platform_suites.SUITES,
    "csharp": csharp,
    "asan": asan,
    "asan-cases": asan_cases,
    "tsan": tsan,
    "fuzz": fuzz,
    "netfox": netfox,
    "package": whole_package,
}
ALL = {**USUAL, **FURTHER}
