"""Tying an assertion to the stored source that it cites."""

from particles_mcp.domain import ids
from particles_mcp.domain.errors import InputError
from particles_mcp.domain.sources import Snapshot, Source
from particles_mcp.formats.snapshots import numbered_lines
from particles_mcp.service.memory import Caller
from particles_mcp.store import corpus
from particles_mcp.store.database import Transaction
from particles_mcp.store.lookup import resolve


async def cite(
    tx: Transaction, caller: Caller, scope: str, typed_id: str, excerpt: str
) -> tuple[Source, int, int]:
    """The source, and the snapshot and line where the excerpt stands. With no excerpt, its first line."""
    source = await corpus.source(tx.db, await resolve(tx.db, typed_id, ids.SOURCE))
    if caller.workspace and scope not in await corpus.scopes_of(tx.db, source.id):
        raise InputError(
            f"{source.id} is not one of this project's sources. Send source_excerpt without corpus_entry_id."
        )
    for number in reversed(await corpus.current_snapshots(tx.db, source)):
        if line := _line_of(excerpt, source, (await corpus.get_snapshot(tx.db, number))[1]):
            return source, number, line
    raise InputError(
        f"source_excerpt is not in {source.id}. Quote it word for word, or leave out corpus_entry_id."
    )


def _line_of(excerpt: str, source: Source, snapshot: Snapshot) -> int | None:
    if not excerpt:
        return snapshot.first_line
    lines = numbered_lines(source, [snapshot], speakers=False).items()
    # Compared without white space or case, since a quote is often wrapped and capitalised anew.
    squeezed = [(number, "".join(text.casefold().split())) for number, text in lines]
    offset = "".join(text for _, text in squeezed).find("".join(excerpt.casefold().split()))
    for number, text in squeezed if offset >= 0 else ():
        if (offset := offset - len(text)) < 0:
            return number
    return None
