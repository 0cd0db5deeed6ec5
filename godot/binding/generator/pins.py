"""The forms of Godot's methods that the add-on is written for, whichever Godot builds it: see pinned_api.txt."""

import re
from pathlib import Path

from godot_api import ApiError, Entry, result_of

NUMBER = re.compile(r"u?int\d+|float|double")


def _spelling(value: Entry) -> str:
    """A number's width stands for its type."""
    width = value.get("meta", "")
    return str(
        width if NUMBER.fullmatch(width) else {"int": "int64", "float": "double"}.get(value["type"], value["type"])
    )


def _value(spelling: str) -> Entry:
    if NUMBER.fullmatch(spelling):
        return {"type": "int" if "int" in spelling else "float", "meta": spelling}
    return {"type": spelling}


def pin_line(owner: str, method: Entry) -> str:
    """The line that pins a method as a dump describes it."""
    types = map(_spelling, [result_of(method), *method.get("arguments", [])])
    return " ".join([f"{owner}.{method['name']}", str(method["hash"]), *types])


def _form(described: Entry, words: list[str]) -> Entry:
    """The method with a pinned hash and types. Defaults come from the dump, for the parameters that are alike there."""
    known = described.get("arguments", [])
    arguments = [
        known[index] if index < len(known) and _spelling(known[index]) == word else _value(word) | {"name": f"p{index}"}
        for index, word in enumerate(words[2:])
    ]
    return described | {"hash": int(words[0]), "return_value": _value(words[1]), "arguments": arguments}


class Pins:
    """The contents of pinned_api.txt."""

    def __init__(self, path: Path) -> None:
        self.lines: dict[str, list[list[str]]] = {}
        self.used = {"oldest"}
        for line in path.read_text(encoding="utf-8").splitlines():
            if line and not line.startswith("#"):
                name, *words = line.split()
                self.lines.setdefault(name, []).append(words)
        self.oldest = self.lines["oldest"][0][0]
        self.oldest_version = tuple(map(int, self.oldest.split(".")))

    def has(self, owner: str, method: Entry) -> bool:
        """Whether any form of it is pinned."""
        return f"{owner}.{method['name']}" in self.lines

    def forms(self, owner: str, method: Entry) -> list[Entry]:
        """Each pinned form of a method of the dump. Only a virtual method has more than one."""
        name, line = f"{owner}.{method['name']}", pin_line(owner, method)
        if name not in self.lines:
            raise ApiError(f"{name} is not pinned. If Godot {self.oldest} has it so too, add to pinned_api.txt: {line}")
        self.used.add(name)
        forms = [_form(method, words) for words in self.lines[name]]
        offered = [method["hash"], *method.get("hash_compatibility", [])]
        if not any(form["hash"] in offered for form in forms):
            raise ApiError(f"this Godot has no pinned form of {name}, but only: {line}")
        if any(form["hash"] == method["hash"] and pin_line(owner, form) != line for form in forms):
            raise ApiError(f"the pinned types of {name} are not those of its hash: {line}")
        return forms

    def unused(self) -> list[str]:
        """The names that `forms` was never asked for."""
        return sorted(set(self.lines) - self.used)
