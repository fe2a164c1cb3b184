"""Which beliefs a session is told before it has a task. All others wait for a prompt or a tool call.

A rule about a kind of task shares no words with the prompt that needs it, so rules are resident.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from particles_mcp.domain.core.belief import factors_of
from particles_mcp.domain.core.evidence import PlacedWeight
from particles_mcp.domain.core.feedback import UNMARKED, Marks
from particles_mcp.domain.core.settings import HalfLives
from particles_mcp.domain.core.sources import ARCHIVE, TOPICS_URI
from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.domain.recall.digest import (
    FACTS,
    MIN_CONFIDENCE,
    PLAYBOOKS,
    RULES,
    STANDING,
    WATCH_OUTS,
)

INDEX = "MEMORY.md"
_DOCUMENTS = ("memory_file", "rule_file", "note")
_SMALL_NOTE, _SMALL_INDEX = 3, 20
"""A note or a MEMORY.md of so few statements can be told whole. A longer one would be told in scraps."""


class ResidentCandidate(NamedTuple):
    """A belief that may be told at the start, and its section."""

    item: str
    section: str
    note: str = ""
    """For a statement that is told in fewer words than its note has, that note's address."""
    is_main_point: bool = False
    is_on_behaviour: bool = True
    is_weak: bool = False
    """Whether its confidence is too low for it to be told after all."""


def is_index(uri: str) -> bool:
    """Whether it is a MEMORY.md, or the archive of the lines that were folded out of one."""
    return uri.endswith((f"/{INDEX}", f"/{ARCHIVE}"))


def is_topic_note(placed: PlacedWeight) -> bool:
    """Whether it was read in one of the notes beside a MEMORY.md."""
    return placed.source_type == "memory_file" and not is_index(placed.uri)


def candidates_among(
    stated: Iterable[PlacedWeight],
    listed: Mapping[str, bool],
    marks: Mapping[str, Marks],
    now: Instant,
    half_lives: HalfLives,
) -> list[ResidentCandidate]:
    """Return what could be resident, best first.

    `listed` has the notes that an index points at, and whether the reader loads that index.
    """
    by_source: dict[str, list[PlacedWeight]] = defaultdict(list)
    for placed in sorted(stated, key=lambda placed: placed.weight.line):
        by_source[placed.weight.source].append(placed)
    ranked = []
    in_indexes = sum(len(statements) for statements in by_source.values() if is_index(statements[0].uri))
    for statements in by_source.values():
        uri = statements[0].uri
        # A note's index line stands for it, unless the reader lacks that and one statement is all there is.
        most = _SMALL_NOTE if uri not in listed else 0 if listed[uri] else 1
        is_small = in_indexes <= _SMALL_INDEX if is_index(uri) else len(statements) <= most
        before: Counter[str] = Counter()
        for placed in statements:
            weight = placed.weight
            if not (found := _candidate(placed, statements[0], is_small)):
                continue
            tier, candidate = found
            marked = marks.get(weight.item, UNMARKED)
            score = factors_of(weight, now, half_lives, marked).effective * marked.lift
            # Among equals, every source gets its first statement in before any gets its second.
            before[candidate.section] += 1
            rank = (is_weak := score < MIN_CONFIDENCE, tier, -score, before[candidate.section], -weight.date)
            ranked.append((rank, candidate._replace(is_weak=True) if is_weak else candidate))
    best: dict[str, ResidentCandidate] = {}
    for _, candidate in sorted(ranked):
        best.setdefault(candidate.item, candidate)
    return list(best.values())


def _candidate(
    placed: PlacedWeight, opening: PlacedWeight, is_small: bool
) -> tuple[int, ResidentCandidate] | None:
    """Return a statement's place and its tier: said outright, in memory files, in a document, or spare."""
    weight, source_type = placed.weight, placed.source_type
    is_rule = weight.kind in STANDING
    section = RULES if is_rule else {"lesson": WATCH_OUTS, "playbook": PLAYBOOKS}.get(weight.kind, FACTS)
    if placed.cited:
        return 0, ResidentCandidate(weight.item, section)
    if weight.origin == "inferred" or source_type == "web_page":
        return None
    if source_type not in _DOCUMENTS or placed.uri.startswith(TOPICS_URI):
        return 0, ResidentCandidate(weight.item, section)
    if source_type != "memory_file":
        return (2, ResidentCandidate(weight.item, section)) if is_rule or is_small else None
    # Notes of the types `feedback` and `user` are private, and those about the project are not.
    is_on_behaviour = opening.is_private and opening.weight.kind in STANDING and is_topic_note(placed)
    if is_rule and is_on_behaviour and not (is_small and weight.kind == "preference"):
        return 1, ResidentCandidate(weight.item, RULES, placed.uri, placed is opening or is_small)
    if is_small or (is_rule and is_index(placed.uri)):
        return 1, ResidentCandidate(weight.item, section)
    if is_topic_note(placed) and not is_on_behaviour and (is_rule or placed is opening):
        return 3, ResidentCandidate(weight.item, RULES, placed.uri, is_on_behaviour=False)
    return None
