"""What a model's work will cost, worked out before any call is made."""

import json
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypedDict

from particles_mcp.domain.core.settings import Settings
from particles_mcp.domain.llm.calls import (
    Route,
    Usage,
    cost_of,
    dearest_model,
    has_price,
    reply_limits,
    routes_of,
    tokens_in,
)
from particles_mcp.models.prompts import EXTRACT, GENERALISE, LEARN, PROBE, RESTATE, VERIFY
from particles_mcp.service.core.model_run import tokens_added
from particles_mcp.service.enrichment.contradictions import pairs_per_call
from particles_mcp.service.enrichment.extract import Batch, Unread
from particles_mcp.service.enrichment.learning import MEMORY_BYTES, reader_of
from particles_mcp.service.enrichment.session_parts import SessionPart

_OUTPUT_TOKENS_PER_SECOND = 50
_LEARNT_TOKENS = 1_000
_CHARS_PER_PAIR = 15
"""A short belief has about 60 characters, and is paired with four others at most."""


class Work(NamedTuple):
    """The batches will be read. The rest may follow at most: pairs to probe and verify, then calls."""

    batches: Sequence[Unread] = ()
    probes: int = 0
    verifications: int = 0
    restatements: int = 0
    insights: int = 0
    through_clients: bool = False
    """Whether a session's own client reads it, where config names no provider."""


class Estimate(TypedDict):
    extraction_calls: int
    other_calls_at_most: int
    input_tokens: int
    output_tokens: int
    dollars: dict[str, float]
    may_reach_cap: bool
    seconds: int
    models: list[str]
    unpriced_models: list[str]
    needs_confirmation: bool


class _Part(NamedTuple):
    """Calls of one sort, and their tokens in all."""

    route: Route
    calls: int
    input: int
    output: int
    max_tokens: int
    """For each call."""


def reading_and_checking(settings: Settings, batches: Sequence[Unread], waiting: int) -> Work:
    """Count the work of reading the batches, then checking the pairs that wait and those that it may add."""
    audit = settings.audit
    added = sum(len(str(batch.as_data())) for batch in batches) // _CHARS_PER_PAIR
    probes = min(audit.max_contradiction_probes, waiting + added)
    verifications = min(probes, audit.max_contradiction_verifications) if audit.verify_contradictions else 0
    return Work(batches, probes, verifications)


def estimate(settings: Settings, work: Work) -> Estimate:
    """Price the work at list price, with no cache.

    The ceiling is every call using all of its room, and its retry too.
    """
    spread = settings.audit.estimate_output_spread
    documents, sessions, others = (
        [part for part in sort(settings, work) if part.calls] for sort in (_documents, _sessions, _checks)
    )
    readings, parts = documents + sessions, documents + sessions + others
    calls = sum(part.calls for part in readings)

    def dollars(part: _Part, output: float) -> float:
        return cost_of(settings.llm, part.route.model, Usage(part.input, int(output)))

    def dearest(part: _Part) -> float:
        limits = reply_limits(part.route, part.max_tokens, settings.extraction.retry_max_tokens)
        sent = part.input + part.calls * tokens_added(part.route)
        most = Usage(len(limits) * sent, part.calls * sum(limits))
        return cost_of(settings.llm, dearest_model(part.route), most)

    cap = settings.llm.max_dollars_per_run
    costs = {
        "low": sum(dollars(part, part.output * max(0, 1 - spread)) for part in readings),
        "high": sum(dollars(part, part.output * (1 + spread)) for part in parts),
        "ceiling": min(cap, sum(map(dearest, parts))),
    }
    models = list(dict.fromkeys(part.route.model for part in parts))
    output = sum(part.output for part in parts)
    # Sessions are read one after another.
    in_turn = sum(part.output for part in sessions)
    return {
        "extraction_calls": calls,
        "other_calls_at_most": sum(part.calls for part in parts) - calls,
        "input_tokens": sum(part.input for part in parts),
        "output_tokens": output,
        "dollars": {name: round(amount, 4) for name, amount in costs.items()},
        "may_reach_cap": costs["high"] > cap,
        "seconds": round(
            (in_turn + (output - in_turn) / settings.llm.concurrency) / _OUTPUT_TOKENS_PER_SECOND
        ),
        "models": models,
        "unpriced_models": [model for model in models if not has_price(settings.llm, model)],
        "needs_confirmation": calls > settings.audit.confirm_call_threshold,
    }


def _documents(settings: Settings, work: Work) -> Iterator[_Part]:
    if not (route := routes_of(settings.llm).get("extraction")):
        return
    tokens = [_tokens_for(EXTRACT.system, batch) for batch in work.batches if isinstance(batch, Batch)]
    calls, audit = len(tokens), settings.audit
    usual = audit.estimate_output_tokens_per_extraction_call
    expected = audit.estimate_output_tokens_per_extraction_call_by_model.get(route.model, usual)
    yield _Part(route, calls, sum(tokens), calls * expected, settings.extraction.max_tokens)


def _sessions(settings: Settings, work: Work) -> Iterator[_Part]:
    shown = LEARN.system + " " * MEMORY_BYTES
    for part in (batch for batch in work.batches if isinstance(batch, SessionPart)):
        if route := reader_of(settings, part.client if work.through_clients else ""):
            yield _Part(route, 1, _tokens_for(shown, part), _LEARNT_TOKENS, LEARN.max_tokens)


def _checks(settings: Settings, work: Work) -> Iterator[_Part]:
    probed, verified = pairs_per_call(settings.audit)
    for task, items, per_call, given, answer in (
        (PROBE, work.probes, probed, 100, 40),
        (VERIFY, work.verifications, verified, 600, 80),
        (RESTATE, work.restatements, 1, 2_000, 300),
        (GENERALISE, work.insights, 1, 1_200, 200),
    ):
        calls = math.ceil(items / per_call)
        sent = calls * tokens_in(task.system) + items * given
        if route := routes_of(settings.llm).get(task.purpose):
            yield _Part(route, calls, sent, items * answer, task.max_tokens)


def _tokens_for(instructions: str, unread: Unread) -> int:
    return tokens_in(instructions + json.dumps(unread.as_data(), ensure_ascii=False))
