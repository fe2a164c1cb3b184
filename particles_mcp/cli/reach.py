"""What a change to a belief reaches besides this project, and what it cannot reach."""

import sys
from collections.abc import Iterable, Sequence

from particles_mcp.cli.options import project_here
from particles_mcp.cli.render import confirmed, say
from particles_mcp.cli.running import warn
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import name_of
from particles_mcp.host.files.locations import location
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.forgetting.replies import StatedLine
from particles_mcp.service.search.show import show


async def other_projects(memory: Memory, typed_ids: Iterable[str]) -> list[str]:
    """Name the projects besides this one that hold these beliefs, or either side of these conflicts."""
    others: list[str] = []
    if here := project_here():
        for typed in typed_ids:
            shown = await show(memory, typed, None, here)
            if shown["type"] == "INCONSISTENCY":
                others += await other_projects(memory, shown["ids"])
            elif shown["type"] == "belief":
                others += shown.get("also_in", [])
    return others


def say_first(others: Sequence[str], *, may_ask: bool) -> None:
    """Say that a change reaches other projects, if it does. On a terminal, ask before it is made."""
    if not (others and (here := project_here())):
        return
    warn(f"This reaches beyond {name_of(here)}, to {', '.join(sorted(set(others)))}.")
    if may_ask and sys.stdin.isatty() and not confirmed("Go on?"):
        raise InputError("Nothing was changed.")


def say_what_to_delete(lines: Sequence[StatedLine]) -> None:
    for stated in lines:
        place = f"line {stated['line']} of {location(stated['file'])}"
        say(f"It is still in a file that your agent reads by itself. Delete {place}.", style="yellow")
