"""Choosing the bullets of a region: the beliefs that its manifest asks for, as many as fit."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from particles_mcp.domain.core.belief import Belief, factors_of
from particles_mcp.domain.core.feedback import UNMARKED
from particles_mcp.domain.core.ids import fold
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.settings import LEAST_DIGEST_BYTES, START_BYTES
from particles_mcp.domain.core.view import Filter, Reader, View
from particles_mcp.domain.extraction.subjects import names_a_topic
from particles_mcp.domain.intake.region import Bullet, added_by, bullet_line, is_our_bullet, lines_of
from particles_mcp.domain.recall.digest import SHARES, STANDING
from particles_mcp.formats.memory_files.folding import REGION, Segment
from particles_mcp.formats.settings.manifest import Manifest, ManifestSection
from particles_mcp.service.core.loading import load_beliefs, marks_of
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.recall.resident import resident_for
from particles_mcp.store.db.database import Connection
from particles_mcp.store.facts import counts, evidence

_QUERY_DEPTH = _RESIDENT_DEPTH = 200
_REGION_BYTES = START_BYTES - LEAST_DIGEST_BYTES - 300
"""For a small start's bullets. The rest is for the digest, and for the line above them."""
_FOLDING_BYTES = 1_000
_MAX_HEADING_CHARS = 60


class ChosenBullet(NamedTuple):
    bullet: Bullet
    section: int
    is_pinned: bool


class Start(NamedTuple):
    """What a session that loads the file has besides the region."""

    reader: Reader
    foldable: Collection[str]
    """The beliefs of the file's own lines that bullets could stand for."""
    has_digest: bool


async def choose_bullets(
    memory: Memory,
    view: View,
    workspace: Workspace | None,
    manifest: Manifest,
    known: Collection[str],
    pinned: Collection[str],
    start: Start,
) -> list[ChosenBullet]:
    """Choose the bullets, those to keep longest under a budget first. `known` beliefs are left out."""
    allowed = (*manifest.select.allow, *pinned)
    async with memory.store.read() as db:
        confidence = await _ranked(memory, db, view)
        denied = _named(confidence, [*manifest.select.deny])
        free = {item: value for item, value in confidence.items() if item not in known and item not in denied}
        eligible = list(free)
        if manifest.small_start:
            resident, room = await _resident(memory, db, view, start)
            wanted = dict.fromkeys([*resident, *(item for item in free if item in start.foldable)])
            eligible = [item for item in wanted if item in free]
        places: dict[str, tuple[int, bool]] = {}
        for number, section in enumerate(manifest.sections):
            barred = _named(free, section.select.deny) | places.keys()
            pins = _named(free, section.select.allow + (() if number else allowed)) - barred
            matching = await _matching(memory, db, view, workspace, section, set(free) - barred - pins)
            best = [item for item in eligible if item in matching and free[item] >= section.min_confidence]
            places |= dict.fromkeys(pins, (number, True))
            places |= dict.fromkeys(best[: section.top_k], (number, False))
        beliefs = await load_beliefs(
            memory, db, view, [item for item in dict.fromkeys([*eligible, *free]) if item in places]
        )

    titles = [section.title if manifest.sections[1:] else "" for section in manifest.sections]
    choices = []
    for belief in beliefs:
        # A line that we could not know again would come back as the user's.
        if is_our_bullet(line := _line(belief)):
            number, is_pinned = places[belief.id]
            choices.append(ChosenBullet(Bullet(belief.id, line, titles[number]), number, is_pinned))
    choices.sort(key=lambda choice: not choice.is_pinned)
    return _within(choices, start.foldable, room) if manifest.small_start else choices


async def _resident(memory: Memory, db: Connection, view: View, start: Start) -> tuple[list[str], int]:
    """Return the resident beliefs that the region can show, in the digest's order, and its room."""
    entries = (await resident_for(memory, db, view, start.reader, _RESIDENT_DEPTH)).entries
    entries = [entry for entry in entries if not entry.is_spare]
    entries.sort(key=lambda entry: list(SHARES).index(entry.section))
    shortened = [entry for entry in entries if start.has_digest and not entry.is_word_for_word]
    room = _REGION_BYTES - start.reader.region_bytes - sum(entry.size for entry in shortened)
    return [item for entry in entries if entry not in shortened for item in entry.beliefs], room


def _within(choices: Sequence[ChosenBullet], foldable: Collection[str], room: int) -> list[ChosenBullet]:
    """Keep the pins, and the first bullets that fit. Folding tells nothing new, so it gets little."""
    kept, folding_room = [], _FOLDING_BYTES
    for choice in choices:
        is_folded = choice.bullet.id in foldable
        size = added_by(f"{choice.bullet.line}\n", is_folded=is_folded)
        room, folding_room = room - size, folding_room - size * is_folded
        if choice.is_pinned or min(room, folding_room) >= 0:
            kept.append(choice)
    return kept


async def _ranked(memory: Memory, db: Connection, view: View) -> dict[str, float]:
    """Map each belief to its confidence, best first. Folding a belief's line does not change its rank."""
    marks, half_lives = await marks_of(db, view), memory.settings.confidence.half_life_days
    numbers, scored = await counts.numbers(db), []
    for weight in await evidence.weights(db, view):
        marked = marks.get(weight.item, UNMARKED)
        effective = factors_of(weight, view.now, half_lives, marked).effective
        rank = (-effective * marked.lift, weight.kind not in STANDING, -weight.date, numbers[weight.item])
        scored.append((rank, weight.item, effective))
    ranked: dict[str, float] = {}
    for _, item, effective in sorted(scored):
        ranked.setdefault(item, effective)
    return ranked


async def _matching(
    memory: Memory,
    db: Connection,
    view: View,
    workspace: Workspace | None,
    section: ManifestSection,
    among: set[str],
) -> set[str]:
    """Keep the beliefs with all of the section's tags, one of its subjects and kinds, and its query."""
    if section.tags or section.subjects or section.kinds:
        tags, found = tuple(map(fold, section.tags)), set()
        for subject in section.subjects or [None]:
            for kind in section.kinds or [None]:
                wanted = Filter("belief", kind, subject and fold(subject), tags)
                found.update(await evidence.newest_first(db, view, wanted, "ACTIVE"))
        among &= found
    if section.query:
        # Imported here because search loads numpy, and most manifests ask no question.
        from particles_mcp.service.search.query import Query, query

        answer = await query(memory, workspace, Query(section.query, _QUERY_DEPTH, "beliefs"))
        among &= {result["id"] for result in answer["results"]}
    return among


def _named(beliefs: Iterable[str], typed: Sequence[str]) -> set[str]:
    """Keep the beliefs whose ids were typed. One manifest serves all projects, so none need be in view."""
    beginnings = tuple(f"p-{name.removeprefix('p-')}" for name in typed)
    return {item for item in beliefs if item.startswith(beginnings)}


def _line(belief: Belief) -> str:
    rival = next((conflict.other_side(belief.id) or conflict.id for conflict in belief.conflicts), None)
    return bullet_line(belief.id, belief.content, _heading(belief), belief.flags, rival, belief.marks.later)


def _heading(belief: Belief) -> str:
    """Return the headings that a belief needs once it is folded, as "Staging" for "It may be wiped"."""
    documents = (
        record.evidence
        for record in belief.standing
        if record.source_type in ("memory_file", "rule_file", "note")
    )
    topics = [title for stated in documents for title in _topics(stated.context.split(" > "))]
    missing = [title for title in sorted(set(topics)) if fold(title) not in fold(belief.content)]
    return ", ".join(
        [*(title for title in missing if len(title) <= _MAX_HEADING_CHARS), *belief.bounds.notes]
    )


def _topics(headings: list[str]) -> list[str]:
    """Pick the nearest two headings that name a topic, without the document's own title."""
    own = headings[1:][-2:] or [title for title in headings if "memory" not in title.casefold()]
    return list(filter(names_a_topic, own))


class LoadLimit(NamedTuple):
    """How much of a file its client reads, in lines and in bytes of an encoding."""

    lines: int
    size: int
    encoding: str

    def reach(self, lines: Sequence[str]) -> int:
        """Count how many of these lines are read."""
        sizes = accumulate(len(line.encode(self.encoding)) for line in lines[: self.lines])
        return sum(size <= self.size for size in sizes)


class Layout(NamedTuple):
    bullets: list[Bullet]
    folded: set[Segment]


def lay_out(
    segments: Sequence[Segment],
    stated_by: Mapping[Segment, frozenset[str]],
    choices: Sequence[ChosenBullet],
    manifest: Manifest,
    limit: LoadLimit,
    render: Callable[[Layout], list[str]],
) -> Layout:
    """Fit as many bullets as leave each of the user's loaded lines still loaded, or shown by a bullet.

    `stated_by` has the beliefs that must be shown for a segment to be folded. `render` writes the region.
    """
    lines = [
        (segment, line)
        for segment in segments
        if stated_by.get(segment, True)
        for line in lines_of(segment.text) or [""]
    ]
    own = [at for at, (segment, _) in enumerate(lines) if segment != REGION]
    loaded = own[: limit.reach([lines[at][1] for at in own])]
    for count in range(len(choices), 0, -1):
        layout = _layout_of(choices[:count], stated_by)
        region = render(layout)
        size = sum(len(line.encode()) for line in region)
        if not choices[count - 1].is_pinned and (
            len(region) > manifest.max_lines or size > manifest.max_bytes
        ):
            continue
        staying = (at for at in loaded if lines[at][1].strip() and lines[at][0] not in layout.folded)
        last = max([lines.index((REGION, "")), *staying])
        kept = (
            region if segment == REGION else [line]
            for segment, line in lines[: last + 1]
            if segment not in layout.folded
        )
        needed = [line for part in kept for line in part]
        if limit.reach(needed) == len(needed):
            return layout
    return _layout_of([], stated_by)


def _layout_of(choices: Sequence[ChosenBullet], stated_by: Mapping[Segment, frozenset[str]]) -> Layout:
    """Fold each segment whose beliefs are all chosen, and drop the bullets for what stays in the file."""
    shown = {choice.bullet.id for choice in choices}
    folded = {segment for segment, beliefs in stated_by.items() if beliefs <= shown}
    taken_over = {belief for segment in folded for belief in stated_by[segment]}
    staying = {belief for beliefs in stated_by.values() for belief in beliefs} - taken_over
    bullets = (choice.bullet for choice in sorted(choices, key=lambda choice: choice.section))
    kept = (bullet for bullet in bullets if bullet.id not in staying)
    return Layout([bullet._replace(is_folded=bullet.id in taken_over) for bullet in kept], folded)
