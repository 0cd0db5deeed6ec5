"""Compares many scenes at once: drops what chaos explains, then what a listed reason explains."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine import Engine, Result
from nudges import nudged
from outcomes import Difference, Outcomes, differences
from reasons import REASONS, Reason
from scene import Scene
from traces import Trace, traced

# Only scenes that still differ get the next round, which keeps the usual scene to one run.
NUDGE_ROUNDS = (range(1), range(1, 3), range(3, 9), range(9, 24))
# A chaotic scene can have endings too rare for those rounds to meet.
CHAOS_NUDGES = range(24, 64)
TWIN_ROUNDS = (range(6), range(24))

Candidate = Callable[[Sequence[Scene]], list[Result]]


@dataclass
class Verdict:
    scene: Scene
    tried: Outcomes
    references: list[Outcomes] = field(default_factory=list)
    unexplained: list[Difference] = field(default_factory=list)
    excused: list[tuple[Difference, str]] = field(default_factory=list)

    def excuse(self, reason: str, excused: list[Difference]) -> None:
        self.excused += [(difference, reason) for difference in excused]
        self.unexplained = [difference for difference in self.unexplained if difference not in excused]

    def is_chaotic(self) -> bool:
        return any(differences(self.scene, run, self.references[:1]) for run in self.references[1:])


class Plea(NamedTuple):
    """Reasons for which a scene shows evidence, each with the nodes that show it."""

    verdict: Verdict
    trace: Trace
    evidence: dict[Reason, list[str]]

    @property
    def name(self) -> str:
        return " + ".join(reason.name for reason in self.evidence)

    def covered(self) -> list[Difference]:
        """A reason excuses nothing about bodies that had no dealings with those that show it."""
        group = self.trace.with_companions(name for names in self.evidence.values() for name in names)
        return [
            difference
            for difference in self.verdict.unexplained
            if group.intersection(difference.nodes)
            and all(reason.covers(difference, self.verdict) for reason in self.evidence)
        ]

    def twin(self) -> Scene:
        scene = self.verdict.scene
        for reason, names in self.evidence.items():
            scene = reason.twin(self.trace, names, scene) if reason.twin else scene
        return scene


class Judge(NamedTuple):
    built_in: Engine
    candidate: Candidate

    def compare(self, scenes: Sequence[Scene]) -> list[Verdict]:
        verdicts = [Verdict(scene, result["outcomes"]) for scene, result in zip(scenes, self.candidate(scenes))]
        differing = verdicts
        for numbers in NUDGE_ROUNDS:
            self._calibrate(differing, numbers)
            differing = [verdict for verdict in differing if verdict.unexplained]
        self._calibrate([verdict for verdict in differing if verdict.is_chaotic()], CHAOS_NUDGES)
        self._explain([verdict for verdict in differing if verdict.unexplained])
        return verdicts

    def _calibrate(self, verdicts: list[Verdict], numbers: range) -> None:
        for verdict, runs in zip(verdicts, self._nudged_runs([verdict.scene for verdict in verdicts], numbers)):
            verdict.references += runs
            verdict.unexplained = differences(verdict.scene, verdict.tried, verdict.references)

    def _nudged_runs(self, scenes: list[Scene], numbers: range) -> list[list[Outcomes]]:
        results = iter(self.built_in.play([nudged(scene, number) for scene in scenes for number in numbers]))
        return [[next(results)["outcomes"] for _ in numbers] for _ in scenes]

    def _explain(self, verdicts: list[Verdict]) -> None:
        """Tries each reason alone, then a twin that is rid of all of a scene's failures."""
        results = self.built_in.play([traced(verdict.scene) for verdict in verdicts])
        traces = [Trace(verdict.scene, result) for verdict, result in zip(verdicts, results)]
        pleas = [Plea(verdict, trace, evidence_in(trace)) for verdict, trace in zip(verdicts, traces)]
        for reason in REASONS:
            alone = [
                plea._replace(evidence={reason: plea.evidence[reason]}) for plea in pleas if reason in plea.evidence
            ]
            if reason.twin:
                self._try_twins(alone)
            else:
                for plea in alone:
                    plea.verdict.excuse(plea.name, plea.covered())
        together = [
            plea._replace(evidence={r: names for r, names in plea.evidence.items() if r.twin}) for plea in pleas
        ]
        self._try_twins([plea for plea in together if len(plea.evidence) > 1])

    def _try_twins(self, pleas: list[Plea]) -> None:
        for numbers in TWIN_ROUNDS:
            pleas = [plea for plea in pleas if plea.covered()]
            for plea, runs in zip(pleas, self._nudged_runs([plea.twin() for plea in pleas], numbers)):
                remaining = {each.key for each in differences(plea.verdict.scene, plea.verdict.tried, runs)}
                plea.verdict.excuse(plea.name, [each for each in plea.covered() if each.key not in remaining])


def evidence_in(trace: Trace) -> dict[Reason, list[str]]:
    return {reason: names for reason in REASONS if (names := reason.find(trace))}
