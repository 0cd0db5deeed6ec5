"""The demo with no display: the scripted match, and a few seconds of each other scene."""

import os
import re

from window import demo_project, logged_errors

from tools.godot_project import HEADLESS
from tools.results import capture, report

MATCH_LINES = [
    r"click picked blue \w+ 1234",
    r"click picked red \w+ 15678",
    r"click picked nothing",
    r"box picked [1-9]\d+ units",
    r"\w+ \w+ \d+ entered zone [A-E]",
    r"\w+ \w+ \d+ left zone [A-E]",
    r"blue captured zone C",
]


def run(project, *arguments):
    outcome = capture([os.environ["GODOT"], *HEADLESS, "--path", project, *arguments], 180)
    return outcome.output, outcome.faults() + logged_errors(outcome.output) + re.findall("WARNING.*", outcome.output)


def match_faults(output):
    yield from (f"no line says {line!r}" for line in MATCH_LINES if not re.search(line, output))
    totals = re.search(r"20000 units: (\d+) enters, ([1-9]\d*) exits, [1-9]\d* bullet hits", output)
    inside = sum(int(blue) + int(red) for blue, red in re.findall(r"holds (\d+) blue and (\d+) red", output))
    if not totals or int(totals[1]) - int(totals[2]) != inside:
        yield f"the totals do not account for the {inside} units in zones: {output[-300:]}"


with demo_project() as project:
    output, faults = run(project)
    report("the scripted match prints its picks and events", [*faults, *match_faults(output)])
    for name in ("platformer", "meadow", "timeline"):
        report(f"the {name} runs with no error", run(project, "--quit-after", "300", f"res://{name}/{name}.tscn")[1])
