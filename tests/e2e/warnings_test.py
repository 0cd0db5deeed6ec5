"""A debug build warns once of each kind of difference that a game meets; a release build never does."""

import os
import re
import shutil
import tempfile
from pathlib import Path

from tools.godot_project import HEADLESS, lay_out
from tools.results import capture, report

WARNINGS = {
    "area": "/root/Game/Sensor is not monitorable.*/root/Game/Wall\\..*unmonitorable_areas_detect_static_bodies",
    "heavy": "/root/Game/Rock got an impulse.*linear_velocity",
    "offset": "/root/Game/Plank got an impulse.*linear_velocity",
    "limits": "/root/Game/Frame and /root/Game/Door has angular limits.*angular_limit_enabled",
}


def play(parts, setting="", release=False):
    with tempfile.TemporaryDirectory() as scratch:
        project = lay_out(Path(scratch), Path(os.environ["GRAZE_ADDON"]), Path(__file__).parent / "differences")
        with (project / "override.cfg").open("a") as settings:
            settings.write(f"[physics]\n{setting}\n")
        (project / ".godot" / "global_script_class_cache.cfg").write_text("list=[]\n")
        # A release template plays the project that it lies in.
        godot = [shutil.copy(os.environ["GODOT_TEMPLATE"], project)] if release else [os.environ["GODOT"]]
        return capture([*godot, *HEADLESS, *([] if release else ["--path", project]), "--", *parts], 60)


def faults(outcome, wanted):
    logged = re.findall("(?:WARNING|ERROR).*", outcome.output)
    as_wanted = len(logged) == len(wanted) and all(map(re.search, wanted, logged))
    finished = [] if "DONE" in outcome.output else ["it did not finish"]
    return outcome.faults() + finished + ([] if as_wanted else [f"it logged {logged}"])


report("a game that meets no difference gets no warning", faults(play([]), []))
report("an impulse off the centre warns", faults(play(["offset"]), [WARNINGS["offset"]]))
each_kind = [WARNINGS[part] + ".*warn_about_differences" for part in ("area", "heavy", "limits")]
report("each kind warns once, with the node and the remedy", faults(play(WARNINGS), each_kind))
report("the setting silences them", faults(play(WARNINGS, "graze/warn_about_differences=false"), []))
report(
    "the remedy silences the area", faults(play(["area"], "graze/unmonitorable_areas_detect_static_bodies=false"), [])
)
# The error shows that the add-on runs there, and that its messages get through.
release = play(WARNINGS, "graze/slowest_bounce=-1", release=True)
report("a release build does not warn", faults(release, ["slowest_bounce: this project setting must be"]))
