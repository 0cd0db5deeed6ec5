"""The runner of the cases: it must fail a test for each error that the test did not expect."""

import os
import tempfile
from pathlib import Path

from tools.godot_project import lay_out, script_command
from tools.results import capture, report

REFUSED = "PhysicsServer2D.body_get_mode(RID())"
# The statements of each test, and what its line must then hold.
TESTS = {
    "an_expected_error": ([REFUSED, 'expect_error("body_get_mode")'], "PASS"),
    "an_unexpected_error": ([REFUSED], "unexpected errors: body_get_mode"),
    "a_warning": (['push_warning("mind")'], "unexpected errors: mind"),
    "a_second_error": ([REFUSED, 'push_error("other")', 'expect_error("body_get_mode")'], "unexpected errors: other"),
    "a_missing_error": (['expect_error("body_get_mode")'], "no error says"),
    "an_error_at_its_end": (['tree_exited.connect(func(): push_error("late"))'], "unexpected errors: late"),
    "a_script_error": (["(func(): [].front().free()).call()", "errors.take()"], "script error"),
}

with tempfile.TemporaryDirectory() as scratch:
    project = lay_out(Path(scratch), Path(os.environ["GRAZE_ADDON"]))
    source = ['extends "res://case.gd"']
    for name, (statements, _) in TESTS.items():
        source += [f"func test_{name}():", *(f"\t{line}" for line in ['check(true, "")', *statements])]
    (project / "sample.gd").write_text("\n".join(source))
    lines = capture(
        script_command(os.environ["GODOT"], project, "res://run_case.gd", "res://sample.gd"), 60
    ).reported_tests()
    for name, (_, wanted) in TESTS.items():
        found = any(f" test_{name}" in line and wanted in line for line in lines)
        report(f"a test with {name.replace('_', ' ')} gives '{wanted}'", [] if found else lines)
