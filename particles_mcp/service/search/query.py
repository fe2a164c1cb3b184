"""Answering a question with the beliefs and passages that bear on it.

`query` has the steps in order:
1. `core/observer.py` gives the view of the caller's project.
2. `core/candidates.py` gathers what the keyword and the vector index find in that view.
3. `domain/search/ranking.py` scores those, and `core/loading.py` loads the best as beliefs.
4. `exchanges.py` adds the turns that settled what a leading turn is about.
5. `domain/core/replies.py` and `domain/search/passages.py` word each result.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from particles_mcp.domain.conflicts.successors import Asked, lift_successors, successions
from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.replies import BeliefReply, PassageReply, ResultsReply, belief_json, with_note
from particles_mcp.domain.core.view import Filter, View
from particles_mcp.domain.core.vocabulary import Include, ItemType, Kind
from particles_mcp.domain.intake.admit import admit_field
from particles_mcp.domain.search import passages, ranking
from particles_mcp.service.core.arguments import end_of, filter_for
from particles_mcp.service.core.candidates import Retrieval, retrieve
from particles_mcp.service.core.loading import beliefs_from
from particles_mcp.service.core.memory import Embedder, Memory
from particles_mcp.service.core.observer import observe_with_parents
from particles_mcp.service.core.remote import on_engine
from particles_mcp.service.core.vectors import prepare_search
from particles_mcp.service.search.exchanges import turns_that_settle
from particles_mcp.store.db.database import Connection
from particles_mcp.store.facts import evidence, links
from particles_mcp.store.facts.hits import Finder

MAX_QUESTION_CHARS = 4_000
_TYPES: dict[Include, ItemType | None] = {"all": None, "beliefs": "belief", "passages": "passage"}
_DEPTH = 30
_LEADING = 3
_PARTIES = ("user", "assistant")


class Query(NamedTuple):
    question: str
    top_k: int = 10
    include: Include = "all"
    kind: Kind | None = None
    tags: tuple[str, ...] = ()
    subject: str | None = None
    min_confidence: float | None = None
    as_of: str | None = None
    answer: bool = False


@on_engine("query")
async def query(memory: Memory, workspace: Workspace | None, asked: Query) -> ResultsReply:
    """Return the relevant results, best first. Filtering by kind or confidence leaves passages out."""
    text = admit_field("question", asked.question, MAX_QUESTION_CHARS)
    item_type = _TYPES[asked.include] or ("belief" if asked.min_confidence else None)
    wanted = filter_for(item_type, asked.kind, asked.subject, asked.tags)
    as_of = end_of("as_of", asked.as_of)
    memory = memory._replace(store=memory.store.briefly())
    embedder, note = await prepare_search(memory, text)
    observer = await observe_with_parents(memory, workspace, as_of)
    view = observer.view

    # Confidence is computed on reading, so filtering by it needs more to choose from.
    shortlist = 2 * asked.top_k + (400 if asked.min_confidence else 0)
    async with memory.store.read() as db:
        found = await retrieve(memory, db, view, text, wanted, embedder, max(_DEPTH, shortlist))
        scores = ranking.with_few_commits(ranking.rank(*found), found.matches, (asked.top_k + 1) // 2)
        ranked = await _load_ranked(
            memory, db, view, scores, shortlist, wanted, asked.min_confidence or 0, found.question.terms
        )
        if not (wanted.tags or wanted.subject):
            ranked = await _with_what_settled_it(db, view, ranked, found, embedder)
        results = await _as_results(db, view, ranked, asked, found.question.terms)

    reply: ResultsReply = {"results": results, "observer": observer.as_json()}
    if asked.answer:
        # Imported here because few questions ask for one, and the server's memory is tight.
        from particles_mcp.service.search.answer import answered

        reply = await answered(memory, text, reply)
    if not results:
        reply["hint"] = "Nothing is close to these words. Try others, or list the beliefs."
    return with_note(reply, note)


async def _load_ranked(
    memory: Memory,
    db: Connection,
    view: View,
    scores: dict[str, float],
    shortlist: int,
    wanted: Filter,
    min_confidence: float,
    terms: Sequence[str],
) -> list[Belief | StoredEvidence]:
    """Load the best beliefs and passages, and order them again by confidence and by which is newer."""
    best = list(scores)[:shortlist]
    # A belief's successor may be worded so differently that the question did not find it.
    rivalries = await links.standing(db, view, best)
    needed = list({*best, *(side for link in rivalries for side in link[:2])})
    active = [row for row in await evidence.of_items(db, view, needed, wanted) if row.status == "ACTIVE"]
    loaded = await beliefs_from(memory, db, view, active)
    beliefs = {item: belief for item, belief in loaded.items() if belief.factors.effective >= min_confidence}
    for item in beliefs.keys() & scores.keys():
        scores[item] = ranking.with_confidence(scores[item], beliefs[item].factors.effective)
    scores = lift_successors(scores, successions(rivalries, beliefs, Asked(terms, scores)))
    items = {row.evidence.item: row for row in active if not row.evidence.kind} | beliefs
    order = sorted(items.keys() & scores.keys(), key=lambda item: (-scores[item], item))
    return [items[item] for item in order]


async def _with_what_settled_it(
    db: Connection,
    view: View,
    ranked: list[Belief | StoredEvidence],
    found: Retrieval,
    embedder: Embedder | None,
) -> list[Belief | StoredEvidence]:
    """Put the turns that settled a matter next to a leading turn about it, and any amendment before both."""
    leading = (
        (at, item)
        for at, item in enumerate(ranked[:_LEADING])
        if isinstance(item, StoredEvidence) and item.evidence.position and item.evidence.author in _PARTIES
    )
    for at, turn in islice(leading, 1):
        vector = (await embedder.embed([found.question.topic]))[0].tolist() if embedder else None
        finder = Finder(db, view, embedder.model if embedder else "", by_meaning=bool(embedder))
        topic = await finder.topic_of(found.question.terms, found.postings, vector)
        settled = await turns_that_settle(finder, topic, turn.evidence.item)
        ids = {stored.evidence.item for stored in settled}
        rest = (item for item in ranked[at:] if isinstance(item, Belief) or item.evidence.item not in ids)
        return [*ranked[:at], *settled, *rest]
    return ranked


async def _as_results(
    db: Connection, view: View, ranked: list[Belief | StoredEvidence], asked: Query, terms: Sequence[str]
) -> list[BeliefReply | PassageReply]:
    """Word the first `top_k` items, leaving out the passages that only repeat a listed belief."""
    listed = {item.id for item in ranked[: asked.top_k] if isinstance(item, Belief)}
    inside: dict[str | None, list[StoredEvidence]] = defaultdict(list)
    for stored in await evidence.found_in(
        db, view, [item.evidence.item for item in ranked if isinstance(item, StoredEvidence)]
    ):
        inside[stored.evidence.passage].append(stored)
    results: dict[str, BeliefReply | PassageReply] = {}
    for item in ranked:
        if isinstance(item, Belief):
            results[item.id] = belief_json(item)
        elif asked.include == "passages":
            results[item.evidence.item] = passages.marked(item, inside[item.evidence.item])
        elif passage := passages.trimmed(item, inside[item.evidence.item], listed, terms):
            results.setdefault(passage["content"], passage)
        if len(results) == asked.top_k:
            break
    return list(results.values())
