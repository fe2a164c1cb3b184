"""The contradiction check: a quick probe of similar pairs, then a second reading of those that it flags."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import TypedDict, TypeVar

from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.bounds import are_apart
from particles_mcp.domain.core.dates import day
from particles_mcp.domain.core.links import Link, by_age, pair_of, shared_scopes
from particles_mcp.domain.core.projects import GLOBAL, Workspace
from particles_mcp.domain.core.settings import Audit
from particles_mcp.domain.core.sources import LOGS
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import OBSERVED_BY, Json
from particles_mcp.domain.intake.admit import admit
from particles_mcp.domain.text.phrases import counted
from particles_mcp.models.prompts import PROBE, VERIFY, Probes, Task, Verifications
from particles_mcp.service.beliefs.retiring import open_conflict
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.model_run import ModelRun
from particles_mcp.service.core.observer import observe, observing
from particles_mcp.service.core.vectors import search_note
from particles_mcp.service.enrichment.retirements import Retirement, retire_and_name
from particles_mcp.service.search.similar import similar_pairs
from particles_mcp.store.db.database import Connection, Transaction
from particles_mcp.store.facts import evidence, inconsistencies, judgements, links
from particles_mcp.store.facts.judgements import Judgement

_LEAST_BY_MEANING, _LEAST_BY_TERMS = 0.4, 0.25
"""By terms, a changed value costs more likeness, since rare words weigh most."""
_MAX_REASON_CHARS = 300

IdPair = tuple[str, str]
_Verdicts = TypeVar("_Verdicts", Probes, Verifications)


class CheckCounts(TypedDict):
    probed: int
    flagged: int
    confirmed: int
    updated: int
    unverified: int
    not_probed: int
    retired: list[Retirement]


def pairs_per_call(audit: Audit) -> tuple[int, int]:
    """Return how many pairs a call probes, and how many it verifies: fewer, since they come with passages."""
    return audit.pairs_per_call, max(1, audit.pairs_per_call // 3)


async def check_contradictions(
    run: ModelRun, workspace: Workspace | None, involving: Collection[str] | None = None
) -> CheckCounts:
    """Probe similar pairs, verify the flagged ones, and open a conflict for each that is confirmed.

    With `involving`, only pairs that have one of those beliefs. What the rules have flagged stays flagged.
    """
    counts = CheckCounts(probed=0, flagged=0, confirmed=0, updated=0, unverified=0, not_probed=0, retired=[])
    if "semantic_lint" in run.routes:
        candidates = await unprobed(run.memory, workspace, involving)
        counts["probed"] = len(await probe(run, candidates, "similar pair"))
        counts["not_probed"] = len(candidates) - counts["probed"]
        await settle_suspects(run, workspace, involving, counts)
    return counts


async def settle_suspects(
    run: ModelRun, workspace: Workspace | None, involving: Collection[str] | None, counts: CheckCounts
) -> None:
    """Act on the pairs that a probe has flagged, after a second reading, and add the outcome to `counts`."""
    memory, audit = run.memory, run.memory.settings.audit
    async with observing(memory, workspace) as (db, view):
        probed, settled = await judgements.on(db, "probe"), await _settled(memory, db, view)
        settled.update(await judgements.on(db, "verification"))
        flagged = (pair for pair in probed.keys() - settled if probed[pair].verdict == "contradiction")
        sides = await _rivals(memory, db, view, [pair for pair in flagged if _concerns(pair, involving)])
    # Oldest first: of a value that changed twice, the first must be retired while the second still stands.
    suspects = sorted(sides, key=lambda pair: [by_age(side) for side in sides[pair]])
    counts["flagged"] += len(suspects) - counts["unverified"]
    counts["unverified"] = len(suspects)

    async def decide(pairs: Sequence[IdPair]) -> None:
        verifying = audit.verify_contradictions
        found = await _verify(run, view, pairs) if verifying else [probed[pair] for pair in pairs]
        counts["unverified"] -= len(found)
        async with memory.store.write("particles", "contradiction check") as tx:
            if verifying:
                await judgements.add(tx, "verification", run.routes["verification"].model, found)
            for judgement in found:
                await _act_on(memory, tx, view._replace(tx=tx.number), judgement, counts)

    most, remedy = audit.max_contradiction_verifications, "Raise audit.max_contradiction_verifications"
    if not audit.verify_contradictions:
        most = len(suspects)
    elif "verification" not in run.routes:
        most, remedy = 0, "Name a provider in llm.verification"
    await run.each("Reading suspects again", _split(suspects[:most], pairs_per_call(audit)[1]), decide)
    _note_left(run, "suspect", counts["unverified"], remedy if len(suspects) > most else "")


async def unprobed(
    memory: Memory, workspace: Workspace | None, involving: Collection[str] | None = None
) -> list[IdPair]:
    """List the pairs to probe: first those that the rules suspect, then the most alike across sources."""
    view = (await observe(memory, workspace)).view
    least = _LEAST_BY_TERMS if await search_note(memory) else _LEAST_BY_MEANING
    similar = await similar_pairs(memory, view, least, involving)
    similar.sort(key=lambda pair: not pair.across_sources)
    async with memory.store.read() as db:
        linked = [link[:2] for link in await links.standing(db, view) if link.kind == "outdates"]
        linked += sorted(await _disputed(db, view))
        known = await _settled(memory, db, view) | (await judgements.on(db, "probe")).keys()
        observed = await evidence.authored_by(db, OBSERVED_BY)
        pairs = [*(pair for pair in linked if _concerns(pair, involving)), *(pair[1:3] for pair in similar)]
        new = [pair for pair in pairs if pair not in known and observed.isdisjoint(pair)]
        return list(await _rivals(memory, db, view, new))


async def probe(run: ModelRun, pairs: Sequence[IdPair], noun: str = "suggested pair") -> dict[IdPair, str]:
    """Get a verdict on each pair, as far as the cap allows. Duplicates are linked for the user to merge."""
    if "semantic_lint" not in run.routes:
        return {}
    memory, audit = run.memory, run.memory.settings.audit
    verdicts: dict[IdPair, str] = {}
    async with observing(memory, None) as (db, view):
        due = list(await _rivals(memory, db, view, pairs))

    async def ask(some: Sequence[IdPair]) -> None:
        async with memory.store.read() as db:
            rivals = await _rivals(memory, db, view, some)
        shown: dict[IdPair, Json] = {
            pair: {
                "claims": [{"heading": side.lead.evidence.context, "claim": side.content} for side in sides]
            }
            for pair, sides in rivals.items()
        }
        found = await verdicts_on(run, PROBE, shown)
        verdicts.update({judgement[:2]: judgement.verdict for judgement in found})
        duplicates = (judgement for judgement in found if judgement.verdict == "duplicate")
        async with memory.store.write("particles", "contradiction check") as tx:
            await judgements.add(tx, "probe", run.routes["semantic_lint"].model, found)
            await links.add(
                tx, [Link(first, second, "duplicates", why) for first, second, _, why in duplicates]
            )

    most = audit.max_contradiction_probes
    await run.each("Probing similar pairs", _split(due[:most], pairs_per_call(audit)[0]), ask)
    _note_left(
        run, noun, len(due) - len(verdicts), "Raise audit.max_contradiction_probes" * (len(due) > most)
    )
    return verdicts


async def verdicts_on(run: ModelRun, task: Task[_Verdicts], shown: Mapping[IdPair, Json]) -> list[Judgement]:
    """Ask about the pairs in one call. Only a pair that was asked about, and given one verdict, is judged."""
    numbered = dict(enumerate(shown, 1))
    data = {"pairs": {number: shown[pair] for number, pair in numbered.items()}}
    if not shown or not (answer := await run.ask(task, data)):
        return []
    times = Counter(given.pair for given in answer.verdicts)
    return [
        Judgement(*numbered[given.pair], given.verdict, _reason_of(given.reason))
        for given in answer.verdicts
        if given.pair in numbered and times[given.pair] == 1
    ]


def _split(pairs: Sequence[IdPair], size: int) -> list[Sequence[IdPair]]:
    return [pairs[start : start + size] for start in range(0, len(pairs), size)]


def _note_left(run: ModelRun, noun: str, count: int, remedy: str) -> None:
    """Make the run incomplete while any of these wait. `remedy` lifts the limit that held them back."""
    left = f"{counted(count, noun)} still to be read." + f" {remedy} to read more." * bool(remedy)
    run.left[noun] = left if count else ""


def _reason_of(text: str) -> str:
    return " ".join(admit(text).split())[:_MAX_REASON_CHARS] or "A model says so."


async def _verify(run: ModelRun, view: View, pairs: Sequence[IdPair]) -> list[Judgement]:
    """Have the model read flagged pairs again, with each side in its passage."""
    async with run.memory.store.read() as db:
        rivals = await _rivals(run.memory, db, view, pairs)
        wanted = {side.lead.evidence.passage or "" for sides in rivals.values() for side in sides}
        around = await evidence.of_items(db, view, sorted(wanted))
    passages = {stored.evidence.item: stored.content for stored in around}

    def in_context(side: Belief) -> Json:
        is_said = side.lead.source_type in (*LOGS, "assertion")
        return {
            "claim": side.content,
            "passage": passages.get(side.lead.evidence.passage or "", side.lead.evidence.quote),
            "file": "a conversation" if is_said else side.lead.uri.rpartition("/")[2],
            "date": day(side.date),
        }

    shown = {
        pair: {"older": in_context(old), "newer": in_context(new)} for pair, (old, new) in rivals.items()
    }
    return await verdicts_on(run, VERIFY, shown)


async def _act_on(
    memory: Memory, tx: Transaction, view: View, judgement: Judgement, counts: CheckCounts
) -> None:
    """Retire the older belief or open a conflict, as the judgement calls for, and count it."""
    pair, reason = judgement[:2], judgement.reason
    if judgement.verdict == "compatible" or not (rivals := await _rivals(memory, tx.db, view, [pair])):
        return
    older, newer = rivals[pair]
    if judgement.verdict == "update" and _changed_their_mind(older, newer):
        counts["retired"].append(await retire_and_name(memory, tx, older, newer.id, newer.content, reason))
        counts["updated"] += 1
        return
    await links.add(tx, [Link(*pair, "contradicts", reason)])
    for scope in sorted(shared_scopes(older.scopes, newer.scopes)):
        await open_conflict(tx, view, older.id, newer.id, reason, scope)
    counts["confirmed"] += 1


def _changed_their_mind(older: Belief, newer: Belief) -> bool:
    """Whether one speaker said both, in one project, and the older nowhere else. Only then is it retired."""
    spoken = ("transcript", "conversation", "assertion")
    standing = [*older.standing, *newer.standing]
    voices = {(stored.evidence.author, stored.evidence.scope) for stored in standing}
    is_speech = all(stored.source_type in spoken for stored in standing)
    is_settled = GLOBAL in older.scopes or older.marks.endorsed
    return is_speech and len(voices) == 1 and newer.date > older.date and not is_settled


async def _rivals(
    memory: Memory, db: Connection, view: View, pairs: Collection[IdPair]
) -> dict[IdPair, list[Belief]]:
    """Load the pairs whose sides are both active, and for the same part of the work. The older is first."""
    loaded = await load_beliefs(memory, db, view, sorted({side for pair in pairs for side in pair}))
    active = {belief.id: belief for belief in loaded if belief.status == "ACTIVE"}
    return {
        (first, second): sorted((active[first], active[second]), key=by_age)
        for first, second in pairs
        if first in active and second in active and not are_apart(active[first].bounds, active[second].bounds)
    }


async def _settled(memory: Memory, db: Connection, view: View) -> set[IdPair]:
    """Find the pairs that the user has ruled on, and the open conflicts that only the user can end."""
    disputed = await _disputed(db, view)
    rivals = await _rivals(memory, db, view, disputed)
    may_end = {pair for pair, sides in rivals.items() if _changed_their_mind(*sides)}
    return set(await links.ruled(db)) | (disputed - may_end)


async def _disputed(db: Connection, view: View) -> set[IdPair]:
    conflicts = await inconsistencies.open_in(db, view)
    return {pair_of(conflict.belief, conflict.challenger) for conflict in conflicts}


def _concerns(pair: IdPair, involving: Collection[str] | None) -> bool:
    return involving is None or pair[0] in involving or pair[1] in involving
