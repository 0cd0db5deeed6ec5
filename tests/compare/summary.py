"""Counts verdicts, and groups the scenes that differ by outcome, by set-up and by ingredient."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from ingredients import ingredients
from judge import Verdict
from scene import Scene

EXAMPLES = 6
MOST_INGREDIENTS = 15


class Summary:
    def __init__(self) -> None:
        self.scenes: dict[int, Scene] = {}
        self.unexplained: dict[int, Verdict] = {}
        self._excused: dict[int, set[str]] = {}
        self._chaotic = 0

    def add(self, seed: int, verdict: Verdict) -> None:
        self.scenes[seed] = verdict.scene
        if verdict.unexplained:
            self.unexplained[seed] = verdict
        elif verdict.excused:
            self._excused[seed] = {name for _, names in verdict.excused for name in names.split(" + ")}
        elif len(verdict.references) > 1:
            self._chaotic += 1

    def headline(self) -> str:
        count, total = len(self.unexplained), len(self.scenes)
        return f"{count} of {total} scenes ({count / total:.2%}) differ without a listed reason"

    def print(self) -> None:
        alike = len(self.scenes) - self._chaotic - len(self._excused) - len(self.unexplained)
        print(f"{alike} alike, {self._chaotic} within the built-in engine's chaos, {len(self._excused)} excused")
        print(self.headline())
        self._print_groups("Excused, by reason", self._excused, self._excused.__getitem__)
        self._print_groups("By plainest outcome", self.unexplained, lambda s: [self.unexplained[s].unexplained[0].kind])
        self._print_shares("By set-up", lambda scene: scene["setups"], len(self.scenes))
        self._print_shares("By ingredient, those most in excess of the average", ingredients, MOST_INGREDIENTS)

    def print_each(self) -> None:
        for seed, verdict in self.unexplained.items():
            print(f"{seed:6} {'+'.join(verdict.scene['setups']):22}", "; ".join(map(str, verdict.unexplained[:3])))

    def _examples(self, seeds: list[int]) -> str:
        """The smallest scenes are the easiest to read."""
        by_size = sorted(seeds, key=lambda seed: len(self.scenes[seed]["nodes"]) + len(self.scenes[seed]["actions"]))
        return " ".join(map(str, by_size[:EXAMPLES]))

    def _print_groups(self, title: str, seeds: Iterable[int], labels: Callable[[int], Iterable[str]]) -> None:
        if groups := _grouped(seeds, labels):
            print(f"\n{title}")
        for label, members in sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])):
            print(f"  {label:40} {len(members):5}   {self._examples(members)}")

    def _print_shares(self, title: str, labels: Callable[[Scene], Iterable[str]], most: int) -> None:
        totals = Counter(label for scene in self.scenes.values() for label in set(labels(scene)))
        groups = _grouped(self.unexplained, lambda seed: labels(self.scenes[seed]))
        average = len(self.unexplained) / len(self.scenes)

        def excess(label: str) -> float:
            return (len(groups[label]) - average * totals[label]) / math.sqrt(totals[label])

        if groups:
            print(f"\n{title}")
        for label in sorted(sorted(groups), key=excess, reverse=True)[:most]:
            count, total = len(groups[label]), totals[label]
            print(f"  {label:40} {count:5} of {total:<5} {count / total:4.0%}   {self._examples(groups[label])}")


def _grouped(seeds: Iterable[int], labels: Callable[[int], Iterable[str]]) -> dict[str, list[int]]:
    groups = defaultdict(list)
    for seed in seeds:
        for label in set(labels(seed)):
            groups[label].append(seed)
    return groups
