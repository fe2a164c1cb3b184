"""Applying the rule in `domain/core/personal.py` to what is stored."""

from collections import defaultdict

from particles_mcp.domain.core.evidence import Evidence
from particles_mcp.domain.core.personal import SHARE, Provenance, is_private
from particles_mcp.domain.core.projects import GLOBAL
from particles_mcp.domain.core.sources import Source
from particles_mcp.domain.core.tracking import LOCAL_TAG, RULE_TAG
from particles_mcp.formats.markdown.frontmatter import read_frontmatter
from particles_mcp.store.db.database import Connection, fetch_for
from particles_mcp.store.facts import corpus
from particles_mcp.store.whole import erasing

_CLIENT_FOLDERS = ("/.claude/", "/.codex/", "/.gemini/")
_FILES = ("rule_file", "memory_file", "note")
_UNMARKED = f"""
    SELECT e.id, e.snapshot, i.content, {corpus.SOURCE_COLUMNS},
           {", ".join(f"e.{column}" for column in Evidence._fields)}
    FROM evidence e JOIN items i ON i.id = e.item JOIN sources src ON src.id = e.source
    JOIN transactions t ON t.id = e.tx
    WHERE e.id > :after AND NOT e.is_private AND t.action <> '{SHARE}' ORDER BY e.id LIMIT 2000"""


async def place_of(db: Connection, source: Source, snapshot: int) -> Provenance:
    """Return what decides the privacy of a source's words, going by one version of its text."""
    if source.type not in _FILES:
        return Provenance(source)
    _, version = await corpus.get_snapshot(db, snapshot)
    if source.type != "rule_file":
        return Provenance(source, read_frontmatter(version.text).type, LOCAL_TAG in version.details.tags)
    tags, is_global = version.details.tags, await corpus.scopes_of(db, source.id) == [GLOBAL]
    is_user_level = is_global and (RULE_TAG in tags or any(name in source.uri for name in _CLIENT_FOLDERS))
    is_local = LOCAL_TAG in tags or source.uri.lower().endswith(".local.md")
    return Provenance(source, is_local=is_user_level or is_local)


async def mark_private(db: Connection, after: int = 0) -> None:
    """Apply the rule to the evidence numbered above `after`, which an import or an older version wrote.

    It needs the write lock. What is marked already stays so, and what its author has shared stays shared.
    """
    async with erasing.allowed(db):
        await _mark_by_place(db, after)
        await _mark_corrections(db, after)
        await db.fetch(
            """UPDATE evidence SET is_private = TRUE WHERE id > :after AND kind IS NULL AND NOT is_private
               AND (EXISTS (SELECT 1 FROM evidence b WHERE b.passage = evidence.item AND b.is_private)
                 OR EXISTS (SELECT 1 FROM moves m JOIN evidence b ON b.id = m.evidence
                            WHERE m.passage = evidence.item AND b.is_private))""",
            {"after": after},
        )


async def _mark_by_place(db: Connection, after: int) -> None:
    while rows := await db.fetch(_UNMARKED, {"after": after}):
        places: dict[int, Provenance] = {}
        private = []
        for number, snapshot, content, *columns in rows:
            if snapshot not in places:
                places[snapshot] = await place_of(db, Source(*columns[: len(Source._fields)]), snapshot)
            if is_private(places[snapshot], content, Evidence(*columns[len(Source._fields) :])):
                private.append(number)
        await _mark(db, private)
        after = rows[-1][0]


async def _mark_corrections(db: Connection, after: int) -> None:
    """Mark a correction as private if all that it corrected was."""
    rows = await db.fetch(
        """SELECT later.id, earlier.id, earlier.is_private
           FROM status_changes c JOIN transactions t ON t.id = c.tx
           JOIN evidence earlier ON earlier.id = c.evidence
           JOIN evidence later ON later.item = c.successor AND later.tx = c.tx
           WHERE c.successor IS NOT NULL AND t.action = 'supersede' AND later.id > :after ORDER BY c.tx""",
        {"after": after},
    )
    corrected: dict[int, list[int]] = defaultdict(list)
    private = {earlier for _, earlier, is_marked in rows if is_marked}
    for later, earlier, _ in rows:
        corrected[later].append(earlier)
    for later, earlier_ones in corrected.items():
        if private.issuperset(earlier_ones):
            private.add(later)
    await _mark(db, sorted(private & corrected.keys()))


async def _mark(db: Connection, numbers: list[int]) -> None:
    await fetch_for(db, numbers, "UPDATE evidence SET is_private = TRUE WHERE id IN :values")
