"""Declares what a folder's sources name as `engine::Class::member`: methods, virtual methods, enums and constants."""

import re

from godot_api import GLOBAL, Api, ApiError, Entry, enum_of, header, parameter_name, result_of
from pins import Pins

EMPTY_DEFAULTS = {"null", '""', '&""', "[]", "{}", "RID()", "Callable()", "Vector2(0, 0)"}


def guarded(owner: str, name: str, text: str) -> str:
    """Several generated headers may declare the same member."""
    guard = f"GRAZE_ENGINE_{owner}_{name}"
    return f"#ifndef {guard}\n#define {guard}\nnamespace engine::{owner} {{\n{text}\n}}\n#endif"


def enum_block(api: Api, owner: str, name: str) -> str:
    """An enum with all of its values."""
    enum = next(entry for entry in api.members(owner, "enums") if entry["name"] == name)
    values = ", ".join(f"{value['name']} = {value['value']}" for value in enum["values"])
    return guarded(owner, name, f"enum {name} : std::int64_t {{ {values} }};")


def enums_used(api: Api, method: Entry) -> list[str]:
    """The enums in a method's signature."""
    enums = map(enum_of, [*method.get("arguments", []), result_of(method)])
    return [enum_block(api, *enum) for enum in enums if enum]


def default_value(api: Api, argument: Entry) -> str | None:
    """Godot's default in C++, for numbers and empty values."""
    text = argument.get("default_value", "")
    if text in EMPTY_DEFAULTS:
        return "{}"
    if re.fullmatch(r"true|false|-?[\d.]+", text) and argument["type"] != "Variant":
        return f"static_cast<{api.value_type(argument)}>({text})"
    return None


def parameters(api: Api, arguments: list[Entry]) -> list[str]:
    """Declarations, with as many trailing defaults as C++ can express."""
    declarations: list[str] = []
    trailing = True
    for argument in reversed(arguments):
        default = default_value(api, argument)
        trailing = trailing and default is not None
        declarations.insert(0, api.parameter(argument) + (f" = {default}" if trailing else ""))
    return declarations


def method_block(api: Api, owner: str, method: Entry) -> str:
    """A function that calls the method. It takes the object first, unless that is a singleton."""
    name, arguments, result = method["name"], method.get("arguments", []), api.result_type(method)
    if method.get("is_virtual"):
        return guarded(owner, name, f'inline constexpr Virtual {name}{{"{name}", {method["hash"]}U}};')
    if method["is_vararg"]:
        raise ApiError(f"{owner}.{name} takes any number of arguments: use Variant::call")
    declared, passed = parameters(api, arguments), [parameter_name(argument) for argument in arguments]
    target, call = f'EngineMethod method("{owner}", "{name}", {method["hash"]})', "call"
    if owner == GLOBAL:
        target = f'EngineFunction method("{name}", {method["hash"]})'
    elif method["is_static"]:
        passed, call = ["gd::Object()", *passed], "call_unchecked"
    elif owner in api.singletons:
        passed = [f'gd::Object::singleton("{owner}"_name)', *passed]
    else:
        declared, passed = ["gd::Object self", *declared], ["self", *passed]
    body = f"    static const {target};\n    return method.{call}<{result}>({', '.join(passed)});"
    return guarded(owner, name, f"inline {result} {name}({', '.join(declared)}) {{\n{body}\n}}")


def member_blocks(api: Api, pins: Pins, owner: str, name: str) -> list[str]:
    """The declarations that one name needs."""
    for method in api.members(owner, "methods"):
        if method["name"] == name:
            pinned = pins.forms(owner, method)[0]
            return [*enums_used(api, pinned), method_block(api, owner, pinned)]
    for constant in api.members(owner, "constants"):
        if constant["name"] == name:
            return [guarded(owner, name, f"inline constexpr int {name} = {constant['value']};")]
    for enum in api.members(owner, "enums"):
        if name in [enum["name"], *(value["name"] for value in enum["values"])]:
            return [enum_block(api, owner, enum["name"])]
    parent = api.classes[owner].get("inherits")
    raise ApiError(f"{owner} does not declare {name}" + (f"; its parent is {parent}" if parent else ""))


def engine_header(api: Api, pins: Pins, sources: str) -> str:
    """The header for a folder whose C++ text is `sources`."""
    names = sorted(set(re.findall(r"\bengine::(\w+)::(\w+)", sources)))
    blocks = [block for owner, name in names for block in member_blocks(api, pins, owner, name)]
    return header(['"binding/containers.hpp"'], list(dict.fromkeys(blocks)))
