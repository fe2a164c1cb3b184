"""What a model adds to an audit, and what that will cost."""

from collections.abc import Iterator
from contextlib import suppress

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.links import pair_of
from particles_mcp.service.audit.audit import AuditPlan, Intake, conclude
from particles_mcp.service.audit.census import AuditReply, sources_in
from particles_mcp.service.core.memory import Memory, Progress
from particles_mcp.service.core.model_run import ModelRun, model_run
from particles_mcp.service.core.observer import observing
from particles_mcp.service.core.vectors import embed_backlog
from particles_mcp.service.enrichment.contradictions import check_contradictions, settle_suspects, unprobed
from particles_mcp.service.enrichment.estimate import Estimate, estimate, reading_and_checking
from particles_mcp.service.enrichment.extract import batches_in, extract_with_model, unread_batches
from particles_mcp.service.enrichment.passes import ModelReport, judge, outcome
from particles_mcp.service.sources import materials
from particles_mcp.store.facts import evidence


async def estimate_audit(memory: Memory, plan: AuditPlan, *, judging: bool) -> Estimate:
    """Estimate what the model's part of an audit will cost. It deposits nothing."""
    batches = await batches_in(memory, _readable(plan))
    if plan.folders is None:
        named = {batch.source.id for batch in batches}
        batches += [batch for batch in await unread_batches(memory) if batch.source.id not in named]
    waiting = await unprobed(memory, plan.workspace, await _beliefs_of(memory, plan))
    work = reading_and_checking(memory.settings, batches, len(waiting))
    judged = memory.settings.audit.max_contradiction_probes if judging else 0
    return estimate(memory.settings, work._replace(probes=work.probes + judged))


async def conclude_with_model(
    memory: Memory, plan: AuditPlan, intake: Intake, progress: Progress, *, judging: bool
) -> AuditReply:
    """Have the model read and check, then conclude. Whatever becomes of it, the local findings stand."""
    async with model_run(memory, "audit", progress) as run:
        batches = await unread_batches(memory, await _sources_of(memory, plan))
        deeper: ModelReport = {"model_extraction": await extract_with_model(run, batches)}
        await embed_backlog(memory, progress, wait=True)
        beliefs = await _beliefs_of(memory, plan)
        deeper["contradiction_check"] = await check_contradictions(run, plan.workspace, beliefs)
        reply = await conclude(memory, plan, intake)
        if judging and await _judge_duplicates(run, reply):
            # A pair that is no duplicate may be a contradiction.
            await settle_suspects(run, plan.workspace, beliefs, deeper["contradiction_check"])
            again = await conclude(memory, plan, intake)
            reply = again | {"projection": reply["projection"]}
        reply = {**reply, **deeper, **outcome(run)}
        reply["complete"] &= not reply["problems"]
        run.summary = {"type": "CONSOLIDATION_RUN", "complete": reply["complete"], "checks": "model"}
        run.summary["findings"] = reply["counts"]
    return reply


async def _judge_duplicates(run: ModelRun, reply: AuditReply) -> bool:
    unjudged = (finding for finding in reply["findings"] if finding.get("judged") is False)
    return bool(await judge(run, [pair_of(*finding["ids"]) for finding in unjudged]))


def _readable(plan: AuditPlan) -> Iterator[materials.Material]:
    """Read the plan's files, passing over those that cannot be read, which the audit itself will name."""
    for path in (*plan.files, *plan.transcripts):
        with suppress(InputError):
            yield materials.read_file(path, "transcript" if path in plan.transcripts else "memory_file")


async def _sources_of(memory: Memory, plan: AuditPlan) -> set[str] | None:
    if plan.folders is None:
        return None
    async with memory.store.read() as db:
        return await sources_in(db, memory, plan.folders, plan.transcripts)


async def _beliefs_of(memory: Memory, plan: AuditPlan) -> set[str] | None:
    if (sources := await _sources_of(memory, plan)) is None:
        return None
    async with observing(memory, plan.workspace) as (db, view):
        return {weight.item for weight in await evidence.weights(db, view) if weight.source in sources}
