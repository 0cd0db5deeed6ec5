"""Runs the binding generator on this Godot's API, changed as another version of Godot might change it."""

import json
import os
import sys
import tempfile
from pathlib import Path

from tools.godot_project import ROOT
from tools.results import capture, report

SERVER = "void step(float seconds) override; void sync() override;"


def generate(folder, api, source):
    (folder / "api.json").write_text(json.dumps(api))
    (folder / "godot" / "server").mkdir(parents=True, exist_ok=True)
    (folder / "godot" / "server" / "server.hpp").write_text(source)
    script = ROOT / "godot" / "binding" / "generator" / "generate.py"
    return capture([sys.executable, "-B", script, folder / "api.json", folder / "godot", folder / "out"], 60)


def refusal_faults(outcome, cause):
    return [] if outcome.status == 1 and cause in outcome.output else [outcome.problem()]


def later_version_faults(folder, api):
    methods = next(entry for entry in api["classes"] if entry["name"] == "PhysicsServer2DExtension")["methods"]
    step = next(method for method in methods if method["name"] == "_step")
    step["arguments"].append({"name": "added", "type": "Vector4"})
    methods.append(step | {"name": "_added"})
    outcome = generate(folder, api | {"header": api["header"] | {"version_minor": 99}}, SERVER)
    if outcome.status != 0:
        return [outcome.problem()]
    lines = (folder / "out" / "physics.hpp").read_text().splitlines()
    required = [line.strip() for line in lines if line.endswith("= 0;")]
    return [] if required == ["virtual void step(float step_) = 0;", "virtual void sync() = 0;"] else required


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    capture([os.environ["GODOT"], "--headless", "--dump-extension-api"], 60, cwd=folder)
    api = json.loads((folder / "extension_api.json").read_text())
    for test, change in [("an older Godot", {"version_minor": 4}), ("double precision", {"precision": "double"})]:
        outcome = generate(folder, api | {"header": api["header"] | change}, SERVER)
        report(f"{test} is refused", refusal_faults(outcome, "needs Godot 4.6 or later, in single precision"))
    outcome = generate(folder, api, "engine::Node2D::get_parent(node);")
    report("an unknown engine method is named", refusal_faults(outcome, "Node2D does not declare get_parent"))
    report("a later Godot's new methods and parameters are left out", later_version_faults(folder, api))
