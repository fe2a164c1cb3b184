"""From one turn that a search found to the exchange that it was part of, and to any that amends it."""

from bisect import bisect
from collections.abc import Callable, Sequence

from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.statements import SCRIPT
from particles_mcp.domain.core.view import Filter
from particles_mcp.domain.recall.bearing import (
    PAST_BAR,
    Hit,
    Topic,
    bearing,
    beyond_chance,
    weights_of,
    with_bearings,
)
from particles_mcp.domain.recall.exchanges import exchange_around, key_terms, on_the_same_subject, settling
from particles_mcp.domain.recall.vectors import centre_of
from particles_mcp.store.facts import evidence, sessions
from particles_mcp.store.facts.hits import Finder
from particles_mcp.store.indexes import keywords

_ALSO_BEARS = 0.4
_DEPTH = 20
_SETTLING_BYTES = 1_600


async def exchanges_at(
    finder: Finder, topic: Topic, turn: Hit, may_tell: Callable[[Hit], bool] = bool
) -> list[Sequence[Hit]]:
    """Return the exchange that a turn was part of and, newest first, any other on the very same subject.

    The best match for a question is usually the first talk about it, whose decision was changed later.
    """
    if not (exchange := await _exchange_of(finder, topic, turn)):
        return []
    gist = [turn, *settling(exchange, topic, _SETTLING_BYTES)]
    postings = await keywords.postings(finder.db, terms := key_terms(gist))
    subject = Topic(weights_of(terms, postings), centre_of(hit.vector for hit in gist))
    inside = {hit.id for hit in exchange}
    found = await finder.search(subject, postings, Filter(of="words"), _DEPTH + len(exchange))
    others = [hit for hit in found if hit.stored.evidence.position and hit.id not in inside and may_tell(hit)]
    if not (sequel := on_the_same_subject(exchange, beyond_chance(with_bearings(subject, others)))):
        return [exchange]
    other = [hit for hit in await _exchange_of(finder, subject, sequel) if hit.id not in inside]
    if not any(bearing(topic, hit) >= _ALSO_BEARS * bearing(topic, turn) for hit in other):
        return [exchange]
    return sorted([exchange, other], key=lambda turns: -turns[-1].stored.evidence.date)


async def turns_that_settle(finder: Finder, topic: Topic, turn: str) -> list[StoredEvidence]:
    """Return an amendment's turns, this turn, and those that settled its exchange, each last word first.

    Empty unless the turn bears on the topic as much as a prompt would need.
    """
    hits = [hit for hit in await finder.load([turn]) if hit.stored.evidence.position]
    if not hits or bearing(topic, hits[0]) < PAST_BAR:
        return []
    turns: dict[str, StoredEvidence] = {}
    for exchange in await exchanges_at(finder, topic, hits[0]):
        own = [hit for hit in exchange if hit.id == turn]
        turns |= {hit.id: hit.stored for hit in (*own, *reversed(settling(exchange, topic, _SETTLING_BYTES)))}
    return list(turns.values())


async def _exchange_of(finder: Finder, topic: Topic, turn: Hit) -> Sequence[Hit]:
    """Empty if it is a script's, or if the user has since taken back something that they said in it."""
    turns = await _still_standing(finder, turn, await finder.speech_around(turn))
    if turn.id not in (ids := [hit.id for hit in turns]):
        return []
    exchange = exchange_around(turns, ids.index(turn.id), topic)
    if any(hit.stored.evidence.author == SCRIPT for hit in exchange):
        return []
    stated = await evidence.found_in(finder.db, finder.view, [hit.id for hit in exchange])
    active = {stored.evidence.item for stored in stated if stored.status == "ACTIVE"}
    retired = {stored.evidence.passage for stored in stated if stored.evidence.item not in active}
    # The replies to a rule repeat it, so all that follows up to the user's next turn goes with it.
    kept, is_retired = [], False
    for hit in exchange:
        is_retired = hit.id in retired or (is_retired and hit.stored.evidence.author == "assistant")
        kept += [] if is_retired else [hit]
    return kept if any(hit.id == turn.id for hit in kept) else []


async def _still_standing(finder: Finder, turn: Hit, around: Sequence[Hit]) -> list[Hit]:
    """Leave out each prompt that was rewound or forgotten, and the replies to it, which repeat it."""
    said = turn.stored.evidence
    prompts = {
        prompt.passage: prompt.line
        for prompt in await sessions.prompts_in(finder.db, said.source, said.session)
        if prompt.passage
    }
    lines = sorted({0, *prompts.values()})
    rounds = {hit.id: lines[bisect(lines, hit.stored.evidence.line) - 1] for hit in around}
    asked = [passage for passage, line in prompts.items() if line in rounds.values()]
    stored = await evidence.of_items(finder.db, finder.view, asked)
    gone = {row.evidence.item for row in stored if row.status == "RETRACTED"}
    gone |= await sessions.rewound(finder.db, said.session)
    # An import may have all its turns on one line.
    void = {prompts[passage] for passage in asked} - {
        prompts[passage] for passage in asked if passage not in gone
    }
    return [hit for hit in around if rounds[hit.id] not in void]
