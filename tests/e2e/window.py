"""Runs a scene of the demo in a window on a private X server, and drives it with real input."""

import contextlib
import json
import os
import queue
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from pathlib import Path

from tools.godot_project import ROOT, lay_out, override
from tools.results import report

PATIENCE_SECONDS = 60


class Failure(Exception):
    pass


def logged_errors(output):
    return [line for line in output.splitlines() if line.startswith(("ERROR", "SCRIPT ERROR", "SHADER ERROR"))]


@contextlib.contextmanager
def demo_project(source=ROOT / "demo"):
    with tempfile.TemporaryDirectory() as scratch:
        yield lay_out(Path(scratch), Path(os.environ["GRAZE_ADDON"]), source)


@contextlib.contextmanager
def x_server():
    """Yields the name of a display that no other program uses."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            if not number:
                raise Failure("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


def open_scene(name):
    return open_project(ROOT / "demo", f"res://{name}/{name}.tscn")


@contextlib.contextmanager
def open_project(source, scene):
    with demo_project(source) as project, x_server() as display:
        shutil.copy(Path(__file__).with_name("probe.gd"), project)
        override(project, "autoload", "Probe", "*res://probe.gd")
        window = Window(project, scene, display)
        try:
            window.ask("name")
            yield window
        finally:
            window.close()


class Window:
    def __init__(self, project, scene, display):
        self._env = {**os.environ, "DISPLAY": display}
        options = "--display-driver x11 --audio-driver Dummy --resolution 1280x720 --position 0,0".split()
        self._godot = subprocess.Popen(
            [os.environ["GODOT"], "--path", project, *options, scene],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=self._env,
            text=True,
        )
        self.output = ""
        self._answers = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        for line in self._godot.stdout:
            if line.startswith("ANSWER "):
                self._answers.put(json.loads(line.removeprefix("ANSWER ")))
            else:
                self.output += line

    def close(self):
        try:
            self._godot.stdin.close()
            self._godot.wait(PATIENCE_SECONDS)
        except (OSError, subprocess.TimeoutExpired):
            self._godot.kill()

    def ask(self, expression):
        try:
            print(expression, file=self._godot.stdin, flush=True)
            return self._answers.get(timeout=PATIENCE_SECONDS)
        except (OSError, queue.Empty):
            raise Failure(f"Godot does not answer: {self.output[-2000:]}") from None

    def expect(self, expression, wanted):
        """Waits for the expression to have that value."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (found := self.ask(expression)) != wanted:
            if time.monotonic() > deadline:
                raise Failure(f"{expression} is {found}, not {wanted}")

    def on_screen(self, point_expression):
        return tuple(round(part) for part in self.ask(f"probe.on_screen({point_expression})"))

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self._env, check=True)

    def move(self, point):
        self.xdotool("mousemove", *point)
        self.expect("probe.pointer()", list(point))

    def click(self, point, button=1):
        self.move(point)
        self.xdotool("click", button)

    def double_click(self, point):
        """Godot times clicks when it reads them, so it is held until both are there: a slow frame would part them."""
        self.move(point)
        self._godot.send_signal(signal.SIGSTOP)
        try:
            self.xdotool("click", "--repeat", 2, "--delay", 1, 1)
        finally:
            self._godot.send_signal(signal.SIGCONT)

    def drag(self, start, end):
        self.move(start)
        self.xdotool("mousedown", 1)
        self.move(end)
        self.xdotool("mouseup", 1)

    @contextlib.contextmanager
    def holding(self, key):
        self.xdotool("keydown", key)
        try:
            yield
        finally:
            self.xdotool("keyup", key)

    def run_tests(self, *tests):
        """Each test is a function of this window, and also fails if Godot logs an error."""
        for test in tests:
            try:
                test(self)
                faults = []
            except Failure as failure:
                faults = [str(failure)]
            report(test.__name__, faults + logged_errors(self.output))
            self.output = ""
