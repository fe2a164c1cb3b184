"""How query and write times grow with a team's store on PostgreSQL, and what its vector index misses.

Usage: python -m benchmarks.team [--small 100000 --large 1000000]      (after tests/clients/install)

The two stores take turns, so that a busy machine slows both.

They hold five people's beliefs in 43 projects, one in 19 retracted, and no passages. The server has
shared_buffers=4GB and fsync on. The larger takes about 17 minutes to load. A member calls the service
directly, 200 times a row. A rare term is a name such as `billing-api-12`. In common words the question says
`billing api`, and any such service answers it. An assertion includes its reconciling.

A vector is the search model's for the text without its numbers, plus a random direction for its service and
another for the text. A million thus form 2,000 tight clusters, with a cosine of 0.93 between services,
against 0.92 with the model itself. Recall is against exact scans made outside the database. It falls further
by cosine than by bits, because one bit per dimension cannot order 500 nearly equal vectors. A project of
under 20,000 items is scanned whole, and does not use the HNSW graph.
"""

import argparse
import asyncio
import os
import random
import re
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import team_store
from benchmarks.team_store import PEOPLE, SHARES, Stated, SyntheticEmbedder, workspace_of
from particles_mcp.domain.core.ids import belief_id
from particles_mcp.domain.core.settings import Settings
from particles_mcp.domain.core.view import Access
from particles_mcp.host.state.home import find_home
from particles_mcp.models.embedder import OnnxEmbedder
from particles_mcp.service.beliefs.assertion import assert_belief
from particles_mcp.service.beliefs.recording import Assertion
from particles_mcp.service.core.memory import Caller, Memory, open_team_memory
from particles_mcp.service.core.observer import observe
from particles_mcp.service.recall.digest import digest
from particles_mcp.service.search.query import Query, query
from particles_mcp.store.db.database import batches
from particles_mcp.store.db.lens import in_view
from particles_mcp.store.indexes import vectors
from particles_mcp.store.postgres import vectors as hnsw
from tests.support.postgres import Postgres
from tests.support.sandbox import clean_environment

FILTERS = (None, "large", "medium", "small")
_MEMBER = PEOPLE[0]
_SETTINGS = ("shared_buffers=4GB", "maintenance_work_mem=2GB", "max_wal_size=16GB")
_WARM_UP, _ROUNDS, _DIGESTS = 20, 200, 3
_SHORTLIST = 30
"""What a default query asks of the index."""


class Team(NamedTuple):
    memory: Memory
    stated: list[Stated]

    def seen_in(self, project):
        """The places in `stated` of what the member should find there."""
        return [
            number
            for number, one in enumerate(self.stated)
            if project in (None, one.project)
            and not one.retracted
            and (one.kind != "preference" or one.person == _MEMBER)
        ]

    def sample(self, project, seed):
        numbers = random.Random(seed).choices(self.seen_in(project), k=_WARM_UP + _ROUNDS)
        return [self.stated[number] for number in numbers]


def in_common_words(text):
    """`billing-api-12` is named by ten beliefs. `billing` and `api` are in one of twenty and one of ten."""
    return re.sub(r"\d+", "", re.sub(r"([a-z]+)-([a-z]+)-\d+", r"\1 \2", text))


def _name(project):
    return f"project of {SHARES[project]}%" if project else "no filter"


async def ask(team, project, one, common):
    """Whether the first result answers, and whether any does. In common words, several services will do."""
    read = in_common_words if common else str
    reply = await query(team.memory, project and workspace_of(project), Query(read(one.question)))
    answers = [read(result["content"]) == read(one.content) for result in reply["results"]]
    return any(answers[:1]), any(answers)


async def write(team, project, one, number):
    assertion = Assertion(f"The {one.service} is built by pipeline {number}.")
    reply = await assert_belief(team.memory, Caller("agent", project and workspace_of(project)), assertion)
    assert reply["verdict"] != "DUPLICATE"


async def render(team, project):
    async with team.memory.store.locked() as db:
        await db.fetch("DELETE FROM digests")
    assert "Must follow" in await digest(team.memory, workspace_of(project))


async def in_turns(name, sides, warm_up=_WARM_UP):
    """`sides` has a list of calls for each store. Returns what each store's calls returned."""
    times, results = [[] for _ in sides], [[] for _ in sides]
    for calls in zip(*sides, strict=True):
        for side, call in enumerate(calls):
            started = time.perf_counter()
            results[side].append(await call())
            times[side].append(1000 * (time.perf_counter() - started))
    medians, slow = np.percentile(np.array(times)[:, warm_up:], (50, 95), axis=1)
    columns = (f"{median:7.1f} ms, p95 {p95:7.1f} |" for median, p95 in zip(medians, slow, strict=True))
    print(f"{name:<40}{''.join(columns)} {medians[-1] / medians[0]:.2f}x", flush=True)
    return [side[warm_up:] for side in results]


async def queries(teams):
    for project in FILTERS:
        for common in (False, True):
            sides = [
                [partial(ask, team, project, one, common) for one in team.sample(project, 1)]
                for team in teams
            ]
            hits = await in_turns(
                f"Query, {'common words' if common else 'rare term'}, {_name(project)}", sides
            )
            rates = (f"{first:.1%} first, {listed:.1%} in ten" for first, listed in np.mean(hits, axis=1))
            print(f"{'  answered':<43}{' | '.join(rates)}", flush=True)


async def writes(teams):
    # Last of all, the unbound agent: what it states is in every project's view.
    for project in reversed(FILTERS):
        sides = [
            [partial(write, team, project, one, random.getrandbits(30)) for one in team.sample(project, 2)]
            for team in teams
        ]
        await in_turns(f"Assertion, {_name(project)}", sides)


async def digests(teams):
    for project in ("small", "large"):
        sides = [[partial(render, team, project)] * _DIGESTS for team in teams]
        await in_turns(f"Digest, {_name(project)}", sides, warm_up=0)


async def all_vectors(team):
    parts = batches([one.content for one in team.stated], 10_000)
    return np.concatenate([np.array(await team.memory.embedder.embed(part)) for part in parts])


async def recall(team, everything):
    """The exact scans are made here, from the vectors and from who stated what, without the database."""
    embedder = team.memory.embedder
    for project in FILTERS:
        numbers, shares = team.seen_in(project), []
        place = {belief_id(team.stated[number].content): at for at, number in enumerate(numbers)}
        seen = everything[numbers]
        signs = np.packbits(seen > 0, axis=1).view(np.uint64).T.copy()
        lens = in_view((await observe(team.memory, project and workspace_of(project))).view)
        asked = np.array(await embedder.embed([one.question for one in team.sample(project, 3)[:_ROUNDS]]))
        for vector, cosines in zip(asked, asked @ seen.T, strict=True):
            async with team.memory.store.read() as db:
                near = await hnsw.shortlist(db, lens, team_store.MODEL, vectors.signs_of(vector), _SHORTLIST)
                found = await vectors.nearest(db, lens, embedder.model, vector, _SHORTLIST)
            differing = signs ^ np.packbits(vector > 0).view(np.uint64)[:, None]
            bits = np.bitwise_count(differing).sum(axis=0, dtype=np.uint16)
            by_index = sorted((place[item] for item in near), key=bits.__getitem__)
            rescored = [place[item] for item in found]
            shares.append((_of_ten_nearest(by_index, bits), _of_ten_nearest(rescored, -cosines)))
        of_signs, of_cosines = np.mean(shares, axis=0)
        name = f"Recall@10, {len(team.stated):,}, {_name(project)}"
        print(f"{name:<43}{of_signs:.3f} by sign bits, {of_cosines:.3f} by cosine", flush=True)


def _of_ten_nearest(found, distances):
    """Whatever ties with the tenth is one of them."""
    count = min(10, len(distances))
    return np.sum(distances[found[:count]] <= np.partition(distances, count - 1)[count - 1]) / count


def member_of(url, embedder, stated):
    os.environ["PARTICLES_DATABASE_URL"] = url
    memory = open_team_memory(find_home(), Settings(), embedder)
    return Team(memory._replace(store=memory.store.used_with(Access(_MEMBER))), stated)


async def measure(postgres, sizes):
    embedder = SyntheticEmbedder(OnnxEmbedder(Settings().embedding, patience=600))
    assert not (cause := await embedder.unavailable()), cause
    teams = []
    for size in sizes:
        url, started = postgres.url(postgres.new_database()), time.perf_counter()
        teams.append(team := member_of(url, embedder, team_store.statements(size)))
        await team_store.load(team.memory, url, team.stated)
        print(f"{size:,} beliefs loaded in {time.perf_counter() - started:.0f} s", flush=True)
    postgres.sql("postgres", "CHECKPOINT")
    for team in teams:
        await recall(team, await all_vectors(team))
    await queries(teams)
    await digests(teams)
    await writes(teams)
    for team in teams:
        await team.memory.store.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--small", type=int, default=100_000)
    parser.add_argument("--large", type=int, default=1_000_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, Postgres(*_SETTINGS) as postgres:
        environment = clean_environment(Path(home))
        os.environ.clear()
        os.environ.update(environment)
        asyncio.run(measure(postgres, (options.small, options.large)))


if __name__ == "__main__":
    main()
