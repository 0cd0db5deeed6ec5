"""Declares the base classes of a 2D physics server, with their enums and result structs."""

from engine_header import enum_block
from godot_api import NATIVE_PREFIX, Api, Entry, header
from pins import Pins

CLASSES = ["PhysicsServer2DExtension", "PhysicsDirectBodyState2DExtension", "PhysicsDirectSpaceState2DExtension"]
FIELD_TYPES = {"Vector2": "Vec2", "real_t": "float", "ObjectID": "std::uint64_t", "RID": "Rid", "int": "std::int32_t"}


def struct_block(native: Entry) -> str:
    """A struct that Godot gives the server to fill."""
    fields = [field.replace("*", "").split() for field in native["format"].split(";")]
    members = "".join(f"    {FIELD_TYPES.get(kind, kind)} {name};\n" for kind, name in fields)
    return f"struct {native['name'].removeprefix(NATIVE_PREFIX)} {{\n{members}}};"


def virtuals(api: Api, pins: Pins, owner: str) -> list[Entry]:
    """Each form of the methods that the server must supply. Godot itself reports a call to a newer one."""
    methods = [method for method in api.members(owner, "methods") if method["is_virtual"] and pins.has(owner, method)]
    return [form for method in methods for form in pins.forms(owner, method)]


def declaration(api: Api, method: Entry) -> str:
    """A pure virtual method, named without Godot's underscore."""
    parameters = ", ".join(api.parameter(argument) for argument in method.get("arguments", []))
    return f"    virtual {api.result_type(method)} {method['name'][1:]}({parameters}) = 0;"


def table_row(api: Api, method: Entry) -> str:
    """An entry point that calls the final class directly, so that no second indirect call is paid for."""
    types = [api.value_type(argument) for argument in method.get("arguments", [])]
    arguments = ", ".join(f"read_argument<{kind}>(arguments[{index}])" for index, kind in enumerate(types))
    call = f"static_cast<Final*>(self)->Final::{method['name'][1:]}({arguments})"
    if api.result_type(method) != "void":
        call = f"write_result<{api.result_type(method)}>(result, {call})"
    entry = "[](void* self, [[maybe_unused]] const void* const* arguments, [[maybe_unused]] void* result)"
    return f'            {{{{"{method["name"]}", {method["hash"]}U}}, {entry} {{ {call}; }}}},'


def class_block(api: Api, pins: Pins, owner: str) -> str:
    """A base class, and the table that `Class::override_all` reads."""
    methods = virtuals(api, pins, owner)
    lines = [
        f"class {owner} : public Extension {{",
        "public:",
        f'    static constexpr const char* parent_name = "{owner}";',
        f"    virtual ~{owner}() = default;",
        *(declaration(api, method) for method in methods),
        "    template <class Final>",
        "    static std::span<const Override> overrides() {",
        "        static constexpr Override table[] = {",
        *(table_row(api, method) for method in methods),
        "        };",
        "        return table;",
        "    }",
        "};",
    ]
    return "\n".join(lines)


def physics_header(api: Api, pins: Pins) -> str:
    """The whole header."""
    enums = [enum_block(api, "PhysicsServer2D", enum["name"]) for enum in api.members("PhysicsServer2D", "enums")]
    natives = [entry for entry in api.dump["native_structures"] if entry["name"].startswith(NATIVE_PREFIX)]
    classes = [class_block(api, pins, owner) for owner in CLASSES]
    return header(['"binding/class.hpp"'], [*enums, *map(struct_block, natives), *classes])
