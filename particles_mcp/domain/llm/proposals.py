"""Proposals: what a model says a passage states. Plain code checks each, and decides what it replaces."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from particles_mcp.domain.core.belief import USUAL_CONFIDENCE
from particles_mcp.domain.core.evidence import Draft, Evidence, Label, StoredEvidence, labels_of
from particles_mcp.domain.core.ids import belief_id, fold
from particles_mcp.domain.core.vocabulary import Instant, Kind

_MIN_QUOTE_CHARS = 8
_REJECTS = "rejects "
_TOUCHES, _COVERS = 0.3, 0.6


class Proposal(NamedTuple):
    passage: str
    content: str
    kind: Kind
    subjects: Sequence[str]
    valid_until: Instant | None
    quote: str
    replaces: Sequence[str] = ()
    """The beliefs that the rules had found in the same words."""
    is_inferred: bool = False
    """Whether the words are the assistant's, a tool's or pasted, in a source that is the user's."""

    @property
    def id(self) -> str:
        return belief_id(self.content)


def rejection_of(guess: Evidence) -> Proposal:
    """Make the proposal that says nothing in the place of a belief which the rules had found."""
    return Proposal(guess.passage or "", _REJECTS + guess.item, "fact", (), None, guess.quote, [guess.item])


def quoted_in(text: str, quote: str) -> str:
    """Return the quote as `text` has it, which may differ in white space. Empty when it is not there."""
    if len(quote.strip()) < _MIN_QUOTE_CHARS or len(quote) > 2 * len(text):
        return ""
    match = re.search(r"\s+".join(map(re.escape, quote.split())), text)
    return match[0] if match else ""


def invents_nothing(content: str, known: str) -> bool:
    """Whether each number, address and piece of code in it is in what the model was given, dates aside."""
    undated, known = re.sub(r"\d{4}-\d\d-\d\d", "", content), fold(known)
    exact = re.findall(r"`([^`]+)`|(https?://[^\s)]*\w)", undated)
    has_numbers = set(re.findall(r"\d+", fold(undated))) <= set(re.findall(r"\d+", known))
    return has_numbers and all(fold(code or address) in known for code, address in exact)


def accepted(
    proposals: Iterable[Proposal], passage: str, existing: Sequence[StoredEvidence], fixed: Collection[str]
) -> list[Proposal]:
    """Choose the proposals that add to the passage's `existing` beliefs, or can stand for some of them.

    A belief is replaced only when the quotes cover most of it, and never when it is `fixed`. A proposal about
    one that stays is left out, so nothing is said twice and nothing that was retired returns.
    """
    spans = {stored.evidence.item: _span(passage, stored.evidence.quote) for stored in existing}
    wanted = list({proposal.id: proposal for proposal in proposals}.values())
    staying = {*fixed, *(proposal.id for proposal in wanted if proposal.id in spans)}

    def touched(proposal: Proposal) -> list[str]:
        own = _span(passage, proposal.quote)
        return [
            item
            for item, span in spans.items()
            if span and len(own & span) >= _TOUCHES * min(len(own), len(span))
        ]

    while True:
        wanted = [
            proposal
            for proposal in wanted
            if proposal.id not in spans and staying.isdisjoint(touched(proposal))
        ]
        covered = {at for proposal in wanted for at in _span(passage, proposal.quote)}
        partly = {
            item
            for proposal in wanted
            for item in touched(proposal)
            if len(spans[item] & covered) < _COVERS * len(spans[item])
        }
        if not partly:
            return [proposal._replace(replaces=touched(proposal)) for proposal in wanted]
        staying |= partly


def proposal_draft(proposal: Proposal, like: Evidence, labels: Iterable[Label] = ()) -> Draft:
    """Draft a proposal's belief. `like` is the evidence of one that it replaces, or else of its passage."""
    evidence = like._replace(
        item=proposal.id,
        origin="inferred" if proposal.is_inferred else like.origin,
        kind=proposal.kind,
        confidence=min(like.confidence, USUAL_CONFIDENCE),
        quote=proposal.quote,
        valid_until=proposal.valid_until or like.valid_until,
        passage=like.passage if like.kind else like.item,
        position=None,
    )
    subjects = labels_of("subject", proposal.subjects)
    return Draft(
        proposal.content,
        evidence,
        (*subjects, *(label for label in labels if label.type in ("tag", "branch"))),
    )


def with_proposals(drafts: Sequence[Draft], proposals: Sequence[Proposal], *, is_log: bool) -> list[Draft]:
    """Lay a model's proposals over a new reading of their source, wherever that is unchanged."""
    found = {(draft.evidence.passage if is_log else None, draft.evidence.item): draft for draft in drafts}
    passages = [draft for draft in drafts if not draft.evidence.kind]

    def origins(proposal: Proposal) -> list[Draft]:
        holding = (draft for draft in passages if proposal.quote in draft.content)
        passage = [draft for draft in holding if not is_log or draft.evidence.item == proposal.passage][:1]
        if not (passage and proposal.replaces):
            return passage
        keys = [(proposal.passage if is_log else None, item) for item in proposal.replaces]
        return [found[key] for key in keys] if all(key in found for key in keys) else []

    # A belief that two proposals shared comes back whole when one of them has lost its footing.
    broken = {
        item for proposal in proposals if not (is_log or origins(proposal)) for item in proposal.replaces
    }
    standing = [
        (proposal, origins(proposal)) for proposal in proposals if broken.isdisjoint(proposal.replaces)
    ]
    replaced = {draft.evidence for proposal, stood in standing if proposal.replaces for draft in stood}
    added = [
        proposal_draft(proposal, stood[0].evidence, stood[0].labels)
        for proposal, stood in standing
        if stood and proposal.content != _REJECTS + "".join(proposal.replaces)
    ]
    return [draft for draft in drafts if draft.evidence not in replaced] + added


def as_worded(beliefs: frozenset[str], proposals: Sequence[Proposal]) -> frozenset[str]:
    """Swap the ids of beliefs that the rules found for those of the proposals that replaced them."""
    replacing = [
        proposal for proposal in proposals if proposal.replaces and beliefs.issuperset(proposal.replaces)
    ]
    return beliefs.difference(*(proposal.replaces for proposal in replacing)) | {
        proposal.id for proposal in replacing
    }


def _span(passage: str, quote: str) -> set[int]:
    start = passage.find(quote)
    return set(range(start, start + len(quote))) if start >= 0 else set()
