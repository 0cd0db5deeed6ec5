"""The demo with no display: the scripted match, and a few seconds of each other scene."""

import os
import re

from window import demo_project, logged_errors

from tools.godot_project import HEADLESS
from tools.results import capture, report

MATCH_LINES = [
    r"a click picked soldier [1-9]",
    r"a box picked [1-9]\d+ soldiers",
    r"after 20 s: [1-8]\d* blue, [1-8]\d* red, [1-9]\d* arrivals, [1-9]\d* hits",
]


def run(project, *arguments):
    outcome = capture([os.environ["GODOT"], *HEADLESS, "--path", project, *arguments], 180)
    return outcome.output, outcome.faults() + logged_errors(outcome.output) + re.findall("WARNING.*", outcome.output)


def match_faults(output):
    return [f"no line says {line!r}: {output[-400:]}" for line in MATCH_LINES if not re.search(line, output)]


with demo_project() as project:
    output, faults = run(project)
    report("the scripted match prints its picks and events", [*faults, *match_faults(output)])
    for name in ("survivors", "platformer", "meadow", "timeline", "brawler", "workshop"):
        report(f"the {name} runs with no error", run(project, "--quit-after", "300", f"res://{name}/{name}.tscn")[1])
