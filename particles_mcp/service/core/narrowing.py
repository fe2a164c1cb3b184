"""What a session may be told, given its checkout. All that tells reads through a view that was `narrowed`.

Something is not told, told only at its paths, or told with a note, which `Bounds.notes` words.
"""

import os
from collections.abc import Sequence

from particles_mcp.domain.core.bounds import Checkout, is_at
from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.view import View
from particles_mcp.host.files.basics import names_in, path_in
from particles_mcp.service.core.memory import Memory
from particles_mcp.store.db.database import Connection
from particles_mcp.store.facts import evidence, rule_files
from particles_mcp.store.facts.rule_files import StoredRuleFile


def is_deleted_note(memory: Memory, stored: StoredEvidence) -> bool:
    """Whether a note has left its memory directory, which the store learns only at the next harvest."""
    if stored.source_type != "memory_file" or stored.evidence.cited or memory.store.access.person:
        return False
    path = path_in(stored.uri)
    return not os.path.exists(path) and bool(names_in(os.path.dirname(path), ".md"))


async def loaded_among(
    db: Connection, view: View, checkout: Checkout, items: Sequence[str], at: Sequence[str] | None
) -> set[str]:
    """Return the items that the client has from a file of its own, whichever other files repeat them.

    With `at`, a file for some paths counts only if one of those files is among them.
    """
    rows = await evidence.of_items(db, view._replace(hidden=()), items) if checkout.loaded and items else []
    return {
        row.evidence.item
        for row in rows
        if row.status == "ACTIVE"
        and row.evidence.line <= checkout.loaded.get(row.uri, 0)
        and (at is None or is_at(row.bounds.paths or ["**"], at))
    }


async def narrowed(db: Connection, view: View, checkout: Checkout, at: Sequence[str] | None) -> View:
    """Take out of a view what the checkout is not to be told, and the notes on branches that it has.

    Rules for some paths stay if one of the files `at` is among them. Those for a task stay if there is any
    file. With None both stay, for a prompt, which may be about anything.
    """

    def is_told(file: StoredRuleFile) -> bool:
        # A teammate has the same file at another path.
        if file.uri in checkout.untold or (file.person and file.details.name in checkout.untold):
            return False
        if at is None or not (file.details.paths or file.details.task):
            return True
        files = [os.path.join(checkout.below.get(file.uri, ""), name) for name in at]
        return is_at(file.details.paths or ["**"], files)

    hidden = {file.source for file in await rule_files.in_scopes(db, view.scopes) if not is_told(file)}
    hidden.update(await rule_files.missed_notes(db))
    return view._replace(hidden=tuple(sorted(hidden)), settled=tuple(checkout.settled))
