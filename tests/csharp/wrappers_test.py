"""What needs no .NET: the generator's refusals, and the wrappers in $GRAZE_ADDON as Godot and a reader see them."""

import os
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from tools import csharp_wrappers
from tools.godot_project import ROOT
from tools.results import capture, report

SHIPPED = Path(os.environ["GRAZE_ADDON"]) / "csharp"
METHOD = '<methods><method name="{}" {}>{}</method></methods>'
REFUSED = [
    ("the type Plane is unknown", "Node", METHOD.format("run", "", '<return type="Plane"/>')),
    (
        "the type Basis is unknown",
        "Node",
        '<signals><signal name="a"><param name="b" type="Basis[]"/></signal></signals>',
    ),
    ("the enum Key is unknown", "Node", METHOD.format("run", "", '<return type="int" enum="Key"/>')),
    ("the default nan is unknown", "Node", METHOD.format("run", "", '<param name="a" type="float" default="nan"/>')),
    ("run is vararg", "Node", METHOD.format("run", 'qualifiers="vararg"', "")),
    ("the name Native is taken", "Node", METHOD.format("native", "", "")),
    ("the name Hit is taken", "Node", METHOD.format("hit", "", "") + '<signals><signal name="hit"/></signals>'),
    ("size has no getter", "Node", '<members><member name="size" type="int"/></members>'),
    ("the base class Camera3D is unknown", "Camera3D", ""),
]


def refusal_faults(cause: str, base: str, members: str) -> list[str]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "Later.xml").write_text(f'<class name="Later" inherits="{base}">{members}</class>')
        outcome = capture([sys.executable, csharp_wrappers.__file__, folder, folder], 60)
        is_refused = outcome.status == 1 and f"Later has no C# wrapper, as {cause}" in outcome.output
        return [] if is_refused and not (folder / "csharp").exists() else [outcome.problem()]


def comment_faults(source: str) -> list[str]:
    """The compiler warns of a documentation comment that is not XML."""
    comments = "".join(line.strip()[3:] for line in source.splitlines() if line.strip().startswith("///"))
    text = "".join(ElementTree.fromstring(f"<all>{comments}</all>").itertext())
    return [f"{tag} is left" for tag in ("[code", "[method", "[member", "[param", "[/") if tag in text]


for cause, base, members in REFUSED:
    report(f"the generator stops where {cause}", refusal_faults(cause, base, members))
source = csharp_wrappers.source(ROOT / "godot" / "addon" / "doc")
is_current = (SHIPPED / "Graze2D.cs").read_text(encoding="utf-8") == source
report("the add-on holds the wrappers of the class reference", [] if is_current else ["they differ"])
report("Godot does not import the wrappers", [] if (SHIPPED / ".gdignore").exists() else ["there is no .gdignore"])
report("the comments are XML with none of the reference's markup", comment_faults(source))
