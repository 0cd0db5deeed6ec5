"""Builds small export templates from Debian's source of Godot, for the platforms that Debian has no package for.

They are debug templates, as the cases count script errors. Each takes 10 to 30 minutes of one core, and is then cached.
"""

import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from tools import godot_source, machine

COMMON = """target=template_debug disable_3d=yes disable_navigation_2d=yes disable_navigation_3d=yes
    disable_physics_3d=yes disable_xr=yes disable_path_overrides=no vulkan=no sdl=no accesskit=no builtin_certs=no
    module_gdscript_enabled=yes module_godot_physics_2d_enabled=yes""".split()
NO_PICTURE = ["opengl3=no", "brotli=no"]
WEB = ["platform=web", "dlink_enabled=yes"]


def _scons(source: Path, pattern: str, *options: str, env: dict[str, str] = {}) -> Path:
    return godot_source.build(source, pattern, *COMMON, *options, env=env)


def _windows(source: Path) -> Path:
    # GNU's ar, ranlib and ld take many minutes here and LLVM's take seconds, but Godot has no option to choose them.
    machine.need("windows")
    stand_ins = source / "stand-ins"
    stand_ins.mkdir(exist_ok=True)
    for name, script in {
        "x86_64-w64-mingw32-gcc-ar": 'exec llvm-ar "$@"',
        "x86_64-w64-mingw32-gcc-ranlib": "",
        "link": 'shift; exec ld.lld "$@"',
    }.items():
        (stand_ins / name).write_text(f"#!/bin/sh\n{script}\n")
        (stand_ins / name).chmod(0o755)
    options = ["platform=windows", "arch=x86_64", "d3d12=no", "windows_subsystem=console"]
    linking = f"linkflags=-s -fno-use-linker-plugin -wrapper {stand_ins / 'link'}"
    path = {"PATH": f"{stand_ins}{os.pathsep}{os.environ['PATH']}"}
    return _scons(source, "*x86_64.exe", *NO_PICTURE, *options, linking, env=path)


def _web(source: Path) -> Path:
    """This one draws, for the demo, and is optimised as the official ones are, for the benchmarks."""
    art = [f"module_{name}_enabled=yes" for name in ("freetype", "text_server_fb", "svg")]
    speed = ["optimize=custom", "ccflags=-Os", "linkflags=-O1"]  # conda-forge's wasm-opt is too old for -Os.
    return _scons(source, "*.zip", *WEB, "threads=no", *art, *speed, env=machine.emscripten_environment())


def _web_threads(source: Path) -> Path:
    return _scons(source, "*.zip", *WEB, *NO_PICTURE, "threads=yes", env=machine.emscripten_environment())


def _one_way_direction(source: Path) -> Path:
    machine.need("clang")
    desktop = [f"{part}=no" for part in "x11 wayland alsa pulseaudio dbus speechd fontconfig udev".split()]
    options = ["platform=linuxbsd", "use_llvm=yes", "linker=lld", "use_static_cpp=no", "linkflags=-s"]
    return _scons(source, "godot.*", *NO_PICTURE, *options, *desktop)


RECIPES: dict[str, Callable[[Path], Path]] = {
    "windows.exe": _windows,
    "web.zip": _web,
    "web-threads.zip": _web_threads,
    "godot-4.7": _one_way_direction,
}


def _source(name: str) -> Path:
    """It stays until the template is done, so that a build that was broken off goes on where it was."""
    source = machine.CACHE / "templates" / f"{name}.source"
    if not (source / ".complete").exists():
        shutil.rmtree(source, ignore_errors=True)
        godot_source.unpack(source)
        godot_source.trim(source)
        if name == "godot-4.7":
            godot_source.add_one_way_direction(source)
        (source / ".complete").touch()
    return source


def template(name: str) -> Path:
    target = machine.CACHE / "templates" / name
    if not target.exists():
        machine.say(f"Building the template {target} from Debian's source of Godot")
        machine.need("templates")
        source = _source(name)
        RECIPES[name](source).rename(target)
        shutil.rmtree(source)
    return target


if __name__ == "__main__":
    for chosen in sys.argv[1:] or RECIPES:
        print(template(chosen))
