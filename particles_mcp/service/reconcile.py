"""Comparing each newly stated belief with its likely rivals. It flags and links, and retires nothing."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from particles_mcp.domain.belief import Belief
from particles_mcp.domain.links import Link, by_age, pair_of, shared_scopes
from particles_mcp.domain.reconcile import compare, read_claim, search_terms
from particles_mcp.domain.sources import LOGS
from particles_mcp.domain.view import View
from particles_mcp.domain.vocabulary import OBSERVED_BY
from particles_mcp.service.beliefs import load_beliefs
from particles_mcp.service.conflicts import open_conflict
from particles_mcp.service.memory import Memory, Progress, unreported
from particles_mcp.service.observer import observe
from particles_mcp.store import keywords, links, reconciling
from particles_mcp.store.database import Connection, Transaction
from particles_mcp.store.reconciling import Text

_BATCH = 200
_POOL, _RIVALS = 48, 14
_MAX_LINKS = 4
"""For each belief. A value that changes daily must not be linked with all of its past."""

_claim = lru_cache(maxsize=1_024)(read_claim)


async def reconcile_pending(memory: Memory, only: str | None = None, progress: Progress = unreported) -> None:
    """Reconcile one belief if it waits, or all that do. The comparing holds no lock."""
    memory, done = memory.as_owner(), 0
    while True:
        view = (await observe(memory, None)).view
        async with memory.store.read() as db:
            if not (waiting := await reconciling.waiting(db, view.tx, _BATCH, only)):
                return
            total = done + (len(waiting) if only else await reconciling.count(db))
            suspects = [pair for text, is_new in waiting for pair in await _suspects(db, text, is_new)]
            sides = list({item for pair in suspects for item in pair})
            beliefs = {one.id: one for one in await load_beliefs(memory, db, view, sides)} if sides else {}
        found = list(_links(suspects, beliefs))
        async with memory.store.write("particles", "reconcile", durable=False) as tx:
            await links.add(tx, found)
            await _flag(tx, view._replace(tx=tx.number), found, beliefs)
            await reconciling.finish(tx.db, (text.id for text, _ in waiting), view.tx)
        progress("Reconciling", done := done + len(waiting), total)
        if only:
            return


async def _suspects(db: Connection, text: Text, is_new: bool) -> list[tuple[str, str]]:
    """The belief with each rival whose text alone gives a signal, closest first."""
    claim = _claim(text.content, text.context)
    terms = search_terms(claim)
    postings = await keywords.recent_beliefs(db, terms, text.number if is_new else 2**62)
    pool = [number for number in postings.best_first[:_POOL] if number != text.number]
    # The lists were cut short, so only the whole texts show how much each shares with the claim.
    shared = [
        (len(set(terms).intersection(held)), rival) for rival, held in await reconciling.texts(db, pool)
    ]
    shared.sort(key=lambda pair: (-pair[0], pool.index(pair[1].number)))
    rivals = [rival for _, rival in shared[:_RIVALS]]
    claims = ((rival.id, _claim(rival.content, rival.context)) for rival in rivals)
    return [(text.id, item) for item, other in claims if compare(other, claim) or compare(claim, other)]


def _links(suspects: Sequence[tuple[str, str]], beliefs: dict[str, Belief]) -> Iterator[Link]:
    """Compare again, now that the evidence says which is the newer and where each stands."""
    made: dict[str, int] = {}
    for item, rival in suspects:
        sides = [
            beliefs[side] for side in (item, rival) if side in beliefs and beliefs[side].status == "ACTIVE"
        ]
        # Two things that were seen to happen cannot contradict each other, however alike they read.
        sides = [side for side in sides if side.lead.evidence.author != OBSERVED_BY]
        if len(sides) < 2 or made.get(item, 0) >= _MAX_LINKS:
            continue
        older, newer = sorted(sides, key=by_age)
        same_source = bool(_documents(older) & _documents(newer))
        claims = (_claim(side.content, side.lead.evidence.context) for side in (older, newer))
        if signal := compare(*claims, same_source=same_source):
            made[item] = made.get(item, 0) + 1
            yield Link(*pair_of(item, rival), *signal)


def _documents(belief: Belief) -> set[str]:
    """Statements of one document were written to hold together. Turns and claims come one after another."""
    return {
        held.evidence.source
        for held in belief.standing
        if held.source_type not in LOGS and not held.evidence.cited
    }


async def _flag(tx: Transaction, view: View, found: Sequence[Link], beliefs: dict[str, Belief]) -> None:
    """A contradiction is a conflict wherever both sides are in view. Between projects it stays a link."""
    for link in (link for link in found if link.kind == "contradicts"):
        if link[:2] in (standing[:2] for standing in await links.standing(tx.db, view, [link.first])):
            older, newer = sorted((beliefs[link.first], beliefs[link.second]), key=by_age)
            for scope in sorted(shared_scopes(older.scopes, newer.scopes)):
                await open_conflict(tx, view, older.id, newer.id, link.reason, scope)
