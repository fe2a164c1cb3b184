"""From the beginning of an id to the whole of it."""

from particles_mcp.domain import ids
from particles_mcp.domain.errors import InputError
from particles_mcp.store.database import Connection

_TABLES = {
    ids.BELIEF: "items",
    ids.PASSAGE: "items",
    ids.SOURCE: "sources",
    ids.INCONSISTENCY: "inconsistencies",
}
_NOUNS = {ids.BELIEF: "belief", ids.SOURCE: "source"}


async def resolve(db: Connection, typed: str, kinds: str) -> str:
    """The one id that `typed` means. `kinds` holds the allowed prefixes, the usual one first."""
    if not (prefixes := ids.id_prefixes(typed, kinds)):
        raise InputError(
            f"{typed.strip()} is not a {_NOUNS[kinds[0]]}'s id, which begins {kinds[0]}-. Try show."
        )
    found = []
    for prefix in prefixes:
        sql = f"SELECT id FROM {_TABLES[prefix[0]]} WHERE id >= :prefix AND id < :prefix || 'g' LIMIT 3"
        found += [whole for (whole,) in await db.fetch(sql, {"prefix": prefix})]
    if not found:
        raise InputError(
            f"No {_NOUNS[kinds[0]]} has the id {typed.strip()}. Copy the id from a query or a list."
        )
    if len(found) > 1:
        raise InputError(f"{typed.strip()} is ambiguous: it begins {' and '.join(found)}. Send the whole id.")
    return str(found[0])
