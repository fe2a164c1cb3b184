"""`particles why`: what sessions are told and what they teach."""

import os
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Annotated

from typer import Argument, Option

from particles_mcp.cli.options import JsonOption, StoreOption, workspace_at
from particles_mcp.cli.render import say
from particles_mcp.cli.running import Output, command, opened, output
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.replies import Noted, shortened
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.recall.digest import session_name
from particles_mcp.domain.text.phrases import counted
from particles_mcp.host.state.home import absolute
from particles_mcp.service.recall.session_report import Cost, SessionReport, TellingReply, ToldItem
from particles_mcp.service.recall.why import (
    Explanations,
    NextSession,
    Overview,
    explain,
    names_a_session,
    overview,
)

_ITEMS, _LATEST, _PER_TELLING, _ALL = 5, 3, 2, 100_000
_LINE_CHARS, _CUE_CHARS = 160, 50
_OCCASIONS = {
    "start": "At the start",
    "compaction": "After a compaction",
    "resume": "On resuming, nothing new",
    "fork": "On forking, nothing new: it has what its parent was told",
    "subagent": "To a subagent",
    "region": "In the region of MEMORY.md or a rule file",
    "prompt": "At the prompt",
    "tool": "At the call",
    "failure": "At the failure of",
}
_UNHARVESTED = {"prompt": "At a prompt", "tool": "At a call", "failure": "At a failure"}
_BY = {"rules": "from the session", "agent": "by the agent", "model": "by the model"}


@command
async def why(
    words: Annotated[
        list[str] | None,
        Argument(help="Words or an id, to learn why that is or is not told. Or a session's id."),
    ] = None,
    session: Annotated[
        str | None, Option(metavar="ID", help="A session other than the last. The start of its id will do.")
    ] = None,
    in_full: Annotated[bool, Option("--all", help="Show the long lists whole.")] = False,
    project: Annotated[str, Option(metavar="DIR", help="The folder that sessions start in.")] = ".",
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> Output:
    """See what the last session was told and taught, or why something is told.

    Each belief comes with the command that removes it. For example: particles why force push
    """
    text, workspace, directory = (
        " ".join(words or ()).strip(),
        workspace_at(project),
        os.path.realpath(absolute(project)),
    )
    assert workspace
    if text and session is not None:
        raise InputError("Give words or --session, not both.")
    async with opened(store, team=True) as memory:
        if text and not await names_a_session(memory, text):
            reply = await explain(memory, workspace, directory, text, _ALL if in_full or as_json else _ITEMS)
            return output(reply, _explained)
        return output(
            await overview(memory, workspace, directory, text or session), partial(_overview, in_full)
        )


def _note(reply: Noted) -> None:
    if "note" in reply:
        say(reply["note"], "", style="yellow")


def _explained(reply: Explanations) -> None:
    _note(reply)
    if not reply["results"]:
        say("Nothing in memory matches: it was never stored, or has been forgotten.", reply["next_step"])
    elif not reply["is_stored"]:
        say("Nothing in memory has all these words. The closest:", "")
    for number, result in enumerate(reply["results"]):
        say(*[""] * bool(number), f'"{_line(result["content"], 3 * _LINE_CHARS)}"', style="bold")
        say(f"  {result['why']}", f"  {_sentence(result['origin'])}")
        is_ours = "remove" in result and result["reason"] != "loaded_by_client"
        steps = [result.get("next_step"), is_ours and f"To remove it: {result['remove']}"]
        say(*(f"  {step}" for step in steps if step), style="cyan")
    if more := reply["total"] - len(reply["results"]):
        say("", f"And {more:,} more. Add a word, or --all for up to 200.")


def _overview(in_full: bool, reply: Overview) -> None:
    _note(reply)
    had = []
    if session := reply.get("session"):
        about = [
            f"Session {session_name(session['id'])}",
            session["client"],
            _local(session["started"], "%Y-%m-%d %H:%M"),
        ]
        say(", ".join(filter(None, about)) + f", in {session['project'] or reply['project']}", style="bold")
        say(*filter(None, [_line(session["caption"])]))
        _told(session, in_full)
        _taught(session, in_full)
        had = [
            item["id"]
            for told in session["told"]
            if told["occasion"] in ("start", "region")
            for item in told["items"]
        ]
    else:
        say(f"No session has been seen in {reply['project']} yet. To check the hooks: particles doctor")
    if "next" in reply:
        _next(reply["next"], had, in_full)
    say(
        "",
        "To ask about one thing: particles why WORDS. For other sessions: particles sessions list",
        style="dim",
    )


def _told(session: SessionReport, in_full: bool) -> None:
    if not session["is_recorded"]:
        say("", "What it was told is not known: the hooks keep that on their own machine, for 30 days.")
        return
    say("", f"It was told {_cost(session) if session['bytes'] else 'nothing'}", style="bold")
    tellings = [
        told for told in session["told"] if told["bytes"] or told["occasion"] in ("region", "resume", "fork")
    ]
    seen: set[str] = set()
    # The start, and then the latest, which is what a user has just seen at work.
    skipped = [] if in_full else tellings[2:-_LATEST]
    for told in [*tellings[:2], *tellings[2 + len(skipped) :]]:
        say(
            f"{_local(told['at'], '%H:%M')}  {_occasion(told)}"
            + (f": {_cost(told)}" if told["bytes"] else "")
        )
        new = [item for item in told["items"] if item["id"] not in seen]
        seen.update(item["id"] for item in new)
        most = _ITEMS if told["occasion"] in ("start", "region") else _PER_TELLING
        _items(new if in_full else _each_once(new), _ALL if in_full else most)
        _rest(told["handoffs"], len(told["items"]) - len(new), "as above")
        if told["others"]:
            say(f"  - {told['others']:,} forgotten or purged since")
    if skipped:
        say(f"And {counted(len(skipped), 'more time')} in between, shown by --all")


def _taught(session: SessionReport, in_full: bool) -> None:
    # What was lost matters more than what was added.
    taught = sorted(session["taught"], key=lambda each: each["change"] == "added")
    say("", "What was learnt from it" if taught else "Nothing has been learnt from it", style="bold")
    for each in taught if in_full else taught[:_ITEMS]:
        say(f"  - {each['change'].capitalize()} {_BY[each['by']]}: {_line(each['content'])}")
        settles = "settle it" if each["change"] in ("contested", "remarked on") else "undo"
        say(
            f"    To {settles}: {each['undo']}" if "undo" in each else "    That has changed since.",
            style="dim",
        )
    _more(0 if in_full else len(taught) - _ITEMS)
    if model := session.get("model"):
        say(f"  A model read it in {counted(model['calls'], 'call')}, for ${model['dollars']:.4f}.")
        say(*(f"  {counted(count, 'claim')} dropped: {cause}." for cause, count in model["dropped"].items()))


def _next(start: NextSession, had: Sequence[str], in_full: bool) -> None:
    is_empty = not (start["bytes"] or start["items"])
    say("", f"The next session starts with {'nothing' if is_empty else _cost(start)}", style="bold")
    new = [item for item in start["items"] if item["id"] not in had]
    _items(new, _ALL if in_full else _ITEMS)
    _rest(start["handoffs"], len(start["items"]) - len(new), "that the session above started with")


def _each_once(items: Sequence[ToldItem]) -> list[ToldItem]:
    """Leave out a passage where a belief that it states is listed."""
    beliefs = [item["content"] for item in items if item["type"] == "belief"]
    return [
        item
        for item in items
        if item["type"] == "belief" or not any(text in item["content"] for text in beliefs)
    ]


def _items(items: Sequence[ToldItem], most: int) -> None:
    for item in items[:most]:
        say(f"  - {_line(item['content'])}")
        step = f"To remove: {item['remove']}" if "remove" in item else "Retired since." * ("status" in item)
        say(f"    {_sentence(item['origin'])} {step}".rstrip(), style="dim")
    _more(len(items) - most)


def _rest(handoffs: Sequence[str], repeated: int, which: str) -> None:
    if repeated:
        say(f"  - {counted(repeated, 'belief')} {which}")
    if handoffs:
        say(f"  - Where {'session' if len(handoffs) == 1 else 'sessions'} {', '.join(handoffs)} left off")


def _more(count: int) -> None:
    if count > 0:
        say(f"  - {count:,} more, shown by --all")


def _occasion(told: TellingReply) -> str:
    words = _OCCASIONS[told["occasion"]]
    words = (
        f'{words} "{_line(told["cue"], _CUE_CHARS)}"'
        if "cue" in told
        else _UNHARVESTED.get(told["occasion"], words)
    )
    return words + (", in a subagent" if "agent" in told and told["occasion"] != "subagent" else "")


def _cost(cost: Cost) -> str:
    return f"{counted(cost['bytes'], 'byte')}, about {counted(cost['tokens'], 'token')}"


def _sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def _line(text: str, limit: int = _LINE_CHARS) -> str:
    return shortened(" ".join(text.split()), limit)


def _local(moment: str, pattern: str) -> str:
    return datetime.fromisoformat(moment).astimezone().strftime(pattern)
