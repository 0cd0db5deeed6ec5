"""The driver against the real netfox, whose checkout $NETFOX names, with a server and a client over loopback."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from tools.godot_project import lay_out, override
from tools.results import capture, report

ADDONS = ["netfox", "netfox.internals", "netfox.extras"]
AUTOLOAD = re.compile(r'"name": "(\w+)",\s+"path": ROOT \+ "([^"]+)"')


def make_project(folder):
    project = lay_out(folder, Path(os.environ["GRAZE_ADDON"]), Path(__file__).with_name("game"))
    for name in ADDONS:
        shutil.copytree(Path(os.environ["NETFOX"]) / "addons" / name, project / "addons" / name)
    capture([os.environ["GODOT"], "--headless", "--path", project, "--import"], 300)
    for name, path in AUTOLOAD.findall((project / "addons/netfox/netfox.gd").read_text()):
        override(project, "autoload", name, f"*res://addons/netfox{path}")
    return project


def play(project):
    command = ["timeout", "60", os.environ["GODOT"], "--headless", "--path", str(project), "--"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        port = next((line.split()[1] for line in server.stdout if line.startswith("port")), "0")
        client = capture([*command, port], 90).output
        return server.stdout.read(), client


def seen_in(output):
    found = re.search("^seen (.*)$", output, re.MULTILINE)
    if not found:
        raise RuntimeError(output[-3000:])
    return json.loads(found[1])


def rollback_faults(output):
    seen = seen_in(output)
    counts = {key: value for key, value in seen.items() if isinstance(value, int)}
    is_right = seen["rewinds"] > 20 and seen["replays"] > 20 and not seen["wrong_replays"] + seen["steps_out_of_place"]
    # netfox leaks a script of its own at exit, which Godot reports as an error.
    in_play = output.partition("\nseen ")[0]
    return re.findall("^(?:SCRIPT )?ERROR.*", in_play, re.MULTILINE) + ([] if is_right else [str(counts)])


def agreement_faults(server, client):
    ticks = [str(tick) for tick in range(150, 300)]
    gap = max(abs(server[name][tick] - client[name][tick]) for name in ("ball", "walker") for tick in ticks)
    pushed = server["ball"]["300"] - 30
    print({"gap": gap, "pushed": pushed})
    return [] if gap < 3 and pushed > 50 else [f"they differ by {gap} px, and the ball went {pushed} px"]


with tempfile.TemporaryDirectory() as scratch:
    outputs = play(make_project(Path(scratch)))
    report("the server replays each tick alike, and steps once for each", rollback_faults(outputs[0]))
    report("so does the client", rollback_faults(outputs[1]))
    report("both see the walker push the ball alike", agreement_faults(*map(seen_in, outputs)))
