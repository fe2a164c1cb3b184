"""What a reader is to be told at the start, each thing once. The region and the digest both draw on it."""

import math
import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from textwrap import shorten
from typing import Literal, NamedTuple
from urllib.parse import unquote

from particles_mcp.domain.core.belief import Belief, Inconsistency
from particles_mcp.domain.core.evidence import PlacedWeight
from particles_mcp.domain.core.settings import START_BYTES, digest_room
from particles_mcp.domain.core.view import Reader, View
from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.domain.extraction.points import (
    Point,
    firm_point_of,
    is_an_order,
    is_firm,
    point_of,
    under_its_topic,
)
from particles_mcp.domain.intake.wrapper import as_text
from particles_mcp.domain.recall.digest import (
    MAX_DETAILS,
    NOTES,
    RULES,
    STANDING,
    UNSETTLED,
    Entry,
    belief_line,
)
from particles_mcp.domain.recall.repeats import Known, is_summed_up, only_rewords, share_in
from particles_mcp.domain.recall.resident import INDEX, ResidentCandidate, candidates_among, is_topic_note
from particles_mcp.domain.text.index_lines import INDEX_LINE, target_of
from particles_mcp.domain.text.sentences import plain_spaces
from particles_mcp.host.files.basics import path_in
from particles_mcp.service.core.loading import load_beliefs, marks_of
from particles_mcp.service.core.memory import Memory
from particles_mcp.store.db.database import Connection
from particles_mcp.store.facts import corpus, evidence, inconsistencies

_POINTER_CHARS = 200
"""A listed note that is no longer than this is told in place of its index line."""
_OPENING_CHARS = 80
_MAX_DRIFTED = 3
"""After a large rename, a notice for each line would take the place of all else."""
_MANUAL = 25
"""A rule file with more statements than this is a manual of the project."""
_SUMMED_UP = 0.7
"""An index line is needless once this share of its terms has been told."""
_LONG_LINE_BYTES = 150
"""A longer line may be passed over for later ones, so it counts for no more when a section is filled."""

_Omission = Literal["weak", "repeated", "no_room"]


class Resident(NamedTuple):
    entries: list[Entry]
    """Best first within each section."""
    unlisted: int
    """How many more beliefs would be resident, if their sections had places for them."""
    outdated: list[str]
    """The beliefs that the reader's regions list, and that have been retired since."""
    expires: Instant
    loaded: set[str]
    """What the reader's own files state."""
    left_out: dict[str, _Omission]
    """For each belief that could be resident, why it is not told, if the digest turns out to lack it."""


class _Pointer(NamedTuple):
    """An index line."""

    note: str
    folder: str
    file: str
    words: str
    is_loaded: bool


async def resident_for(
    memory: Memory, db: Connection, view: View, reader: Reader, places: int, withheld: Collection[str] = ()
) -> Resident:
    """Choose and word what the reader lacks, with at most `places` beliefs in a section."""
    marks, stated = await marks_of(db, view), await evidence.placed_weights(db, view)
    projected = await load_beliefs(memory, db, view, list(reader.projected))
    loaded, edited = await _loaded(db, view, reader)
    pointers = await _pointers(db, view, reader, stated)
    summaries = {pointer.note: pointer.words for pointer in pointers if pointer.is_loaded}
    known = Known()
    for belief in await load_beliefs(memory, db, view, sorted((loaded - edited).union(reader.projected))):
        if belief.status == "ACTIVE":
            known.add(belief.content)
    for summary in summaries.values():
        known.add(summary, is_summary=True)

    conflicts = await inconsistencies.open_in(db, view)
    # The client's own copy of a belief cannot say that it is contested, has drifted, or was revisited.
    in_doubt = {item for item, marked in marks.items() if marked.drift or marked.remarks}
    doubted = sorted(in_doubt & loaded.union(reader.projected))
    flagged = {belief.id for belief in projected if _shows_its_flags(belief, reader)}
    unsettled = await _unsettled(memory, db, view, conflicts, doubted, {*flagged, *edited, *withheld}, edited)
    if reader.rules_only:
        unsettled = [sides for sides in unsettled if any(side.kind in STANDING for side in sides)]

    had = loaded.union(reader.projected, withheld, (side.id for sides in unsettled for side in sides))
    listed = {pointer.note: pointer.is_loaded for pointer in pointers}
    ranked = candidates_among(stated, listed, marks, view.now, memory.settings.confidence.half_life_days)
    wanted = [
        found
        for found in ranked
        if not (found.item in had or found.is_weak) and (found.section == RULES or not reader.rules_only)
    ]
    best, unlisted = _within(wanted, places)
    reworded = {candidate.item for candidate in best if candidate.note}
    beliefs = {
        belief.id: belief
        for belief in await load_beliefs(memory, db, view, [candidate.item for candidate in best])
        if belief.kind in STANDING
        or belief.id in reworded
        or belief.lead.uri not in listed
        or len(belief.content) <= _POINTER_CHARS
    }
    beliefs = _without_scraps_of_manuals(beliefs, stated, reader)
    room = max(digest_room(memory.settings, reader.region_bytes), START_BYTES)
    entries, unworded = _worded([one for one in best if one.item in beliefs], beliefs, known, summaries, room)
    unlisted += list(unworded.values()).count("no_room")
    drifted = [sides for sides in unsettled if not (sides[0].conflicts or sides[0].marks.remarks)]
    unsettled = [sides for sides in unsettled if sides not in drifted] + drifted
    pairs = min((places + 1) // 2, len(unsettled) - len(drifted) + _MAX_DRIFTED)
    entries += [
        Entry(UNSETTLED, _unsettled_lines(sides, loaded), [side.id for side in sides])
        for sides in unsettled[:pairs]
    ]
    unlisted += sum(map(len, unsettled[pairs:]))
    if not reader.rules_only:
        told = {item: entry.text for entry in entries if not entry.is_spare for item in entry.beliefs}
        entries += _unread(
            pointers, [placed for placed in stated if placed.uri not in reader.loaded], had, told
        )
    ends = (placed.weight.valid_until for placed in stated if placed.weight.valid_until)
    outdated = [belief.id for belief in projected if belief.status != "ACTIVE"]
    expires = min(ends, default=math.inf)
    resident = Resident(entries, unlisted, outdated, expires, loaded - edited, unworded)
    resident.left_out.update((found.item, "weak") for found in ranked if found.is_weak)
    unplaced = {found.item for found in wanted}.difference(found.item for found in best)
    worded = (item for entry in entries for item in (*entry.beliefs, *entry.detailed))
    resident.left_out.update((item, "no_room") for item in (*unplaced, *worded))
    return resident


def _without_scraps_of_manuals(
    beliefs: dict[str, Belief], stated: Sequence[PlacedWeight], reader: Reader
) -> dict[str, Belief]:
    """Keep only the orders of another client's long rule file. The rest waits for a prompt.

    A reader with such a file of its own has most of them in other words, and gets only the firm ones.
    """
    sizes = Counter(placed.uri for placed in stated if placed.source_type == "rule_file")
    manuals = {uri for uri, size in sizes.items() if size > _MANUAL}
    others, is_kept = (
        manuals.difference(reader.loaded),
        is_an_order if manuals.isdisjoint(reader.loaded) else is_firm,
    )
    return {
        item: belief
        for item, belief in beliefs.items()
        if belief.lead.uri not in others or is_kept(belief.content)
    }


def _within(candidates: Sequence[ResidentCandidate], places: int) -> tuple[list[ResidentCandidate], int]:
    """Keep the best of each section, and count the rest. Most of a note's statements will not be told."""
    best, seen = [], Counter[str]()
    for candidate in (candidate for candidate in candidates if candidate.is_on_behaviour):
        seen[candidate.section] += not candidate.note or candidate.is_main_point
        if seen[candidate.section] <= places:
            best.append(candidate)
    best += [candidate for candidate in candidates if not candidate.is_on_behaviour][:places]
    return best, sum(max(0, count - places) for count in seen.values())


def _worded(
    candidates: Sequence[ResidentCandidate],
    beliefs: dict[str, Belief],
    known: Known,
    summaries: dict[str, str],
    room: int,
) -> tuple[list[Entry], dict[str, _Omission]]:
    """Give each candidate its line, unless the reader has its words by then or its section is overfull."""
    points = _points(candidates, beliefs)
    entries: dict[str, Entry] = {}
    unworded: dict[str, _Omission] = {}
    filled = Counter[str]()
    for candidate in candidates:
        belief, note = beliefs[candidate.item], candidate.note
        if not note and filled[candidate.section] > room:
            unworded[belief.id] = "no_room"
            continue
        text = points[note][belief.id].rule if note else belief.content
        # "Other tools should" speaks to those whom the line before it left out.
        if belief.lead.source_type == "rule_file" and text.startswith("Other "):
            continue
        is_news = text and not is_summed_up(text, summaries.get(note, "")) and not known.has(text)
        # The reader may have the same rule in other words, and would have it without the remark.
        if is_news or (text and belief.marks.remarks):
            known.add(text)
            entries[belief.id] = _entry(candidate.section, belief, text)
            filled[candidate.section] += min(entries[belief.id].size, _LONG_LINE_BYTES)
        elif text:
            unworded[belief.id] = "repeated"
    for note, of_note in points.items():
        _add_details(entries, note, of_note.values(), known, summaries.get(note, ""))
    return list(entries.values()), unworded


def _entry(section: str, belief: Belief, text: str) -> Entry:
    if text != belief.content and not share_in(belief.marks.drift or "", text):
        # What has drifted is in the part that is not told.
        belief = belief._replace(marks=belief.marks._replace(drift=None))
    is_word_for_word = text == belief.content and not belief.depends_on_checkout
    return Entry(section, belief_line(belief._replace(content=text)), [belief.id], is_word_for_word)


def _points(
    candidates: Sequence[ResidentCandidate], beliefs: dict[str, Belief]
) -> dict[str, dict[str, Point]]:
    """Word the statements of each note, in the note's own order."""
    notes: dict[str, list[ResidentCandidate]] = defaultdict(list)
    for candidate in candidates:
        if candidate.note:
            notes[candidate.note].append(candidate)
    points: dict[str, dict[str, Point]] = defaultdict(dict)
    for note, stated in notes.items():
        stated.sort(key=lambda candidate: beliefs[candidate.item].lead.evidence.line)
        others = [beliefs[candidate.item] for candidate in stated]
        for candidate, belief in zip(stated, others, strict=True):
            points[note][belief.id] = (
                point_of(belief, note, candidate.is_main_point, others)
                if candidate.is_on_behaviour
                else firm_point_of(belief, note)
            )
    return points


def _add_details(
    entries: dict[str, Entry], note: str, points: Iterable[Point], known: Known, summary: str
) -> None:
    """Put each detail that is news under the note's rule before it, or else under the note's topic."""
    above = ""
    for belief, rule, detail, sends_to_its_note in points:
        if sends_to_its_note:
            return
        if rule:
            above = belief.id if belief.id in entries else ""
        entry = entries.get(above)
        had = " ".join([summary, entry.text, *entry.details] if entry else [summary])
        if not detail or only_rewords(detail, had) or known.has(detail):
            continue
        # A line under another has no id, and so no place to say that it is in doubt or holds only somewhere.
        is_plain = set(belief.flags) <= {"aged"} and not belief.bounds.notes
        if not entry:
            above = belief.id
            entries[above] = _entry(RULES, belief, under_its_topic(detail, note))._replace(
                is_spare=True, is_word_for_word=False
            )
        elif (is_plain or belief.id == above) and len(entry.details) < MAX_DETAILS:
            entries[above] = entry._replace(
                details=[*entry.details, f"  - {as_text(detail)}"],
                detailed=[*entry.detailed, belief.id],
                is_word_for_word=False,
            )


async def _loaded(db: Connection, view: View, reader: Reader) -> tuple[set[str], set[str]]:
    """Return what the reader's own files state, and the part of it that they may no longer state."""
    loaded, edited = set(), set()
    for uri, line in reader.loaded.items():
        loaded.update(stated := await evidence.stated_in(db, view, uri, line))
        if uri in reader.stamps and await corpus.file_stamp(db, uri) not in (None, reader.stamps[uri]):
            edited.update(stated)
    return loaded, edited


def _unsettled_lines(sides: Sequence[Belief], loaded: set[str]) -> str:
    """Word a conflict's sides, or a drifted belief. If the reader has that, its opening says which it is."""
    if sides[0].id in loaded and not sides[0].conflicts:
        sides = [side._replace(content=_where_and_opening(side)) for side in sides]
    return "\n".join(map(belief_line, sides))


def _where_and_opening(belief: Belief) -> str:
    opening = shorten(belief.content, _OPENING_CHARS, placeholder="…")
    opening = belief.content[:_OPENING_CHARS] + "…" if opening == "…" else opening
    if not belief.lead.uri.endswith(".md"):
        return opening
    return f"{unquote(posixpath.basename(belief.lead.uri))}, line {belief.lead.evidence.line}: {opening}"


def _shows_its_flags(belief: Belief, reader: Reader) -> bool:
    return all(flag in reader.projected[belief.id] for flag in belief.flags if flag != "aged")


async def _unsettled(
    memory: Memory,
    db: Connection,
    view: View,
    conflicts: Sequence[Inconsistency],
    doubted: Sequence[str],
    needless: set[str],
    edited: set[str],
) -> list[list[Belief]]:
    """Return the sides of each conflict, newest first, and then each `doubted` belief by itself."""
    groups = [conflict.sides for conflict in conflicts] + [[item] for item in doubted]
    # One side alone would read as the one to follow, so a conflict is needless only if all its sides are.
    groups = [sides for sides in groups if not needless.issuperset(sides)]
    found = await load_beliefs(memory, db, view, sorted(set().union(*groups) - edited))
    untold = {belief.id: belief for belief in found if belief.status == "ACTIVE"}
    told = ([untold.pop(side) for side in sides if side in untold] for sides in groups)
    return [sorted(sides, key=lambda side: -side.date) for sides in told if sides]


async def _pointers(
    db: Connection, view: View, reader: Reader, stated: Sequence[PlacedWeight]
) -> list[_Pointer]:
    """Read the index lines of the notes in view, from the stored MEMORY.md beside or above them."""
    notes = {placed.uri: placed.weight.source for placed in stated if is_topic_note(placed)}
    by_path = {unquote(uri): uri for uri in notes}
    beside = {posixpath.dirname(uri) for uri in notes}
    corrected = await evidence.corrected_sources(db, view, list(notes.values()))
    pointers = []
    for folder in sorted(beside.union(map(posixpath.dirname, beside))):
        text = plain_spaces(await corpus.own_text(db, index := f"{folder}/{INDEX}", view))
        for line in INDEX_LINE.finditer(text):
            if note := by_path.pop(f"{unquote(folder)}/{target_of(line)}", None):
                is_loaded = text.count("\n", 0, line.start()) < reader.loaded.get(index, 0)
                # The summary may say what was retracted.
                summary = line["summary"] if is_loaded or notes[note] not in corrected else ""
                words = f"{line['title']} {summary or ''}".strip()
                pointers.append(_Pointer(note, path_in(folder), target_of(line), words, is_loaded))
    return pointers


def _unread(
    pointers: Sequence[_Pointer], stated: Sequence[PlacedWeight], had: set[str], told: dict[str, str]
) -> list[Entry]:
    """Name the files that Claude Code would know of, if they hold more than the reader has or is `told`."""
    untold = {
        placed.uri for placed in stated if not (placed.weight.item in had or placed.weight.item in told)
    }
    lines: dict[str, str] = defaultdict(str)
    for placed in stated:
        lines[placed.uri] += told.get(placed.weight.item, "")
    indexes = (posixpath.dirname(uri) for uri in sorted(untold) if uri.endswith(f"/{INDEX}"))
    named = [(path_in(folder), f"{INDEX}: the project's main notes") for folder in indexes]
    for note, folder, file, words, is_loaded in sorted(
        pointers, key=lambda pointer: bool(lines[pointer.note])
    ):
        if note in untold and not is_loaded and share_in(words, lines[note]) < _SUMMED_UP:
            named.append((folder, f"{file}: {words.removeprefix(file).lstrip(' —–:-')}".removesuffix(": ")))
    return [
        Entry(
            NOTES, f"- {as_text(line)}", lead_in=f"To read when they bear on the task, in {as_text(folder)}:"
        )
        for folder, line in sorted(named, key=lambda pair: pair[0])
    ]
