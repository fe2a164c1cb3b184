"""One project with any number of turns and beliefs, in real technical English, written without the pipeline.

The words are runs from the comments and docstrings of Python's standard library. Only the last few items
have the search model's vectors, and the rest have random ones.
"""

import random
import re
import sysconfig
import time
from functools import cache
from pathlib import Path

import numpy as np

from particles_mcp.domain.activity.turns import call_turn, result_turn, tool_use
from particles_mcp.domain.core.lifecycle import Reading, in_scope
from particles_mcp.domain.core.settings import Settings, model_name
from particles_mcp.domain.core.sources import Details, Snapshot
from particles_mcp.domain.core.statements import Statement, Turn
from particles_mcp.domain.extraction.drafts import belief_draft
from particles_mcp.domain.intake.admit import source_at
from particles_mcp.host.repository.workspace import identify
from particles_mcp.host.state.home import Home
from particles_mcp.service.core.memory import open_memory
from particles_mcp.service.core.observer import project_of
from particles_mcp.service.sources.timelines import prepare_turn, record_timeline
from particles_mcp.store.facts import corpus, writes
from particles_mcp.store.indexes import vectors

KINDS = ("fact",) * 6 + ("decision",) * 3 + ("reference",) * 9 + ("rule", "lesson")
_SOURCE_SIZE = 200
_PROSE = re.compile(r"(?m)^[ \t]*(?:# |\"\"\")?((?:[A-Za-z']+[,.]? ){5,}[A-Za-z']+[,.]?)$")


@cache
def _words():
    files = sorted(Path(sysconfig.get_path("stdlib")).rglob("*.py"))
    own = (file for file in files if not {"test", "site-packages"} & set(file.parts))
    return " ".join(line for file in own for line in _PROSE.findall(file.read_text("latin-1"))).split()


def prose(rng, least, most):
    """Runs of up to 12 words, so that two texts may share a phrase but are never the same."""
    words, wanted = [], rng.randint(least, most)
    while len(words) < wanted:
        start = rng.randrange(len(_words()) - 12)
        words += _words()[start : start + 12]
    return " ".join(words[:wanted])


async def fill(box, project, turns, beliefs):
    """Leave the last source of each sort without vectors, for the real model to make."""
    memory, rng = open_memory(Home(str(box.state), ""), Settings(), "memory"), random.Random(1)
    sources = [_session] * (turns // _SOURCE_SIZE - 1) + [_claims] * (beliefs // _SOURCE_SIZE - 1)
    for number, add in enumerate([*rng.sample(sources, len(sources)), _session, _claims]):
        if number == len(sources):
            await _make_up_vectors(memory)
        date = time.time() - 600 * (len(sources) + 3 - number)
        async with memory.store.write("particles", "benchmark", durable=False) as tx:
            scope = await project_of(tx, identify(str(project)))
            source_type = "transcript" if add is _session else "claims"
            source = source_at(f"file:///past/{number}.jsonl", source_type, "user")
            snapshot = Snapshot(str(number), 1, _SOURCE_SIZE, date, Details(), "")
            stored = await corpus.add_fixed_source(tx, source, [scope], snapshot)
            await add(tx, rng, Reading(source, [scope], is_harvest=True), stored, snapshot)
            for queue in ("unreconciled", "unheard", "unlearnt"):
                await tx.db.fetch(f"DELETE FROM {queue}")
    async with memory.store.read() as db:
        last = await db.fetch(f"SELECT content FROM items ORDER BY number DESC LIMIT {2 * _SOURCE_SIZE}")
    await memory.store.close()
    return [content for (content,) in last]


async def _session(tx, rng, reading, number, snapshot):
    turns = []
    for line in range(_SOURCE_SIZE):
        place = Turn(f"{number}-{line}", line + 1, "user", "user", "", snapshot.date + line, f"past-{number}")
        if line % 8 == 0:
            turns.append(place._replace(text=prose(rng, 8, 50)))
        elif line % 8 in (3, 5):
            use = tool_use(
                place.key, "Bash", {"command": f"pytest -q tests/test_m{rng.randrange(300)}.py"}, "/"
            )
            turns += [call_turn(place, use), result_turn(place, use, "1 passed in 0.1s", failed=False)]
        else:
            turns.append(place._replace(role="assistant", speaker="assistant", text=prose(rng, 10, 120)))
    prepared = [prepare_turn(turn, reading.source, number, snapshot) for turn in turns]
    prepared = [said._replace(drafts=said.drafts[:1]) for said in prepared]
    await record_timeline(tx, reading, number, prepared, propose=False)


async def _claims(tx, rng, reading, number, snapshot):
    stated = (Statement(prose(rng, 14, 30), rng.choice(KINDS)) for _ in range(_SOURCE_SIZE))
    drafts = (belief_draft(reading.source, statement, snapshot.date) for statement in stated)
    await writes.add_evidence(tx, number, [in_scope(draft, reading.scopes[0]) for draft in drafts])


async def _make_up_vectors(memory):
    model, rng = model_name(memory.settings.embedding), np.random.default_rng(1)
    async with memory.store.locked() as db:
        while items := await vectors.missing(db, model, 5_000):
            made = rng.standard_normal((len(items), 384), np.float32)
            await vectors.add(
                db, model, [(item[0], vector) for item, vector in zip(items, made, strict=True)]
            )
