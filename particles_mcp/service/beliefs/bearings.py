"""Searching some words of the user's against their standing beliefs."""

from collections.abc import Sequence
from typing import NamedTuple

from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.settings import Embedding, model_name
from particles_mcp.domain.core.timeline import rewound_among
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.domain.remarks import judging
from particles_mcp.domain.remarks.features import Words, words_of
from particles_mcp.domain.text.terms import is_mostly_non_latin
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import Embedder, Memory
from particles_mcp.store.db.database import Connection
from particles_mcp.store.facts import sessions
from particles_mcp.store.indexes import hearing
from particles_mcp.store.indexes.stored_vectors import decoded


class Touched(NamedTuple):
    """A belief that a remark may be about."""

    belief: Belief
    bearing: judging.Bearing
    reversal: str | None
    """The sentence that plainly takes it back, if one does."""


async def touched_by(
    memory: Memory, db: Connection, view: View, remarks: Sequence[str], said_at: Instant
) -> list[Touched]:
    """Return the beliefs nearest to the remarks, best first, unless the user has stood by them since."""
    if not (remarks and (texts := await hearing.standing(db, view, said_at, model_name(Embedding())))):
        return []
    said = list(map(words_of, remarks))
    beliefs = [
        Words(
            text.content,
            frozenset(text.terms.split()),
            decoded(text.vector) if text.vector else None,
        )
        for text in texts
    ]
    if embedder := await _embedder_of(memory):
        said, beliefs = await _with_vectors(embedder, said), await _with_vectors(embedder, beliefs)
    found = {texts[bearing.at].id: bearing for bearing in judging.bearings(said, beliefs)}
    return [
        Touched(belief, bearing, judging.plain_reversal(bearing, beliefs))
        for belief in await load_beliefs(memory, db, view, list(found))
        if (bearing := found[belief.id]) and last_word_on(belief) < said_at
    ]


def last_word_on(belief: Belief) -> Instant:
    """Return when the belief was first held or, if later, when the user last stated or restored it."""
    dates = [stored.evidence.date for stored in belief.standing]
    stated = (stored.evidence.date for stored in belief.standing if stored.evidence.origin == "user")
    restored = (stored.since for stored in belief.standing if stored.by == "user")
    return max([min(dates), *stated, *restored])


async def was_rewound(db: Connection, turn: StoredEvidence) -> bool:
    prompts = await sessions.prompts_in(db, turn.evidence.source, turn.evidence.session)
    own = {prompt.id for prompt in prompts if prompt.passage == turn.evidence.item}
    return bool(own) and own <= rewound_among(prompts).keys()


async def _embedder_of(memory: Memory) -> Embedder | None:
    """The weights were fitted on the default model's similarities, and say nothing of another's."""
    embedder = memory.embedder
    is_default = embedder and embedder.model == model_name(Embedding())
    return embedder if embedder and is_default and not await embedder.unavailable(may_wait=False) else None


async def _with_vectors(embedder: Embedder, texts: Sequence[Words]) -> list[Words]:
    unreadable = {words.text for words in texts if is_mostly_non_latin(words.text)}
    missing = list({words.text for words in texts if not words.vector} - unreadable)
    made = {
        text: vector.tolist() for text, vector in zip(missing, await embedder.embed(missing), strict=True)
    }
    return [
        words._replace(vector=None if words.text in unreadable else words.vector or made[words.text])
        for words in texts
    ]
