"""Restating, as dated history, the beliefs that were true only relative to one that has changed."""

from typing import TypedDict

from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.dates import day
from particles_mcp.domain.core.evidence import Draft
from particles_mcp.domain.core.ids import belief_id
from particles_mcp.domain.core.links import pair_of
from particles_mcp.domain.core.statements import MAX_BELIEF_CHARS
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import OBSERVED_BY
from particles_mcp.domain.intake.admit import admit
from particles_mcp.domain.llm.proposals import invents_nothing
from particles_mcp.domain.recall.digest import STANDING
from particles_mcp.domain.text.terms import terms_of
from particles_mcp.models.prompts import RESTATE
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.model_run import ModelRun
from particles_mcp.service.core.observer import observe, observing
from particles_mcp.service.enrichment.retirements import Retirement, retire_and_name
from particles_mcp.service.search.similar import unit_vectors
from particles_mcp.store.db.database import Transaction
from particles_mcp.store.facts import corpus, evidence, judgements, links, writes
from particles_mcp.store.facts.judgements import Judgement
from particles_mcp.store.indexes.candidates import profiles

_CHANGES_CONSIDERED = 500
_CANDIDATES = 30
_SAME_SOURCE = 0.3
_KEPT_TERMS = 0.6


class RestatementCounts(TypedDict):
    changes: int
    restated: int
    to_curate: int
    retired: list[Retirement]


async def unexamined_changes(memory: Memory) -> list[tuple[Belief, Belief]]:
    """List, as (old, new), the changes of value that no model has examined, newest first."""
    async with observing(memory, None) as (db, view):
        done = (await judgements.on(db, "change")).keys()
        dependents = (await judgements.on(db, "dependent")).values()
        restated = {judgement.first for judgement in dependents if judgement.verdict == "restated"}
        merged = await links.ruled(db, "merge")
        pairs = [
            pair
            for pair in await evidence.supersessions(db, _CHANGES_CONSIDERED)
            if pair not in done and pair[0] not in restated and pair_of(*pair) not in merged
        ]
        sides = [item for pair in pairs for item in pair]
        beliefs = {belief.id: belief for belief in await load_beliefs(memory, db, view, sides)}
    changes = [
        (beliefs[old], beliefs[new])
        for old, new in pairs
        if {old, new} <= beliefs.keys()
        if beliefs[old].status == "SUPERSEDED" and beliefs[old].lead.evidence.author != OBSERVED_BY
    ]
    return changes[: memory.settings.consolidation.max_restatements]


async def restate_dependents(run: ModelRun) -> RestatementCounts:
    memory, counts = run.memory, RestatementCounts(changes=0, restated=0, to_curate=0, retired=[])

    async def examine(change: tuple[Belief, Belief]) -> None:
        old, new = change
        candidates = {belief.id: belief for belief in await _candidates(memory, old, new)}
        shown = [{"id": belief.id, "claim": belief.content} for belief in candidates.values()]
        named = {}
        if shown:
            answer = await run.ask(RESTATE, {"old": old.content, "new": new.content, "claims": shown})
            if not answer:
                return
            named = {
                dependent.id: dependent.restated
                for dependent in answer.dependents
                if dependent.id in candidates
            }
        async with memory.store.write("particles", "restate") as tx:
            view, model = View(None, tx.number, tx.at), run.routes["verification"].model
            for dependent in await load_beliefs(memory, tx.db, view, list(named)):
                if dependent.status == "ACTIVE":
                    if retired := await _restate(memory, tx, dependent, old, named[dependent.id]):
                        counts["retired"].append(retired)
                    reason = f"It may rest on {old.id}, which {new.id} has replaced."
                    verdict = Judgement(dependent.id, old.id, "restated" if retired else "unsafe", reason)
                    await judgements.add(tx, "dependent", model, [verdict])
                    counts["restated" if retired else "to_curate"] += 1
            await judgements.add(tx, "change", model, [Judgement(old.id, new.id, "examined", "")])
        counts["changes"] += 1

    if "verification" in run.routes:
        await run.each("Restating", await unexamined_changes(memory), examine)
    return counts


async def _candidates(memory: Memory, old: Belief, new: Belief) -> list[Belief]:
    """Find the scope's beliefs from before the change that are most like it, or were said beside it."""
    view = (await observe(memory, None)).view._replace(scopes=(old.lead.evidence.scope,))
    async with memory.store.read() as db:
        in_scope = await profiles(db, view, memory.embedder.model if memory.embedder else "")
        # The old belief is out of view, and its successor is about the same thing.
        if (
            anchor := next((at for at, profile in enumerate(in_scope) if profile.id == new.id), None)
        ) is None:
            return []
        vectors, terms = unit_vectors(in_scope), set(terms_of(old.content))
        scores = {
            profile.id: cosine
            + _SAME_SOURCE * (old.lead.evidence.source in profile.sources)
            + len(terms.intersection(profile.terms)) / (len(terms) or 1)
            for profile, cosine in zip(in_scope, vectors @ vectors[anchor], strict=True)
        }
        best = sorted(scores.keys() - {new.id}, key=lambda item: (-scores[item], item))[: 3 * _CANDIDATES]
        earlier = [belief for belief in await load_beliefs(memory, db, view, best) if belief.date <= new.date]
    return earlier[:_CANDIDATES]


async def _restate(
    memory: Memory, tx: Transaction, dependent: Belief, old: Belief, restated: str
) -> Retirement | None:
    """Replace a dependent belief by its restatement. If that is not safe, change nothing and return None."""
    content = " ".join(admit(restated).split())
    own, kept = set(terms_of(dependent.content)), set(terms_of(content))
    # What is shared must not gain the words of what was private.
    may_use_old = dependent.is_private or not all(stored.evidence.is_private for stored in old.evidence)
    known = f"{dependent.content} {old.content}" if may_use_old else dependent.content
    is_faithful = len(own & kept) >= _KEPT_TERMS * len(own) and invents_nothing(content, known)
    is_the_users_to_word = (
        dependent.kind in STANDING
        or dependent.marks.endorsed
        or dependent.scopes != {old.lead.evidence.scope}
        or any(stored.source_type == "rule_file" for stored in dependent.standing)
    )
    if not (content and len(content) < MAX_BELIEF_CHARS - 20 and is_faithful) or is_the_users_to_word:
        return None
    if (date := day(dependent.date)) not in content:
        content = f"{content.removesuffix('.')}, as of {date}."
    said = dependent.lead.evidence
    history = said._replace(item=belief_id(content), kind="fact", origin="inferred", cited=True, passage=None)
    labels = await evidence.labels_of(tx.db, dependent.standing)
    labels = [label for label in labels if label.type in ("subject", "tag")]
    snapshot = await corpus.snapshot_of(tx.db, dependent.lead.id, tx.number)
    await writes.add_evidence(tx, snapshot, [Draft(content, history, tuple(labels))])
    reason = f"It rested on {old.id}, and is restated as history."
    return await retire_and_name(memory, tx, dependent, history.item, content, reason)
