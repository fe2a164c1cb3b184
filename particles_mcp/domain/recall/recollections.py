"""The text that a prompt is given: notes, exchanges, commit messages and beliefs, newest first."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple
from urllib.parse import unquote

from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.dates import day
from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.sources import TEXT_URI
from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.domain.intake.wrapper import CAUTION, as_text, wrap
from particles_mcp.domain.recall.bearing import Hit, Topic
from particles_mcp.domain.recall.digest import belief_line, session_name
from particles_mcp.domain.search.passages import GAP
from particles_mcp.domain.text.sentences import split_sentences, split_text
from particles_mcp.domain.text.terms import terms_of

_HEAD = f"Recalled for this prompt, newest first. {CAUTION}"
OVERHEAD = len(wrap([_HEAD]).encode())
HEADING_BYTES = 90
_GAP_BYTES = len(f" {GAP} ".encode())


class Recollection(NamedTuple):
    """One thing that is told: a heading that says where and when it was said, and its words."""

    date: Instant
    lines: Sequence[str]
    keys: Sequence[str]
    """The items in it, which the session is not told again."""

    @property
    def size(self) -> int:
        return sum(len(line.encode()) + 1 for line in self.lines)


def render_recollections(recollections: Iterable[Recollection]) -> str:
    newest_first = sorted(recollections, key=lambda recollection: -recollection.date)
    lines = [line for recollection in newest_first for line in recollection.lines]
    return wrap([_HEAD, *lines]) if lines else ""


def of_belief(belief: Belief, *notes: str) -> Recollection:
    return Recollection(belief.date, [belief_line(belief, *notes)], [belief.id])


def of_recount(belief: Belief) -> Recollection:
    """Tell only the count in a belief, whose other words may be about something else."""
    # Imported here because it is slow to load, and seldom needed.
    from particles_mcp.domain.conflicts.tallies import tally_of

    tally = tally_of(belief.content)
    count = f"A later note counts {tally.number} {tally.noun}." if tally else belief.content
    return Recollection(belief.date, [belief_line(belief._replace(content=count))], [])


def of_exchange(turns: Sequence[Hit], *notes: str) -> Recollection:
    last = turns[-1].stored.evidence
    name = session_name(last.session) or last.source
    on_a_branch = max((turn.stored for turn in turns), key=lambda stored: stored.bounds)
    lines = [_heading(f"From session {name}", last.date, on_a_branch, notes)]
    lines += [f"  {as_text(f'{turn.stored.evidence.author[:40]}: {turn.stored.content}')}" for turn in turns]
    return Recollection(last.date, lines, [turn.id for turn in turns])


def of_passages(passages: Sequence[Hit], *notes: str) -> Recollection:
    """Tell passages of one note, or of one commit message, in their own order."""
    ordered = sorted((hit.stored for hit in passages), key=lambda stored: stored.evidence.line)
    first = ordered[0].evidence
    if ordered[0].source_type == "history":
        name = f"From commit {as_text(first.session[:10])}"
    elif ordered[0].uri.startswith("file:"):
        name = f"From {as_text(unquote(ordered[0].uri.rpartition('/')[2])[:60])}, line {first.line}"
    else:
        name = f"From the source {first.source}"
    # Indented, so that no line of theirs can pass for a heading or a belief of ours.
    lines = [
        f"  {as_text(line)}" for stored in ordered for line in stored.content.splitlines() if line.strip()
    ]
    date = max(stored.evidence.date for stored in ordered)
    return Recollection(date, [_heading(name, date, ordered[0], notes), *lines], [hit.id for hit in passages])


def shortened(passage: Hit, topic: Topic, room: int) -> Hit:
    """Cut a passage that is longer than `room` bytes down to its sentences that share most with the topic."""
    if len((text := passage.stored.content).encode()) <= room:
        return passage
    pieces, kept = list(_pieces(text, room - 2 * _GAP_BYTES)), set()
    room -= _GAP_BYTES
    for start, piece in sorted(pieces, key=lambda each: -_worth(each[1], topic)):
        if (size := len(piece.encode()) + _GAP_BYTES) <= room:
            kept.add(start)
            room -= size
    runs = [(is_kept, list(run)) for is_kept, run in groupby(pieces, key=lambda each: each[0] in kept)]
    shown = (
        " ".join(text[run[0][0] : run[-1][0] + len(run[-1][1])].split()) if is_kept else GAP
        for is_kept, run in runs
    )
    return passage._replace(stored=passage.stored._replace(content=" ".join(shown)))


def _pieces(text: str, room: int) -> Iterator[tuple[int, str]]:
    """Yield each sentence and its offset. A part can say the opposite, so one that fits `room` is not cut."""
    for start, sentence in split_sentences(text):
        limit = len(sentence) if len(sentence.encode()) <= room else max(40, room // 4)
        yield from ((start + offset, piece) for offset, piece in split_text(sentence, limit))


def _worth(piece: str, topic: Topic) -> float:
    return sum(topic.weights.get(term, 0) for term in set(terms_of(piece)))


def _heading(name: str, date: Instant, stored: StoredEvidence, notes: Sequence[str]) -> str:
    # An agent can deposit any text, even turns that it says are the user's.
    is_an_agents = stored.uri.startswith(TEXT_URI) and stored.evidence.origin == "agent"
    notes = [*notes, *stored.bounds.notes, *(["deposited by an agent"] if is_an_agents else [])]
    return f"{', '.join([name, day(date), *map(as_text, notes)])}:"
