"""Checking a model's answer against the session that it read. Whose words it quotes decides what it can do.

The user's words can add and retire anything. The assistant's give beliefs of low trust, but no rule unless
the user accepts it. Pasted text and tools' output can only inform.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.lifecycle import may_retire
from particles_mcp.domain.core.replies import shortened
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.domain.extraction.drafts import INSTRUCTIONS
from particles_mcp.domain.extraction.kinds import kind_of
from particles_mcp.domain.learning.grounding import (
    Grounds,
    Quote,
    grounds_of,
    is_from_outside,
    leans_on_outside_text,
)
from particles_mcp.domain.llm.proposals import Proposal, invents_nothing, quoted_in
from particles_mcp.domain.recall.repeats import Known
from particles_mcp.domain.text.sentences import split_sentences
from particles_mcp.models.prompts import SessionClaim
from particles_mcp.service.enrichment.proposing import INVENTED, UNQUOTED, as_one_line, proposal_of
from particles_mcp.service.enrichment.session_parts import SessionPart

NOT_THE_USERS = "only the user's own words can give or lift a rule"
_TAKEN_BACK = "it repeats a belief that was retired later"
_RULES = ("rule", "preference")
_HANDOFF_CHARS = 800


class CheckedClaim(NamedTuple):
    """A claim that the session bears out."""

    proposal: Proposal
    grounds: Grounds
    replaces: Sequence[str]
    offer: Proposal | None = None
    """Where the proposal quotes the user's assent, the same belief in the assistant's words."""


class Checker(NamedTuple):
    part: SessionPart
    sent: Json
    """All that the model was given."""
    passages: Mapping[str, StoredEvidence]
    """Those of the part that still stand. Some may have been forgotten while the model was reading."""
    retired: Sequence[StoredEvidence]
    """The beliefs that have been retired since the part began."""

    def claim(self, claim: SessionClaim) -> CheckedClaim | str:
        """Return the claim as far as the session bears it out, or else why it does not."""
        grounds = grounds_of(self.part.turns, claim.quote, claim.assent)
        if not (grounds and (place := self.place_of(grounds.quote))):
            return UNQUOTED
        if not (proposal := proposal_of(claim, *place, _text_of(self.sent))):
            return INVENTED
        instructs = proposal.kind in INSTRUCTIONS or kind_of(proposal.content) in INSTRUCTIONS
        if grounds.quote.voice == "outside" and instructs:
            return NOT_THE_USERS
        if grounds.by_user and leans_on_outside_text(proposal.content, grounds, self.part.turns):
            return NOT_THE_USERS
        if self._was_taken_back(proposal.content, grounds.quote):
            return _TAKEN_BACK
        if grounds.quote.voice == "user":
            # That a problem is still open is the model's inference, and not for every session to be told.
            stated = proposal._replace(is_inferred=proposal.kind == "event")
            return CheckedClaim(stated, grounds, claim.replaces)
        # "Nice" to a root cause is thanks. Only what is to be done can be agreed to.
        assent = grounds.assent and proposal.kind in (*_RULES, "decision") and self.place_of(grounds.assent)
        if assent:
            agreed = proposal._replace(passage=assent[0], quote=assent[1])
            offer = proposal._replace(kind="decision", is_inferred=True)
            return CheckedClaim(agreed, grounds, claim.replaces, offer)
        kind = "lesson" if proposal.kind in _RULES else proposal.kind
        unconfirmed = proposal._replace(kind=kind, is_inferred=True)
        return CheckedClaim(unconfirmed, grounds._replace(assent=None), claim.replaces)

    def may_retire(self, belief: Belief, grounds: Grounds) -> bool:
        if grounds.by_user:
            return not leans_on_outside_text(belief.content, grounds, self.part.turns)
        is_an_agents = may_retire(belief.standing, "agent", self.part.scope)
        return grounds.quote.voice == "assistant" and is_an_agents and belief.kind not in _RULES

    def handoff(self, written: str) -> str:
        """Return the handoff less any order that came from a paste or a tool, or "" if it cannot be kept."""
        text = as_one_line(written)
        is_whole = all(passage in self.passages for turn in self.part.turns for passage in turn.passages)
        if not (is_whole and invents_nothing(text, _text_of(self.sent))):
            return ""
        for _, sentence in split_sentences(text):
            if kind_of(sentence) in INSTRUCTIONS and is_from_outside(sentence, self.part.turns):
                text = text.replace(sentence, "")
        return shortened(" ".join(text.split()), _HANDOFF_CHARS)

    def place_of(self, quote: Quote) -> tuple[str, str] | None:
        """Return the passage that holds a quote, or else its opening, and the words as they stand there."""
        passages = [self.passages[item] for item in quote.turn.passages if item in self.passages]
        for words in (quote.words, quote.words[:60], quote.words[:20]):
            for passage in passages:
                if found := words if words in passage.content else quoted_in(passage.content, words):
                    return passage.evidence.item, found
        return None

    def _was_taken_back(self, content: str, quote: Quote) -> bool:
        """Whether it would bring a retired belief back, from an echo of that or from an older session."""
        known = Known()
        for stored in self.retired:
            # The user may give a rule anew before the session that lifted it has been read.
            is_said_anew = quote.voice == "user" and quote.turn.date > stored.evidence.date
            if stored.since > quote.turn.date and not is_said_anew:
                known.add(stored.content)
        return known.has(content)


def _text_of(data: object) -> str:
    return "\n".join(_strings_in(data))


def _strings_in(data: object) -> Iterator[str]:
    if isinstance(data, dict | list):
        for member in data.values() if isinstance(data, dict) else data:
            yield from _strings_in(member)
    else:
        yield str(data)
