"""Whether the current value of a changed fact comes first, and whether true facts are left alone.

Usage: python -m benchmarks.rot [CASES.jsonl]

Each `repo` has a store. With no attribute, every `old` is asserted, then every `a`, `b` and `new`.
The `question` of an update asks for its `new`, and that of a compatible pair for its `a`.

Each line is asserted alone, so this does not show that lines of one file are never taken for versions. An
unsure later version goes first only with 92% of the older's score. On the tuning repositories, winning back
the last neighbour would cost about six more updates.
"""

import argparse
import asyncio
import json
import os
import tempfile
from collections import Counter
from pathlib import Path

from particles_mcp.cli.running import opened
from particles_mcp.service.beliefs.assertion import assert_belief
from particles_mcp.service.beliefs.recording import Assertion
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import Caller
from particles_mcp.service.core.observer import observing
from particles_mcp.service.search.query import Query, query
from tests.support.sandbox import clean_environment


async def is_first(memory, question, wanted, other):
    reply = await query(memory, None, Query(question))
    assert "note" not in reply, "The search model is needed."
    found = [result["id"] for result in reply["results"]]
    return wanted in found and other not in found[: found.index(wanted)]


async def outcomes(memory, cases):
    """Yield each measure of each case, with whether it holds."""
    stated = (case[side] for side in ("old", "a", "b", "new") for case in cases if side in case)
    ids = {text: (await assert_belief(memory, Caller("agent"), Assertion(text)))["id"] for text in stated}
    async with observing(memory, None) as (db, view):
        beliefs = {belief.id: belief for belief in await load_beliefs(memory, db, view, list(ids.values()))}
    for case in cases:
        if case["type"] == "update":
            old, new = ids[case["old"]], ids[case["new"]]
            yield "Updates right", await is_first(memory, case["question"], new, old)
            yield "Updates flagged", bool(beliefs[old].conflicts)
        elif case["type"] == "compatible":
            a, b = ids[case["a"]], ids[case["b"]]
            yield "True pairs with a side lost", {beliefs[a].status, beliefs[b].status} != {"ACTIVE"}
            yield "False alarms", bool(beliefs[a].conflicts or beliefs[b].conflicts)
            if "question" in case:
                yield "Older neighbours first", await is_first(memory, case["question"], a, b)


async def measure(cases):
    counts = Counter()
    for number, repo in enumerate(dict.fromkeys(case.get("repo") for case in cases)):
        async with opened(f"store{number}", create=True, download=True) as memory:
            own = [case for case in cases if case.get("repo") == repo]
            counts.update([outcome async for outcome in outcomes(memory, own)])
    for name in dict.fromkeys(name for name, _ in counts):
        print(f"{name:30}{counts[name, True]} of {counts[name, True] + counts[name, False]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", type=Path, nargs="?", default=Path(__file__).with_name("rot_cases.jsonl"))
    lines = parser.parse_args().cases.read_text(encoding="utf-8").split("\n")
    with tempfile.TemporaryDirectory() as home:
        environment = clean_environment(home)
        os.environ.clear()
        os.environ.update(environment)
        asyncio.run(measure([json.loads(line) for line in lines if line.strip()]))


if __name__ == "__main__":
    main()
