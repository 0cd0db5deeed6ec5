"""The demo's brawler: seeded matches between two processes over loopback, and then its own scene under real input."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from window import demo_project, logged_errors, open_scene

from tools.godot_project import script_command
from tools.results import capture, report

MATCHES = 20


def play(project):
    """The output of the host, and of the late joiner."""
    shutil.copy(Path(__file__).with_name("brawler_peer.gd"), project)
    settings = project / "project.godot"
    settings.write_text(re.sub("Switcher=.*", "", settings.read_text()))
    command = script_command(os.environ["GODOT"], project, "res://brawler_peer.gd", str(MATCHES))
    with subprocess.Popen(
        ["timeout", "240", *command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as host:
        port = next((line.split()[1] for line in host.stdout if line.startswith("port")), "0")
        with subprocess.Popen(["cat"], stdin=host.stdout, stdout=(project / "host.log").open("w")):
            joiner = capture([*command, port], 240).output
    return (project / "host.log").read_text(), joiner


def figures(output, name):
    return [json.loads(text) for text in re.findall(rf"^match \d+ {name} (.*)$", output, re.MULTILINE)]


def match_faults(host, joiner):
    ours, theirs = figures(host, "hashes"), figures(joiner, "hashes")
    faults = logged_errors(host + joiner) + re.findall("WARNING.*", host + joiner)
    if len(ours) != MATCHES or len(theirs) != MATCHES:
        return [*faults, f"{len(ours)} and {len(theirs)} matches were played"]
    faults += [f"match {game} went out of step" for game in range(MATCHES) if ours[game] != theirs[game]]
    faults += ["a match stood still" for hashes in ours if len(set(hashes)) < 250]
    return faults + ([] if sum(figures(host, "damage")) > 20 * MATCHES else ["the fighters hardly met"])


def both_screens_agree_while_blue_fights_at_the_most_lag(window):
    window.click((920, 682))
    window.expect("get_node('%Lag').value >= 14", True)
    with window.holding("e"):
        window.expect("rings[1].get_node('Balls').get_child_count() > 0", True)
    with window.holding("d"), window.holding("w"):
        window.expect("rings[1].fighter(0).position.x > 300", True)
    window.expect("[compared > 200, mismatches]", [True, 0])


with demo_project() as demo:
    report("every hash agrees, with inputs up to 8 ticks late and a late joiner", match_faults(*play(demo)))
with open_scene("brawler") as scene:
    scene.run_tests(both_screens_agree_while_blue_fights_at_the_most_lag)
