"""`particles status` and `particles events`: what is stored and pending, and what changed."""

from typing import Annotated

from typer import Option

from particles_mcp.cli import render
from particles_mcp.cli.cost import usage_line
from particles_mcp.cli.options import JsonOption, SeenFrom, StoreOption, workspace_at
from particles_mcp.cli.render import say, table
from particles_mcp.cli.running import Output, command, opened, output
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.text.phrases import counted
from particles_mcp.host.files.locations import location
from particles_mcp.host.state import off_record
from particles_mcp.host.state.home import known_stores
from particles_mcp.service.enrichment.background import LearningReply, in_words, learning_status
from particles_mcp.service.search.events import EventReply, EventsReply, list_events
from particles_mcp.service.search.status import StatusReply, status


class _StoreStatus(StatusReply):
    path: str
    stores: list[str]
    learning: LearningReply
    paused: str


@command
async def status_(project: SeenFrom = None, store: StoreOption = DEFAULT_STORE) -> Output:
    """Count what is stored and what is pending."""
    async with opened(store, team=True) as memory:
        counts = await status(memory, workspace_at(project))
        learning = await learning_status(memory)
    paused = off_record.notice(memory.home, None)
    stores = known_stores(memory.home, memory.settings)
    reply = _StoreStatus(**counts, path=memory.address, stores=stores, learning=learning, paused=paused)
    return output(reply, _status)


def _status(reply: _StoreStatus) -> None:
    pending, spool = reply["pending"], reply["spool"]
    waiting = [
        (spool["waiting"], "event"),
        (pending["extraction"], "source"),
        (spool.get("undelivered"), "undelivered session"),
        (pending.get("reconciling"), "belief"),
        (pending.get("vectors") if reply["search_mode"] == "hybrid" else 0, "vector"),
    ]
    backlog = ", ".join(counted(count, noun) for count, noun in waiting if count)
    spent = "${last_day[dollars]:.2f} in the last day, ${total[dollars]:.2f} in all".format(**reply["spend"])
    rows = {
        "Paused": reply["paused"],
        "Store": f"{reply['store']} ({location(reply['path'])})",
        "Other stores": ", ".join(name for name in reply["stores"] if name != reply["store"]),
        "Project": reply["observer"].get("project", ""),
        "Beliefs": f"{reply['beliefs']:,}",
        "Passages": f"{reply['passages']:,}",
        "Sources": f"{reply['sources']:,}",
        "Open conflicts": f"{reply['open_conflicts']:,}",
        "Pending": f"{backlog}. Run: particles extract --all-pending" if backlog else "nothing",
        "Failed": counted(pending["failed"], "extraction") if pending["failed"] else "",
        "Spool": ", ".join(f"{count:,} {counter}" for counter, count in spool.items()),
        "Learning": in_words(reply["learning"]),
        "Model spend": spent if reply["spend"]["total"]["calls"] else "",
        "Search": reply["search_mode"],
    }
    table((name, value) for name, value in rows.items() if value)
    render.note(reply)


_NAMED = 3


@command
async def events(
    limit: Annotated[int, Option(min=1, help="How many of the newest.")] = 20,
    since: Annotated[str | None, Option(metavar="DATE", help="Only from then on.")] = None,
    project: SeenFrom = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> Output:
    """Show what changed, when, and by whom."""
    async with opened(store) as memory:
        reply = await list_events(memory, workspace_at(project), since, limit, routine=as_json)
    return output(reply, _listed).seen_from(workspace_at(project))


def _listed(reply: EventsReply) -> None:
    if not reply["events"]:
        say("Nothing has happened yet.")
    rows = (
        (
            event["at"][:19].replace("T", " "),
            event["by"],
            f"{event['action']} {event.get('receipt', '')}",
            _changes(event),
        )
        for event in reply["events"]
    )
    table(rows, ("Time (UTC)", "By", "Action", "Beliefs"))


def _changes(event: EventReply) -> str:
    if "llm_usage" in event and event["llm_usage"]["calls"]:
        return usage_line(event["llm_usage"])
    if sum(event["counts"].values()) > _NAMED:
        return ", ".join(f"{count:,} {_word(change)}" for change, count in event["counts"].items())
    return "\n".join(
        f"{change['id']} {_word(change['change'])} {change.get('reason', '')}" for change in event["changes"]
    )


def _word(change: str) -> str:
    return "dropped" if change == "PROVENANCE_STALE" else change.lower()
