"""The suites of `./dev test` for other platforms and versions of Godot. Each function's first line is its help."""

from tools import binaries, build, hosts, package, templates
from tools.cases import CASES
from tools.godot_project import HARNESS, ROOT
from tools.results import verdict
from tools.session import Session, Suite, godot_variables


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


def cross(session: Session) -> None:
    """the imports and exports of the add-ons for the web and Windows"""
    for preset in ("web", "windows"):
        session.tally.add(preset, [verdict("the binary stands alone", binaries.faults(build.addon(preset)))])


def linux_cases(session: Session) -> None:
    """the cases on the zip's binary for Linux x86-64"""
    session.run_cases(build.addon("linux-x86_64"))


def arm64_cases(session: Session) -> None:
    """the cases in Debian's arm64 Godot, under qemu-user"""
    session.run_cases(build.addon("linux-arm64"), host=hosts.arm64(), slowdown=10)


def windows_cases(session: Session) -> None:
    """the cases in a Windows build of Godot, under Wine"""
    session.run_cases(build.addon("windows"), host=hosts.windows(), slowdown=3)


def web_cases(session: Session) -> None:
    """the cases in Chromium, without threads and with them"""
    for preset in ("web", "web-threads"):
        session.run_cases(build.addon(preset), host=hosts.web(preset), slowdown=3)


def web_demo(session: Session) -> None:
    """the demo, exported for the web and played in Chromium; its picture stays in build/web/"""
    addon = package.merge([build.addon(), build.addon("web")], build.folder("web") / "with-editor")
    arguments = [templates.template("web.zip"), build.folder("web") / "demo.png"]
    env = {**godot_variables(), "GRAZE_ADDON": str(addon)}
    session.run_script(ROOT / "tests" / "web" / "demo_test.py", *arguments, env=env)


def godot_4_7(session: Session) -> None:
    """the cases in a Godot that has 4.7's form of one-way collision, and those of its direction"""
    session.run_cases(build.addon(), CASES, HARNESS / "godot_4_7", host=hosts.godot_4_7(), slowdown=3)


SUITES: dict[str, Suite] = {
    "arm64": arm64,
    "arm64-unit": arm64_unit,
    "windows": windows,
    "web": web,
    "cross": cross,
    "linux-cases": linux_cases,
    "arm64-cases": arm64_cases,
    "windows-cases": windows_cases,
    "web-cases": web_cases,
    "web-demo": web_demo,
    "godot-4.7": godot_4_7,
}
