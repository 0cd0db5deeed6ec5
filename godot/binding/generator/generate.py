"""Writes the add-on's generated headers, from Godot's description of its API and from the add-on's own sources."""

import argparse
import sys
from pathlib import Path

from engine_header import engine_header
from godot_api import Api, ApiError, header
from physics_header import physics_header
from pins import Pins


def cpp_text(folder: Path) -> str:
    """All of the C++ under a folder."""
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(folder.rglob("*.[ch]pp")))


def layout_lines(api: Api, configuration: str) -> list[str]:
    """The sizes of Godot's built-in types in one of its builds, and the offsets of their members."""
    sizes, offsets = (
        next(entry for entry in api.dump[table] if entry["build_configuration"] == configuration)
        for table in ("builtin_class_sizes", "builtin_class_member_offsets")
    )
    numbers = {f"size_of_{entry['name']}": entry["size"] for entry in sizes["sizes"]}
    for owner in offsets["classes"]:
        numbers |= {f"offset_of_{owner['name']}_{entry['member']}": entry["offset"] for entry in owner["members"]}
    return [f"inline constexpr std::size_t {name} = {number};" for name, number in numbers.items()]


def build_header(api: Api, pins: Pins) -> str:
    """Facts about the versions of Godot that the add-on runs in."""
    hashes = {name: pins.forms("Array", api.array_method(name))[0]["hash"] for name in ("size", "resize")}
    lines = [
        f"inline constexpr std::uint32_t oldest_major = {pins.oldest_version[0]};",
        f"inline constexpr std::uint32_t oldest_minor = {pins.oldest_version[1]};",
        *(f"inline constexpr std::int64_t {name}_hash = {number};" for name, number in hashes.items()),
        "#if UINTPTR_MAX > UINT32_MAX",
        *layout_lines(api, "float_64"),
        "#else",
        *layout_lines(api, "float_32"),
        "#endif",
    ]
    return header(["<cstddef>", "<cstdint>"], ["namespace build {", *lines, "}"])


def help_header(folder: Path) -> str:
    """The class reference, for the editor."""
    texts = [path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.xml"))]
    # A literal for each line, as MSVC refuses long ones.
    pages = [" ".join(f'R"xml({line})xml"' for line in text.splitlines(keepends=True)) + "," for text in texts]
    opening = f"inline constexpr std::array<const char*, {len(pages)}> help_pages{{"
    return header(["<array>"], ["namespace build {", opening, *pages, "};", "}"])


def headers(api: Api, pins: Pins, sources: Path) -> dict[str, str]:
    """The text of each generated file, by its path."""
    if api.version < pins.oldest_version or api.dump["header"]["precision"] != "single":
        raise ApiError(f"the add-on needs Godot {pins.oldest} or later, in single precision: set GRAZE_GODOT to one")
    files = {
        "build.hpp": build_header(api, pins),
        "help.hpp": help_header(sources / "addon" / "doc"),
        "physics.hpp": physics_header(api, pins),
    }
    for folder in filter(Path.is_dir, sources.iterdir()):
        if text := cpp_text(folder):
            files[f"{folder.name}/engine.hpp"] = engine_header(api, pins, text)
    if unused := pins.unused():
        raise ApiError(
            f"these are pinned, but the add-on does not use them or this Godot lacks them: {', '.join(unused)}"
        )
    return files


def write_if_changed(path: Path, text: str) -> None:
    """Spares the files that include an unchanged header from being compiled again."""
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def main() -> None:
    """Runs the generator."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("api", type=Path, help="extension_api.json, as Godot dumps it")
    parser.add_argument("sources", type=Path, help="the godot/ folder")
    parser.add_argument("output", type=Path, help="the folder to write to")
    options = parser.parse_args()
    try:
        pins = Pins(options.sources / "binding" / "pinned_api.txt")
        for name, text in headers(Api(options.api), pins, options.sources).items():
            write_if_changed(options.output / name, text)
    except ApiError as error:
        sys.exit(f"Cannot generate the bindings: {error}")


if __name__ == "__main__":
    main()
