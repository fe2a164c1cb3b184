"""The parts of the benchmark. Each prints its table, and returns its targets."""

import json
import subprocess
import sys
from typing import NamedTuple

from benchmarks import corpus
from benchmarks.peers import measure
from benchmarks.peers.sides import EMBEDDING_PEERS, SERVER_MEMORIES, Bare, Particles, UnpaddedMemoryService
from benchmarks.speed import timed
from tests.support.sandbox import PARTICLES

COLUMNS = "Query ms", "(CPU)", "Write ms", "(CPU)", "First", "In ten", "Peak MB"


class Target(NamedTuple):
    name: str
    measured: float
    bound: float
    at_least: bool = False
    unit: str = "x"

    def __str__(self):
        met = self.measured >= self.bound if self.at_least else self.measured <= self.bound
        wanted = f"{'at least' if self.at_least else 'at most'} {self.bound:g}{self.unit}"
        return f"{'met' if met else 'MISSED':<8}{self.measured:>7.2f}{self.unit:<5}{wanted:<16}{self.name}"


def row(name, *cells):
    print(f"{name:<44}" + "".join(f"{cell:>10}" for cell in cells), flush=True)


def cells(one):
    times = (f"{ms:.1f}" for ms in (one.query, one.query_cpu, one.write, one.write_cpu))
    return *times, f"{one.first:.1%}", f"{one.in_ten:.1%}", f"{one.memory:.0f}"


def peers(scratch, count):
    beliefs = corpus.beliefs(count)
    ours = Particles(scratch, beliefs)
    embedding = [kind(scratch, beliefs) for kind in EMBEDDING_PEERS]
    unpadded = UnpaddedMemoryService(scratch, beliefs)
    sides = [ours, *embedding, unpadded, *(kind(scratch, beliefs) for kind in SERVER_MEMORIES)]
    with measure.running(sides):
        figures = measure.warm(dict.fromkeys(sides, count))
    print()
    row(f"{count:,} beliefs", *COLUMNS)
    for side in sides:
        row(side.name, *cells(figures[side]))

    listed = measure.medians(measure.until_tools_listed, sides, 5)
    answered = measure.medians(measure.until_first_answer, sides, 5)
    print()
    row("From a server's start until, in ms", "Tools", "Answer")
    for side in sides:
        row(side.name, f"{listed[side]:.0f}", f"{answered[side]:.0f}")

    for call, bound in (("query", 6), ("write", 4)):
        times = {side: getattr(figures[side], call) for side in sides}
        fastest = min(embedding, key=times.get)
        name = f"The fastest embedding peer's {call} ({fastest.name}) / ours, at {count:,}"
        yield Target(name, times[fastest] / times[ours], bound, at_least=True)
        yield Target(f"  The same for {unpadded.name}", times[unpadded] / times[ours], bound, at_least=True)


def session_starts(sides):
    """Each side's hook, and then the baseline. All but a side's first start find their digest rendered."""
    hook, bare = (PARTICLES, "hook", "session-start"), (sys.executable, "-c", "import json, sqlite3")

    def run(side, number):
        place = side or sides[0]
        payload = json.dumps({"session_id": f"s{number}", "cwd": str(place.project), "source": "startup"})
        printed = subprocess.check_output(hook if side else bare, input=payload.encode(), env=place.box.env)
        assert not side or b"Must follow" in printed

    return measure.medians(lambda *arguments: timed(run, *arguments), (*sides, None), 201).values()


def embed_longest_passages(side):
    """Passages as long as the model reads take the most memory to embed."""
    questions = [question for _, _, question in corpus.beliefs(200)]
    passages = (" ".join(questions[n : n + 25]) for n in range(0, 200, 25))
    side.client.call("deposit_text", text="\n\n".join(passages))
    side.client.call("query", question="What is the timeout?")


def scale(scratch, medium, large):
    beliefs = corpus.beliefs(medium)
    ours, *others = (kind(scratch, beliefs) for kind in (Particles, *SERVER_MEMORIES))
    larger = Particles(scratch, corpus.beliefs(large))
    counts = {larger: large} | dict.fromkeys([ours, *others], medium)
    with measure.running(counts):
        figures = measure.warm(counts)
        embed_longest_passages(larger)
        memory = measure.peak_memory(larger)
    print()
    row("Larger stores", *COLUMNS)
    for side, count in counts.items():
        row(f"{side.name}, {count:,}", *cells(figures[side]))
    for side in others:
        yield Target(f"Our query / {side.name}, at {medium:,}", figures[ours].query / figures[side].query, 1)
    yield Target(f"Our query at {large:,} / at {medium:,}", figures[larger].query / figures[ours].query, 5)
    yield Target(f"Our peak memory at {large:,}, after the longest passages too", memory, 220, unit=" MB")

    bare = Bare(ours.box)
    listed = measure.medians(measure.until_tools_listed, (ours, bare), 21)
    at_medium, at_large, python = session_starts((ours, larger))
    starts = {
        f"Server start at {medium:,} / a bare MCPServer": (listed[ours], listed[bare], 1.1),
        f"Session start at {medium:,} / json, sqlite3": (at_medium, python, 1.6),
        f"Session start at {large:,} / json, sqlite3": (at_large, python, 1.6),
    }
    print()
    row("Starts, in ms", "Ours", "Baseline")
    for name, (taken, baseline, bound) in starts.items():
        row(name, f"{taken:.1f}", f"{baseline:.1f}")
        yield Target(name, taken / baseline, bound)
