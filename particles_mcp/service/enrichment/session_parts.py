"""The parts of sessions that no model has read, each the size of one call."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from particles_mcp.domain.core.evidence import Draft, StoredEvidence
from particles_mcp.domain.core.sources import Source
from particles_mcp.domain.core.timeline import TimelineEntry, rewound_among
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.domain.learning.dialogue import (
    PROMPTS_PER_CALL,
    SPEAKERS,
    Speech,
    distilled,
    in_parts,
    is_trivial,
    speech_of,
)
from particles_mcp.domain.search.passages import without_retired
from particles_mcp.store.db.database import Connection
from particles_mcp.store.facts import corpus, evidence, model_proposals, sessions, timeline
from particles_mcp.store.facts.model_proposals import Talk


class SessionPart(NamedTuple):
    session: str
    source: Source
    scope: str
    client: str
    turns: list[Speech]
    """What the model is shown. It may open with a turn that was read before."""
    unread: list[str]
    """The passages that it stands for, shown or not."""

    def as_data(self) -> Json:
        return {"turns": [turn.as_data() for turn in self.turns]}


async def unread_parts(
    db: Connection, view: View, sources: Collection[str] | None = None
) -> list[SessionPart]:
    """Return the parts of every session in view, or of those in these sources, oldest first."""
    talks = await model_proposals.unread_talks(db, view, [name for name in SPEAKERS if name != "tool"])
    wanted = dict.fromkeys(talk for talk, source in talks if sources is None or source in sources)
    parts = [part for talk in wanted for part in await parts_of(db, view, talk)]
    return sorted(parts, key=lambda part: part.turns[-1].date)


async def parts_of(
    db: Connection, view: View, talk: Talk, prompts: int = PROMPTS_PER_CALL
) -> list[SessionPart]:
    """Return a session's unread parts. A script's session has none, and nor has a trivial one."""
    name = talk.session or talk.source
    entries = [] if talk.source and talk.session else await sessions.whole(db, view, name)
    if entries and await sessions.is_scripted(db, name):
        return []
    sources = sorted({entry.source for entry in entries} or {talk.source})
    stored = [
        row
        for row in await evidence.of_sources(db, view, sources, None)
        if row.evidence.session == talk.session
    ]
    stored += await _reply_before_a_fork(db, view, entries) if stored else []
    inside = defaultdict(list)
    for belief in stored:
        # What the user has since taken back is not to be learnt again in other words.
        if belief.evidence.kind and belief.status != "PROVENANCE_STALE":
            inside[belief.evidence.passage].append(belief)
    places = {row.evidence.item: row for row in stored if row.evidence.position and row.status == "ACTIVE"}
    passages = [
        Draft(without_retired(row.content, inside[item]), row.evidence) for item, row in places.items()
    ]
    if not passages:
        return []
    clients = {row.client for row in places.values()}
    parts = await parts_among(
        db, await corpus.source(db, sources[0]), passages, _spoken(entries) if entries else None, prompts
    )
    has_guesses = any(inside[passage] for part in parts for passage in part.unread)
    if len(parts) == 1 and is_trivial(parts[0].turns) and not has_guesses:
        return []
    return [part._replace(session=name, client=min(clients) if len(clients) == 1 else "") for part in parts]


async def _reply_before_a_fork(
    db: Connection, view: View, entries: Sequence[TimelineEntry]
) -> list[StoredEvidence]:
    """Return the last reply that a fork has from its parent, since its first prompt may answer that."""
    inherited = takewhile(lambda entry: entry.is_copy, (entry for entry in entries if not entry.agent))
    replies = [entry for entry in inherited if entry.kind == "reply"]
    passages = await timeline.passages_of(db, replies[-1]) if replies else []
    return await evidence.of_items(db, view, passages) + await evidence.found_in(db, view, passages)


async def parts_among(
    db: Connection,
    source: Source,
    passages: Sequence[Draft],
    order: Sequence[str] | None = None,
    prompts: int = PROMPTS_PER_CALL,
) -> list[SessionPart]:
    """Make parts of one session's passages. `order` has the first passage of each turn that counts."""
    by_first = _turns_in(passages)
    turns = [
        by_first[first] for first in dict.fromkeys(by_first if order is None else order) if first in by_first
    ]
    spoken = (passage.evidence.item for passage in passages if passage.evidence.author.lower() in SPEAKERS)
    unread = await model_proposals.unread_among(db, spoken)
    start = next(
        (at for at, turn in enumerate(turns) if turn.speaker != "tool" and turn.passages[0] in unread), None
    )
    if start is None or all(turn.speaker != "user" for turn in turns):
        return []
    parts, before = [], turns[:start]
    for own in in_parts(turns[start:], prompts):
        covered = [passage for turn in own for passage in turn.passages if passage in unread]
        unread.difference_update(covered)
        # "The second one" means nothing without the reply before it, nor a reply without its prompt.
        lead_in = [turn for turn in before if turn.speaker not in ("tool", own[0].speaker)][-1:]
        parts.append(
            SessionPart("", source, passages[0].evidence.scope, "", distilled([*lead_in, *own]), covered)
        )
        before = list(own)
    # Subagents' and rewound turns, so that the session is not looked at again for their sake.
    parts[-1].unread.extend(sorted(unread))
    return parts


def _spoken(entries: Iterable[TimelineEntry]) -> list[str]:
    """Return the first passage of each prompt, reply and failure, less subagents' and rewound ones."""
    own = [entry for entry in entries if not entry.agent]
    rewound, is_rewound, firsts = rewound_among(own), False, []
    for entry in own:
        is_rewound = entry.id in rewound if entry.kind == "prompt" else is_rewound
        if entry.passage and entry.kind in ("prompt", "reply", "result") and not is_rewound:
            firsts.append(entry.passage)
    return firsts


def _turns_in(passages: Iterable[Draft]) -> Mapping[str, Speech]:
    """Join each turn's passages, and return the turns in order, by their first passage."""
    grouped: dict[tuple[str, int, str], list[Draft]] = defaultdict(list)
    for passage in sorted(passages, key=lambda passage: passage.evidence.position or 0):
        grouped[passage.evidence.source, passage.evidence.line, passage.evidence.author.lower()].append(
            passage
        )
    return {
        pieces[0].evidence.item: speech_of(
            [piece.evidence.item for piece in pieces],
            SPEAKERS[author],
            "\n\n".join(piece.content for piece in pieces),
            pieces[0].evidence.date,
        )
        for (_, _, author), pieces in grouped.items()
        if author in SPEAKERS
    }
