"""Entering a session's turns in its timeline, each only once, and noting the beliefs that it used."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.evidence import Draft
from particles_mcp.domain.core.ids import fold
from particles_mcp.domain.core.lifecycle import Reading
from particles_mcp.domain.core.sources import Snapshot, Source
from particles_mcp.domain.core.statements import SCRIPT, Turn
from particles_mcp.domain.core.timeline import TimelineEntry, entry_of, is_searchable, rewound_among
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import DAY
from particles_mcp.domain.extraction.ask import ask_of
from particles_mcp.domain.extraction.drafts import may_give_beliefs, turn_drafts
from particles_mcp.domain.extraction.reach import is_for_every_project
from particles_mcp.domain.recall.mentions import prescribes
from particles_mcp.formats.interchange.any_transcript import transcript_in
from particles_mcp.formats.plain.jsonl import read_lines
from particles_mcp.formats.plain.text import decode_log
from particles_mcp.host.files.basics import read_input
from particles_mcp.service.beliefs.minds import unhear
from particles_mcp.service.core.observer import scopes_seen_by
from particles_mcp.service.sources import materials
from particles_mcp.service.sources.revising import record_drafts
from particles_mcp.store.db.database import Transaction
from particles_mcp.store.db.lens import awaits_widening, widened_by
from particles_mcp.store.db.lookup import person_of
from particles_mcp.store.facts import erasures, evidence, feedback, sessions, timeline, writes


class PreparedTurn(NamedTuple):
    """A turn with its timeline entry, and the drafts of its passages and beliefs."""

    turn: Turn
    entry: TimelineEntry
    drafts: list[Draft]


def prepare_turn(turn: Turn, source: Source, number: int, snapshot: Snapshot) -> PreparedTurn:
    entry = entry_of(turn, source.id, number, snapshot.date)
    if not is_searchable(turn):
        return PreparedTurn(turn, entry._replace(text=turn.text), [])
    drafts = list(turn_drafts(source, [turn], snapshot.details, snapshot.date))
    quotes = [draft.evidence.quote for draft in drafts if draft.evidence.kind]
    ask = ask_of(turn.text, quotes) if entry.kind == "prompt" else ""
    return PreparedTurn(turn, entry._replace(passage=drafts[0].evidence.item, text=ask), drafts)


async def record_timeline(
    tx: Transaction, reading: Reading, snapshot: int, prepared_turns: Sequence[PreparedTurn], *, propose: bool
) -> None:
    """Add a snapshot's turns to the timeline, with evidence for those that no other source had first."""
    source, entries = reading.source.id, [prepared.entry for prepared in prepared_turns]
    if (eraser := await erasures.of_source(tx.db, reading.source)).erasures:
        # A turn that was all purged text keeps its place, and gets no passage.
        barred = {
            draft.evidence.item
            for prepared in prepared_turns
            for draft in prepared.drafts
            if eraser.bars(draft)
        }
        entries = [entry._replace(passage=None) if entry.passage in barred else entry for entry in entries]
    copies = await timeline.held_elsewhere(tx.db, source, reading.scopes, entries)
    originals = [prepared for prepared in prepared_turns if prepared.entry.id not in copies]
    rewound = await _rewound(tx, source, entries)
    drafts = [
        draft
        for prepared in originals
        for draft in prepared.drafts
        if not (draft.evidence.kind and prepared.entry.id in rewound)
    ]
    await record_drafts(tx, reading, snapshot, drafts, propose=propose)
    await widen_as_said(tx, drafts)

    entries = [
        entry._replace(is_copy=True, passage=copies[entry.id]) if entry.id in copies else entry
        for entry in entries
    ]
    for scope in reading.scopes:
        # A harvest does not give one project what the same source already gave to another.
        held = await timeline.held(tx.db, source, None if reading.is_harvest else scope, entries)
        await timeline.add(tx, scope, [entry for entry in entries if entry.id not in held])
        await note_uses(tx, scope, [prepared.turn for prepared in originals if prepared.entry.id not in held])
        for session in {entry.session for entry in entries if entry.kind in ("result", "task")}:
            if await sessions.is_scripted(tx.db, session):
                await timeline.take_unlearnt(tx.db, scope, session)
    await _retire_rewound(tx, source, entries, rewound)
    for prepared, entry in zip(prepared_turns, entries, strict=True):
        if prepared.turn.speaker == SCRIPT:
            meant = {draft.evidence.item for draft in prepared.drafts}
            await _retire_found_in(tx, entry, "A script said it, and not the user.", but=meant)


def never_meant(source: Source) -> set[str]:
    """Return the keys of the turns that their transcript, if it is still there, shows to give no beliefs.

    0.1.0 stored a script's prompts and rewound ones like any other.
    """
    try:
        path = materials.path_of(source)
        text = decode_log(read_input(path, materials.MAX_FILE_BYTES), path)
    except (OSError, InputError):
        return set()
    recorded = transcript_in(read_lines(text)).turns
    entries = {turn.key: entry_of(turn, source.id, 0, 0) for turn in recorded}
    rewound = rewound_among(entries.values())
    return {
        turn.key
        for turn in recorded
        if entries[turn.key].id in rewound or (turn.speaker == SCRIPT and not may_give_beliefs(turn))
    }


async def _rewound(tx: Transaction, source: str, entries: Sequence[TimelineEntry]) -> dict[str, str]:
    """Return `rewound_among` the entries and those that their transcript gave before."""
    prompted = {entry.session for entry in entries if entry.kind in ("prompt", "rewind")}
    earlier = [entry for session in prompted for entry in await sessions.prompts_in(tx.db, source, session)]
    return rewound_among([*earlier, *entries])


async def _retire_rewound(
    tx: Transaction, source: str, entries: Sequence[TimelineEntry], rewound: dict[str, str]
) -> None:
    """Retire what was believed from the prompts that these entries rewind, and undo their changes of mind."""
    rewinding = set(rewound.values())
    for session in {entry.session for entry in entries if entry.id in rewinding}:
        prompts, new = await sessions.prompts_in(tx.db, source, session), {entry.id for entry in entries}
        # A prompt that is sent again word for word can share its passage, if a hook saw it first.
        standing = {prompt.passage for prompt in prompts if prompt.id not in rewound}
        for prompt in prompts:
            if rewound.get(prompt.id) in new and prompt.passage not in standing:
                await _retire_found_in(tx, prompt, "The user rewound the turn that said it.")
                await unhear(
                    tx, await _view_of(tx, prompt), await timeline.passages_of(tx.db, prompt), session
                )


async def _view_of(tx: Transaction, prompt: TimelineEntry) -> View:
    return View.of_the_record(tx.number)._replace(person=await person_of(tx.db, prompt.source))


async def _retire_found_in(
    tx: Transaction, prompt: TimelineEntry, reason: str, but: Collection[str] = ()
) -> None:
    """Retire the beliefs that a prompt gave in its own session. A fork's parent keeps its own."""
    view = await _view_of(tx, prompt)
    stated = (
        stored.id
        for stored in await evidence.found_in(tx.db, view, await timeline.passages_of(tx.db, prompt))
        if stored.status in ("ACTIVE", "PROPOSED") and stored.evidence.item not in but
        if stored.evidence.session == prompt.session
    )
    await writes.change_status(tx, stated, "PROVENANCE_STALE", reason)


async def widen_as_said(tx: Transaction, drafts: Sequence[Draft]) -> None:
    """Make global what the user said of all their projects, unless they have narrowed it since."""
    # A token for some of a team's projects writes to no other.
    for belief in {
        draft.evidence.item
        for draft in (drafts if tx.db.access.projects is None else ())
        if draft.evidence.kind and draft.evidence.origin == "user" and is_for_every_project(draft.content)
    }:
        if await awaits_widening(tx.db, belief):
            await writes.widen(tx, belief, True)


_CITED = re.compile(r"\bp-[0-9a-f]{16}\b")


async def note_uses(tx: Transaction, scope: str, turns: Sequence[Turn]) -> None:
    """Count a use, once a day, of each belief that a reply cites or whose prescribed command passes."""
    cited = {item for turn in turns if turn.role == "assistant" for item in _CITED.findall(turn.text)}
    passed = {turn.step.command for turn in turns if turn.step and turn.step.outcome == "passed"} - {""}
    if not (cited or passed):
        return
    view = View(scopes_seen_by(scope), tx.number, tx.at, await widened_by(tx.db, tx.number))
    used = {stored.evidence.item: "cited" for stored in await evidence.of_items(tx.db, view, sorted(cited))}
    for stored in await evidence.labelled(tx.db, view, "subject", sorted(map(fold, passed))):
        if stored.evidence.kind != "lesson" and any(
            prescribes(stored.content, command) for command in passed
        ):
            used[stored.evidence.item] = "followed"
    earlier = await feedback.in_view(tx.db, view, list(used)) if used else []
    today = {(use.item, use.verdict) for use in earlier if use.at // DAY == tx.at // DAY}
    for item, how in used.items() - today:
        await feedback.add(tx, item, scope, "cited" if how == "cited" else "followed")
