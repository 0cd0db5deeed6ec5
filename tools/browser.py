"""Runs Godot's web build in headless Chromium, from a server on this machine's loopback address."""

import contextlib
import http.server
import json
import os
import queue
import shutil
import signal
import subprocess
import tempfile
import threading
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tools import machine
from tools.godot_project import ROOT
from tools.results import Outcome

PAGES = ROOT / "tests" / "web"
FLAGS = [
    *"""--headless --no-first-run --disable-quic --disable-background-networking --disable-component-update
    --disable-sync --no-proxy-server --use-angle=swiftshader --enable-unsafe-swiftshader
    --window-size=1280,860""".split(),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextlib.contextmanager
def _serve(site: Path, lines: list[str], statuses: queue.Queue[int]) -> Iterator[str]:
    """Gives the site's address, and collects what report.js sends."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_POST(self) -> None:
            report = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            lines.extend(report["lines"])
            self.send_response(204)
            self.end_headers()
            if "status" in report:
                statuses.put(report["status"])

        def end_headers(self) -> None:
            # Threads and a fine clock need these two.
            self.send_header("Cross-Origin-Opener-Policy", "same-origin")
            self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
            super().end_headers()

        def log_message(self, format: str, *arguments: object) -> None:
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def visit(site: Path, seconds: float) -> Outcome:
    """Show the folder's index.html, which must load report.js, until it calls `finish`."""
    machine.need("browser")
    shutil.copyfile(PAGES / "report.js", site / "report.js")
    lines: list[str] = []
    statuses: queue.Queue[int] = queue.Queue()
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    with _serve(site, lines, statuses) as address, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = ["chromium", *FLAGS, *as_root, f"--user-data-dir={profile}", "--remote-debugging-port=0", address]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True) as browser:
            try:
                status: int | None = statuses.get(timeout=seconds)
            except queue.Empty:
                status = None
            finally:
                os.killpg(browser.pid, signal.SIGKILL)
    return Outcome(status, "\n".join(lines))


@dataclass(frozen=True)
class WebGodot:
    """A web template that runs a project's loose files, with no export."""

    template: Path
    files_per_start: int = 10

    def run(self, project: Path, arguments: Sequence[str], seconds: float) -> Outcome:
        with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(self.template) as template:
            site = Path(scratch)
            template.extractall(site)
            shutil.copyfile(PAGES / "loose_files.html", site / "index.html")
            (site / "project").symlink_to(project)
            # Godot opens a library by its bare name, and the page must have loaded it before.
            libraries = [Path(shutil.copy(file, site)).name for file in project.rglob("*.wasm")]
            files = [file.relative_to(project).as_posix() for file in project.rglob("*") if file.is_file()]
            job = {"files": files, "libraries": libraries, "arguments": ["--path", "/project", *arguments]}
            (site / "job.json").write_text(json.dumps(job))
            return visit(site, seconds)
