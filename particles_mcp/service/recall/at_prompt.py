"""Recall for a prompt: the note, exchange, commit message or belief that bears on it. Usually nothing."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from particles_mcp.domain.core.bounds import Checkout
from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.projects import GLOBAL, UNBOUND, Workspace
from particles_mcp.domain.core.settings import MAX_DIGEST_BYTES, model_name
from particles_mcp.domain.core.view import Filter, View
from particles_mcp.domain.recall.bearing import (
    LATER_PROMPT,
    NOTE_BAR,
    PAST_BAR,
    Hit,
    Topic,
    beyond_chance,
    prompt_terms,
    with_bearings,
)
from particles_mcp.domain.recall.notes import needed
from particles_mcp.domain.recall.recollections import OVERHEAD, Recollection, render_recollections
from particles_mcp.domain.recall.reminders import FORKED
from particles_mcp.domain.remarks.judging import models
from particles_mcp.domain.text.terms import is_mostly_non_latin
from particles_mcp.host.state.told import AnyLedger
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.narrowing import is_deleted_note, loaded_among, narrowed
from particles_mcp.service.core.observer import observe, observe_session
from particles_mcp.service.recall.at_change import perhaps_changed
from particles_mcp.service.recall.commits import made_by_session
from particles_mcp.service.recall.recollecting import Recollector, is_tellable, is_written_down, sort_of
from particles_mcp.store.db.database import Connection
from particles_mcp.store.facts import sessions
from particles_mcp.store.facts.hits import Finder
from particles_mcp.store.indexes import keywords

_DEPTH = 30
_EVERYWHERE = {GLOBAL, UNBOUND}
_HAS_ITS_TASK = "prompted"
_MIN_TERMS = 2
EMBEDDED_CHARS = 2_000
_COMPACTIONS = 20
"""So many are read to find the session's own last one among those of its subagents."""
_CLOSE_SECOND = 0.15
"""How far behind the best match another may be, and still be told with it."""


class Prompt(NamedTuple):
    text: str
    session: str
    checkout: Checkout


class _Lead(NamedTuple):
    """A hit that bears on the prompt enough to be told, and by how much it clears its bar."""

    margin: float
    hit: Hit
    origin: str


async def recall_for_prompt(memory: Memory, workspace: Workspace, ledger: AnyLedger, prompt: Prompt) -> str:
    """Return what bears on the prompt and is news to its session, or ""."""
    recall, told = memory.settings.recall, ledger.told()
    view = (await observe_session(memory, workspace)).view
    own = set(view.scopes or (await observe(memory, workspace)).view.scopes or ()) - _EVERYWHERE
    async with memory.store.read() as db:
        view = await narrowed(db, view, prompt.checkout, at=None)
        earlier = await sessions.latest(db, view, prompt.session, "prompt", recall.retrieve_context_turns)
        text = "\n".join([prompt.text, *(entry.text for entry in reversed(earlier))])
        room = min(recall.retrieve_max_chars, MAX_DIGEST_BYTES) - OVERHEAD
        changed = await perhaps_changed(memory, db, view, prompt.text, told, room)
        if len(terms := prompt_terms(text)) < _MIN_TERMS:
            return _tell(ledger, changed)
        finder, topic, hits = await search(memory, db, view, text, terms)
        loaded = await loaded_among(db, view, prompt.checkout, [hit.id for hit in hits], at=None)
        hits = [hit for hit in hits if is_tellable(hit.stored) and hit.id not in loaded]
        hits = [hit for hit in hits if not is_deleted_note(memory, hit.stored)]
        is_in_context = await _context_of(db, view, prompt.session)
        known = await _had(db, view, prompt.session, told, hits, is_in_context)
        known.update(loaded, *(shown.keys for shown in changed))
        recollector = Recollector(memory, finder, topic, is_in_context, prompt.checkout, known)
        leads = _within_quota(memory, _leads(topic, hits, is_in_context, own, _HAS_ITS_TASK in told))
        recollections = await _recollect(memory, recollector, leads, room, changed)
    return _tell(ledger, recollections, _HAS_ITS_TASK)


def _tell(ledger: AnyLedger, recollections: Sequence[Recollection], *keys: str) -> str:
    with ledger.telling() as told:
        told.update(keys, *(recollection.keys for recollection in recollections))
    return render_recollections(recollections)


async def search(
    memory: Memory, db: Connection, view: View, text: str, terms: Sequence[str]
) -> tuple[Finder, Topic, list[Hit]]:
    """Find what may bear on a text by its terms and, if the search model is at hand, by its meaning."""
    model = _model_for(memory, text)
    embedder = (
        memory.embedder if model and memory.embedder and not await memory.embedder.unavailable() else None
    )
    embedding = embedder and embedder.embed([text[:EMBEDDED_CHARS]])
    postings = await keywords.postings(db, terms)
    finder = Finder(db, view, embedder.model if embedder else model, by_meaning=bool(embedder))
    topic = await finder.topic_of(terms, postings, (await embedding)[0].tolist() if embedding else None)
    hits = await finder.search(topic, postings, Filter(of="words"), _DEPTH)
    if sum(map(is_written_down, hits)) < _DEPTH / 2 <= len(hits):
        # Turns and commits outnumber notes many times over, and must not crowd them out.
        hits += await finder.search(topic, None if embedding else postings, Filter(of="notes"), _DEPTH)
    return finder, topic, hits


def _model_for(memory: Memory, text: str) -> str:
    """Name the model whose stored vectors can be gone by, or return "" if it cannot read this text."""
    embedding = memory.settings.embedding
    is_usable = embedding.enabled and (embedding.multilingual or not is_mostly_non_latin(text))
    return model_name(embedding) if is_usable else ""


async def _context_of(db: Connection, view: View, session: str) -> Callable[[StoredEvidence], bool]:
    """Return a test of whether the session said something itself, and has not been compacted since."""
    marks = await sessions.latest(db, view, session, "compaction", _COMPACTIONS)
    compacted = max((mark.date for mark in marks if not mark.agent), default=0)
    return lambda stored: stored.evidence.session == session != "" and stored.evidence.date >= compacted


async def _had(
    db: Connection,
    view: View,
    session: str,
    told: set[str],
    hits: Sequence[Hit],
    is_in_context: Callable[[StoredEvidence], bool],
) -> set[str]:
    """Return the items that a session has had from us, has said or committed itself, or has inherited."""
    had = {key.rpartition(":")[2] for key in told}
    had |= {hit.id for hit in hits if is_in_context(hit.stored)}
    had |= await made_by_session(db, view, session, [hit.stored for hit in hits])
    if FORKED in told:
        # Claude Code does not name a fork's parent. Until the fork is harvested, any turn may be its own.
        had |= await sessions.inherited(db, view, session) or {
            h.id for h in hits if sort_of(h.stored) == "turn"
        }
    return had


def _leads(
    topic: Topic,
    hits: Sequence[Hit],
    is_in_context: Callable[[StoredEvidence], bool],
    own: set[str],
    has_its_task: bool,
) -> list[_Lead]:
    """Return the hits that clear their bar, best first."""
    found = with_bearings(topic, hits)
    scored = [each for each in beyond_chance(found) if sort_of(each.hit.stored) != "note"]
    if in_notes := [each for each in found if sort_of(each.hit.stored) == "note"]:
        scored += needed(topic, in_notes, models()["rarity"])
    # A prompt that is closer to the talk in hand than to any earlier one only goes on with it.
    in_hand = max((score for score, hit in scored if is_in_context(hit.stored)), default=0)
    extra = LATER_PROMPT if has_its_task else 0
    leads = []
    for score, hit in scored:
        bar = NOTE_BAR + extra if is_written_down(hit) else max(PAST_BAR + extra, in_hand)
        scope = hit.stored.evidence.scope
        origin = "" if scope in own else "global" if scope in _EVERYWHERE else "another project"
        if score >= bar:
            leads.append(_Lead(score - bar, hit, origin))
    return sorted(leads, key=lambda lead: (-lead.margin, -lead.hit.stored.evidence.date))


def _within_quota(memory: Memory, leads: Sequence[_Lead]) -> list[_Lead]:
    """Keep the project's own leads and, if those are few, some strong ones from outside it."""
    recall = memory.settings.recall
    near = [lead for lead in leads if not lead.origin]
    if len({lead.hit.id for lead in near}) >= recall.prompt_context_project_min_entries:
        return near
    least = recall.prompt_context_global_fallback_min_score - NOTE_BAR
    far = [lead for lead in leads if lead.origin and lead.margin >= least]
    return near + far[: recall.prompt_context_global_fallback_entries]


async def _recollect(
    memory: Memory, recollector: Recollector, leads: Sequence[_Lead], room: int, first: Sequence[Recollection]
) -> list[Recollection]:
    """Fill the room, best first. What follows the best few is not told just because those have been."""
    recall, best = memory.settings.recall, max((lead.margin for lead in leads), default=0)
    recollections, room = list(first), room - sum(recollection.size for recollection in first)
    for lead in leads:
        if len(recollections) < recall.retrieve_max_entries and lead.margin >= best - _CLOSE_SECOND:
            notes = [lead.origin] if lead.origin else []
            for recollection in await recollector.recollect(lead.hit, room, notes):
                if recollection.size <= room:
                    recollections.append(recollection)
                    room -= recollection.size
    return recollections
