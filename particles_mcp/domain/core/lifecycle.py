"""What happens to stored evidence when a source is read again, or when someone corrects a belief."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.evidence import Draft, Evidence, StoredEvidence
from particles_mcp.domain.core.projects import GLOBAL, UNATTRIBUTED, UNBOUND
from particles_mcp.domain.core.sources import ARCHIVE, LOGS, Source
from particles_mcp.domain.core.vocabulary import CHANGE_OF_MIND, LEARNING, Instant, Origin

RETIRED_ON_PURPOSE = ("RETRACTED", "SUPERSEDED")
COULD_STAND = ("ACTIVE", "PROPOSED", "PROVENANCE_STALE")
WITHDRAWING_SOURCES = ("retract source", "forget sources")
"""The actions that take back what some sources said, and leave the same belief to any other source."""

_WORD = re.compile(r"\w+")
_Key = tuple[str, str | None]


class Reading(NamedTuple):
    """A source being read for some scopes. A harvest gives them only what the source did not say before."""

    source: Source
    scopes: Sequence[str]
    is_harvest: bool
    is_partial: bool = False
    """Whether the source says more than was read, so that nothing is dropped."""
    bars: Mapping[str, StoredEvidence] = {}
    """For a belief, retired evidence that is known to have said some of the same in other words."""


class Revision(NamedTuple):
    """What a new reading of a source does to stored evidence."""

    added: list[Draft]
    barred: list[tuple[StoredEvidence, Draft]]
    """Stored as retired from the start, like the evidence that bars them, so that their passage shows it."""
    kept: list[tuple[StoredEvidence, Draft]]
    replaced: list[StoredEvidence]
    dropped: list[StoredEvidence]

    @property
    def moved(self) -> list[tuple[StoredEvidence, Draft]]:
        return [
            (stored, draft)
            for stored, draft in self.kept
            if _place(stored.evidence) != _place(draft.evidence)
        ]


def revise(reading: Reading, drafts: Iterable[Draft], known: Iterable[StoredEvidence]) -> Revision:
    """Compare what a source says now with its own evidence, and with any other for the same items.

    A document's drafts are all that it says, so its other evidence is dropped. A log's are an addition,
    and each turn that states a belief is evidence of its own.
    """
    source, is_log = reading.source, reading.source.type in LOGS

    def key_of(evidence: Evidence) -> _Key:
        return evidence.item, evidence.passage if is_log else None

    own: dict[_Key, list[StoredEvidence]] = defaultdict(list)
    retired: dict[str, list[StoredEvidence]] = defaultdict(list)
    retired_lines: list[StoredEvidence] = []
    for stored in known:
        # An assertion that cites the source is its asserter's word, and outlives an edit of the source.
        is_own = stored.evidence.source == source.id and not stored.evidence.cited
        if is_own and stored.status != "PROVENANCE_STALE":
            own[key_of(stored.evidence)].append(stored)
        if stored.status in RETIRED_ON_PURPOSE and stored.by != "particles":
            retired[stored.evidence.item].append(stored)
            # A line is the same line when a new heading words its belief differently.
            if is_own and not is_log and stored.evidence.quote:
                retired[stored.evidence.quote].append(stored)
                retired_lines.append(stored)

    revision = Revision([], [], [], [], [])
    firsts: dict[_Key, Draft] = {}
    for draft in drafts:
        firsts.setdefault(key_of(draft.evidence), draft)
    for key, draft in firsts.items():
        earlier = own.pop(key, [])
        served = {_carry_over(stored, draft, reading.scopes[0], revision) for stored in earlier}
        if earlier and (reading.is_harvest or UNATTRIBUTED in served):
            continue
        for scope in (scope for scope in reading.scopes if scope not in served):
            new = in_scope(draft, scope)
            suspects = retired[key[0]] + retired[draft.evidence.quote]
            suspects += [stored for stored in retired_lines if _is_part_of(stored, draft)]
            barring = (stored for stored in suspects if _bars(stored, new.evidence, source))
            if bar := next(barring, reading.bars.get(key[0])):
                revision.barred.append((bar, new))
            else:
                revision.added.append(new)
    if not (is_log or reading.is_partial):
        # A list that holds a retired line is no belief, so those of its lines that were beliefs stay so.
        held_back = [new for old, new in revision.barred + revision.kept if old.status in RETIRED_ON_PURPOSE]
        revision.dropped.extend(
            stored
            for rest in own.values()
            for stored in rest
            if stored.status in ("ACTIVE", "PROPOSED")
            and not any(_is_part_of(stored, draft) for draft in held_back)
        )
    return revision


def dated_as_before(source: Source, drafts: Iterable[Draft], known: Iterable[StoredEvidence]) -> list[Draft]:
    """Keep the old date of a line that moves to or from the archive, since it was not said again."""
    before = {
        stored.evidence.item: stored.evidence.date
        for stored in known
        if stored.status == "ACTIVE"
        and stored.evidence.source != source.id
        and stored.source_type == "memory_file"
        if source.uri.endswith(ARCHIVE) or stored.uri.endswith(ARCHIVE)
    }
    return [
        draft._replace(
            evidence=draft.evidence._replace(date=before.get(draft.evidence.item, draft.evidence.date))
        )
        for draft in drafts
    ]


def may_retire(evidence: Sequence[StoredEvidence], origin: Origin, scope: str, person: str = "") -> bool:
    """Whether someone who writes to `scope` may retire all of this. If not, it waits for the user."""
    if origin == "user":
        return scope == GLOBAL or all(stored.evidence.scope != GLOBAL for stored in evidence)
    return all(
        stored.evidence.origin != "user"
        and stored.evidence.scope in (scope, UNBOUND)
        and stored.person == person
        for stored in evidence
    )


def yields_to_a_turn(belief: Belief, scope: str, person: str) -> bool:
    """Whether what a person says in one project can retire a belief. In a team, it must be their own."""
    is_their_own = all(
        (stored.evidence.scope, stored.person) == (scope, person) for stored in belief.standing
    )
    return is_their_own and scope not in (GLOBAL, UNBOUND) and not belief.marks.endorsed


def withdrawn_by_user(evidence: Sequence[StoredEvidence]) -> bool:
    """Whether a belief is out of a view because the user took it out. An agent may only propose it then."""
    return all(stored.status != "ACTIVE" for stored in evidence) and any(
        stored.status in RETIRED_ON_PURPOSE and stored.by == "user" for stored in evidence
    )


def is_retired(evidence: Sequence[StoredEvidence], now: Instant) -> bool:
    """Whether a belief was taken back, was replaced or has run out. One that a file merely dropped is not."""
    return all(stored.status != "ACTIVE" for stored in evidence) and any(
        stored.status in RETIRED_ON_PURPOSE or (stored.evidence.valid_until or now + 1) <= now
        for stored in evidence
    )


def has_receipt(actor: str, action: str) -> bool:
    """Whether a transaction is one that the user can take back."""
    return action in (LEARNING, "assert", "retract", "supersede") or (
        actor == "user" and action.startswith(("review", "forget", "purge", "widen", CHANGE_OF_MIND))
    )


def in_scope(draft: Draft, scope: str) -> Draft:
    return draft._replace(evidence=draft.evidence._replace(scope=scope))


def _carry_over(stored: StoredEvidence, draft: Draft, first_scope: str, revision: Revision) -> str:
    """Keep evidence that its source still states, and return the scope that it serves."""
    old = stored.evidence
    # Editing one line of a file is no fresh confirmation of the others, so they keep their date.
    new = draft.evidence._replace(
        scope=first_scope if old.scope == UNATTRIBUTED else old.scope, date=old.date
    )
    if stored.status != "ACTIVE" or new._replace(line=old.line, passage=old.passage) == old:
        revision.kept.append((stored, draft))
        return old.scope
    revision.replaced.append(stored)
    revision.added.append(draft._replace(evidence=new))
    return new.scope


def _bars(retired: StoredEvidence, new: Evidence, source: Source) -> bool:
    """Whether evidence that was retired on purpose keeps this new evidence from becoming active."""
    old = retired.evidence
    if old.source == new.source and source.type not in LOGS:
        return old.scope in (new.scope, UNATTRIBUTED) or retired.by == "user"
    # A memory file's date is when an agent last shuffled it, which is no sign of a change of mind.
    return old.scope == new.scope and (retired.since > new.date or source.type == "memory_file")


def _is_part_of(stored: StoredEvidence, draft: Draft) -> bool:
    """Whether a belief's lines are some of a larger one's, as a step's are of its procedure."""
    part, whole = stored.evidence.quote, draft.evidence.quote
    if not part or part not in whole or f"{part}\n" not in f"{whole}\n" or "\n" not in whole:
        return False
    opens_line = not any(map(str.isalpha, whole.partition(part)[0].rpartition("\n")[2]))
    # A quote that runs from a rule to its reason passes over other statements.
    words, said = (set(_WORD.findall(text)) for text in (part, draft.content))
    return opens_line and words & set(_WORD.findall(stored.content)) <= said


def _place(evidence: Evidence) -> tuple[int, str | None]:
    return evidence.line, evidence.passage
