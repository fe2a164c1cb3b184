"""What a model has proposed (the table `model_claims`), and the passages that it has yet to read."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from particles_mcp.domain.core.sources import ARCHIVE, Source
from particles_mcp.domain.core.view import Filter, View
from particles_mcp.domain.llm.proposals import Proposal
from particles_mcp.store.db.database import Connection, Transaction, among, fetch_for, listed
from particles_mcp.store.db.lens import in_view

_MAX_ATTEMPTS = 3
_FOLDING = ("/MEMORY.md", ARCHIVE)
_READ = "SELECT passage FROM model_readings WHERE is_read"


class Talk(NamedTuple):
    """A session, whichever transcripts hold it. In any other log, it is one within that `source`."""

    session: str
    source: str = ""


async def add(tx: Transaction, source: str, model: str, proposals: Sequence[Proposal]) -> None:
    rows = [
        proposal._asdict()
        | {"subjects": "\n".join(proposal.subjects), "replaces": "\n".join(proposal.replaces)}
        for proposal in proposals
    ]
    await tx.add("model_claims", [row | {"source": source, "model": model} for row in rows])


async def for_source(db: Connection, source: Source, scopes: Sequence[str] | None = None) -> list[Proposal]:
    holders, parameters = _holders(source, scopes)
    sql = f"SELECT {', '.join(Proposal._fields)} FROM model_claims WHERE source IN ({holders}) ORDER BY tx"
    proposals = map(Proposal._make, await db.fetch(sql, parameters))
    return [
        proposal._replace(
            subjects=str(proposal.subjects).splitlines(), replaces=str(proposal.replaces).split()
        )
        for proposal in proposals
    ]


async def unread(db: Connection, view: View) -> list[str]:
    """Return the unread passages of documents, newest source first."""
    lens = in_view(view, Filter(type="passage"))
    sql = f"""SELECT e.item FROM evidence e JOIN sources src ON src.id = e.source
              WHERE {lens.sql} AND e.position IS NULL AND e.item NOT IN ({_READ})
                AND src.type NOT IN ('code', 'history')
              GROUP BY e.item ORDER BY max(src.tx) DESC, min(e.line), min(e.id)"""
    return [item for (item,) in await db.fetch(sql, lens.parameters)]


async def unread_talks(db: Connection, view: View, authors: Sequence[str]) -> list[tuple[Talk, str]]:
    """Return each talk in which one of these authors has an unread turn, with the source of that turn."""
    lens, (by_them, names) = in_view(view, Filter(type="passage")), listed("author", authors)
    sql = f"""SELECT DISTINCT e.session, e.source, src.type
              FROM evidence e JOIN sources src ON src.id = e.source
              WHERE {lens.sql} AND e.position IS NOT NULL AND lower(e.author) IN {by_them}
                AND e.item NOT IN ({_READ})"""
    return [
        (Talk(session, "" if session and kind == "transcript" else source), source)
        for session, source, kind in sorted(await db.fetch(sql, lens.parameters | names))
    ]


async def unread_among(db: Connection, passages: Iterable[str]) -> set[str]:
    wanted = set(passages)
    return wanted - {passage for (passage,) in await fetch_for(db, wanted, f"{_READ} AND passage IN :values")}


async def read_in(db: Connection, source: Source, scopes: Sequence[str]) -> list[str]:
    """Return the text of each passage that a model has read, in any version of the source."""
    holders, parameters = _holders(source, scopes)
    sql = f"""SELECT DISTINCT i.content FROM evidence e JOIN items i ON i.id = e.item
              WHERE e.source IN ({holders}) AND e.item IN ({_READ})"""
    return [text for (text,) in await db.fetch(sql, parameters)]


async def said_by_user(db: Connection, view: View, limit: int) -> list[str]:
    """Return the beliefs that the user stated in a session or outright, newest first."""
    lens = in_view(view, Filter("belief"))
    sql = f"""SELECT e.item FROM evidence e JOIN sources src ON src.id = e.source
              WHERE e.position IS NULL AND e.origin = 'user' AND {lens.sql}
                AND (e.cited OR src.type IN ('transcript', 'conversation', 'assertion'))
              GROUP BY e.item ORDER BY max(e.date) DESC, e.item LIMIT :limit"""
    return [item for (item,) in await db.fetch(sql, lens.parameters | {"limit": limit})]


async def often_failed(db: Connection) -> set[str]:
    sql = f"SELECT passage FROM model_readings WHERE NOT is_read AND attempts >= {_MAX_ATTEMPTS}"
    return {passage for (passage,) in await db.fetch(sql, {})}


async def note_attempt(db: Connection, passages: Sequence[str], *, is_read: bool) -> None:
    await db.execute_many(
        """INSERT INTO model_readings VALUES (:passage, :is_read, 1)
           ON CONFLICT (passage) DO UPDATE SET is_read = :is_read, attempts = model_readings.attempts + 1""",
        [{"passage": passage, "is_read": is_read} for passage in passages],
    )


def _holders(source: Source, scopes: Sequence[str] | None) -> tuple[str, dict[str, object]]:
    """Build a query for the source's id. With `scopes`, a MEMORY.md and its archive count as one."""
    if not (scopes and source.uri.endswith(_FOLDING)):
        return ":source", {"source": source.id}
    in_scope, parameters = among(scopes, "a.scope")
    sql = f"""SELECT s.id FROM attributions a JOIN sources s ON s.id = a.source
              WHERE {in_scope} AND (s.uri LIKE '%{_FOLDING[0]}' OR s.uri LIKE '%{_FOLDING[1]}')"""
    return sql, parameters
