"""Usage: csharp_wrappers.py CLASS_REFERENCE_FOLDER ADDON_FOLDER

Writes typed C# wrappers for the class reference into the add-on. They are compiled into each C# game, so whatever
this program is not sure to translate is an error.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, parse
from xml.sax.saxutils import escape

# What the class reference does not say.
SINGLETONS = {"Graze"}
MADE_ONLY_BY_GRAZE = {"GrazeSnapshot"}
ABSTRACT = {"GrazeJoint2D"}
TYPES_OF_PLAIN_ARRAYS = {
    ("GrazePicker", "add_outline", "more_rings"): "PackedVector2Array[]",
    ("GrazeSelector2D", "set_selection", "pickables"): "GrazePickable2D[]",
}

STRUCTS = {"Color", "Rect2", "Transform2D", "Vector2"}
VALUES = {name: name for name in (*STRUCTS, "bool", "NodePath", "StringName")} | {
    "int": "long",
    "float": "double",
    "String": "string",
    "RID": "Rid",
    "RID[]": "RidArray",
    "Array": "GodotArray",
    "Dictionary": "GodotDictionary",
    "PackedByteArray": "byte[]",
    "PackedInt32Array": "int[]",
    "PackedInt64Array": "long[]",
    "PackedFloat32Array": "float[]",
    "PackedFloat64Array": "double[]",
    "PackedStringArray": "string[]",
    "PackedVector2Array": "Vector2[]",
}
ENGINE_ENUMS = {"Error"}
COUNTED_CLASSES = {"RefCounted", "Resource", "InputEvent", "MultiMesh", "PackedScene", "Shape2D", "Texture2D"}
ENGINE_CLASSES = {name: name for name in (*COUNTED_CLASSES, "CanvasLayer", "CollisionObject2D", "Node", "Node2D")} | {
    "Object": "GodotObject"
}
RESERVED = "Dispose Equals From GetHashCode GetType MethodName Native SignalName ToString TryFrom".split()


class Untranslatable(Exception):
    pass


@dataclass(frozen=True)
class Type:
    """How a value crosses between C# and Godot. In `wrap` and `unwrap`, {} stands for the value."""

    returned: str
    accepted: str
    native: str
    wrap: str = "{}"
    unwrap: str = "{}"


def plain(name: str) -> Type:
    return Type(name, name, name)


def pascal(name: str) -> str:
    return "".join(word.upper() if word == "2d" else word.capitalize() for word in name.split("_"))


def variable(parameter: Element) -> str:
    """The @ lets a keyword such as `event` be a name, and callers need not write it."""
    first, _, rest = parameter.attrib["name"].partition("_")
    return f"@{first}{pascal(rest)}"


def indent(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" if line else "" for line in lines]


def block(head: str, lines: Iterable[str]) -> list[str]:
    return [head, "{", *indent(lines), "}"]


def paragraphs(members: Iterable[list[str]]) -> list[str]:
    return [line for member in members for line in ("", *member)][1:]


def summary(text: str | None) -> list[str]:
    """A documentation comment from the reference's markup, without its GDScript examples."""
    text = escape(re.sub(r"\[codeblock.*?\[/codeblocks?\]", "", text or "", flags=re.DOTALL))
    text = re.sub(r"\[code\](.*?)\[/code\]", r"<c>\1</c>", text)
    text = re.sub(r"\[(?:method|member|signal) (\w+\.)?(\w+)\]", lambda m: f"<c>{m[1] or ''}{pascal(m[2])}</c>", text)
    text = re.sub(r"\[/?(?:b|i|kbd)\]", "", text)
    text = re.sub(r"\[(?:\w+ )?([\w./]+)\]", r"<c>\1</c>", text)
    lines = [f"/// <para>{line.strip()}</para>" for line in text.splitlines() if line.strip()]
    return ["/// <summary>", *lines, "/// </summary>"]


def default_value(text: str, kind: Type) -> tuple[str, bool]:
    """A default in C#, and whether it is a constant, as one in a signature must be."""
    if re.fullmatch(r'-?\d[\d.e+-]*|true|false|null|"[^"\\]*"', text):
        return (text if kind.accepted in VALUES.values() or text == "null" else f"({kind.accepted})({text})"), True
    if text == "inf":
        return "double.PositiveInfinity", True
    if text == "[]" and kind.accepted.startswith("IEnumerable"):
        return f"Array.Empty{kind.accepted.removeprefix('IEnumerable')}()", False
    if re.fullmatch(r"Packed\w+Array\(\)", text):
        return f"Array.Empty<{kind.native.removesuffix('[]')}>()", False
    if re.fullmatch(r"\[\]|\{\}|RID\(\)", text):
        return f"new {kind.native}()", False
    if kind.native in STRUCTS and (numbers := re.fullmatch(r"\w+\(([-\d., ]+)\)", text)):
        return f"new {kind.native}({numbers[1].replace(',', 'f,')}f)", False
    raise Untranslatable(f"the default {text} is unknown")


class Wrapper:
    """Writes one class. `bases` holds the class that each of Graze's classes extends."""

    def __init__(self, page: Element, bases: dict[str, str]) -> None:
        self.page = page
        self.bases = bases
        self.name = page.attrib["name"]
        self.public = "public static" if self.name in SINGLETONS else "public"
        self.methods = page.findall("methods/method")
        self.properties = page.findall("members/member")
        self.signals = page.findall("signals/signal")
        self.constants = page.findall("constants/constant")
        self.enums = sorted({constant.attrib["enum"] for constant in self.constants if "enum" in constant.attrib})

    def named_type(self, name: str) -> Type:
        if name in VALUES:
            return plain(VALUES[name])
        if name in ENGINE_CLASSES:
            return plain(f"{ENGINE_CLASSES[name]}?")
        if self.bases.get(name) in ENGINE_CLASSES and name not in SINGLETONS:
            return Type(f"{name}?", f"{name}?", "GodotObject?", f"{name}.TryFrom({{}})", "{}?.Native")
        if name.endswith("[]"):
            return self.array_type(self.named_type(name.removesuffix("[]")))
        raise Untranslatable(f"the type {name} is unknown")

    @staticmethod
    def array_type(item: Type) -> Type:
        if item.native == "GodotArray":
            raise Untranslatable("an array of arrays is unknown")
        name, read = item.returned.removesuffix("?"), item.wrap.format(f"item.As<{item.native}>()")
        wrap = f"GrazeInterop.Unpack({{}}, item => {read}!)"
        unwrap = f"GrazeInterop.Pack({{}}, item => Variant.From({item.unwrap.format('item')}))"
        return Type(f"{name}[]", f"IEnumerable<{name}>", "GodotArray", wrap, unwrap)

    def type_of(self, value: Element, method: str = "") -> Type:
        enum = value.get("enum", "").removeprefix(f"{self.name}.")
        if enum in self.enums:
            return Type(f"{enum}Enum", f"{enum}Enum", "long", f"({enum}Enum){{}}", "(long){}")
        if enum in ENGINE_ENUMS:
            return Type(enum, enum, "long", f"({enum}){{}}", "(long){}")
        if enum:
            raise Untranslatable(f"the enum {enum} is unknown")
        key = (self.name, method, value.get("name", ""))
        return self.named_type(TYPES_OF_PLAIN_ARRAYS.get(key, value.attrib["type"]))

    @staticmethod
    def call(method: str, result: Type | None, *arguments: str) -> str:
        passed = ", ".join(["Native", f"MethodName.{pascal(method)}", *arguments])
        if result is None:
            return f"GrazeInterop.Call({passed})"
        return result.wrap.format(f"GrazeInterop.Call<{result.native}>({passed})")

    @staticmethod
    def argument(kind: Type, value: str) -> str:
        passed = kind.unwrap.format(value)
        return f"Variant.From({passed})" if kind.native.endswith("?") else passed

    def parameter(self, parameter: Element, method: str) -> tuple[str, str]:
        """Its declaration, and the argument that Godot gets for it."""
        kind, name = self.type_of(parameter, method), variable(parameter)
        if "default" not in parameter.attrib:
            return f"{kind.accepted} {name}", self.argument(kind, name)
        default, is_constant = default_value(parameter.attrib["default"], kind)
        if is_constant:
            return f"{kind.accepted} {name} = {default}", self.argument(kind, name)
        return f"{kind.accepted}? {name} = null", self.argument(kind, f"{name} ?? {default}")

    def method(self, method: Element) -> list[str]:
        name, returned = method.attrib["name"], method.find("return")
        if method.get("qualifiers", "const") != "const":
            raise Untranslatable(f"{name} is {method.get('qualifiers')}")
        result = None if returned is None or returned.get("type") == "void" else self.type_of(returned)
        parameters = [self.parameter(parameter, name) for parameter in method.findall("param")]
        declared = ", ".join(declaration for declaration, _ in parameters)
        return [
            *summary(method.findtext("description")),
            f"{self.public} {result.returned if result else 'void'} {pascal(name)}({declared}) =>",
            f"    {self.call(name, result, *(argument for _, argument in parameters))};",
        ]

    def property(self, member: Element) -> list[str]:
        kind = self.type_of(member)
        if not member.get("getter"):
            raise Untranslatable(f"{member.get('name')} has no getter")
        accessors = [f"get => {self.call(member.attrib['getter'], kind)};"]
        if setter := member.get("setter"):
            accessors.append(f"set => {self.call(setter, None, self.argument(kind, 'value'))};")
        head = f"{self.public} {kind.returned} {pascal(member.attrib['name'])}"
        return [*summary(member.text), *block(head, accessors)]

    def event(self, signal: Element) -> list[str]:
        name, kinds = pascal(signal.attrib["name"]), [self.type_of(value) for value in signal.findall("param")]
        action = f"Action<{', '.join(kind.returned for kind in kinds)}>" if kinds else "Action"
        received = ", ".join(f"{kind.native} a{index}" for index, kind in enumerate(kinds))
        passed = ", ".join(kind.wrap.format(f"a{index}") for index, kind in enumerate(kinds))
        accessors = [
            f"add => GrazeInterop.Connect(Native, SignalName.{name}, value, Callable.From(({received}) =>",
            "{",
            "    if (GrazeInterop.IsAlive(value))",
            f"        value({passed});",
            "}));",
            f"remove => GrazeInterop.Disconnect(Native, SignalName.{name}, value);",
        ]
        return [*summary(signal.findtext("description")), *block(f"{self.public} event {action} {name}", accessors)]

    def enum(self, name: str) -> list[str]:
        """The suffix keeps an enum apart from a property of the same name."""
        values = [constant for constant in self.constants if constant.get("enum") == name]
        members = [[*summary(value.text), f"{self.assignment(value)},"] for value in values]
        flags = ["[Flags]"] if values[0].get("is_bitfield") else []
        return [*summary(f"The enum {name}."), *flags, *block(f"public enum {name}Enum : long", paragraphs(members))]

    @staticmethod
    def assignment(constant: Element) -> str:
        return f"{pascal(constant.attrib['name'])} = {constant.attrib['value']}"

    def creation(self) -> list[list[str]]:
        name, base = self.name, self.base()
        if name in SINGLETONS:
            native = f'public static GodotObject Native => _native ??= GrazeInterop.Singleton("{name}");'
            return [["private static GodotObject? _native;"], [*summary("The singleton as Godot gives it."), native]]
        static = "public static new" if self.bases[name] in ABSTRACT else "public static"
        members = [
            [f"{'private protected' if name in ABSTRACT else 'private'} {name}({base} native) : base(native) {{ }}"],
            [
                *summary(f"Wraps a {name}. Throws an [ArgumentException] for anything else."),
                f"{static} {name} From(GodotObject? native) =>",
                f'    TryFrom(native) ?? throw GrazeInterop.WrongClass(native, "{name}");',
            ],
            [
                *summary(f"Wraps a {name}. Returns [code]null[/code] for anything else."),
                f"{static} {name}? TryFrom(GodotObject? native) =>",
                f'    GrazeInterop.Is(native, "{name}") ? new {name}(({base})native!) : null;',
            ],
        ]
        if name not in MADE_ONLY_BY_GRAZE | ABSTRACT:
            constructor = f'public {name}() : base(GrazeInterop.Create<{base}>("{name}")) {{ }}'
            members.append([*summary(f"Makes a new {name}."), constructor])
        if base in COUNTED_CLASSES:
            dispose = "public void Dispose() => Native.Dispose();"
            members.append([*summary("Drops C#'s reference now, for every wrapper of this object."), dispose])
        return members

    def name_tables(self) -> list[list[str]]:
        accessors = [member.get(role) for member in self.properties for role in ("getter", "setter")]
        methods = sorted({method.attrib["name"] for method in self.methods} | set(filter(None, accessors)))
        tables = []
        for kind, names in ("Method", methods), ("Signal", [signal.attrib["name"] for signal in self.signals]):
            fields = [f'public static readonly StringName {pascal(name)} = "{name}";' for name in names]
            if fields:
                lines = [
                    line for name, field in zip(names, fields) for line in (f"/// <summary>{name}</summary>", field)
                ]
                hides = kind == "Method" and self.bases[self.name] in ABSTRACT
                head = f"public static {'new ' if hides else ''}class {kind}Name"
                tables.append([*summary(f"The name in Godot of each {kind.lower()}."), *block(head, lines)])
        return tables

    def base(self) -> str:
        """The class of the engine that it extends, directly or not."""
        parent = self.bases[self.name]
        parent = self.bases[parent] if parent in ABSTRACT else parent
        if parent not in ENGINE_CLASSES:
            raise Untranslatable(f"the base class {parent} is unknown")
        return ENGINE_CLASSES[parent]

    def check_names(self) -> None:
        members = [*self.methods, *self.properties, *self.signals, *self.page.findall("constants/constant")]
        names = [
            pascal(member.attrib["name"]) for member in members if member.tag != "constant" or not member.get("enum")
        ]
        # A member named after one of these would hide it from the code that converts values.
        taken = [*RESERVED, *self.bases, "Array", "Callable", "Variant"]
        for name, count in Counter([*names, *taken]).items():
            if count > 1:
                raise Untranslatable(f"the name {name} is taken")

    def lines(self) -> list[str]:
        self.check_names()
        disposable = ", IDisposable" if self.base() in COUNTED_CLASSES else ""
        parent = self.bases[self.name] if self.bases[self.name] in ABSTRACT else f"GrazeWrapper<{self.base()}>"
        instances = f"{'' if self.name in ABSTRACT else 'sealed '}class {self.name} : {parent}{disposable}"
        head = f"public static class {self.name}" if self.name in SINGLETONS else f"public {instances}"
        numbers = [constant for constant in self.constants if not constant.get("enum")]
        members = [
            *self.creation(),
            *([*summary(number.text), f"public const long {self.assignment(number)};"] for number in numbers),
            *map(self.enum, self.enums),
            *map(self.property, self.properties),
            *map(self.event, self.signals),
            *map(self.method, self.methods),
            *self.name_tables(),
        ]
        text = f"{self.page.findtext('brief_description', '')}\n{self.page.findtext('description', '')}"
        return [*summary(text), *block(head, paragraphs(members))]


def source(reference: Path) -> str:
    pages = [parse(file).getroot() for file in sorted(reference.glob("*.xml"))]
    if not pages:
        sys.exit(f"{reference} holds no class reference")
    bases = {page.attrib["name"]: page.attrib["inherits"] for page in pages}
    classes = []
    for page in pages:
        try:
            classes.append(Wrapper(page, bases).lines())
        except Untranslatable as fault:
            sys.exit(f"{page.get('name')} has no C# wrapper, as {fault}. Extend tools/csharp_wrappers.py")
    frame = Path(__file__).with_suffix(".cs").read_text(encoding="utf-8")
    return frame.replace("    // CLASSES", "\n".join(indent(paragraphs(classes))))


def write(reference: Path, addon: Path) -> None:
    text = source(reference)
    folder = addon / "csharp"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "Graze2D.cs").write_bytes(text.encode())
    # The .NET editor refuses to export a C# file from a project with no solution. MSBuild pays this marker no heed.
    (folder / ".gdignore").write_bytes(b"")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    write(Path(sys.argv[1]), Path(sys.argv[2]))
