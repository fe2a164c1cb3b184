"""Reading projects' notes when the user asks, without waiting for a session to end."""

from collections.abc import Sequence

from particles_mcp.domain.core.projects import Workspace
from particles_mcp.host.clients import claude_projects, projections
from particles_mcp.service.core.exclusions import is_excluded
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.sources.extract import extract_pending
from particles_mcp.service.sources.memory_files import follow_rule_files, harvest_files, harvest_memory_folder


async def read_notes(memory: Memory, workspaces: Sequence[Workspace]) -> list[str]:
    """Read these projects' edited, new and deleted notes and their rule files. Return the problems."""
    handle, problems = memory.store.handle, []
    wanted = {place.path: place for place in workspaces if not is_excluded(memory.settings, place)}
    for folder, owner in claude_projects.memory_folders(*wanted).items():
        if not (owner and owner.path in wanted):
            continue
        hooked = [store for _, store in projections.hooked_stores(owner.path)]
        if hooked and handle not in hooked:
            continue
        archive = projections.memory_target(folder, handle, owner).archive(memory.home)
        problems += (await harvest_files(memory, [archive], owner))[1]
        # A file is deleted once two harvests have missed it. The user should not have to ask twice.
        for look in ("first", "second"):
            problems += (
                await harvest_memory_folder(memory, folder, owner, f"{look} {memory.store.clock()}")
            )[1]
            problems += (await extract_pending(memory)).problems
    for workspace in wanted.values():
        problems += (await follow_rule_files(memory, workspace))[1]
    return list(dict.fromkeys(problems))
