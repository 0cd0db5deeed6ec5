"""Finds the programs and libraries that a command needs, and installs those that are missing."""

import functools
import os
import platform
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from tools.godot_project import ROOT

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "graze"
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
JOBS = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(CORES)


def say(text: str) -> None:
    """Progress goes to standard error, so that standard output holds only a command's answer."""
    print(f"== {text}", file=sys.stderr, flush=True)


def run(*command: str | Path, env: Mapping[str, str] = {}, quiet: bool = False) -> None:
    """Run one step of a command, which stops if the step fails. A quiet step shows its output only then."""
    output = subprocess.PIPE if quiet else sys.stderr.fileno()
    done = subprocess.run(command, stdout=output, stderr=subprocess.STDOUT, env={**os.environ, **env}, cwd=ROOT)
    if done.returncode != 0:
        sys.exit(f"{(done.stdout or b'').decode(errors='replace')}dev: this failed: {shlex.join(map(str, command))}")


@functools.cache
def need(*groups: str) -> None:
    """Install the packages that tools/packages.txt lists for `groups`."""
    run(ROOT / "tools" / "install-packages", *groups)


def project_files(*patterns: str) -> list[Path]:
    """The files that git tracks or would track, relative to the root."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *patterns]
    names = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout.split("\0")
    return sorted(Path(name) for name in set(names) if (ROOT / name).is_file())


def debian_godot(architecture: str = "amd64") -> Path:
    """The folder that Debian's packages of Godot are unpacked in."""
    root = CACHE / ("godot" if architecture == "amd64" else f"godot-{architecture}")
    if not (root / ".complete").exists():
        if not Path("/etc/debian_version").exists() or platform.machine() != "x86_64":
            sys.exit(
                "dev: install Godot 4.5 or later, set GODOT to its editor, and GODOT_TEMPLATE to its release template"
            )
        say(f"Unpacking Godot from Debian's packages into {root} (a 180 MB download)")
        need("godot")
        run(ROOT / "tools" / "get-godot", root, architecture)
    return root


def _find_godot(variable: str, program: str, *other_names: str) -> Path:
    if named := os.environ.get(variable):
        found = shutil.which(named)
        if not found:
            sys.exit(f"dev: {variable} is {named}, which is not a program")
    else:
        found = next(filter(None, map(shutil.which, [program, *other_names])), None)
    return Path(found).absolute() if found else debian_godot() / "usr" / "bin" / program


def godot() -> Path:
    return _find_godot("GODOT", "godot", "godot4")


def godot_template() -> Path:
    """The release export template, which is what a shipped game runs on."""
    return _find_godot("GODOT_TEMPLATE", "godot-template-release")


def conda_prefix(name: str, program: str, *packages: str) -> Path:
    """The folder in the cache that holds conda-forge's `packages`. `program` is a path in it."""
    root = CACHE / name
    if not (root / program).exists():
        if not shutil.which("micromamba"):
            sys.exit(f"dev: install micromamba so that dev can get {' and '.join(packages)}")
        say(f"Installing {' and '.join(packages)} from conda-forge into {root}")
        run("micromamba", "create", "--yes", "--quiet", "--prefix", root, "--channel", "conda-forge", *packages)
    return root


def conda_environment(name: str, program: str, *packages: str) -> dict[str, str]:
    """The variables that put `program` on the path. Unless it is there already, it comes from conda-forge."""
    if shutil.which(program):
        return {}
    root = conda_prefix(name, f"bin/{program}", *packages)
    return {"PATH": f"{root / 'bin'}{os.pathsep}{os.environ['PATH']}", "CONDA_PREFIX": str(root)}


def emscripten_environment() -> dict[str, str]:
    """It has Node too."""
    return conda_environment("emscripten", "emcmake", "emscripten=4.0.9")


def wine_environment() -> dict[str, str]:
    need("wine")
    CACHE.mkdir(parents=True, exist_ok=True)
    env = {"WINEPREFIX": str(CACHE / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
    run("wineboot", env=env)  # Two programs must not set up a new prefix at once.
    return env
