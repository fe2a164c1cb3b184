"""A run of calls to a language model: its caps, what it has cost, and what went wrong."""

import asyncio
import json
import os
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import cached_property
from typing import TypeVar, cast

from filelock import AsyncFileLock
from pydantic import ValidationError

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.replies import PurposeUsageReply, UsageReply
from particles_mcp.domain.core.settings import Settings
from particles_mcp.domain.core.vocabulary import DAY, Json
from particles_mcp.domain.llm.calls import (
    ConnectionLostError,
    ModelRequest,
    ModelResponse,
    ModelUnavailableError,
    Purpose,
    RequestRejectedError,
    Route,
    UnansweredError,
    Usage,
    cost_of,
    dearest_model,
    reply_limits,
    routes_of,
    tokens_in,
)
from particles_mcp.domain.text.phrases import counted
from particles_mcp.host.clients.loaded_rules import codex_own_rules
from particles_mcp.models.prompts import Answer, Task
from particles_mcp.models.providers import complete
from particles_mcp.service.core.consent import has_unused_key
from particles_mcp.service.core.memory import Memory, Progress, unreported
from particles_mcp.store.facts import spending

_FAILURES_IN_A_ROW = 6
_RETRY_PAUSE_SECONDS = 2
_PAST_A_CAP = {"run": "Raise it, or run this again.", "day": "Raise it, or wait a day."}
_TOO_DEAR = (
    "One call to {model} could pass {key} ({cap:g}). At worst it costs ${most:.2f}. "
    "Raise the cap, or check the model's price in llm.price_per_mtok."
)
Item = TypeVar("Item")


def is_configured(settings: Settings) -> bool:
    return bool(routes_of(settings.llm))


class ModelRun:
    """Makes calls within the caps. A model's failure is noted in `trouble`, and is never raised."""

    def __init__(
        self, memory: Memory, progress: Progress = unreported, *, in_background: bool = False
    ) -> None:
        self.memory = memory
        self._in_background = in_background
        self.stopped = ""
        """Why no more calls are made."""
        self.last_failure = ""
        self.left: dict[str, str] = {}
        """For each kind of work, what is said of the part that still waits."""
        self.summary: Json = {}
        """Counts for the record. A run that has none, and made no call, leaves no trace."""
        self.readings: list[Json] = []
        """For the record too: what each reading of a session cost, wrote and dropped."""
        self._progress = progress
        self._failures: Counter[str] = Counter()
        self._in_a_row = 0
        self._calls: dict[tuple[Purpose, str], list[Usage]] = defaultdict(list)
        self._in_flight: list[float] = []

    @cached_property
    def routes(self) -> dict[Purpose, Route]:
        return routes_of(self.memory.settings.llm)

    async def ask(self, task: Task[Answer], data: Json, route: Route | None = None) -> Answer | None:
        """Return the model's answer, or None. A reply that was cut short is retried once with more room."""
        prompt, schema = json.dumps(data, ensure_ascii=False), task.shape.model_json_schema()
        route = route or self.routes[task.purpose]
        for limit in reply_limits(route, task.max_tokens, self.memory.settings.extraction.retry_max_tokens):
            reply = await self._call(task.purpose, route, ModelRequest(task.system, prompt, schema, limit))
            if not reply or reply.stop != "truncated":
                break
        if not reply:
            return None
        if reply.stop != "end":
            self.fail("the reply was cut short" if reply.stop == "truncated" else "the model refused")
            return None
        try:
            answer = task.shape.model_validate_json(reply.text)
        except ValidationError:
            self.fail("the reply was not the JSON that was asked for")
            return None
        self._in_a_row = 0
        return answer

    async def each(
        self,
        step: str,
        items: Sequence[Item],
        work: Callable[[Item], Awaitable[None]],
        *,
        in_order: bool = False,
    ) -> None:
        """Do `work` for each item, a few at a time unless `in_order`, until the run is stopped."""
        waiting, done = iter(items), 0

        async def take_turns() -> None:
            nonlocal done
            while not self.stopped and (item := next(waiting, None)) is not None:
                await work(item)
                self._progress(step, done := done + 1, len(items))

        try:
            # Unlike `gather`, a group waits for the calls that it cancels, and so they are counted.
            async with asyncio.TaskGroup() as group:
                for _ in range(1 if in_order else self.memory.settings.llm.concurrency):
                    group.create_task(take_turns())
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None

    def fail(self, cause: str) -> None:
        self._failures[cause] += 1
        self.last_failure = cause
        self._in_a_row += 1
        if self._in_a_row >= _FAILURES_IN_A_ROW:
            self.stopped = self.stopped or f"It was stopped after {_FAILURES_IN_A_ROW} failures in a row."

    @property
    def trouble(self) -> str:
        """Why its work is incomplete, or nothing."""
        failed = [f"{counted(count, 'call')} failed: {cause}." for cause, count in self._failures.items()]
        return " ".join(filter(None, [*failed, self.stopped, *self.left.values()]))

    def usage(self) -> UsageReply:
        """Return the calls, tokens and cost so far: as reported or, with no reply, at the worst."""
        parts = []
        for (purpose, model), calls in self._calls.items():
            total = Usage(*map(sum, zip(*calls, strict=True)))
            dollars = cost_of(self.memory.settings.llm, model, total)
            tokens = {f"{name}_tokens": count for name, count in total._asdict().items()}
            part = {"purpose": purpose, "model": model, "calls": len(calls), **tokens, "dollars": dollars}
            parts.append(cast(PurposeUsageReply, part))
        spent = self._spent()
        return {"calls": spent.calls, "dollars": round(spent.dollars, 6), "by_purpose": parts}

    async def _call(self, purpose: Purpose, route: Route, request: ModelRequest) -> ModelResponse | None:
        sent = tokens_in(request.system + request.prompt + json.dumps(request.schema))
        dearest = Usage(sent + tokens_added(route), request.max_tokens)
        most = cost_of(self.memory.settings.llm, dearest_model(route), dearest)
        cap = await self._cap_in_the_way(route.model, most)
        # The calls under way are counted at their dearest, and will mostly leave room when they return.
        while cap and self._in_flight and not self.stopped:
            await asyncio.sleep(0.05)
            cap = await self._cap_in_the_way(route.model, most)
        self.stopped = self.stopped or cap
        if self.stopped:
            return None
        self._in_flight.append(most)
        tries_again = False
        try:
            reply = await complete(route, request)
        except asyncio.CancelledError:
            await self._count(purpose, dearest_model(route), dearest)
            raise
        except UnansweredError as error:
            tries_again = isinstance(error, ConnectionLostError) and route.max_retries > 0
            if not tries_again:
                self.stopped = self.stopped or f"{error} The call is counted at its worst case."
            await self._count(purpose, dearest_model(route), dearest)
        except ModelUnavailableError as error:
            self.stopped = self.stopped or str(error)
        except RequestRejectedError as error:
            self.fail(str(error).rstrip("."))
        else:
            await self._count(purpose, reply.model or route.model, reply.usage)
            return reply
        finally:
            self._in_flight.remove(most)
        if tries_again:
            await asyncio.sleep(_RETRY_PAUSE_SECONDS)
            return await self._call(purpose, route._replace(max_retries=route.max_retries - 1), request)
        return None

    async def _count(self, purpose: Purpose, model: str, usage: Usage) -> None:
        self._calls[purpose, model].append(usage)
        store, dollars = self.memory.store, cost_of(self.memory.settings.llm, model, usage)
        async with store.locked() as db:
            await spending.add_call(db, store.clock(), dollars, in_background=self._in_background)

    async def _cap_in_the_way(self, model: str, most: float) -> str:
        """Name the cap that a call costing `most` could pass, counting those under way, if any."""
        settings, yesterday = self.memory.settings, self.memory.store.clock() - DAY
        async with self.memory.store.read() as db:
            spent = [("llm", "run", self._spent()), ("llm", "day", await spending.since(db, yesterday))]
            if self._in_background:
                spent.append(("learning", "day", await spending.since(db, yesterday, in_background=True)))
        for section, period, (calls, dollars) in spent:
            needed = {
                "calls": calls + len(self._in_flight) + 1,
                "dollars": dollars + sum(self._in_flight) + most,
            }
            for unit, amount in needed.items():
                cap = getattr(getattr(settings, section), key := f"max_{unit}_per_{period}")
                if unit == "dollars" and most > cap:
                    return _TOO_DEAR.format(model=model, most=most, key=f"{section}.{key}", cap=cap)
                if amount > cap:
                    return f"The next call could pass {section}.{key} ({cap:g}). {_PAST_A_CAP[period]}"
        return ""

    def _spent(self) -> spending.Spent:
        llm = self.memory.settings.llm
        costs = [cost_of(llm, model, usage) for (_, model), calls in self._calls.items() for usage in calls]
        return spending.Spent(len(costs), sum(costs))


def tokens_added(route: Route) -> int:
    """Return the most that the route's client adds to a call."""
    # Codex adds one of these files whole, and no token is less than a byte.
    return max(map(os.path.getsize, codex_own_rules()), default=0) if route.provider == "codex" else 0


def require_model(settings: Settings, option: str) -> None:
    if not (is_configured(settings) or has_unused_key(settings)):
        raise InputError(f"{option} needs a model. Set ANTHROPIC_API_KEY, or llm.provider in config.yaml.")


@asynccontextmanager
async def model_run(
    memory: Memory, action: str, progress: Progress = unreported, *, in_background: bool = False
) -> AsyncIterator[ModelRun]:
    """Start a run and record its cost. A store has one at a time, so that no work is paid for twice."""
    run = ModelRun(memory, progress, in_background=in_background)
    lock = memory.home.lock(memory.store.handle, "model")
    try:
        async with AsyncFileLock(lock, mode=0o600, run_in_executor=False):
            yield run
    finally:
        if (usage := run.usage())["calls"] or run.summary:
            async with memory.store.write("particles", action) as tx:
                readings = {"readings": run.readings} if run.readings else {}
                await spending.add_run(tx, run.summary | readings | {"llm_usage": usage})
