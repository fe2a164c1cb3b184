"""The work that a model does when the user asks: estimated, agreed, run, and reported with its cost."""

from collections.abc import Callable, Collection, Sequence
from typing import Literal

from particles_mcp.domain.core.links import pair_of
from particles_mcp.domain.core.replies import Noted, UsageReply
from particles_mcp.domain.review.findings import FindingReply
from particles_mcp.service.core import consent
from particles_mcp.service.core.memory import Memory, Progress
from particles_mcp.service.core.model_run import ModelRun, is_configured, model_run
from particles_mcp.service.enrichment.background import queued_parts, read_queued
from particles_mcp.service.enrichment.contradictions import CheckCounts, IdPair, probe
from particles_mcp.service.enrichment.estimate import Estimate, Work, estimate
from particles_mcp.service.enrichment.extract import (
    extract_with_model,
    unread_batches,
    worth_trying,
)
from particles_mcp.service.enrichment.insights import ProposedInsights
from particles_mcp.service.enrichment.proposing import ExtractionCounts
from particles_mcp.service.enrichment.restate import RestatementCounts
from particles_mcp.service.enrichment.session_parts import SessionPart
from particles_mcp.store.facts import judgements

Agree = Callable[[Estimate], bool]
"""Shown an estimate, it says whether to go on."""

DECLINED = "The estimate was not accepted. Add --yes to accept it, or --local to call no model."
_BATCHES_PER_SOURCE = 10


class ModelReport(Noted, total=False):
    """What a command's reply says of a model's work. It has the keys of the passes that ran."""

    complete: bool
    checks: Literal["local", "model"]
    llm_usage: UsageReply
    semantic_skip_reason: str
    estimate: Estimate
    model_extraction: ExtractionCounts
    contradiction_check: CheckCounts
    restatement: RestatementCounts
    insights: ProposedInsights


def outcome(run: ModelRun) -> ModelReport:
    """Report whether the run finished its work, and what it cost."""
    report: ModelReport = {"complete": not run.trouble, "checks": "model", "llm_usage": run.usage()}
    if run.trouble:
        report["semantic_skip_reason"] = run.trouble
    return report


def declined(estimated: Estimate) -> ModelReport:
    return {"complete": False, "semantic_skip_reason": DECLINED, "estimate": estimated}


async def read_with_model(memory: Memory, agree: Agree, progress: Progress) -> ModelReport:
    """Have the model read every passage that only the local rules have read so far.

    With no provider named, that is only the sessions which the worker would read, through their clients.
    """
    async with model_run(memory, "model extraction", progress) as run:
        is_named = "learning" in run.routes
        batches = await (unread_batches if is_named else queued_parts)(memory)
        if not agree(estimated := estimate(memory.settings, Work(batches, through_clients=True))):
            return declined(estimated)
        counts = await (extract_with_model(run, batches) if is_named else read_queued(run, only_due=False))
        return {"model_extraction": counts, **outcome(run)}


async def read_after_sessions(memory: Memory, sessions: int) -> str:
    """Have the model read the newest few sources, if the user has turned that on. Returns any trouble."""
    harvest = memory.settings.claude_code.harvest
    # To turn this on is to ask for a model, unless the user has said that their key is not for us.
    if consent.answer_given(memory.home) is not False:
        memory = memory._replace(settings=consent.using_key(memory.settings))
    if not (sessions and harvest.extract_inline and is_configured(memory.settings)):
        return ""
    async with model_run(memory, "model extraction") as run:
        batches = await worth_trying(memory, await unread_batches(memory))
        most = sessions * harvest.max_extract_entries_per_session
        parts = [part for part in reversed(batches) if isinstance(part, SessionPart)]
        sources = list(dict.fromkeys(batch.source for batch in (*parts, *batches)))[:most]
        own = ([batch for batch in batches if batch.source == source] for source in sources)
        await extract_with_model(run, [batch for some in own for batch in some[:_BATCHES_PER_SOURCE]])
    return run.trouble


async def judge(run: ModelRun, pairs: Collection[IdPair]) -> dict[IdPair, str]:
    """Get a verdict on each of these pairs, as far as the cap allows. None is paid for twice."""
    known, new = await _judged_and_new(run.memory, pairs)
    return known | await probe(run, new)


async def judge_links(memory: Memory, links: Sequence[FindingReply], agree: Agree) -> ModelReport:
    """Add the model's `verdict` to each of the listed links that it judges."""
    pairs = [pair_of(*link["ids"]) for link in links]
    _, new = await _judged_and_new(memory, pairs)
    work = Work(probes=min(len(new), memory.settings.audit.max_contradiction_probes))
    if not agree(estimated := estimate(memory.settings, work)):
        return declined(estimated)
    async with model_run(memory, "judge") as run:
        verdicts = await judge(run, pairs)
    for pair, link in zip(pairs, links, strict=True):
        if pair in verdicts:
            link["verdict"] = verdicts[pair]
    return outcome(run)


async def _judged_and_new(
    memory: Memory, pairs: Collection[IdPair]
) -> tuple[dict[IdPair, str], list[IdPair]]:
    async with memory.store.read() as db:
        probed = await judgements.on(db, "probe")
    new = [pair for pair in pairs if pair not in probed]
    return {pair: probed[pair].verdict for pair in pairs if pair in probed}, new
