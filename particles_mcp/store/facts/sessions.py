"""Reading timelines through a view. What a hook asks costs the same however long a session is."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from particles_mcp.domain.core.timeline import EntryKind, TimelineEntry, once_each, rewound_among
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import CHANGE_OF_MIND, Instant
from particles_mcp.store.db.database import Connection, Parameters, Row, fetch_for, listed, scalar
from particles_mcp.store.db.lens import Lens, happened_in
from particles_mcp.store.facts.evidence import corrected_sources

_COLUMNS = ", ".join(f"t.{column}" for column in TimelineEntry._fields)
_NEWEST_FIRST = "ORDER BY t.date DESC, t.number DESC"
_OF_SESSION = "t.session = :session AND t.kind = :kind"


class SessionSummary(NamedTuple):
    session: str
    scope: str
    client: str
    started: Instant
    ended: Instant
    prompts: int
    calls: int


class Tally(NamedTuple):
    command: str
    passed: int
    failed: int
    last_run: Instant


async def latest(
    db: Connection, view: View, session: str, kind: EntryKind, limit: int
) -> list[TimelineEntry]:
    """Return a session's last entries of one kind. Every list of entries here is oldest first."""
    parameters = {"session": session, "kind": kind, "limit": limit}
    return await _select(db, view, f"{_OF_SESSION} {_NEWEST_FIRST} LIMIT :limit", parameters)


async def models_handoff(db: Connection, view: View, session: str, since: Instant = 0) -> str:
    """Return a model's summary, unless it ends before `since` or something of its session was taken back."""
    for summary in await latest(db, view, session, "handoff", 1):
        if summary.date >= since and not await corrected_sources(db, view, [summary.source]):
            return summary.text
    return ""


async def inherited(db: Connection, view: View, session: str) -> set[str]:
    """Return the first passage of each turn that a fork has from its parent."""
    copies = await _rows(db, view, "t.session = :session AND t.is_copy", {"session": session})
    return {passage for row in copies if (passage := _entry(row[2:]).passage)}


async def times_of_commits(db: Connection, view: View, session: str) -> list[Instant]:
    """Return when a session's last commands that may have made a git commit ended."""
    wanted = f"{_OF_SESSION} AND t.command LIKE :pattern {_NEWEST_FIRST} LIMIT 100"
    results = await _select(db, view, wanted, {"session": session, "kind": "result", "pattern": "%commit%"})
    return [result.date for result in results]


async def prompts_in(db: Connection, source: str, session: str) -> list[TimelineEntry]:
    """Return the prompts and rewinds that one transcript holds of a session, whatever the view."""
    sql = f"""SELECT {_COLUMNS} FROM timeline t
              WHERE t.session = :session AND t.kind IN ('prompt', 'rewind') AND t.source = :source"""
    return list(map(_entry, await db.fetch(sql, {"session": session, "source": source})))


async def rewound(db: Connection, session: str) -> set[str]:
    """Return the first passage of each prompt that the user rewound, and did not send again."""
    sql = f"SELECT {_COLUMNS} FROM timeline t WHERE t.session = :session AND t.kind IN ('prompt', 'rewind')"
    entries = list(map(_entry, await db.fetch(sql, {"session": session})))
    passages: set[str | None] = set()
    for source in {entry.source for entry in entries}:
        undone = rewound_among(own := [entry for entry in entries if entry.source == source])
        standing = {entry.passage for entry in own if entry.id not in undone}
        passages |= {entry.passage for entry in own} - standing
    return set(filter(None, passages))


async def is_scripted(db: Connection, session: str) -> bool:
    """Whether a script sent all of a session's prompts."""
    asked = "SELECT alias FROM timeline WHERE session = :session AND agent = '' AND kind ="
    sql = f"SELECT EXISTS ({asked} 'task') AND NOT EXISTS ({asked} 'prompt' EXCEPT {asked} 'task')"
    return bool(await scalar(db, sql, {"session": session}))


async def results_since(
    db: Connection, view: View, session: str, since: Instant, before: int
) -> list[TimelineEntry]:
    """Return a session's results from a date on, and the `before` results that preceded them."""
    parameters = {"session": session, "kind": "result", "since": since, "limit": before}
    earlier = await _select(
        db, view, f"{_OF_SESSION} AND t.date < :since {_NEWEST_FIRST} LIMIT :limit", parameters
    )
    later = await _select(db, view, f"{_OF_SESSION} AND t.date >= :since {_NEWEST_FIRST}", parameters)
    return once_each(earlier + later)


async def project_activity(db: Connection, view: View, until: Instant, limit: int) -> list[TimelineEntry]:
    """Return the last prompts and results of all the sessions in view."""
    recent = f"t.kind = :kind AND t.date <= :until AND NOT t.is_copy {_NEWEST_FIRST} LIMIT :limit"
    rows = []
    for kind in ("prompt", "result"):
        rows += await _rows(db, view, recent, {"kind": kind, "until": until, "limit": limit})
    return [_entry(row[2:]) for row in sorted(rows)]


async def last_work(db: Connection, view: View, session: str, limit: int) -> list[TimelineEntry]:
    """Return a session's last prompts, results and replies."""
    rows = []
    for kind in ("prompt", "result", "reply"):
        parameters = {"session": session, "kind": kind, "limit": limit}
        rows += await _rows(db, view, f"{_OF_SESSION} {_NEWEST_FIRST} LIMIT :limit", parameters)
    return once_each(_entry(row[2:]) for row in sorted(rows)[-limit:])


async def first_ask(db: Connection, view: View, session: str) -> str:
    """Return the first thing that a session was asked for, or ""."""
    lens = _of_a_session(view)
    undone = await rewound(db, session)
    sql = f"""SELECT t.text, t.passage FROM timeline t
              WHERE {lens.sql} AND {_OF_SESSION} AND t.text <> '' ORDER BY t.date, t.number LIMIT :limit"""
    # A hook and the transcript may each have the same prompt.
    wanted = {"session": session, "kind": "prompt", "limit": 2 * len(undone) + 1}
    asks = await db.fetch(sql, {**lens.parameters, **wanted})
    return next((text for text, passage in asks if passage not in undone), "")


async def last_branch(db: Connection, view: View, session: str) -> str:
    """Return the branch that a session was last known to be on, or ""."""
    lens = _of_a_session(view)
    sql = f"""SELECT t.branch FROM timeline t
              WHERE {lens.sql} AND t.session = :session AND t.branch <> '' {_NEWEST_FIRST} LIMIT 1"""
    return await scalar(db, sql, {**lens.parameters, "session": session}) or ""


async def lately_prompted(db: Connection, view: View, prompts: int) -> dict[str, Instant]:
    """Return the sessions of the user's last few prompts, each with the date of its last. Newest first."""
    # A hook may have taken for the user's what the transcript then showed to be a script's.
    is_scripted = "EXISTS (SELECT 1 FROM timeline twin WHERE twin.alias = t.alias AND twin.kind = 'task')"
    rest = f"t.kind = 'prompt' AND NOT t.is_copy AND NOT {is_scripted} {_NEWEST_FIRST} LIMIT :limit"
    lens = happened_in(view)
    found: dict[str, Instant] = {}
    sql = f"SELECT t.session, t.date FROM timeline t WHERE {lens.sql} AND {rest}"
    for session, date in await db.fetch(sql, {**lens.parameters, "limit": prompts}):
        found.setdefault(session, date)
    return found


async def overviews(db: Connection, view: View) -> list[SessionSummary]:
    """Sum up every session, newest first."""
    lens = happened_in(view)
    sql = f"""SELECT t.session, max(t.scope), max(src.client), min(t.date), max(t.date),
                     count(DISTINCT CASE WHEN t.kind = 'prompt' THEN t.id END),
                     count(DISTINCT CASE WHEN t.kind = 'call' THEN t.id END)
              FROM timeline t JOIN sources src ON src.id = t.source WHERE {lens.sql} AND NOT t.is_copy
              GROUP BY t.session ORDER BY max(t.date) DESC, max(t.number) DESC"""
    return list(map(SessionSummary._make, await db.fetch(sql, lens.parameters)))


async def changes_by(db: Connection, summary: SessionSummary, by_model: Collection[int]) -> list[Row]:
    """Return a session's changes to beliefs in order: transaction, belief, change, and if it was the agent's.

    `by_model` are the transactions of a model's readings of it. A tool's call and a memory file name no
    session, so they count for the one that was prompted last in their project.
    """

    def during(moment: str) -> str:
        return f"""{moment} BETWEEN :started AND :ended AND :session = (
            SELECT session FROM timeline WHERE scope = :scope AND kind IN ('prompt', 'task')
              AND date BETWEEN :started AND {moment} ORDER BY date DESC LIMIT 1)"""

    read, parameters = listed("read", [0, *by_model])
    remarked = """SELECT r.tx, r.item FROM remarks r
                  WHERE EXISTS (SELECT 1 FROM evidence WHERE item = r.passage AND session = :session)"""
    heard = f"t.id IN (SELECT tx FROM ({remarked}) r)"
    asked = f"(t.actor = 'agent' OR t.action = '{CHANGE_OF_MIND}') AND {during('t.at')}"
    sql = f"""
        SELECT e.tx, e.item, 'STATED', e.session = '' FROM evidence e
        WHERE e.scope = :scope AND e.kind IS NOT NULL AND e.position IS NULL
          AND (e.session = :session OR (e.session = '' AND e.origin = 'agent' AND {during("e.date")}))
        UNION
        SELECT t.id, e.item, c.status, NOT {heard}
        FROM status_changes c JOIN evidence e ON e.id = c.evidence JOIN transactions t ON t.id = c.tx
        WHERE e.scope = :scope AND e.kind IS NOT NULL AND (t.id IN {read} OR {heard} OR ({asked}))
        UNION
        SELECT t.id, i.belief, 'CONTESTED', TRUE FROM inconsistencies i JOIN transactions t ON t.id = i.tx
        WHERE i.scope = :scope AND (t.id IN {read} OR ({asked}))
        UNION
        SELECT r.tx, r.item, 'REMARKED', FALSE FROM ({remarked}) r JOIN transactions t ON t.id = r.tx
        WHERE t.action <> '{CHANGE_OF_MIND}'
        ORDER BY 1, 2"""
    return await db.fetch(sql, {**summary._asdict(), **parameters})


async def whole(db: Connection, view: View, session: str) -> list[TimelineEntry]:
    happened = f"t.session = :session AND t.kind <> 'handoff' {_NEWEST_FIRST}"
    return await _select(db, view, happened, {"session": session})


async def with_text(db: Connection, entries: Sequence[TimelineEntry]) -> list[TimelineEntry]:
    """Give each entry that has a passage the text of that passage."""
    passages = (entry.passage for entry in entries if entry.passage)
    sql = "SELECT id, content FROM items WHERE id IN :values"
    texts: dict[str | None, str] = dict(await fetch_for(db, passages, sql))
    return [entry._replace(text=texts.get(entry.passage, entry.text)) for entry in entries]


async def tallies(db: Connection, view: View, file: str | None = None) -> list[Tally]:
    """Count the runs of every command, or of the checks that passed after `file` changed. Most run first."""
    lens = happened_in(view)
    rows = (
        "validations v CROSS JOIN timeline t WHERE v.file = :file AND t.id = v.entry"
        if file
        else "timeline t WHERE TRUE"
    )
    sql = f"""SELECT t.command, count(DISTINCT CASE WHEN t.outcome = 'passed' THEN t.id END),
                     count(DISTINCT CASE WHEN t.outcome = 'failed' THEN t.id END), max(t.date)
              FROM {rows} AND {lens.sql} AND t.command <> '' AND NOT t.is_copy
              GROUP BY t.command ORDER BY count(DISTINCT t.id) DESC, max(t.date) DESC"""
    return list(map(Tally._make, await db.fetch(sql, {**lens.parameters, "file": file})))


async def _select(
    db: Connection, view: View, newest_first: str, parameters: Parameters
) -> list[TimelineEntry]:
    return once_each(_entry(row[2:]) for row in reversed(await _rows(db, view, newest_first, parameters)))


async def _rows(db: Connection, view: View, rest: str, parameters: Parameters) -> list[Row]:
    lens = _of_a_session(view) if "session" in parameters else happened_in(view)
    sql = f"SELECT t.date, t.number, {_COLUMNS} FROM timeline t WHERE {lens.sql} AND {rest}"
    return await db.fetch(sql, {**lens.parameters, **parameters})


def _of_a_session(view: View) -> Lens:
    """Hide the lens from SQLite's planner, which would read a whole scope to find one session."""
    lens = happened_in(view)
    return lens._replace(sql=f"coalesce({lens.sql}, FALSE)")


def _entry(row: Row) -> TimelineEntry:
    entry = TimelineEntry._make(row)
    files, errors = (str(lines).split("\n") if lines else [] for lines in (entry.files, entry.errors))
    return entry._replace(files=files, errors=errors)
