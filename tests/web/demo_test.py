"""Exports the demo with the web template that is the first argument, plays it, and saves its picture as the second."""

import base64
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from tools import browser
from tools.godot_project import ROOT, install_addon
from tools.results import capture, report

TEMPLATE, PICTURE = map(Path, sys.argv[1:])
PRESET = f"""[preset.0]
name="Web"
platform="Web"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.0.options]
custom_template/debug="{TEMPLATE}"
variant/extensions_support=true
variant/thread_support=false
html/head_include="<script src='report.js'></script>"
"""


def export(project, site):
    shutil.copytree(ROOT / "demo", project, ignore=shutil.ignore_patterns(".godot", "addons"))
    install_addon(project, Path(os.environ["GRAZE_ADDON"]))
    shutil.copy(Path(__file__).with_name("visitor.gd"), project)
    settings = project / "project.godot"
    settings.write_text(settings.read_text().replace("[autoload]\n", '[autoload]\nVisitor="*res://visitor.gd"\n'))
    (project / "export_presets.cfg").write_text(PRESET)
    site.mkdir()
    return capture(
        [os.environ["GODOT"], "--headless", "--path", project, "--export-debug", "Web", site / "index.html"], 300
    )


def complaints(outcome):
    return outcome.faults() + [line for line in outcome.output.splitlines() if "ERROR" in line or "WARNING" in line]


with tempfile.TemporaryDirectory() as scratch:
    site = Path(scratch) / "site"
    report("the demo exports for the web", complaints(export(Path(scratch) / "demo", site)))
    played = browser.visit(site, 600)
    report("it plays with no error", complaints(played))
    seen = json.loads(played.output.partition("SEEN ")[2].partition("\n")[0])
    PICTURE.write_bytes(base64.b64decode(seen["picture"]))
    report("it runs on Graze", [] if seen["runs_on_graze"] else ["the built-in engine runs"])
    report("a dragged box selects units", [] if seen["selected"] > 10 else [f"{seen['selected']} are selected"])
    report("it draws", [] if seen["colours"] > 100 else [f"the picture has {seen['colours']} colours"])
