"""A session's checkout: which stored rule files it lacks or loads by itself, and which branches it has."""

import os
from collections.abc import Callable

from particles_mcp.domain.core.bounds import Checkout
from particles_mcp.domain.core.projects import GLOBAL, Workspace
from particles_mcp.domain.core.tracking import LOCAL_TAG, RULE_TAG
from particles_mcp.host.clients.claude_code import WHOLE_FILE
from particles_mcp.host.files.basics import path_in
from particles_mcp.host.repository.branches import settled_among
from particles_mcp.host.repository.workspace import parents_of
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.observer import recognise
from particles_mcp.store.facts import rule_files
from particles_mcp.store.facts.rule_files import StoredRuleFile


async def checkout_of(
    memory: Memory, workspace: Workspace | None, client_loads: Callable[[StoredRuleFile], bool] | None = None
) -> Checkout:
    """Compare this machine's store with the files as they are now, which no harvest need have seen."""
    # A member's paths are not the engine's to look at.
    if memory.store.access.person:
        return Checkout()
    here = [workspace, *parents_of(workspace)] if workspace and workspace.folder else []
    is_whole_store = not workspace or memory.settings.claude_code.observer_scope == "store"
    async with memory.store.read() as db:
        places = {(await recognise(db, place))[0]: place for place in here}
        files = await rule_files.in_scopes(db, None if is_whole_store else [GLOBAL, *filter(None, places)])
        branches = await rule_files.branches(db)
    untold, below, loaded = set(), {}, {}
    for file in files:
        place = places.get(file.scope)
        is_gone = _is_gone(file, place)
        if not is_gone and file.details.paths and client_loads and client_loads(file):
            loaded[file.uri] = WHOLE_FILE
        if is_gone or file.uri in loaded:
            untold |= {file.uri, file.details.name if place and place is workspace else ""}
        if place and place is not here[0] and file.details.paths:
            below[file.uri] = os.path.relpath(here[0].checkout, place.checkout)
    settled = settled_among(branches, here[0].checkout, memory.home.path("branches")) if here else []
    return Checkout(sorted(untold - {""}), settled, below, loaded)


def _is_gone(file: StoredRuleFile, place: Workspace | None) -> bool:
    """Whether a rule file that was synced is missing, or all the files that import it are."""
    name, via, tags = file.details.name, file.details.via, file.details.tags
    if not (place and name):
        return RULE_TAG in tags and not file.is_from_elsewhere and not os.path.exists(path_in(file.uri))
    # What git ignores is in no worktree, and is the user's wherever they work.
    roots = [place.checkout, place.path] if LOCAL_TAG in tags else [place.checkout]

    def is_there(name: str) -> bool:
        return any(os.path.exists(os.path.join(root, name)) for root in roots)

    return not (is_there(name) and any(name == way or is_there(way) for way in via))
