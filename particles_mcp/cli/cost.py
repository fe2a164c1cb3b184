"""Asking before a model is called, and saying what it will cost and what it did."""

import shlex
import sys
from typing import Annotated

from typer import Option

from particles_mcp.cli.render import confirmed, say
from particles_mcp.cli.running import warn
from particles_mcp.domain.core.replies import UsageReply, shortened
from particles_mcp.domain.core.settings import Settings
from particles_mcp.domain.text.phrases import counted
from particles_mcp.host.state.home import Home
from particles_mcp.service.core import consent
from particles_mcp.service.core.config import configured
from particles_mcp.service.enrichment.contradictions import CheckCounts
from particles_mcp.service.enrichment.estimate import Estimate
from particles_mcp.service.enrichment.passes import DECLINED, ModelReport
from particles_mcp.service.enrichment.proposing import ExtractionCounts

LocalOption = Annotated[bool, Option("--local", help="Call no model, even if one is configured.")]
YesOption = Annotated[bool, Option("--yes", "-y", help="Consent to a model, and accept its estimate.")]
EstimateOption = Annotated[bool, Option("--estimate", help="Print what a model would cost, and stop.")]

_CHANGE_CHARS = 160
_MAY_WE = (
    "ANTHROPIC_API_KEY is set. May Particles send your notes and prompts, redacted, to Anthropic and bill "
    "that key, up to ${cap:g} a day for each store? It would when you run audit, extract or consolidate, "
    "and when you or an agent ask for an answer."
)


def configured_with_consent(*, yes: bool, local: bool = False) -> tuple[Home, Settings]:
    """Load the settings, with the shell's key in use if the user consents. They are asked only once."""
    home, settings = configured()
    if local or not consent.has_unused_key(settings):
        return home, settings
    consents = consent.answer_given(home)
    if consent.is_an_agents_shell():
        # Its --yes accepts an estimate and no more, and a question would not reach the user.
        return home, consent.using_key(settings) if consents else settings
    if consents is None and (yes or sys.stdin.isatty()):
        consents = yes or confirmed(_MAY_WE.format(cap=settings.llm.max_dollars_per_day))
        consent.keep_answer(home, consents)
        kept, other = ("may", "no") if consents else ("may not", "yes")
        warn(
            f"ANTHROPIC_API_KEY {kept} be used from now on. To change that: particles config consent {other}"
        )
    return home, consent.using_key(settings) if consents or yes else settings


def agreed(estimate: Estimate, *, yes: bool) -> bool:
    """Print the estimate on stderr, and say whether to go on. A large one needs a person, or `yes`."""
    if estimate["models"]:
        warn("\n".join(estimate_lines(estimate)))
    if yes or not estimate["needs_confirmation"]:
        return True
    return sys.stdin.isatty() and confirmed(f"Go on? {_cost(estimate)}, {_time(estimate)}")


def estimate_lines(estimate: Estimate) -> list[str]:
    if not estimate["models"]:
        return ["Estimate: no model is configured, or it has nothing new to read. It costs nothing."]
    reading, others = estimate["extraction_calls"], estimate["other_calls_at_most"]
    calls = [counted(reading, "extraction call")] if reading else []
    calls += [f"up to {counted(others, 'other call' if reading else 'call')}"] if others else []
    lines = [
        f"Estimate: {' and '.join(calls)} ({', '.join(estimate['models'])}).",
        f"Tokens: about {_tokens(estimate['input_tokens'])} in and {_tokens(estimate['output_tokens'])} out.",
        f"Cost: {_cost(estimate)}, at list price.",
    ]
    if estimate["may_reach_cap"]:
        lines.append("It may reach llm.max_dollars_per_run, and then stops with the work unfinished.")
    for model in estimate["unpriced_models"]:
        lines.append(f"{model} has no price, so it counts at the highest known. Set llm.price_per_mtok.")
    return [*lines, f"Time: {_time(estimate)}."]


def usage_line(usage: UsageReply) -> str:
    parts = [
        f"{counted(part['calls'], part['purpose'].replace('_', ' ') + ' call')} ({part['model']}), "
        f"{_tokens(part['input_tokens'] + part['cache_read_tokens'] + part['cache_write_tokens'])} input and "
        f"{_tokens(part['output_tokens'])} output tokens"
        for part in usage["by_purpose"]
    ]
    if usage["dollars"]:
        cost = f"about ${usage['dollars']:.2f}" if usage["dollars"] >= 0.01 else "under $0.01"
        parts.append(f"{cost} at list price")
    return f"LLM usage: {'; '.join(parts) or 'no calls'}."


def check_line(counts: CheckCounts) -> str:
    line = f"the first pass flagged {counts['flagged']:,} of {counted(counts['probed'], 'probed pair')}"
    line += f"; {counts['confirmed'] + counts['updated']:,} confirmed"
    line += f", of which {counts['updated']:,} replaced an older value" * bool(counts["updated"])
    line += f"; {counts['unverified']:,} unverified and not counted" * bool(counts["unverified"])
    left = f"; {counted(counts['not_probed'], 'pair')} left for the next run"
    return line + left * bool(counts["not_probed"])


def _cost(estimate: Estimate) -> str:
    dollars = estimate["dollars"]
    expected = "under $0.01" if 0 < dollars["high"] < 0.01 else "${low:.2f} to ${high:.2f}".format(**dollars)
    return f"{expected} expected, ${dollars['ceiling']:.2f} at most"


def _time(estimate: Estimate) -> str:
    return f"about {counted(max(1, round(estimate['seconds'] / 60)), 'minute')}"


def _tokens(count: int) -> str:
    return f"{count / 1_000:,.0f}k" if count >= 10_000 else f"{count:,}"


def outcome_lines(reply: ModelReport) -> list[str]:
    """Word the last lines of a report: what the model read, what it retired, and what it cost."""
    lines = _extraction_lines(reply["model_extraction"]) if "model_extraction" in reply else []
    for counts in (reply.get("contradiction_check"), reply.get("restatement")):
        for retired in counts["retired"] if counts else ():
            lines += [
                f"Retired {retired['id']}: {' '.join(retired['content'].split())}",
                f"  In its place, {retired['successor_id']}: {' '.join(retired['successor'].split())}",
                f"  To undo: {retired['undo']}",
            ]
    return lines + ([usage_line(reply["llm_usage"])] if reply.get("checks") == "model" else [])


def _extraction_lines(counts: ExtractionCounts) -> list[str]:
    lines = []
    if counts["passages"]:
        read, gave = counted(counts["passages"], "passage"), counted(counts["beliefs"], "belief")
        replacing = f", in place of {counts['replaced']:,}" if counts["replaced"] else ""
        lines.append(f"The model read {read} and gave {gave}{replacing}.")
    for change in counts["changes"]:
        said = f"{change['change'].capitalize()}: {shortened(change['content'], _CHANGE_CHARS)}"
        lines.append(
            f"  {said} ({'To rule' if change['change'] == 'contested' else 'To undo'}: {change['undo']})"
        )
    lines += [f"Left out {counted(count, 'claim')}: {cause}." for cause, count in counts["dropped"].items()]
    if given_up := counts.get("given_up"):
        skipped = f"Skipped {counted(given_up, 'passage')} that the model keeps failing on."
        lines.append(f"{skipped} To try again: particles extract --all-pending")
    return lines


def say_outcome(reply: ModelReport) -> None:
    say(*outcome_lines(reply))


def say_if_incomplete(reply: ModelReport) -> None:
    """Open a report with why the model's work was not finished, and how to finish it."""
    if reason := reply.get("semantic_skip_reason"):
        again = shlex.join(["particles", *sys.argv[1:], *(["--yes"] if reason == DECLINED else [])])
        say(f"INCOMPLETE: the model's work was not finished. {reason}", style="bold yellow")
        say(f"What was paid for is kept. To finish: {again}", "")
