"""Checks the add-on's binaries. A further export could clash with another add-on's, and a further import may be missing
on a player's machine."""

import json
import os
import re
import subprocess
from collections.abc import Callable, Mapping
from pathlib import Path

from tools import build, machine

ENTRY = "graze_initialize"
OLDEST_GLIBC = (2, 28)
SYSTEM_LIBRARY = re.compile(
    r"lib(c|m|dl|pthread)\.so(\.\d)?|ld-linux-.*|kernel32\.dll|msvcrt\.dll|/usr/lib/lib(System\.B|c\+\+\.1)\.dylib",
    re.IGNORECASE,
)
# What Emscripten's loader gives every side module, and asks of it. The last two set up thread-local storage.
WEB_LOADER = re.compile(
    r"memory|__(indirect_function_table|stack_pointer|memory_base|table_base|wasm_call_ctors|wasm_apply_\w+_relocs)"
    r"|_emscripten_tls_init|emscripten_builtin_memalign"
)
# These keep their meaning from one Emscripten to the next, and Godot's module offers all of its C library.
WEB_C_FUNCTION = re.compile(r"__cxa_atexit|__errno_location|stderr|(?!emscripten_)[a-z]\w*")
LIST_WEB_SYMBOLS = """const code = new WebAssembly.Module(require('fs').readFileSync(process.argv[1]));
const names = (symbols) => symbols.map((symbol) => symbol.name);
console.log(JSON.stringify([names(WebAssembly.Module.exports(code)), names(WebAssembly.Module.imports(code))]));"""


def _read(*command: str | Path, env: Mapping[str, str] = {}) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env={**os.environ, **env}).stdout


def _export_faults(names: list[str]) -> list[str]:
    return [] if names == [ENTRY] else [f"must export {ENTRY} alone, but exports {names[:10]}"]


def _import_faults(names: list[str], allowed: re.Pattern[str] = SYSTEM_LIBRARY) -> list[str]:
    foreign = [name for name in names if not allowed.fullmatch(name)]
    return [f"needs more than the system's C library: {foreign[:10]}"] if foreign else []


def _elf_faults(binary: Path) -> list[str]:
    tables = _read("readelf", "--wide", "--dynamic", "--dyn-syms", binary)
    defined = re.findall(r"(?:GLOBAL|WEAK|UNIQUE) +\w+ +(?:\d+|ABS) (\S+)", tables)
    return _export_faults(defined) + _import_faults(re.findall(r"\(NEEDED\).*\[(.+)\]", tables))


def _windows_faults(binary: Path) -> list[str]:
    machine.need("windows")
    headers = _read("x86_64-w64-mingw32-objdump", "--private-headers", binary)
    names = headers.partition("[Ordinal/Name Pointer] Table")[2].partition("\n\n")[0]
    exports = re.findall(r"(\S+)$", names, re.MULTILINE)
    return _export_faults(exports) + _import_faults(re.findall(r"DLL Name: (\S+)", headers))


def _apple_faults(binary: Path) -> list[str]:
    env = build.environment("macos")
    architectures = sorted(_read("llvm-lipo", "-archs", binary, env=env).split())
    is_complete = architectures == (["arm64", "x86_64"] if "macos" in binary.name else ["arm64"])
    faults = [] if is_complete else [f"holds {architectures}"]
    for architecture in architectures:
        options = ["--macho", f"--arch={architecture}", "--private-headers", "--exports-trie"]
        tables = _read("llvm-objdump", *options, binary, env=env)
        own_name, *libraries = re.findall(r"cmd LC_\w+_DYLIB\n.*\n +name (\S+)", tables)
        faults += _export_faults(re.findall(r"^0x\w+ +_(\S+)", tables, re.MULTILINE)) + _import_faults(libraries)
        faults += [] if own_name == f"@rpath/{binary.name}" else [f"calls itself {own_name}"]
        faults += [] if "cmd LC_CODE_SIGNATURE" in tables else [f"is not signed for {architecture}"]
    return faults


def _web_faults(binary: Path) -> list[str]:
    listed = json.loads(_read("node", "--eval", LIST_WEB_SYMBOLS, binary, env=build.environment("web")))
    exports, imports = ([name for name in names if not WEB_LOADER.fullmatch(name)] for names in listed)
    return _export_faults(exports) + _import_faults(imports, WEB_C_FUNCTION)


CHECKS: dict[str, Callable[[Path], list[str]]] = {
    ".so": _elf_faults,
    ".dll": _windows_faults,
    ".dylib": _apple_faults,
    ".wasm": _web_faults,
}


def faults(addon: Path) -> list[str]:
    manifest = (addon / "graze.gdextension").read_text()
    binaries = sorted(addon.glob("bin/*"))
    found = [] if binaries else [f"{addon} holds no binary"]
    for binary in binaries:
        unlisted = [] if f'"bin/{binary.name}"' in manifest else ["is not listed in graze.gdextension"]
        found += [f"{binary.name} {fault}" for fault in unlisted or CHECKS[binary.suffix](binary)]
    return found


def glibc_faults(addon: Path) -> list[str]:
    """A game must start wherever Godot's official builds do."""
    found = []
    for binary in sorted(addon.glob("bin/*.linux.*")):
        versions = re.findall(r"GLIBC_(\d+)\.(\d+)", _read("readelf", "--version-info", binary))
        newest = max((int(major), int(minor)) for major, minor in versions)
        found += [f"{binary.name} needs glibc {newest[0]}.{newest[1]}"] if newest > OLDEST_GLIBC else []
    return found
