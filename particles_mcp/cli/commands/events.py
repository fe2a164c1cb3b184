"""`particles events`: the record of what changed."""

from typing import Annotated

from typer import Option

from particles_mcp.cli.cost import usage_line
from particles_mcp.cli.options import JsonOption, SeenFrom, StoreOption, workspace_at
from particles_mcp.cli.render import say, table
from particles_mcp.cli.running import Output, command, opened, output
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.service.search.events import EventReply, EventsReply, list_events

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
