"""Finding what may bear on a topic, and what was said or written next to it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import add

from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.ids import PASSAGE
from particles_mcp.domain.core.view import Filter, View
from particles_mcp.domain.recall.bearing import Hit, Topic, weights_of
from particles_mcp.domain.recall.vectors import Vector, beyond, usual_of
from particles_mcp.domain.search.ranking import Postings
from particles_mcp.store.db.database import Connection, fetch_for
from particles_mcp.store.db.lens import in_view
from particles_mcp.store.facts import evidence
from particles_mcp.store.indexes import keywords
from particles_mcp.store.indexes.stored_vectors import MODEL, decoded

_TURNS_EACH_WAY = 24
_PASSAGES_NEAR = 8
_SAMPLE, _LOOKED_AT = 64, 2_000


class Finder:
    """Searches one view. The vectors of its hits and topics say only what is not usual in that view.

    Unless `by_meaning`, it only reads the model's stored vectors, and needs no numpy.
    """

    def __init__(self, db: Connection, view: View, model: str, *, by_meaning: bool) -> None:
        self.db, self.view, self._model, self._by_meaning = db, view, model, by_meaning
        self._usual: Vector | None = None

    async def topic_of(self, terms: Iterable[str], postings: Postings, embedded: Vector | None) -> Topic:
        """Make a topic of a text's terms, and of the vector that the model gave for it."""
        return Topic(
            weights_of(terms, postings), embedded and beyond(await self._find_usual(len(embedded)), embedded)
        )

    async def search(self, topic: Topic, postings: Postings | None, wanted: Filter, depth: int) -> list[Hit]:
        """Return the best `depth` by meaning and, given the `postings` of the topic's terms, by words."""
        lens = in_view(self.view, wanted)
        items = list(await keywords.first_in_view(self.db, lens, postings, depth)) if postings else []
        if topic.vector and self._by_meaning:
            from particles_mcp.store.indexes.vectors import nearest

            whole = list(map(add, topic.vector, self._usual)) if self._usual else topic.vector
            items += await nearest(self.db, lens, self._model, whole, depth)
        return await self.load(items)

    async def load(self, items: Iterable[str]) -> list[Hit]:
        """Return a hit for each piece of active evidence of these items."""
        rows = await evidence.of_items(self.db, self.view, list(dict.fromkeys(items)))
        return await self._as_hits([stored for stored in rows if stored.status == "ACTIVE"])

    async def speech_around(self, turn: Hit) -> list[Hit]:
        """Return a turn with those that were spoken before and after it, in order."""
        lens, said = in_view(self.view, Filter(of="speech")), turn.stored.evidence
        sides = (
            f"""SELECT * FROM (
                    SELECT e.item FROM evidence e
                    WHERE e.source = :source AND e.session = :session AND e.position {side} :position
                      AND {lens.sql} ORDER BY e.position {order} LIMIT {_TURNS_EACH_WAY}) {name}"""
            for side, order, name in (("<", "DESC", "earlier"), (">=", "ASC", "later"))
        )
        place = {"source": said.source, "session": said.session, "position": said.position}
        rows = await self.db.fetch(" UNION ".join(sides), lens.parameters | place)
        turns = await self._of_source(said.source, rows)
        return sorted(turns, key=lambda hit: hit.stored.evidence.position or 0)

    async def beliefs_drawn_from(self, turn: Hit) -> list[Hit]:
        """Return the beliefs that were found in a turn's session."""
        lens, said = in_view(self.view, Filter(type="belief")), turn.stored.evidence
        sql = f"""SELECT e.item FROM evidence e
                  WHERE e.source = :source AND e.position IS NULL AND e.session = :session
                    AND coalesce({lens.sql}, FALSE)"""
        rows = await self.db.fetch(sql, lens.parameters | {"source": said.source, "session": said.session})
        return await self._of_source(said.source, rows)

    async def passages_near(self, hit: Hit) -> list[Hit]:
        """Return the passages of the same note, or commit message, that stand nearest to a hit."""
        lens, written = in_view(self.view, Filter(type="passage")), hit.stored.evidence
        sql = f"""SELECT e.item FROM evidence e
                  WHERE e.source = :source AND e.position IS NULL AND e.session = :session AND {lens.sql}
                  ORDER BY abs(e.line - :line) LIMIT {_PASSAGES_NEAR}"""
        place = {"source": written.source, "session": written.session, "line": written.line}
        rows = await self.db.fetch(sql, lens.parameters | place)
        return await self._of_source(written.source, [*rows, (written.passage or hit.id,)])

    async def _of_source(self, source: str, rows: Iterable[Sequence[str]]) -> list[Hit]:
        hits = await self.load(item for (item,) in rows)
        return list({hit.id: hit for hit in hits if hit.stored.evidence.source == source}.values())

    async def _as_hits(self, rows: Sequence[StoredEvidence]) -> list[Hit]:
        sql = f"""SELECT i.id, t.terms, v.vector FROM items i JOIN item_terms t ON t.item = i.number
                  LEFT JOIN vectors v ON v.model = {MODEL} AND v.item = i.number WHERE i.id IN :values"""
        found = await fetch_for(self.db, {row.evidence.item for row in rows}, sql, {"model": self._model})
        terms = {item: words.split() for item, words, _ in found}
        stored = {item: vector for item, _, vector in found if vector}
        vectors = dict(zip(stored, await self._unusual(list(stored.values())), strict=True))
        items = ((row, row.evidence.item) for row in rows)
        return [Hit(row, frozenset(terms[item]), vectors.get(item), terms[item]) for row, item in items]

    async def _unusual(self, stored: Sequence[bytes]) -> Sequence[Vector]:
        if not stored:
            return []
        usual = await self._find_usual(len(stored[0]))
        if not self._by_meaning:
            return [beyond(usual, decoded(vector)) for vector in stored]
        from particles_mcp.store.indexes.vectors import each_beyond

        return each_beyond(usual, stored)

    async def _find_usual(self, dimensions: int) -> Vector:
        if self._usual is None:
            # Ids are hashes, so the first passages by id are a fair sample, and the same one each time.
            lens = in_view(self.view, Filter(of="words"))
            sql = f"""SELECT v.vector, e.source, e.session
                      FROM (SELECT id, number FROM items WHERE id > :first ORDER BY id LIMIT {_LOOKED_AT}) i
                      CROSS JOIN evidence e CROSS JOIN vectors v
                      WHERE e.item = i.id AND v.model = {MODEL} AND v.item = i.number AND {lens.sql}
                      LIMIT {_SAMPLE}"""
            rows = await self.db.fetch(sql, lens.parameters | {"model": self._model, "first": PASSAGE})
            sample, sources = tuple(row[0] for row in rows), {row[1:] for row in rows}
            self._usual = _usual_of(sample, len(sources)) if rows else [0] * dimensions
        return self._usual


@lru_cache(maxsize=2)
def _usual_of(sample: tuple[bytes, ...], sources: int) -> Vector:
    return usual_of(list(map(decoded, sample)), sources)
