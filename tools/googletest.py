"""Runs a GoogleTest program, split among the cores."""

import re
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from tools import machine
from tools.results import Command, Outcome, capture

FINISHED_TEST = re.compile(r"^\[ RUN +\] (\S+)\n(.*?)\[ +(OK|FAILED|SKIPPED) +\] \1\b", re.MULTILINE | re.DOTALL)


def _report(outcome: Outcome) -> list[str]:
    lines = [
        f"PASS {name}" if verdict == "OK" else f"FAIL {name}: {said.strip()[:3000]}"
        for name, said, verdict in FINISHED_TEST.findall(outcome.output)
        if verdict != "SKIPPED"
    ]
    return lines + outcome.unexplained_failure(lines)


def run_googletest(command: Command, pattern: str, env: Mapping[str, str] = {}, seconds: float = 900) -> list[str]:
    """One PASS or FAIL line for each test that `pattern` matches."""

    def run_shard(index: int) -> Outcome:
        shard = {"GTEST_TOTAL_SHARDS": str(machine.CORES), "GTEST_SHARD_INDEX": str(index), "RC_PARAMS": "seed=1"}
        return capture([*command, f"--gtest_filter={pattern}", "--gtest_color=no"], seconds, {**shard, **env})

    with ThreadPoolExecutor(machine.CORES) as pool:
        lines = [line for outcome in pool.map(run_shard, range(machine.CORES)) for line in _report(outcome)]
    return lines or [f"FAIL {pattern}: no test has such a name"]
