"""A large step in a game whose WorkerThreadPool has one thread, or none."""

import os
import re
import shutil
import tempfile
from pathlib import Path

from tools.godot_project import lay_out, script_command
from tools.results import capture, report


def play(pool_threads, env):
    with tempfile.TemporaryDirectory() as scratch:
        project = lay_out(Path(scratch), Path(os.environ["GRAZE_ADDON"]))
        shutil.copy(Path(__file__).parent / "small_pool.gd", project)
        with (project / "override.cfg").open("a") as settings:
            settings.write(f"[threading]\nworker_pool/max_threads={pool_threads}\n")
        outcome = capture(script_command(os.environ["GODOT"], project, "res://small_pool.gd"), 60, env)
    return re.findall(r"^hash -?\d+$", outcome.output, re.MULTILINE), outcome.faults()


usual, faults = play(-1, {})
report("the usual pool steps the bodies", faults + ([] if usual else ["there is no hash"]))
for pool_threads in (0, 1):
    for asked, env in [("", {}), (" though four are asked for", {"GRAZE_THREADS": "4"})]:
        found, faults = play(pool_threads, env)
        differs = [] if found == usual else [f"{found} is not {usual}"]
        report(f"a pool of {pool_threads} threads gives the same result{asked}", faults + differs)
