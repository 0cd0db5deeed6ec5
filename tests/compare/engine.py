"""Plays scenes in Godot. The built-in engine's results are kept on disk, since they never change."""

import hashlib
import json
import shutil
import sqlite3
import subprocess
import tempfile
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from scene import Scene

from tools.godot_project import HARNESS, lay_out, script_command
from tools.machine import CACHE
from tools.results import capture

Result = dict[str, Any]

PLAYER = Path(__file__).resolve().parent / "player"
WRONG_ENGINE = 3  # As in play.gd.
# Fewer are not worth the start of a process.
FEWEST_PER_PROCESS, MOST_PER_PROCESS = 100, 1000


class Crash(Exception):
    """Godot died or hung while it played `scene`."""

    def __init__(self, scene: Scene, problem: str) -> None:
        super().__init__(f"{problem}\nin the scene {json.dumps(scene)}")


class Engine:
    """The add-on, or for None the built-in engine, in a project under `scratch`."""

    def __init__(self, godot: str, addon: Path | None, scratch: Path, processes: int) -> None:
        self.errors: set[str] = set()
        self._godot = godot
        self._processes = processes
        self._project = lay_out(Path(tempfile.mkdtemp(dir=scratch)), addon, PLAYER)
        shutil.copy(HARNESS / "engines.gd", self._project)

    def play(self, scenes: Sequence[Scene]) -> list[Result]:
        # Neighbours with one clock run at the same time.
        order = sorted(range(len(scenes)), key=lambda i: (scenes[i].get("ticks", 60), scenes[i].get("time_scale", 1)))
        size = min(max(len(scenes) // self._processes + 1, FEWEST_PER_PROCESS), MOST_PER_PROCESS)
        shares = [[scenes[i] for i in order[first : first + size]] for first in range(0, len(order), size)]
        with ThreadPoolExecutor(self._processes) as pool:
            results = dict(zip(order, (result for share in pool.map(self._run, shares) for result in share)))
        return [results[i] for i in range(len(scenes))]

    def _run(self, scenes: list[Scene]) -> list[Result]:
        with tempfile.TemporaryDirectory() as folder:
            asked, answered = Path(folder, "scenes.json"), Path(folder, "results.json")
            asked.write_text(json.dumps(scenes))
            command = script_command(self._godot, self._project, "res://play.gd", str(asked), str(answered))
            outcome = capture(command, 30 + len(scenes) / 2)
            if outcome.status == WRONG_ENGINE or "SCRIPT ERROR" in outcome.output:
                raise SystemExit(outcome.problem())
            if outcome.status == 0:
                self.errors.update(line for line in outcome.output.splitlines() if line.startswith("ERROR"))
                return json.loads(answered.read_text())
        if len(scenes) > 1:  # One of the halves raises, naming the scene at fault.
            self._run(scenes[: len(scenes) // 2])
            self._run(scenes[len(scenes) // 2 :])
        raise Crash(scenes[0], f"{len(scenes)} scenes at once: {outcome.problem()}")


class BuiltInEngine(Engine):
    def __init__(self, godot: str, scratch: Path, processes: int) -> None:
        super().__init__(godot, None, scratch, processes)
        version = subprocess.check_output([godot, "--headless", "--version"])
        player = b"".join(file.read_bytes() for file in sorted(PLAYER.iterdir()) if file.is_file())
        file = CACHE / "compare" / f"{hashlib.sha256(version + player).hexdigest()[:16]}.sqlite3"
        file.parent.mkdir(parents=True, exist_ok=True)
        self._kept = sqlite3.connect(file, timeout=60)
        self._kept.execute("CREATE TABLE IF NOT EXISTS results (scene BLOB PRIMARY KEY, result BLOB)")

    def play(self, scenes: Sequence[Scene]) -> list[Result]:
        keys = [hashlib.sha256(json.dumps(scene).encode()).digest()[:16] for scene in scenes]
        results = {key: self._look_up(key) for key in keys}
        missing = {key: scene for key, scene in zip(keys, scenes) if not results[key]}
        results.update(zip(missing, super().play(list(missing.values()))))
        with self._kept:
            rows = ((key, zlib.compress(json.dumps(results[key]).encode())) for key in missing)
            self._kept.executemany("INSERT OR IGNORE INTO results VALUES (?, ?)", rows)
        return [results[key] for key in keys]

    def _look_up(self, key: bytes) -> Result:
        row = self._kept.execute("SELECT result FROM results WHERE scene = ?", (key,)).fetchone()
        return json.loads(zlib.decompress(row[0])) if row else {}
