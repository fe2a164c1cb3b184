"""Stating one belief outright, as the user's `remember` and an agent's `particle_assert` do."""

from collections.abc import Sequence
from typing import NamedTuple

from particles_mcp.domain import ids
from particles_mcp.domain.belief import Inconsistency
from particles_mcp.domain.drafts import belief_draft, slot_of
from particles_mcp.domain.errors import InputError
from particles_mcp.domain.evidence import Draft, Held, Label
from particles_mcp.domain.intake import admit_field, admit_names, without_echo
from particles_mcp.domain.kinds import kind_of
from particles_mcp.domain.lifecycle import agent_may_retire, in_scope
from particles_mcp.domain.replies import belief_json
from particles_mcp.domain.sources import Details, Snapshot
from particles_mcp.domain.statements import MAX_BELIEF_CHARS, Statement
from particles_mcp.domain.subjects import subjects_of
from particles_mcp.domain.view import Filter, View
from particles_mcp.domain.vocabulary import DAY, Json, Kind, Verdict
from particles_mcp.service.beliefs import load_beliefs
from particles_mcp.service.citations import cite
from particles_mcp.service.embed import prepare_search
from particles_mcp.service.filters import end_of
from particles_mcp.service.materials import source_at
from particles_mcp.service.memory import Caller, Memory
from particles_mcp.service.observer import observe, scope_of, scopes_seen_by, view_within
from particles_mcp.service.retrieve import retrieve
from particles_mcp.store import corpus, evidence, inconsistencies, writes
from particles_mcp.store.database import Transaction

MAX_EXCERPT_CHARS = 4_000
_RELATED_FROM = 0.75
_RELATED_BY_KEYWORDS_FROM = 0.45
_MAX_RELATED = 3


class Assertion(NamedTuple):
    content: str
    kind: Kind | None = None
    subject_names: tuple[str, ...] = ()
    attribute: str | None = None
    confidence: float | None = None
    source_excerpt: str | None = None
    corpus_entry_id: str | None = None
    valid_until: str | None = None
    tags: tuple[str, ...] = ()


async def assert_belief(memory: Memory, caller: Caller, assertion: Assertion) -> Json:
    """A new value for the same subjects and attribute replaces the old one. Nothing else is retired."""
    statement, slots = admit_assertion(assertion, caller)
    item = ids.belief_id(statement.content)
    async with memory.store.write(caller.origin, "assert") as tx:
        scope = await scope_of(tx, caller)
        view = view_within(tx, caller, scope)
        known = any(held.status == "ACTIVE" for held in await evidence.of_items(tx.db, view, [item]))
        await record(tx, caller, [scope], statement, slots, assertion.corpus_entry_id)
        verdict: Verdict = "DUPLICATE" if known else "ASSERTED"
        # Each project keeps its own value, so a writer that sees them all replaces only what all can see.
        shared = view._replace(scopes=scopes_seen_by(scope))
        prior = [held for slot in slots for held in await evidence.in_slot(tx.db, shared, slot.key)]
        replaced = list(dict.fromkeys(held.evidence.item for held in prior if held.evidence.item != item))
        for older in replaced:
            standing = [
                held for held in await evidence.of_items(tx.db, shared, [older]) if held.status == "ACTIVE"
            ]
            retired = await retire(
                tx, caller, scope, standing, f"A new {statement.attribute} was stated.", item
            )
            verdict = "SUPERSEDED_PRIOR" if retired and verdict != "HELD_FOR_REVIEW" else "HELD_FOR_REVIEW"

    reply: Json = {
        "id": item,
        "verdict": verdict,
        "related": await _related(memory, caller, statement.content),
    }
    if replaced:
        reply["superseded_id" if verdict == "SUPERSEDED_PRIOR" else "contests"] = replaced[0]
    if assertion.attribute and not slots:
        reply["note"] = "An attribute replaces an earlier value only when subject_names is sent with it."
    return reply


def admit_assertion(assertion: Assertion, caller: Caller) -> tuple[Statement, tuple[Label, ...]]:
    """The statement, checked and redacted, and its slot if it has one."""
    content = without_echo(admit_field("content", assertion.content, MAX_BELIEF_CHARS)).strip()
    if not any(character.isalnum() for character in content.replace("[REDACTED]", "")):
        raise InputError(
            "content states nothing: it has no words, is only a secret, or repeats a line of the digest."
        )
    named = admit_names("subject_names", assertion.subject_names)
    excerpt, attribute = assertion.source_excerpt, assertion.attribute
    statement = Statement(
        content,
        assertion.kind or kind_of(content),
        quote=admit_field("source_excerpt", excerpt, MAX_EXCERPT_CHARS) if excerpt else "",
        context=", ".join(name for name in named if name.casefold() not in content.casefold()),
        subjects=(*named, *subjects_of(content)),
        tags=admit_names("tags", assertion.tags),
        confidence=1.0 if assertion.confidence is None and caller.origin == "user" else assertion.confidence,
        attribute=admit_field("attribute", attribute, 200) if attribute else None,
        valid_until=end_of("valid_until", assertion.valid_until),
    )
    return statement, (slot_of(named, statement.attribute),) if named and statement.attribute else ()


async def record(
    tx: Transaction,
    caller: Caller,
    scopes: Sequence[str],
    statement: Statement,
    labels: Sequence[Label],
    cited: str | None,
) -> None:
    """Store the statement as evidence in each scope, unless the caller said just the same today."""
    if cited:
        source, snapshot, line = await cite(tx, caller, scopes[0], cited, statement.quote)
    else:
        text = statement.quote or statement.content
        name = ids.checksum(caller.origin, *scopes, text)
        source, line = source_at(f"particles://assertion/{name[:16]}", "assertion", caller.origin), 1
        await corpus.add_source(tx, source)
        for scope in scopes:
            await corpus.add_scope(tx, source.id, scope)
        snapshot = (await corpus.latest(tx.db, source.id))[0] or await corpus.add_snapshot(
            tx, source.id, Snapshot(name, 1, text.count("\n") + 1, tx.at, Details(), text)
        )
    # Citing the user's file does not lend an agent the user's trust.
    draft = belief_draft(
        source._replace(origin=caller.origin, type="assertion"), statement._replace(line=line), tx.at
    )
    draft = Draft(draft.content, draft.evidence._replace(cited=bool(cited)), (*draft.labels, *labels))
    drafts = [in_scope(draft, scope) for scope in scopes]

    earlier = await evidence.of_items(tx.db, View(tuple(scopes), tx.number, now=0), [draft.evidence.item])
    same_voice = [
        held
        for held in earlier
        if held.status == "ACTIVE"
        and (held.evidence.source, held.evidence.origin) == (source.id, caller.origin)
    ]
    if repeats := [(held, new) for held in same_voice for new in drafts if _repeats(new, held)]:
        await writes.add_labels(tx, repeats)
        return
    await writes.add_evidence(tx, snapshot, drafts)


async def retire(
    tx: Transaction, caller: Caller, scope: str, standing: Sequence[Held], reason: str, successor: str | None
) -> bool:
    """Retire this evidence for one belief. Where that is not the caller's to do, put it to the user."""
    if caller.origin == "user" or agent_may_retire(standing, scope):
        await writes.change_status(
            tx, standing, "SUPERSEDED" if successor else "RETRACTED", reason, successor
        )
        return True
    belief = standing[0].evidence.item
    name = ids.derive_id(ids.INCONSISTENCY, belief, successor or "", scope)
    await inconsistencies.add(tx, Inconsistency(name, belief, successor, reason, scope))
    return False


def _repeats(draft: Draft, held: Held) -> bool:
    same_day = draft.evidence.date // DAY == held.evidence.date // DAY
    return same_day and draft.evidence._replace(date=held.evidence.date) == held.evidence


async def _related(memory: Memory, caller: Caller, content: str) -> list[Json]:
    """The close beliefs, which the caller may want to supersede."""
    embedder, _ = await prepare_search(memory)
    view = (await observe(memory, caller.workspace)).view
    async with memory.store.read() as db:
        found = await retrieve(memory, db, view, content, Filter(type="belief"), embedder, depth=15)
        least = _RELATED_FROM if embedder else _RELATED_BY_KEYWORDS_FROM
        close = sorted(
            (one for one in found.matches if one.relevance >= least), key=lambda one: -one.relevance
        )
        others = [one.candidate.id for one in close if one.candidate.id != ids.belief_id(content)]
        return [belief_json(belief) for belief in await load_beliefs(memory, db, view, others[:_MAX_RELATED])]
