"""Runs the binding generator on this Godot's API, changed as another version of Godot has it or might."""

import copy
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from tools.godot_project import ROOT
from tools.results import capture, report

SERVER = "PhysicsServer2DExtension"


def generate(folder, api, source=""):
    """Returns the outcome, and the text of each header."""
    (folder / "api.json").write_text(json.dumps(api))
    (folder / "godot" / "server" / "added.hpp").write_text(source)
    shutil.rmtree(folder / "out", ignore_errors=True)
    script = ROOT / "godot" / "binding" / "generator" / "generate.py"
    outcome = capture([sys.executable, "-B", script, folder / "api.json", folder / "godot", folder / "out"], 60)
    return outcome, {file: file.read_text() for file in (folder / "out").rglob("*.hpp")}


def refusal_faults(generated, cause):
    outcome = generated[0]
    return [] if outcome.status == 1 and cause in outcome.output else [outcome.problem()]


def methods(api, owner):
    return next(entry for entry in api["classes"] if entry["name"] == owner)["methods"]


def change(api, owner, name, new_hash, keeps_old=True):
    """Returns the method's parameters, for the caller to alter."""
    method = next(entry for entry in methods(api, owner) if entry["name"] == name)
    method["hash_compatibility"] = [method["hash"], *method.get("hash_compatibility", [])] if keeps_old else []
    method["hash"] = new_hash
    return method.setdefault("arguments", [])


def as_later_version(api):
    """Godot 4.7's two changes, a new parameter of a method that we call, and a new virtual method."""
    later = copy.deepcopy(api)
    later["header"]["version_minor"] = 7
    change(later, SERVER, "_body_set_shape_as_one_way_collision", 2042146392)[4:] = [{"name": "p4", "type": "Vector2"}]
    change(later, "Object", "is_class", 2619796661)[:] = [{"name": "class", "type": "StringName"}]
    change(later, "Node", "get_parent", 1).append({"name": "added", "type": "Vector4"})
    methods(later, SERVER).append(methods(later, SERVER)[0] | {"name": "_added"})
    return later


def later_version_faults(folder, api):
    """All that may differ is the name of a parameter."""
    expected = generate(folder, api)[1]
    outcome, headers = generate(folder, as_later_version(api))
    renamed = {file: text.replace("p0_", "class_") for file, text in headers.items()}
    return outcome.faults() + [f"{file.name} differs" for file, text in expected.items() if renamed.get(file) != text]


def with_lost_form(api):
    changed = copy.deepcopy(api)
    change(changed, SERVER, "_step", 1, keeps_old=False)
    return changed


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    shutil.copytree(ROOT / "godot", folder / "godot")
    capture([os.environ["GODOT"], "--headless", "--dump-extension-api"], 60, cwd=folder)
    api = json.loads((folder / "extension_api.json").read_text())
    for test, header in [("an older Godot", {"version_minor": 4}), ("double precision", {"precision": "double"})]:
        generated = generate(folder, api | {"header": api["header"] | header})
        report(f"{test} is refused", refusal_faults(generated, "needs Godot 4.5 or later, in single precision"))
    for test, source, cause in [
        ("an unknown engine method is named", "engine::Node2D::get_parent", "Node2D does not declare get_parent"),
        ("a method that is not pinned gets its line", "engine::Node2D::rotate", "Node2D.rotate 373806689 void float"),
    ]:
        report(test, refusal_faults(generate(folder, api, source), cause))
    generated = generate(folder, with_lost_form(api))
    report("a Godot without the pinned form is refused", refusal_faults(generated, f"no pinned form of {SERVER}._step"))
    report("a later Godot gives the same bindings", later_version_faults(folder, api))
