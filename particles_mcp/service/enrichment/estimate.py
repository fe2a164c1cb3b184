"""What a model's work will cost, worked out before any call is made."""

import json
import math
from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from particles_mcp.domain.core.settings import Settings
from particles_mcp.domain.llm.calls import Purpose, Route, Usage, cost_of, has_price, routes_of, tokens_in
from particles_mcp.models.prompts import EXTRACT, GENERALISE, LEARN, PROBE, RESTATE, VERIFY
from particles_mcp.service.enrichment.contradictions import pairs_per_call
from particles_mcp.service.enrichment.extract import Batch, Unread
from particles_mcp.service.enrichment.learning import MEMORY_BYTES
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

    purpose: Purpose
    calls: int
    input: int
    output: int
    most_output: int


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
    routes, spread = routes_of(settings.llm), settings.audit.estimate_output_spread
    possible = _parts(settings, work, routes.get("extraction"))
    parts = [part for part in possible if part.calls and part.purpose in routes]
    readings = [part for part in possible[:2] if part in parts]
    calls = sum(part.calls for part in readings)

    def dollars(part: _Part, output: float, times: int = 1) -> float:
        return cost_of(settings.llm, routes[part.purpose].model, Usage(times * part.input, int(output)))

    cap = settings.llm.max_dollars_per_run
    costs = {
        "low": sum(dollars(part, part.output * max(0, 1 - spread)) for part in readings),
        "high": sum(dollars(part, part.output * (1 + spread)) for part in parts),
        "ceiling": min(cap, sum(dollars(part, part.most_output, 2) for part in parts)),
    }
    models = list(dict.fromkeys(routes[part.purpose].model for part in parts))
    output = sum(part.output for part in parts)
    return {
        "extraction_calls": calls,
        "other_calls_at_most": sum(part.calls for part in parts) - calls,
        "input_tokens": sum(part.input for part in parts),
        "output_tokens": output,
        "dollars": {name: round(amount, 4) for name, amount in costs.items()},
        "may_reach_cap": costs["high"] > cap,
        "seconds": round(output / _OUTPUT_TOKENS_PER_SECOND / settings.llm.concurrency),
        "models": models,
        "unpriced_models": [model for model in models if not has_price(settings.llm, model)],
        "needs_confirmation": calls > settings.audit.confirm_call_threshold,
    }


def _parts(settings: Settings, work: Work, reader: Route | None) -> list[_Part]:
    """Count the calls and tokens of each task, with the reading of documents and of sessions first."""
    documents = [_tokens_for(EXTRACT.system, batch) for batch in work.batches if isinstance(batch, Batch)]
    calls, retry = len(documents), settings.extraction.retry_max_tokens
    usual = settings.audit.estimate_output_tokens_per_extraction_call
    by_model = settings.audit.estimate_output_tokens_per_extraction_call_by_model
    expected = calls * (by_model.get(reader.model, usual) if reader else usual)
    most = calls * (settings.extraction.max_tokens + retry)
    parts = [_Part("extraction", calls, sum(documents), expected, most)]
    shown = LEARN.system + " " * MEMORY_BYTES
    sessions = [_tokens_for(shown, part) for part in work.batches if isinstance(part, SessionPart)]
    calls = len(sessions)
    parts.append(
        _Part("learning", calls, sum(sessions), calls * _LEARNT_TOKENS, calls * (LEARN.max_tokens + retry))
    )
    probed, verified = pairs_per_call(settings.audit)
    for task, items, per_call, given, answer in (
        (PROBE, work.probes, probed, 100, 40),
        (VERIFY, work.verifications, verified, 600, 80),
        (RESTATE, work.restatements, 1, 2_000, 300),
        (GENERALISE, work.insights, 1, 1_200, 200),
    ):
        calls = math.ceil(items / per_call)
        sent = calls * tokens_in(task.system) + items * given
        parts.append(_Part(task.purpose, calls, sent, items * answer, calls * (task.max_tokens + retry)))
    return parts


def _tokens_for(instructions: str, unread: Unread) -> int:
    return tokens_in(instructions + json.dumps(unread.as_data(), ensure_ascii=False))
