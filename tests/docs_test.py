"""Every snippet in the docs is tested code, every `./dev` command exists, and every link leads somewhere."""

import contextlib
import io
import re
import shlex

from tools import dev, machine
from tools.godot_project import ROOT
from tools.results import report

TESTED_FILES = {"cpp": ["*.cpp", "*.hpp"], "gdscript": ["*.gd"], "csharp": ["*.cs"], "cmake": ["*CMakeLists.txt"]}
NOT_CODE = {"", "text", "sh", "bash", "console", "json", "ini", "mermaid"}
BLOCK = re.compile(r"^ *```(\S*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


def flatten(code):
    return "\n" + "".join(f"{line.strip()}\n" for line in code.splitlines() if line.strip())


def tested_code(language):
    patterns = [f"{top}/{name}" for top in ("tests", "examples", "demo") for name in TESTED_FILES[language]]
    return [flatten((ROOT / file).read_text()) for file in machine.project_files(*patterns)]


def snippet_faults(text):
    for language, code in BLOCK.findall(text):
        if language in TESTED_FILES:
            if not any(flatten(code) in source for source in tested_code(language)):
                yield f"no tested file holds the block that begins {code.splitlines()[0]!r}"
        elif language not in NOT_CODE:
            yield f"no test covers blocks of {language}"


def command_faults(text):
    for command in re.findall(r"\./dev +([^`#|>&;\n]+)", text):
        words = [word for word in shlex.split(command) if not re.fullmatch(r"[A-Z]+(\.\w+)?", word)]  # Placeholders.
        try:
            with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
                dev.make_parser().parse_args(words)
        except SystemExit as stop:
            if stop.code != 0:
                yield f"dev does not accept {command.strip()!r}"


def link_faults(text, folder):
    for target in re.findall(r"\]\(([^)#\s]+)", BLOCK.sub("", text)):
        if "://" not in target and not (folder / target).exists():
            yield f"there is no {target}"


for page in machine.project_files("*.md"):
    text = (ROOT / page).read_text()
    report(str(page), [*snippet_faults(text), *command_faults(text), *link_faults(text, ROOT / page.parent)])
