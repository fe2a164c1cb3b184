"""`particles status`: what is stored, and what is pending."""

from particles_mcp.cli import render
from particles_mcp.cli.options import SeenFrom, StoreOption, workspace_at
from particles_mcp.cli.render import table
from particles_mcp.cli.running import Output, command, opened, output
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.text.phrases import counted
from particles_mcp.host.files.locations import location
from particles_mcp.host.state import off_record
from particles_mcp.host.state.home import known_stores
from particles_mcp.service.enrichment.background import LearningReply, in_words, learning_status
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
