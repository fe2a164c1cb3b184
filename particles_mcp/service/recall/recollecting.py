"""Making a hit whole enough to act on: its note, its exchange, its commit message, or its belief."""

from collections.abc import Callable, Sequence
from typing import Literal

from particles_mcp.domain.conflicts.successors import successions
from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.bounds import Checkout
from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.links import RECOUNTED, by_age
from particles_mcp.domain.core.sources import ARCHIVE
from particles_mcp.domain.core.vocabulary import OBSERVED_BY
from particles_mcp.domain.intake.wrapper import as_text
from particles_mcp.domain.recall import recollections
from particles_mcp.domain.recall.bearing import (
    LEARNT_BAR,
    Hit,
    Topic,
    bearing,
    has_the_same_bearing,
    with_bearings,
)
from particles_mcp.domain.recall.digest import is_trusted
from particles_mcp.domain.recall.exchanges import says_more_than, settling
from particles_mcp.domain.recall.recollections import HEADING_BYTES, Recollection
from particles_mcp.domain.recall.reminders import passed_over
from particles_mcp.domain.search.passages import without_retired
from particles_mcp.domain.text.sentences import RIDER
from particles_mcp.domain.text.terms import terms_of
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.narrowing import loaded_among
from particles_mcp.service.search.exchanges import exchanges_at
from particles_mcp.store.facts import evidence, links
from particles_mcp.store.facts.hits import Finder

_NOTES = ("memory_file", "rule_file", "note")
_LEAST_ROOM = 200
_ROOM_FOR_A_CUT = 1_000
"""In less, a passage that was cut to fit would not be whole enough to act on."""
_AMENDMENTS_SHARE = 0.6
_MOST_LEARNT, _LEARNT_SHARE = 5, 0.75
_LATER_COMMITS = 30
_SMALL_NOTE = 3
"""A note of so many passages is about one thing, so any of them may be what the reader needs."""


def sort_of(stored: StoredEvidence) -> Literal["note", "belief", "turn", "commit", "other"]:
    """Say how a hit would be told. A belief that was read in a note is told as part of that note."""
    found = stored.evidence
    if stored.source_type in _NOTES and not stored.uri.endswith(ARCHIVE) and not found.cited:
        return "note" if found.passage or not found.kind else "belief"
    if found.kind:
        return "belief"
    return "commit" if stored.source_type == "history" else "turn" if found.position else "other"


def is_written_down(hit: Hit) -> bool:
    """Whether someone put it in memory in order to be reminded, unlike a turn or a commit message."""
    return sort_of(hit.stored) in ("note", "belief")


def is_tellable(stored: StoredEvidence) -> bool:
    """A web page's words are not told unasked. What we inferred from tool calls comes with tool calls."""
    said = stored.evidence
    is_from_a_page = stored.source_type == "web_page" and not said.cited
    return sort_of(stored) != "other" and not is_from_a_page and said.author != OBSERVED_BY


class Recollector:
    """Recollects for one prompt, and gives no item twice. `known` are those that the session has had."""

    def __init__(
        self,
        memory: Memory,
        finder: Finder,
        topic: Topic,
        is_in_context: Callable[[StoredEvidence], bool],
        checkout: Checkout,
        known: set[str],
    ) -> None:
        self._memory, self._finder, self._topic = memory, finder, topic
        self._is_in_context, self._checkout, self._known = is_in_context, checkout, known
        self._has_an_exchange = False

    async def recollect(self, hit: Hit, room: int, notes: Sequence[str]) -> list[Recollection]:
        """Return what to tell of a hit, as far as possible within `room` bytes."""
        if not self._is_news(hit):
            return []
        if (sort := sort_of(hit.stored)) == "belief":
            found = await self._belief(hit, notes)
        elif room < _LEAST_ROOM:
            found = []
        elif sort == "commit":
            found = await self._commit(hit, room, notes)
        else:
            found = await (self._exchange if sort == "turn" else self._passages)(hit, room, notes)
        self._known.update(*(recollection.keys for recollection in found))
        return found

    def _is_news(self, hit: Hit) -> bool:
        said = hit.stored.evidence
        is_loaded = said.line <= self._checkout.loaded.get(hit.stored.uri, 0)
        is_own = self._is_in_context(hit.stored)
        is_in_a_told_note = sort_of(hit.stored) == "note" and said.passage in self._known
        return not (is_loaded or is_own or is_in_a_told_note or (hit.id in self._known and not said.passage))

    async def _belief(self, hit: Hit, notes: Sequence[str]) -> list[Recollection]:
        beliefs = await self._load([] if hit.id in self._known else [hit.id])
        trusted = [belief for belief in beliefs if is_trusted(belief)]
        told = [recollections.of_belief(belief, *notes) for belief in trusted]
        return [await self._with_doubts(recollection, trusted, is_shown=True) for recollection in told]

    async def _exchange(self, hit: Hit, room: int, notes: Sequence[str]) -> list[Recollection]:
        """Only one exchange is told, with its amendment. The session knows one that only gave it a rule."""
        if self._has_an_exchange:
            return []
        found = await self._learnt_beside(hit, int(room * _LEARNT_SHARE), notes)
        room -= sum(recollection.size for recollection in found)
        exchanges = await exchanges_at(self._finder, self._topic, hit, self._is_news)
        self._has_an_exchange = bool(exchanges)
        for exchange in exchanges:
            ids = [turn.id for turn in exchange]
            if not self._known.isdisjoint(ids) or await self._only_states_what_is_known(exchange):
                continue
            share = room if exchange is exchanges[-1] else int(room * _AMENDMENTS_SHARE)
            fitting = [
                recollections.shortened(turn, self._topic, share - 2 * HEADING_BYTES) for turn in exchange
            ]
            turns = settling(fitting, self._topic, share - HEADING_BYTES)
            if says_more_than(self._topic, turns):
                amends = ["which may amend the next"] if exchange is not exchanges[-1] else []
                told = recollections.of_exchange(turns, *notes, *amends)
                found.append(told._replace(keys=[id if id in told.keys else passed_over(id) for id in ids]))
                room -= found[-1].size
        return found

    async def _learnt_beside(self, turn: Hit, room: int, notes: Sequence[str]) -> list[Recollection]:
        """Return what was learnt in a turn's session and bears on the prompt."""
        learnt = [hit for hit in await self._finder.beliefs_drawn_from(turn) if is_tellable(hit.stored)]
        scored = sorted(with_bearings(self._topic, learnt), key=lambda each: -each.score)
        found = []
        for score, hit in scored[:_MOST_LEARNT]:
            for recollection in await self._belief(hit, notes) if score >= LEARNT_BAR else ():
                if (room := room - recollection.size) >= 0:
                    found.append(recollection)
                    self._known.update(recollection.keys)
        return found

    async def _only_states_what_is_known(self, exchange: Sequence[Hit]) -> bool:
        prompts = [turn for turn in exchange if turn.stored.evidence.author == "user"]
        stated = await evidence.found_in(self._finder.db, self._finder.view, [turn.id for turn in prompts])
        quoted = sum(len(row.evidence.quote) for row in stated if row.evidence.item in self._known)
        return 2 * quoted > sum(len(turn.stored.content) for turn in prompts)

    async def _commit(self, hit: Hit, room: int, notes: Sequence[str]) -> list[Recollection]:
        """Tell a commit message, after the latest that is about the same file and the same subject."""
        rows = await evidence.of_later_commits(self._finder.db, self._finder.view, hit.stored)
        rows.sort(key=lambda row: -row.evidence.date)
        later = await self._finder.load(row.evidence.item for row in rows[:_LATER_COMMITS])
        alike = [other for other in later if has_the_same_bearing(self._topic, hit, other)]
        sequel = max(alike, key=lambda other: other.stored.evidence.date, default=None)
        if not sequel or not self._is_news(sequel):
            return await self._passages(hit, room, notes)
        short = recollections.shortened(sequel, self._topic, room // 3)
        amendment = recollections.of_passages([short], *notes, "which may amend the next")
        amended = await self._passages(hit, room - amendment.size, notes)
        return amended and [amendment, *amended]

    async def _passages(self, hit: Hit, room: int, notes: Sequence[str]) -> list[Recollection]:
        """Tell the passage of a hit, and as much of a small note or a commit message as fits."""
        if len(hit.stored.content.encode()) > room and room <= _ROOM_FOR_A_CUT:
            return []
        near, own = await self._finder.passages_near(hit), hit.stored.evidence.passage or hit.id
        if all(other.id != own for other in near):
            # A team sees what a member's note states about the project, and not the note.
            return await self._belief(hit, notes)
        near = [other for other in near if other.id == own or len(near) <= _SMALL_NOTE]
        near.sort(key=lambda other: (other.id != own, -bearing(self._topic, other)))
        stated = await evidence.found_in(self._finder.db, self._finder.view, [other.id for other in near])
        # Another client's file may repeat what this one loads, also in lines that the search did not find.
        items = [row.evidence.item for row in stated]
        self._known |= await loaded_among(self._finder.db, self._finder.view, self._checkout, items, at=None)
        told: list[Hit] = []
        for passage in filter(self._is_news, near):
            inside = [row for row in stated if row.evidence.passage == passage.id]
            content = without_retired(passage.stored.content, inside)
            if not content or self._adds_nothing(content, inside):
                continue
            passage = passage._replace(stored=passage.stored._replace(content=content))
            if passage.id == own and len(content.encode()) > room > _ROOM_FOR_A_CUT:
                passage = recollections.shortened(passage, self._topic, room - 3 * HEADING_BYTES)
            if recollections.of_passages([*told, passage], *notes).size <= room:
                told.append(passage)
        if not told or told[0].id != own or self._is_retired(hit, stated):
            return []
        ids = {passage.id for passage in told}
        active = [
            row.evidence.item for row in stated if row.status == "ACTIVE" and row.evidence.passage in ids
        ]
        whole = recollections.of_passages(told, *notes)
        whole = whole._replace(keys=[*whole.keys, *active])
        return [await self._with_doubts(whole, await self._load(active), is_shown=False)]

    def _adds_nothing(self, passage: str, inside: Sequence[StoredEvidence]) -> bool:
        """Whether the session has had all that a passage says. The start tells a rule without its reason."""
        had = [row.content for row in inside if row.evidence.item in self._known]
        rules = " ".join(RIDER.split(text)[0] for text in had)
        return bool(had) and set(terms_of(passage)) <= set(terms_of(rules))

    def _is_retired(self, hit: Hit, stated: Sequence[StoredEvidence]) -> bool:
        """Whether a passage matched only by words that have been retired since."""
        inside = [row for row in stated if row.evidence.passage == hit.id]
        left = without_retired(hit.stored.content, inside)
        if left == hit.stored.content:
            return False
        shared = hit.terms & self._topic.weights.keys()
        return 2 * len(shared.intersection(terms_of(left))) <= len(shared)

    async def _with_doubts(
        self, told: Recollection, beliefs: Sequence[Belief], is_shown: bool
    ) -> Recollection:
        """Add what speaks against its beliefs: drift, a later remark, a conflict, or a later version."""
        drifts = dict.fromkeys(belief.marks.drift for belief in beliefs if not is_shown)
        lines = [f"- Part of this may be out of date: {as_text(drift)}" for drift in drifts if drift]
        remarks = dict.fromkeys(str(remark) for belief in beliefs for remark in belief.marks.remarks)
        lines += [f"- Part of this may have changed: {as_text(said)}" for said in remarks if not is_shown]
        sides = {conflict.other_side(belief.id) for belief in beliefs for conflict in belief.conflicts}
        rivals = (await self._load(sorted(side for side in sides if side and side not in told.keys)))[:2]
        lines += [line for rival in rivals for line in recollections.of_belief(rival).lines]
        keys = [*told.keys, *(rival.id for rival in rivals)]
        for later in await self._later_versions(beliefs, keys):
            lines += later.lines
            keys += later.keys
        return told._replace(lines=[*told.lines, *lines], keys=keys)

    async def _later_versions(self, beliefs: Sequence[Belief], told: Sequence[str]) -> list[Recollection]:
        """Tell the two latest and the last count, whatever was asked: here they displace nothing."""
        own = {belief.id: belief for belief in beliefs}
        if not (linked := await links.standing(self._finder.db, self._finder.view, list(own), ["outdates"])):
            return []
        others = await self._load([side for link in linked for side in link[:2] if side not in told])
        pairs = successions(linked, own | {other.id: other for other in others})
        later = [new for old, new in pairs if old.id in own and new.id not in own and new.date >= old.date]
        later = sorted({new.id: new for new in later}.values(), key=by_age, reverse=True)
        reworded = {side for link in linked if link.reason != RECOUNTED for side in link[:2]}
        note = "which may replace part of the above"
        versions = [recollections.of_belief(new, note) for new in later if new.id in reworded]
        return versions[:2] + [recollections.of_recount(new) for new in later if new.id not in reworded][:1]

    async def _load(self, beliefs: Sequence[str]) -> list[Belief]:
        return await load_beliefs(
            self._memory, self._finder.db, self._finder.view, list(dict.fromkeys(beliefs))
        )
