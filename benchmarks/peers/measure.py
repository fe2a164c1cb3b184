"""The same work for several sides, which take turns so that a busy machine slows them all."""

import contextlib
import os
import random
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks import corpus

WARM_UP, QUESTIONS, WRITES = 20, 200, 100
CALLS_A_TURN = 10


@dataclass
class Figures:
    query: float
    query_cpu: float
    write: float
    write_cpu: float
    first: float
    in_ten: float
    memory: float


def since(started):
    return 1000 * (time.perf_counter() - started)


def cpu_time(side):
    """Milliseconds, of all the server's threads."""
    fields = Path(f"/proc/{side.client.process.pid}/stat").read_text().rpartition(")")[2].split()
    return 1000 * (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_memory(side):
    status = Path(f"/proc/{side.client.process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def in_turns(action, work):
    """For each side and its items: the median time, the mean processor time, and the results."""
    times, results = ({side: [] for side in work} for _ in range(2))
    before = {side: cpu_time(side) for side in work}
    for start in range(0, max(map(len, work.values())), CALLS_A_TURN):
        for side, items in work.items():
            for item in items[start : start + CALLS_A_TURN]:
                started = time.perf_counter()
                results[side].append(action(side, *item))
                times[side].append(since(started))
            # An inference library's threads spin for a while after a call, which would slow the next side.
            time.sleep(0.1)
    return {
        side: (statistics.median(times[side]), (cpu_time(side) - before[side]) / len(items), results[side])
        for side, items in work.items()
    }


def rank(side, subject, claim, question):
    found = side.search(question, subject)
    return found.index(claim["content"]) if claim["content"] in found else float("inf")


def write(side, subject, claim, question):
    side.write(subject, claim)


@contextlib.contextmanager
def running(sides):
    with contextlib.ExitStack() as stack:
        for side in sides:
            stack.enter_context(side.start())
        yield


def warm(counts):
    """Figures for each running side, given how many beliefs it holds. No side is asked anything twice."""
    asked, new = {}, {}
    for side, count in counts.items():
        beliefs = corpus.beliefs(count + WRITES)
        asked[side] = random.Random(2).sample(beliefs[:count], WARM_UP + QUESTIONS)
        new[side] = beliefs[count:]
    in_turns(rank, {side: items[:WARM_UP] for side, items in asked.items()})
    queries = in_turns(rank, {side: items[WARM_UP:] for side, items in asked.items()})
    writes = in_turns(write, new)
    return {
        side: Figures(
            *queries[side][:2],
            *writes[side][:2],
            first=statistics.mean(place == 0 for place in queries[side][2]),
            in_ten=statistics.mean(place < 10 for place in queries[side][2]),
            memory=peak_memory(side),
        )
        for side in counts
    }


def medians(action, sides, rounds):
    """The median of what `action(side, round)` gives, for each side."""
    rows = [[action(side, number) for side in sides] for number in range(rounds)]
    return dict(zip(sides, map(statistics.median, zip(*rows, strict=True)), strict=True))


def until_tools_listed(side, _):
    started = time.perf_counter()
    with side.start() as client:
        assert client.request("tools/list")["tools"]
        return since(started)


def until_first_answer(side, number):
    subject, _, question = corpus.beliefs(number + 1)[number]
    started = time.perf_counter()
    with side.start() as client:
        client.request("tools/list")
        assert side.search(f"Remind me: {question}", subject)
        return since(started)
