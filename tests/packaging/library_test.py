"""Builds and runs the examples outside the checkout, in each way that a user can get the library.

The argument is a build folder that holds the built library.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tools import machine
from tools.godot_project import ROOT
from tools.results import capture, report

EXAMPLES = [source.stem for source in sorted((ROOT / "examples").glob("*.cpp"))]


def first_fault(commands, env={}):
    return next(filter(None, (capture(command, 800, env).faults() for command in commands)), [])


def build_with_cmake(scratch, name, option):
    folder = scratch / name
    configure = ["cmake", "-G", "Ninja", "-S", scratch / "examples", "-B", folder, option]
    return first_fault([configure, ["cmake", "--build", folder], *([folder / example] for example in EXAMPLES)])


def install(scratch):
    """The tree is moved afterwards, as package managers do."""
    subprocess.run(["cmake", "--install", sys.argv[1], "--prefix", scratch / "staging"], check=True)
    return (scratch / "staging").rename(scratch / "prefix")


def build_with_pkg_config(scratch, prefix):
    program = scratch / "by_pkg_config"
    line = 'c++ -std=c++20 "$0" $(pkg-config --cflags --libs graze) -o "$1"'
    commands = [["sh", "-c", line, scratch / "examples" / f"{EXAMPLES[0]}.cpp", program], [program]]
    return first_fault(commands, {"PKG_CONFIG_PATH": str(next(prefix.rglob("graze.pc")).parent)})


def commit_working_tree(repository):
    """A repository of its own, so that the test sees uncommitted changes."""
    for file in machine.project_files():
        (repository / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / file, repository / file)
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for arguments in (["init", "--initial-branch=main"], ["add", "."], ["commit", "--message=Graze"]):
        subprocess.run([*git, *arguments, *([] if "add" in arguments else ["--quiet"])], check=True)
    return repository.as_uri()


def unwanted_parts(folder):
    built = folder / "_deps" / "graze-build"
    if not (built / "libgraze.a").exists():
        return ["the library was not built"]
    return [f"{part}/ is in the build" for part in ("tests", "examples", "bench", "godot") if (built / part).exists()]


with tempfile.TemporaryDirectory() as name:
    scratch = Path(name)
    shutil.copytree(ROOT / "examples", scratch / "examples")
    prefix = install(scratch)
    report("find_package gives graze::graze", build_with_cmake(scratch, "found", f"-DCMAKE_PREFIX_PATH={prefix}"))
    report("pkg-config gives the flags", build_with_pkg_config(scratch, prefix))
    url = commit_working_tree(scratch / "repository")
    report("FetchContent gives graze::graze", build_with_cmake(scratch, "fetched", f"-DGRAZE_GIT_URL={url}"))
    report("FetchContent builds the library alone", unwanted_parts(scratch / "fetched"))
