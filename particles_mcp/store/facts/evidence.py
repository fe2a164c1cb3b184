"""Reading evidence through a view."""

from collections.abc import Sequence

from particles_mcp.domain.core.bounds import Bounds
from particles_mcp.domain.core.evidence import Evidence, Label, PlacedWeight, StoredEvidence, Weight
from particles_mcp.domain.core.history import StatusEvent
from particles_mcp.domain.core.lifecycle import RETIRED_ON_PURPOSE
from particles_mcp.domain.core.projects import GLOBAL
from particles_mcp.domain.core.settings import HalfLives
from particles_mcp.domain.core.sources import Details
from particles_mcp.domain.core.view import Filter, View
from particles_mcp.domain.core.vocabulary import DAY, LEARNING, REREADING, Instant, Kind
from particles_mcp.store.db.database import Connection, among, batches, fetch_for, scalar
from particles_mcp.store.db.lens import EVERYTHING, LAST_CHANGE, STATUS, Lens, ever_in_view, in_view

_AS_SEEN = {column: f"coalesce(m.{column}, e.{column})" for column in ("line", "passage")} | {
    "scope": "{scope}",
    # An assertion's excerpt is often its author's prompt.
    "quote": """CASE WHEN src.type = 'assertion' AND :person NOT IN ('', e.person) AND e.person <> ''
                     THEN i.content ELSE e.quote END""",
}
_SELECT = f"""
    SELECT e.id, i.content, src.uri, src.type, {STATUS}, t.at, t.actor, c.successor, e.person,
           {", ".join(_AS_SEEN.get(column, f"e.{column}") for column in Evidence._fields)},
           CASE WHEN e.cited THEN '' ELSE src.client END,
           CASE WHEN src.type = 'rule_file' THEN (
               SELECT details FROM snapshots WHERE source = e.source AND tx <= :tx
               ORDER BY tx DESC, id DESC LIMIT 1) END,
           CASE WHEN {{scope}} <> '{GLOBAL}' THEN (
               SELECT max(key) FROM labels WHERE evidence = e.id AND type = 'branch') END
    FROM evidence e
    JOIN items i ON i.id = e.item
    JOIN sources src ON src.id = e.source
    LEFT JOIN moves m ON m.evidence = e.id
         AND m.tx = (SELECT max(tx) FROM moves WHERE evidence = e.id AND tx <= :tx)
    LEFT JOIN status_changes c ON c.evidence = e.id AND c.tx = {LAST_CHANGE}
    JOIN transactions t ON t.id = coalesce(c.tx, e.tx)"""


async def of_items(
    db: Connection, view: View, items: Sequence[str], wanted: Filter = EVERYTHING
) -> list[StoredEvidence]:
    """Return the evidence for these items, whatever its status."""
    return await _matching(db, in_view(view, wanted, status=None), "e.item IN :values", items)


async def found_in(db: Connection, view: View, passages: Sequence[str]) -> list[StoredEvidence]:
    """Return the evidence, whatever its status, for beliefs that were ever found in these passages.

    What an upgrade or a model set aside is left out, since the passage still says it.
    """
    ever = """SELECT id FROM evidence WHERE passage IN :values
              UNION SELECT evidence FROM moves WHERE passage IN :values"""
    set_aside = f"t.action IN ('{REREADING}', '{LEARNING}') AND coalesce(c.status, '') = 'PROVENANCE_STALE'"
    return await _matching(
        db, in_view(view, status=None), f"e.id IN ({ever}) AND NOT ({set_aside})", passages
    )


async def of_sources(
    db: Connection, view: View, sources: Sequence[str], status: str | None = "ACTIVE"
) -> list[StoredEvidence]:
    return await _matching(db, in_view(view, status=status), "e.source IN :values", sources)


async def retired_since(db: Connection, view: View, since: Instant) -> list[StoredEvidence]:
    """Return the evidence for beliefs that was retracted or superseded after a time, and still is."""
    ever = "e.kind IS NOT NULL AND e.id IN (SELECT evidence FROM status_changes WHERE status IN :values)"
    found = await _matching(db, in_view(view, status=None), ever, RETIRED_ON_PURPOSE)
    return [stored for stored in found if stored.status in RETIRED_ON_PURPOSE and stored.since > since]


async def asserted_by_agents(db: Connection, view: View, beliefs: Sequence[str]) -> list[StoredEvidence]:
    """Return the active evidence for these beliefs that an agent asserted."""
    condition = "e.item IN :values AND e.origin = 'agent' AND (e.cited OR src.type = 'assertion')"
    return await _matching(db, in_view(view), condition, beliefs)


async def labelled(db: Connection, view: View, label_type: str, keys: Sequence[str]) -> list[StoredEvidence]:
    """Return the active evidence that has one of these labels."""
    lens = in_view(view)
    lens.parameters["type"] = label_type
    return await _matching(
        db, lens, "e.id IN (SELECT evidence FROM labels WHERE type = :type AND key IN :values)", keys
    )


async def of_later_commits(db: Connection, view: View, commit: StoredEvidence) -> list[StoredEvidence]:
    """Return the active commit messages that are about one of this commit's files, and newer."""
    lens = in_view(view)
    lens.parameters["after"] = commit.evidence.date
    same_file = """SELECT other.evidence FROM labels own JOIN labels other USING (type, key)
                   WHERE own.type = 'changed' AND own.evidence IN :values"""
    return await _matching(db, lens, f"e.date > :after AND e.id IN ({same_file})", [commit.id])


async def weights(
    db: Connection, view: View, kind: Kind | None = None, past: HalfLives | None = None
) -> list[Weight]:
    """Return what ranks each belief. With `past`, only for those with evidence older than its half-life."""
    lens = in_view(view, Filter("belief", kind))
    sql = f"SELECT {', '.join(Weight._fields)} FROM evidence e WHERE e.position IS NULL AND {lens.sql}"
    if past:
        limits = {name: view.now - days * DAY for name, days in past._asdict().items() if days}
        is_old = " OR ".join(f"(kind = '{name}' AND date < :{name})" for name in limits) or "FALSE"
        sql += f" AND e.item IN (SELECT item FROM evidence WHERE position IS NULL AND ({is_old}))"
        lens.parameters.update(limits)
    return list(map(Weight._make, await db.fetch(sql, lens.parameters)))


async def placed_weights(db: Connection, view: View) -> list[PlacedWeight]:
    """Return what ranks each belief, and where it was stated."""
    lens, count = in_view(view, Filter("belief")), len(Weight._fields)
    columns = ", ".join(f"e.{field}" for field in Weight._fields)
    sql = f"""SELECT {columns}, src.uri, src.type, e.cited, e.is_private
              FROM evidence e JOIN sources src ON src.id = e.source WHERE e.position IS NULL AND {lens.sql}"""
    rows = await db.fetch(sql, lens.parameters)
    return [PlacedWeight(Weight._make(row[:count]), *row[count:]) for row in rows]


async def corrected_sources(db: Connection, view: View, sources: Sequence[str]) -> set[str]:
    """Return those of the sources of which something has been retracted or superseded."""
    lens = ever_in_view(view)
    sql = f"""SELECT DISTINCT e.source FROM evidence e
              WHERE e.source IN :values AND {lens.sql} AND {STATUS} IN ('RETRACTED', 'SUPERSEDED')"""
    return {source for (source,) in await fetch_for(db, sources, sql, lens.parameters)}


async def whole_turn(db: Connection, view: View, first_passage: str) -> str:
    """Return the text of a turn, as far as its passages are in view."""
    lens = in_view(view, Filter("passage"))
    sql = f"""SELECT DISTINCT e.position, e.item, i.content
              FROM evidence head CROSS JOIN evidence e CROSS JOIN items i
              WHERE head.item = :item AND e.source = head.source AND e.line = head.line
                AND e.author = head.author AND e.position BETWEEN head.position AND head.position + 20
                AND i.id = e.item AND {lens.sql} ORDER BY e.position"""
    rows = await db.fetch(sql, lens.parameters | {"item": first_passage})
    return "\n\n".join({item: content for _, item, content in rows}.values())


async def authored_by(db: Connection, author: str) -> set[str]:
    sql = "SELECT item FROM evidence WHERE position IS NULL AND kind IS NOT NULL AND author = :author"
    return {item for (item,) in await db.fetch(sql, {"author": author})}


async def supersessions(db: Connection, limit: int) -> list[tuple[str, str]]:
    """Return the latest beliefs that were superseded, each with its successor."""
    sql = """SELECT e.item, c.successor FROM status_changes c JOIN evidence e ON e.id = c.evidence
             WHERE c.status = 'SUPERSEDED' AND c.successor IS NOT NULL AND e.kind IS NOT NULL
             GROUP BY e.item, c.successor ORDER BY max(c.tx) DESC LIMIT :limit"""
    return await db.fetch(sql, {"limit": limit})


async def stated_in(db: Connection, view: View, uri: str, last_line: int) -> list[str]:
    """Return the items that this machine's file states up to a line."""
    own = """e.source IN (SELECT id FROM sources WHERE uri IN :values AND person = :person)
             AND e.id NOT IN (SELECT evidence FROM imported_evidence)"""
    rows = await _matching(db, in_view(view), own, [uri])
    return [stored.evidence.item for stored in rows if stored.evidence.line <= last_line]


async def newest_first(
    db: Connection, view: View, wanted: Filter, status: str | None, items: Sequence[str] | None = None
) -> list[str]:
    """Return the ids of the items, of all or of some, that have evidence with this status."""
    lens, rows = in_view(view, wanted, status), []
    for batch in [None] if items is None else batches(items):
        chosen, parameters = among(batch, "e.item")
        sql = f"SELECT e.date, e.id, e.item FROM evidence e WHERE {chosen} AND {lens.sql}"
        rows += await db.fetch(sql, lens.parameters | parameters)
    return list(dict.fromkeys(item for _, _, item in sorted(rows, reverse=True)))


async def newest(db: Connection, view: View, wanted: Filter, status: str | None, limit: int) -> list[str]:
    """Return the first `limit` ids of `newest_first`, without sorting the rest."""
    lens, size = in_view(view, wanted, status), 2 * limit
    sql = f"SELECT e.item FROM evidence e WHERE {lens.sql} ORDER BY e.date DESC, e.id DESC LIMIT :size"
    while True:
        rows = await db.fetch(sql, lens.parameters | {"size": min(size, 2**62)})
        if len(items := list(dict.fromkeys(item for (item,) in rows))) >= limit or len(rows) < size:
            return items[:limit]
        size *= 4


async def count(db: Connection, view: View, wanted: Filter, status: str | None = "ACTIVE") -> int:
    lens = in_view(view, wanted, status)
    sql = f"SELECT count(DISTINCT e.item) FROM evidence e WHERE {lens.sql}"
    return int(await scalar(db, sql, lens.parameters))


async def count_in_source(db: Connection, view: View, source: str) -> tuple[int, int]:
    """Count a source's active beliefs, and its active passages."""
    lens = in_view(view)
    sql = f"""SELECT count(DISTINCT CASE WHEN e.kind IS NOT NULL THEN e.item END),
                     count(DISTINCT CASE WHEN e.kind IS NULL THEN e.item END)
              FROM evidence e WHERE e.source = :source AND {lens.sql}"""
    return (await db.fetch(sql, {**lens.parameters, "source": source}))[0]


async def last_change_in(db: Connection, source: str) -> int:
    sql = (
        "SELECT max(c.tx) FROM evidence e JOIN status_changes c ON c.evidence = e.id WHERE e.source = :source"
    )
    return int(await scalar(db, sql, {"source": source}) or 0)


async def next_position(db: Connection, source: str) -> int:
    sql = "SELECT coalesce(max(position), 0) + 1 FROM evidence WHERE source = :source"
    return int(await scalar(db, sql, {"source": source}))


async def labels_of(db: Connection, evidence: Sequence[StoredEvidence]) -> list[Label]:
    labels: dict[tuple[str, str], Label] = {}
    sql = "SELECT type, key, name FROM labels WHERE evidence IN :values"
    for row in await fetch_for(db, (stored.id for stored in evidence), sql):
        labels.setdefault(row[:2], Label(*row))
    return list(labels.values())


async def label_names(db: Connection, evidence: Sequence[StoredEvidence], label_type: str) -> dict[int, str]:
    """Map the number of each piece of evidence to the name of its label of this type, if it has one."""
    sql = "SELECT evidence, name FROM labels WHERE evidence IN :values AND type = :type"
    return dict(await fetch_for(db, (stored.id for stored in evidence), sql, {"type": label_type}))


async def known_speakers(db: Connection, view: View, names: Sequence[str]) -> list[str]:
    lens = in_view(view)
    speakers = "SELECT DISTINCT key FROM labels WHERE type = 'speaker' AND key IN :values"
    spoken = await fetch_for(db, names, speakers)
    sql = f"""SELECT 1 FROM labels named CROSS JOIN evidence e
              WHERE named.type = 'speaker' AND named.key = :name
                AND e.id = named.evidence AND {lens.sql} LIMIT 1"""
    return [name for (name,) in spoken if await db.fetch(sql, {**lens.parameters, "name": name})]


async def events_of(db: Connection, view: View, beliefs: Sequence[str]) -> list[StatusEvent]:
    lens = ever_in_view(view)
    sql = f"""SELECT t.id, e.id, e.item, 'ACTIVE', '', NULL, t.at, t.actor, e.person
              FROM evidence e JOIN transactions t ON t.id = e.tx WHERE e.item IN :values AND {lens.sql}
              UNION ALL
              SELECT t.id, e.id, e.item, c.status, c.reason, c.successor, t.at, t.actor, t.person
              FROM evidence e JOIN status_changes c ON c.evidence = e.id JOIN transactions t ON t.id = c.tx
              WHERE e.item IN :values AND c.tx <= :tx AND {lens.sql}"""
    return [StatusEvent(*row) for row in await fetch_for(db, beliefs, sql, lens.parameters)]


async def lineage(db: Connection, belief: str, limit: int) -> list[str]:
    """Return the belief, and those that it replaced or that replaced it, nearest first."""
    sql = """SELECT e.item FROM status_changes c JOIN evidence e ON e.id = c.evidence
             WHERE c.successor IN :values
             UNION
             SELECT c.successor FROM evidence e JOIN status_changes c ON c.evidence = e.id
             WHERE e.item IN :values AND c.successor IS NOT NULL"""
    found = frontier = [belief]
    while frontier and len(found) < limit:
        frontier = [item for (item,) in await fetch_for(db, frontier, sql) if item not in found]
        found = found + frontier
    return found[:limit]


async def heirs_of(db: Connection, target: str) -> list[str]:
    """Return the beliefs that were last widened by replacing this belief, or a belief of this source."""
    rows = await db.fetch(
        """SELECT DISTINCT w.target FROM widenings w
           JOIN status_changes c ON c.tx = w.tx AND c.successor = w.target
           JOIN evidence e ON e.id = c.evidence
           WHERE :target IN (e.item, e.source)
             AND w.tx = (SELECT max(tx) FROM widenings WHERE target = w.target)""",
        {"target": target},
    )
    return [heir for (heir,) in rows]


async def _matching(
    db: Connection, lens: Lens, condition: str, values: Sequence[str | int]
) -> list[StoredEvidence]:
    # Once something is widened, SQLite would go through the lens's whole scope and not by the condition.
    seen = f"CASE WHEN {lens.sql} THEN TRUE ELSE FALSE END" if lens.view.widened else lens.sql
    sql = f"{_SELECT.format(scope=lens.scope)} WHERE {condition} AND {seen}"
    rows = await fetch_for(db, values, sql, lens.parameters)
    bounds = {
        (details, branch): _bounds(details, "" if branch in lens.view.settled else branch)
        for details, branch in {row[-2:] for row in rows}
    }
    return [
        StoredEvidence._make((*row[:9], Evidence._make(row[9:-3]), row[-3], bounds[row[-2:]])) for row in rows
    ]


def _bounds(details: str | None, branch: str | None) -> Bounds:
    rule_file = Details.from_text(details) if details else Details()
    return Bounds(rule_file.paths, rule_file.task, branch or "")
