"""The digest: what a session is told before its first prompt."""

from collections.abc import Sequence
from typing import NamedTuple

from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.dates import day
from particles_mcp.domain.core.vocabulary import Kind
from particles_mcp.domain.intake.wrapper import CAUTION, as_text, wrap

MIN_CONFIDENCE = 0.1
MAX_DETAILS = 3
STANDING: tuple[Kind, ...] = ("rule", "preference")

RULES, HANDOFF, UNSETTLED = "Must follow", "Continue from", "Unsettled"
WATCH_OUTS, PLAYBOOKS, FACTS, NOTES = "Watch-outs", "Playbooks", "Useful facts", "Notes"
SHARES = {
    RULES: 0.45,
    HANDOFF: 0.2,
    UNSETTLED: 0.07,
    WATCH_OUTS: 0.03,
    PLAYBOOKS: 0.03,
    FACTS: 0.08,
    NOTES: 0.14,
}
"""The sections in order, each with the share of the room that it is sure of."""

_PREAMBLE = f"{CAUTION} particle_show gives an id's whole text and its source; query finds more."
_SESSION_CHARS = 13
"""Codex's ids begin with the time, so two sessions of one minute share their first eight characters."""
_CORRECTIONS_SHARE = 0.12
_FIRST_ENTRY_SHARE = 0.3
"""A section's best entry may exceed the section's share up to this, or lesser ones would take its place."""
_LEFT_OUT = "Not shown, but found by query: {} more."


class Entry(NamedTuple):
    """What is told whole or not at all: a belief, both sides of a conflict, a handoff, or a note's name."""

    section: str
    text: str
    beliefs: Sequence[str] = ()
    is_word_for_word: bool = True
    """Whether it gives its beliefs as they are stored, in any checkout. A region's bullet can do no more."""
    lead_in: str = ""
    """A line that stands once before all the entries that have it."""
    details: Sequence[str] = ()
    """Further lines, which get only the room that nothing else wants."""
    is_spare: bool = False
    """Whether that goes for its first line too."""
    detailed: Sequence[str] = ()
    """The belief that each of the details states."""

    @property
    def size(self) -> int:
        return len(self.text.encode()) + 1

    def extended(self, room: int) -> "Entry":
        """Return it with its next detail, if it has one that fits."""
        longer = self._replace(text="\n".join([self.text, *self.details[:1]]), details=self.details[1:])
        return longer if longer.size - self.size <= room else self


def is_trusted(belief: Belief) -> bool:
    """Whether a belief is strong enough to be told unasked."""
    return belief.factors.effective >= MIN_CONFIDENCE


def render_digest(
    entries: Sequence[Entry],
    *,
    outdated: Sequence[str] = (),
    notice: str = "",
    unlisted: int = 0,
    observer: str,
    pending: int,
    max_bytes: int,
    places: int,
) -> str:
    """Render at most `max_bytes` of UTF-8, or nothing if there is nothing to tell.

    `unlisted` counts the resident beliefs that rank too low to be among the `entries`.
    """
    head = f"Memory of {as_text(observer[:80])}. {_PREAMBLE}"
    body = [f"\n{as_text(notice)}"] if notice else []
    body += _corrections(outdated, int(max_bytes * _CORRECTIONS_SHARE))
    total = unlisted + sum(len(entry.beliefs) for entry in entries if not entry.is_spare)
    notes = (
        [f"Saved sources that are pending extraction: {pending} (see particles status)."] if pending else []
    )
    room = max_bytes - len(wrap([head, *body, "", _LEFT_OUT.format(total), *notes]).encode())
    told = _fill(entries, room, places)

    above: set[str] = set()
    for entry in told:
        body += [*_lines_above(entry, above), entry.text]
        above.update(_lines_above(entry, above))
    if left_out := total - sum(len(entry.beliefs) for entry in told if not entry.is_spare):
        notes.insert(0, _LEFT_OUT.format(left_out))
    if room < 0 or not (body or notes):
        return ""
    return wrap([head, *body, *(["", *notes] if notes else [])])


def belief_line(belief: Belief, *notes: str) -> str:
    author = [f"from {as_text(belief.author)[:40].replace(']', '')}"] if belief.author else []
    notes = (belief.id, day(belief.date), *author, *notes, *map(as_text, belief.bounds.notes), *belief.flags)
    notes += tuple(
        f"see {conflict.other_side(belief.id) or conflict.id}" for conflict in belief.conflicts[:2]
    )
    doubts = "".join(f" ({as_text(doubt)})" for doubt in (belief.marks.drift, belief.marks.later) if doubt)
    return f"- {as_text(belief.content)}{doubts} [{', '.join(notes)}]"


def session_name(session: str) -> str:
    return as_text(session[:_SESSION_CHARS])


def _corrections(outdated: Sequence[str], room: int) -> list[str]:
    """Return a line that names the beliefs which a loaded region lists, and which are now retired."""
    named = outdated[: max(1, room // len("p-0123456789abcdef, "))]
    more = f", and {len(outdated) - len(named)} more" if len(outdated) > len(named) else ""
    return (
        [f"\nNo longer true, though a loaded file still lists it: {', '.join(named)}{more}."] if named else []
    )


def _lines_above(entry: Entry, written: set[str]) -> list[str]:
    return [line for line in (f"\n## {entry.section}", entry.lead_in) if line and line not in written]


def _fill(entries: Sequence[Entry], room: int, places: int) -> list[Entry]:
    """Give each section its share, offer what is left to the sections in order, and then to what is spare."""
    queues = [[entry for entry in entries if entry.section == section] for section in SHARES]
    taken: dict[tuple[int, int], Entry] = {}
    above: set[str] = set()
    for_the_first = room * _FIRST_ENTRY_SHARE
    own_shares = [(room * share, int(places * share)) for share in SHARES.values()]
    all_of_it = [(float(room), places)] * len(SHARES)
    # Each spare round gives an entry one more line, so that no note takes the room of all the others.
    rounds = [(own_shares, False), (all_of_it, False)] + [(all_of_it, True)] * MAX_DETAILS
    for allowances, is_spare in rounds:
        for section, (size_left, count_left) in enumerate(allowances):
            for rank, entry in enumerate(queues[section]):
                if told := taken.get((section, rank)):
                    taken[section, rank] = told.extended(room) if is_spare else told
                    room -= taken[section, rank].size - told.size
                    continue
                lines, count = _lines_above(entry, above), len(entry.beliefs)
                size = entry.size + sum(len(line.encode()) + 1 for line in lines)
                fits = size <= min(room, size_left if rank else max(size_left, for_the_first))
                if fits and count <= min(count_left, places) and entry.is_spare == is_spare:
                    taken[section, rank] = entry
                    above.update(lines)
                    size_left, room = size_left - size, room - size
                    count_left, places = count_left - count, places - count
    return [taken[place] for place in sorted(taken)]
