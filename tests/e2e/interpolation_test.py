"""With physics interpolation, members move evenly between ticks."""

import os
import re
from pathlib import Path

from window import demo_project, x_server

from tools.results import capture, report

HERE = Path(__file__).parent

with demo_project(HERE / "guides") as project, x_server() as display:
    os.environ["DISPLAY"] = display
    options = "--display-driver x11 --audio-driver Dummy --fixed-fps 60 --script".split()
    outcome = capture([os.environ["GODOT"], "--path", project, *options, HERE / "interpolation.gd"], 120)
    edges = [int(edge) for edge in re.findall(r"LEFT EDGE (\d+)", outcome.output)]
    strides = [after - before for before, after in zip(edges, edges[1:])]
    faults = [] if strides == [2] * 5 else [f"its edges are {edges}: {outcome.output[-300:]}"]
    report("a member is drawn 2 px further in each frame, under a moving parent", outcome.faults() + faults)
