"""Prints a scene, its verdict, and both engines' frames side by side."""

import json
from collections.abc import Iterator

from engine import Result
from judge import Judge, Verdict, evidence_in
from scene import Scene
from traces import State, Trace, traced

HEADING = f"{'x':>8}{'y':>8}{'angle':>7}{'vx':>8}{'vy':>8}{'spin':>7}{'depth':>6} touching"
WIDTH = 72
QUIET_FRAMES = 15
JOLT = 40  # px/s in one frame


def print_verdict(verdict: Verdict) -> None:
    print(as_json(verdict.scene), f"\n\nAgainst {len(verdict.references)} runs of the built-in engine:")
    for difference in verdict.unexplained:
        print(f"  DIFFERS ({difference.kind}) {difference}")
    for difference, reason in verdict.excused:
        print(f"  excused ({reason}) {difference}")
    if not verdict.unexplained and not verdict.excused:
        print("  nothing differs")


def as_json(scene: Scene) -> str:
    """With a line for each node and each action."""
    lines = [json.dumps({key: value for key, value in scene.items() if key not in ("nodes", "actions")})[:-1]]
    for part in ("nodes", "actions"):
        entries = ",".join(f"\n  {json.dumps(name)}: {json.dumps(entry)}" for name, entry in scene[part].items())
        lines.append(f'"{part}": {{{entries}}}')
    return ",\n".join(lines) + "}"


def show(judge: Judge, scene: Scene, every_frame: bool) -> None:
    verdict = judge.compare([scene])[0]
    print_verdict(verdict)
    results = [play([traced(scene)])[0] for play in (judge.built_in.play, judge.candidate)]
    built_in, ours = (Trace(scene, result) for result in results)
    for reason, names in evidence_in(built_in).items():
        print(f"  evidence of '{reason.name}' on {', '.join(names)}")
    print("\nSignals\n  built-in:", _signals(results[0]), "\n  add-on:  ", _signals(results[1]))
    for name in sorted(built_in.states, key=lambda name: name not in built_in.loose):
        if name in built_in.loose or any(action["node"] == name for action in scene["actions"].values()):
            print(f"\n{name}: built-in | add-on (z: asleep)\n{'time':>6}{HEADING:{WIDTH}}|{HEADING}")
            print(*_rows(built_in.states[name], ours.states.get(name, []), every_frame), sep="\n")


def _signals(result: Result) -> str:
    return "; ".join(f"{time:.3f} {listener} {signal} {other}" for time, listener, signal, other in result["signals"])


def _rows(built_in: list[State], ours: list[State], every_frame: bool) -> Iterator[str]:
    """Unless every frame is wanted: those around an event on either engine, and a few between."""
    events = {*_events(built_in), *_events(ours)}
    for frame, (left, right) in enumerate(zip(built_in, ours)):
        if every_frame or frame % QUIET_FRAMES == 0 or events & {frame - 1, frame, frame + 1}:
            yield f"{left.time:6.3f}{_cell(left):{WIDTH}}|{_cell(right)}"


def _events(states: list[State]) -> Iterator[int]:
    for frame, (before, after) in enumerate(zip(states, states[1:]), 1):
        is_jolted = abs(after.vx - before.vx) + abs(after.vy - before.vy) > JOLT or abs(after.depth - before.depth) > 1
        if is_jolted or before.asleep != after.asleep or set(before.touching) != set(after.touching):
            yield frame


def _cell(state: State) -> str:
    pose = f"{state.x:8.1f}{state.y:8.1f}{state.angle:7.2f}"
    motion = f"{state.vx:8.1f}{state.vy:8.1f}{state.spin:7.2f}"
    return f"{pose}{motion}{state.depth:6.1f} {'z ' if state.asleep else ''}{','.join(sorted(state.touching))}"
