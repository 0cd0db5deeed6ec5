"""Unpacks Debian's source of Godot, alters it for the tests, and builds it."""

import re
import shutil
import sys
import tempfile
from pathlib import Path

from tools import machine
from tools.godot_project import ROOT

# Debian strips these from Godot's source. Each is its Debian package, its folder in thirdparty/, and the parts needed.
LIBRARIES = [
    ("zlib", "zlib", ["*.[ch]"]),
    ("libzstd", "zstd", ["lib/common", "lib/compress", "lib/decompress", "lib/*.h"]),
    ("libpng1.6", "libpng", ["*.[ch]", "intel", "arm", "scripts/pnglibconf.h.prebuilt"]),
    ("mbedtls", "mbedtls", ["include", "library"]),
    ("freetype", "freetype", ["include", "src"]),
    ("brotli", "brotli", ["c/common", "c/dec", "c/include"]),
]
LIBRARIES_RELEASE = "trixie"  # A stable release, whose versions stay as they are.
MBEDTLS_PARTS = """AES_C BASE64_C CIPHER_MODE_CBC CIPHER_MODE_CFB CTR_DRBG_C ENTROPY_C MD_C MD5_C SHA1_C SHA256_C
    PLATFORM_C NO_DEFAULT_ENTROPY_SOURCES NO_PLATFORM_ENTROPY""".split()
QUICK_BUILD = """scu_build=yes scu_limit=64 optimize=none debug_symbols=no lto=none warnings=no progress=no
    modules_enabled_by_default=no""".split()
ONE_WAY = "body_set_shape_as_one_way_collision"


def _extract(package: str, target: Path, env: dict[str, str]) -> None:
    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as downloads:
        machine.run(ROOT / "tools" / "debian-download", downloads, "source", package, env=env)
        archive = min(Path(downloads).glob("*.orig.tar.*"))  # The other one is its signature.
        machine.run("tar", "--extract", "--file", archive, "--directory", target, "--strip-components=1")


def _add_library(package: str, target: Path, patterns: list[str]) -> None:
    target.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        _extract(package, Path(scratch), {"DEBIAN_RELEASE": LIBRARIES_RELEASE})
        for part in [part for pattern in patterns for part in Path(scratch).glob(pattern)]:
            shutil.move(part, target / part.name.removesuffix(".prebuilt"))


def unpack(target: Path) -> None:
    """Fill `target` with a source tree that needs no library of the system's."""
    machine.need("godot", "templates")
    _extract("godot", target, {})
    thirdparty = target / "thirdparty"
    for package, folder, patterns in LIBRARIES:
        _add_library(package, thirdparty / folder, patterns)
    (thirdparty / "certs").mkdir()
    # Godot's build asks for these files too.
    added: dict[str, list[str]] = {
        "certs/ca-bundle.crt": [],
        "brotli/dec/prefix.c": [],
        "brotli/dec/static_init.c": [],
        "mbedtls/include/godot_core_mbedtls_config.h": [
            "#include <limits.h>",
            *(f"#define MBEDTLS_{part}" for part in MBEDTLS_PARTS),
        ],
        "mbedtls/library/godot_core_mbedtls_platform.c": ['#include "platform_util.c"', '#include "platform.c"'],
    }
    for name, lines in added.items():
        (thirdparty / name).write_text("".join(f"{line}\n" for line in lines))


def _substitute(file: Path, pattern: str, replacement: str) -> None:
    text, count = re.subn(pattern, replacement, file.read_text(encoding="utf-8"))
    if count == 0:
        sys.exit(f"dev: Debian's Godot has changed: {file} has no {pattern}")
    file.write_text(text, encoding="utf-8")


def trim(source: Path) -> None:
    """Empty the Vulkan-era renderer and the visual shaders, which SCons compiles even when they are off."""
    renderer = (source / "servers" / "rendering" / "renderer_rd").rglob("*.cpp")
    for file in [*renderer, *(source / "scene" / "resources").glob("visual_shader*.cpp")]:
        file.write_text("")
    _substitute(source / "servers" / "register_server_types.cpp", r"GDREGISTER_CLASS\(\w+RD\);", "")
    _substitute(source / "scene" / "register_scene_types.cpp", r"GDREGISTER_\w*CLASS\(VisualShader\w*\);", "")


def add_one_way_direction(source: Path) -> None:
    """Give the physics server Godot 4.7's form of the call that makes a shape one-way, and that version's number.

    The direction reaches an extension. The built-in engine ignores it, and nodes pass the default.
    """
    server, built_in = source / "servers" / "physics_2d", source / "modules" / "godot_physics_2d"
    for file, addition in [
        (server / "physics_server_2d.h", "const Vector2 &p_direction = Vector2(0, 1)"),
        (server / "physics_server_2d_dummy.h", "const Vector2 & = Vector2(0, 1)"),
        (built_in / "godot_physics_server_2d.h", "const Vector2 &"),
        (built_in / "godot_physics_server_2d.cpp", "const Vector2 &"),
    ]:
        _substitute(file, rf"({ONE_WAY}\(RID [^)]*)", rf"\1, {addition}")
    for name in ("extension", "wrap_mt"):
        _substitute(server / f"physics_server_2d_{name}.h", rf"4(\({ONE_WAY},[^)]*)", r"5\1, const Vector2 &")
    _substitute(server / "physics_server_2d_extension.cpp", rf"(_{ONE_WAY},[^)]*)", r'\1, "direction"')
    binding = rf'("{ONE_WAY}",[^)]*)(\),[^)]*)'
    _substitute(server / "physics_server_2d.cpp", binding, r'\1, "direction"\2, DEFVAL(Vector2(0, 1))')
    _substitute(source / "version.py", r"minor = \d+\npatch = \d+", "minor = 7\npatch = 0")


def build(source: Path, pattern: str, *options: str, env: dict[str, str] = {}) -> Path:
    """Returns the file in bin/ that matches `pattern`."""
    machine.run("scons", "--directory", source, "--silent", f"--jobs={machine.JOBS}", *QUICK_BUILD, *options, env=env)
    return next((source / "bin").glob(pattern))
