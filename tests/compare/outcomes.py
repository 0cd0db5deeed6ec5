"""Decides which outcomes of a run differ from those of the built-in engine's runs by enough for a player to notice.

The tolerances describe a player, who watches bodies of 12 to 60 px in a room of 640. Never widen one to pass.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scene import GRAVITY, Scene, step_of

Outcomes = dict[str, float]


class Tolerance(NamedTuple):
    """`least`, and a `share` of the built-in value or, if named, of another outcome `of` the same body."""

    kind: str
    least: float = 0
    share: float = 0
    of: str = ""


TOLERANCES = {
    "outside": Tolerance("stays inside"),
    "entered": Tolerance("signal"),
    "bumped": Tolerance("signal"),
    "early speed": Tolerance("top speed", 20, 0.2),
    "late speed": Tolerance("top speed", 20, 0.2),
    "midway x": Tolerance("place", 6, 0.1, "midway path"),
    "midway y": Tolerance("place", 6, 0.1, "midway path"),
    "x": Tolerance("place", 6, 0.1, "path"),
    "y": Tolerance("place", 6, 0.1, "path"),
    "width roamed": Tolerance("reach", 6, 0.15),
    "height roamed": Tolerance("reach", 6, 0.15),
    "turn": Tolerance("turn", 0.35, 0.25, "turning"),
    "asleep": Tolerance("sleep", 0.5),
    "entered at": Tolerance("signal time", 0.1, 0.1),
    "entries": Tolerance("signal count", 1, 0.34),
    "together": Tolerance("time in contact", 0.3, 0.25),
}
RANKS = {what: rank for rank, what in enumerate(TOLERANCES)}
# These say nothing about a signal that did not come.
DETAILS_OF_A_SIGNAL = ("entered at", "entries", "together")
# A further nudge can land outside the range of a few, so the range is widened by this share of itself at each end.
CHAOS_MARGIN = 0.5


class Difference(NamedTuple):
    key: str
    value: float
    low: float
    high: float

    @property
    def what(self) -> str:
        return self.key.split("|")[1]

    @property
    def nodes(self) -> list[str]:
        """The body, or the listener and the other."""
        return self.key.split("|")[::2]

    @property
    def is_more(self) -> bool:
        return self.value > self.high

    @property
    def kind(self) -> str:
        kind = TOLERANCES[self.what].kind
        if kind == "signal":
            return "extra signal" if self.is_more else "missing signal"
        if kind == "stays inside":
            return "leaves the room" if self.is_more else "stays in the room"
        return kind if kind in ("place", "turn") else f"{kind}, {'higher' if self.is_more else 'lower'}"

    def __str__(self) -> str:
        expected = f"{self.low:g}" if self.low == self.high else f"{self.low:g} to {self.high:g}"
        return f"{self.key.replace('|', ' ')}: {self.value:g}, built-in {expected}"


def differences(scene: Scene, tried: Outcomes, references: Sequence[Outcomes]) -> list[Difference]:
    """The plainest first."""
    return sorted(_differences(scene, tried, references), key=lambda found: (RANKS[found.what], found.key))


def _differences(scene: Scene, tried: Outcomes, references: Sequence[Outcomes]) -> Iterator[Difference]:
    for key in {*tried, *references[0]}:
        name, what, *_ = key.split("|")
        if what not in TOLERANCES:
            continue
        if what in DETAILS_OF_A_SIGNAL and not all(key in run for run in (tried, *references)):
            continue
        values = [run.get(key, 0) for run in references]
        value, low, high = tried.get(key, 0), min(values), max(values)
        if not low <= value <= high:
            slack = _noticeable(scene, name, what, values[0], references[0]) + CHAOS_MARGIN * (high - low)
            if not low - slack <= value <= high + slack:
                yield Difference(key, value, low, high)


def _noticeable(scene: Scene, name: str, what: str, value: float, reference: Outcomes) -> float:
    kind, least, share, of = TOLERANCES[what]
    return least + share * abs(reference[f"{name}|{of}"] if of else value) + _one_frame(scene, name, kind, reference)


def _one_frame(scene: Scene, name: str, kind: str, reference: Outcomes) -> float:
    """Extremes are read once a frame, so they are only known to what a frame changes."""
    if kind == "reach":
        return max(reference[f"{name}|early speed"], reference[f"{name}|late speed"]) * step_of(scene)
    return GRAVITY * step_of(scene) if kind == "top speed" and not scene.get("top_down") else 0
