"""Consolidation: every pass that keeps a store true, in order, with a model or without."""

from typing import TypedDict, cast

from particles_mcp.domain.core.dates import timestamp
from particles_mcp.domain.review.findings import FindingKind
from particles_mcp.service.audit.census import census
from particles_mcp.service.capture.upkeep import UpkeepReply, catch_up
from particles_mcp.service.core.memory import Memory, Progress
from particles_mcp.service.core.model_run import ModelRun, model_run
from particles_mcp.service.core.vectors import embed_backlog
from particles_mcp.service.enrichment.contradictions import check_contradictions, unprobed
from particles_mcp.service.enrichment.estimate import estimate, reading_and_checking
from particles_mcp.service.enrichment.extract import extract_with_model, unread_batches, worth_trying
from particles_mcp.service.enrichment.insights import propose_insights, related_lessons
from particles_mcp.service.enrichment.passes import Agree, ModelReport, declined, outcome
from particles_mcp.service.enrichment.restate import restate_dependents, unexamined_changes
from particles_mcp.service.projection.regions import project_each, targets_of
from particles_mcp.store.db.database import CLOCK_SLACK_SECONDS
from particles_mcp.store.facts import feedback, spending

_ACTION = "consolidate"
_HOUR = 3_600


class SkippedReply(TypedDict):
    complete: bool
    skipped: bool
    due: str


class ConsolidationReply(UpkeepReply, ModelReport):
    uses: int
    beliefs: int
    counts: dict[FindingKind, int]


async def not_yet_due(memory: Memory, *, with_model: bool) -> SkippedReply | None:
    """Return the reply of a skipped run if one was made lately, or else None.

    A run that was incomplete or broke off does not count, nor one without a model for one with.
    """
    async with memory.store.read() as db:
        runs = await spending.latest_runs(db, _ACTION)
    enough = (
        at
        for _, at, summary in runs
        if at <= memory.store.clock() + CLOCK_SLACK_SECONDS
        and summary.get("complete")
        and (summary["checks"] == "model" or not with_model)
    )
    due = next(enough, 0) + memory.settings.consolidation.min_interval_hours * _HOUR
    return {"complete": True, "skipped": True, "due": timestamp(due)} if due > memory.store.clock() else None


async def consolidate(memory: Memory, agree: Agree | None, progress: Progress) -> ConsolidationReply:
    """Run the free passes, the model's passes if `agree` is given, and the census."""
    async with model_run(memory, _ACTION, progress) as run:
        free = await catch_up(memory, progress)
        reply = cast(
            ConsolidationReply, {"complete": True, "checks": "local", "llm_usage": run.usage(), **free}
        )
        if agree:
            reply = {**reply, **await _paid_passes(run, agree, progress)}
            await embed_backlog(memory, progress, wait=True)
            projected = await project_each(memory, targets_of(memory))
            again = {file["file"]: file for file in projected if file["changed"]}
            reply["projections"] = [again.get(file["file"], file) for file in free["projections"]]
        counted = await census(memory)
        async with memory.store.read() as db:
            last = await spending.latest_runs(db, _ACTION, 1)
            reply["uses"] = await feedback.uses_after(db, last[0][0] if last else 0)
        reply |= {"beliefs": counted["beliefs"], "counts": counted["counts"]}
        reply["complete"] &= not free["failures"]
        run.summary = {"type": "CONSOLIDATION_RUN", "complete": reply["complete"], "checks": reply["checks"]}
        run.summary["findings"] = counted["counts"]
    return reply


async def _paid_passes(run: ModelRun, agree: Agree, progress: Progress) -> ModelReport:
    memory = run.memory
    unread = await unread_batches(memory)
    batches = await worth_trying(memory, unread)
    work = reading_and_checking(memory.settings, batches, len(await unprobed(memory, None)))._replace(
        restatements=len(await unexamined_changes(memory)), insights=len(await related_lessons(memory))
    )
    if not agree(estimated := estimate(memory.settings, work)):
        return declined(estimated)
    reply: ModelReport = {"model_extraction": await extract_with_model(run, batches)}
    reply["model_extraction"]["given_up"] = sum(len(batch.unread) for batch in unread if batch not in batches)
    await embed_backlog(memory, progress, wait=True)
    reply["contradiction_check"] = await check_contradictions(run, None)
    reply["restatement"] = await restate_dependents(run)
    reply["insights"] = await propose_insights(run)
    return reply | outcome(run)
