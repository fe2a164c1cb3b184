"""Keeping what a model learnt from a session. Whose words it quotes decides what a claim can do.

The user's words can add and retire anything. The assistant's give beliefs of low trust, but no rule unless
the user accepts it. Pasted text and tools' output can only inform.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.lifecycle import CHANGE_OF_MIND, LEARNING, may_retire, yields_to_a_turn
from particles_mcp.domain.core.replies import shortened
from particles_mcp.domain.core.timeline import handoff_after
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.domain.extraction.drafts import INSTRUCTIONS
from particles_mcp.domain.extraction.kinds import kind_of
from particles_mcp.domain.extraction.reach import is_for_every_project
from particles_mcp.domain.learning.grounding import Grounds, Quote, grounds_of, leans_on_outside_text
from particles_mcp.domain.llm.proposals import Proposal, invents_nothing, quoted_in, rejection_of
from particles_mcp.models.prompts import SessionClaim, SessionReading
from particles_mcp.service.beliefs.bearings import last_word_on
from particles_mcp.service.beliefs.requests import retire_for_user
from particles_mcp.service.beliefs.retiring import open_conflict, retire
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.enrichment.proposing import (
    INVENTED,
    UNQUOTED,
    Change,
    ExtractionCounts,
    LearntChange,
    as_one_line,
    count_dropped,
    proposal_of,
    store_proposals,
)
from particles_mcp.service.enrichment.session_parts import SessionPart
from particles_mcp.store.db.database import Transaction
from particles_mcp.store.db.lens import awaits_widening
from particles_mcp.store.facts import (
    corpus,
    evidence,
    feedback,
    judgements,
    model_proposals,
    sessions,
    timeline,
    writes,
)
from particles_mcp.store.facts.judgements import Judgement

_NOT_THE_USERS = "only the user's own words can give or lift a rule"
_SETTLED = "those words already have a belief, or had one that was retired"
_RESTATED = "the belief that it would retire was stated again later"
_OTHERWISE = "A later session says otherwise."
_RULES = ("rule", "preference")
_HANDOFF_CHARS = 800


class Shown(NamedTuple):
    """The beliefs that the model was shown, by the short names that it knows them by."""

    view: View
    beliefs: Mapping[str, Belief]
    guesses: Collection[str]
    """The names of those that our rules found in the same turns."""


class _Checked(NamedTuple):
    """A claim that the session bears out. Its last proposal is the user's, if any is."""

    proposals: list[Proposal]
    grounds: Grounds
    replaces: Sequence[str]


class Learnt:
    """Applies one answer. Each of the user's changes of mind is a transaction, so that it is undone alone."""

    def __init__(
        self, memory: Memory, part: SessionPart, shown: Shown, model: str, counts: ExtractionCounts
    ) -> None:
        self._memory, self._part, self._shown, self._model, self._counts = memory, part, shown, model, counts
        self._places: dict[str, StoredEvidence] = {}
        self.transactions: list[int] = []

    async def keep(self, answer: SessionReading, known: Json) -> None:
        """`known` is all that the model was given."""
        given = "\n".join(_strings_in(known))
        async with self._memory.store.write("model", LEARNING) as tx:
            self.transactions.append(tx.number)
            # Some of it may have been forgotten while the model was reading.
            passages = [passage for turn in self._part.turns for passage in turn.passages]
            found = await evidence.of_items(tx.db, self._view(tx), passages)
            self._places = {place.evidence.item: place for place in found if place.status == "ACTIVE"}
            verdicts = [self._checked(claim, given) for claim in answer.claims]
            checked = [verdict for verdict in verdicts if isinstance(verdict, _Checked)]
            for guess in self._named(set(answer.wrong_guesses).intersection(self._shown.guesses)):
                await self._reject(tx, guess)
            successors = await self._add(tx, checked)
            await self._settle_remarks(tx, answer)
            if self._places.keys() >= set(passages):
                await self._hand_off(tx, as_one_line(answer.handoff), given)
        for cause in (verdict for verdict in verdicts if isinstance(verdict, str)):
            self._drop(cause)
        for claim, successor in zip(checked, successors, strict=True):
            for belief in self._named(claim.replaces) if successor else ():
                await self._retire(belief, claim.grounds, successor)
        for lifted in answer.lifted:
            if not (grounds := grounds_of(self._part.turns, lifted.quote, lifted.assent)):
                self._drop(UNQUOTED)
                continue
            for belief in self._named([lifted.id]):
                await self._retire(belief, grounds, None)
        self._counts["sessions"] += 1
        self._counts["passages"] += len(self._part.unread)

    def _checked(self, claim: SessionClaim, given: str) -> _Checked | str:
        """Return the claim as far as the session bears it out, or else why it does not."""
        grounds = grounds_of(self._part.turns, claim.quote, claim.assent)
        if not (grounds and (placed := self._placed(grounds.quote))):
            return UNQUOTED
        if not (proposal := proposal_of(claim, *placed, given)):
            return INVENTED
        instructs = not {proposal.kind, kind_of(proposal.content)}.isdisjoint(INSTRUCTIONS)
        if grounds.quote.voice == "outside" and instructs:
            return _NOT_THE_USERS
        if grounds.by_user and leans_on_outside_text(proposal.content, grounds, self._part.turns):
            return _NOT_THE_USERS
        if grounds.quote.voice == "user":
            return _Checked([proposal], grounds, claim.replaces)
        unconfirmed = proposal._replace(is_inferred=True)
        # "Nice" to a root cause is thanks. Only what is to be done can be agreed to.
        accepted = grounds.assent and proposal.kind in (*_RULES, "decision") and self._placed(grounds.assent)
        if not accepted:
            kind = "lesson" if proposal.kind in _RULES else proposal.kind
            return _Checked([unconfirmed._replace(kind=kind)], grounds._replace(assent=None), claim.replaces)
        agreed = proposal._replace(passage=accepted[0], quote=accepted[1])
        return _Checked([unconfirmed._replace(kind="decision"), agreed], grounds, claim.replaces)

    def _placed(self, quote: Quote) -> tuple[str, str] | None:
        """Return the passage that holds a quote, or else its opening, and the words as they stand there."""
        places = [self._places[item] for item in quote.turn.passages if item in self._places]
        for words in (quote.words, quote.words[:60], quote.words[:20]):
            for place in places:
                if found := words if words in place.content else quoted_in(place.content, words):
                    return place.evidence.item, found
        return None

    async def _reject(self, tx: Transaction, guess: Belief) -> None:
        """Set aside what our rules found in these turns, unless somebody has vouched for it since."""
        now = await self._as_it_stands(tx, guess)
        if not now or now.marks.endorsed or now.marks.confirmations:
            return
        own = [stored for stored in now.standing if stored.evidence.passage in self._part.unread]
        reason = "A model read the session, and this was not meant to last."
        await writes.change_status(tx, (stored.id for stored in own), "PROVENANCE_STALE", reason)
        for stored in own:
            await model_proposals.add(
                tx, stored.evidence.source, self._model, [rejection_of(stored.evidence)]
            )
        if own:
            self._note(now, "rejected", f"restore {now.id}")

    async def _settle_remarks(self, tx: Transaction, answer: SessionReading) -> None:
        """A remark was only our guess that a turn changed a belief. Drop it if the model saw none."""
        changed = {lifted.id for lifted in answer.lifted}.union(*(claim.replaces for claim in answer.claims))
        unchanged = {belief.id for belief in self._named(self._shown.beliefs.keys() - changed)}
        remarks = await feedback.remarks_from(tx.db, list(self._places))
        settled = [
            Judgement(belief, passage, "unchanged", "")
            for belief, passage, _ in remarks
            if belief in unchanged
        ]
        await judgements.add(tx, "remark", self._model, settled)

    async def _add(self, tx: Transaction, checked: Sequence[_Checked]) -> list[str | None]:
        """Store the claims. Return for each the belief that now stands for its words, if one does."""
        by_passage = defaultdict(list)
        for proposal in (proposal for claim in checked for proposal in claim.proposals):
            by_passage[proposal.passage].append(proposal)
        taken = set()
        for passage, proposals in by_passage.items():
            source = await corpus.source(tx.db, self._places[passage].evidence.source)
            stored, replaced = await store_proposals(self._memory, tx, source, self._model, proposals)
            taken |= {proposal.id for proposal in stored}
            self._counts["replaced"] += replaced
        successors = []
        for (*_, proposal), grounds, _ in checked:
            if proposal.id in taken:
                self._counts["beliefs"] += 1
                self._note(proposal, "added", f"retract {proposal.id}")
                is_global = grounds.quote.voice == "user" and is_for_every_project(proposal.quote)
                if is_global and await awaits_widening(tx.db, proposal.id):
                    await writes.widen(tx, proposal.id, True)
            successor = proposal.id if proposal.id in taken else await self._standing_for(tx, proposal)
            if not successor:
                self._drop(_SETTLED)
            successors.append(successor)
        return successors

    async def _standing_for(self, tx: Transaction, proposal: Proposal) -> str | None:
        for stored in await evidence.found_in(tx.db, self._view(tx), [proposal.passage]):
            quote = stored.evidence.quote
            if stored.status == "ACTIVE" and (quote in proposal.quote or proposal.quote in quote):
                return stored.evidence.item
        return None

    async def _retire(self, shown: Belief, grounds: Grounds, successor: str | None) -> None:
        """Retire a belief if these words may. Where the user's cannot, as for a global one, ask them."""
        scope, said = self._part.scope, grounds.by_user or grounds.quote
        if shown.id == successor or not self._placed(said):
            return
        if not self._may_change(shown, grounds):
            self._drop(_NOT_THE_USERS)
            return
        goes = yields_to_a_turn(shown, scope, "") and not self._memory.settings.review.harvested
        act = ("user", CHANGE_OF_MIND) if goes and grounds.by_user else ("model", LEARNING)
        async with self._memory.store.write(*act) as tx:
            self.transactions.append(tx.number)
            belief = await self._as_it_stands(tx, shown)
            if not belief or belief.marks.endorsed != shown.marks.endorsed:
                return
            if last_word_on(belief) > said.turn.date:
                self._drop(_RESTATED)
            elif not goes:
                await open_conflict(tx, self._view(tx), belief.id, successor, _OTHERWISE, scope)
                self._note(belief, "contested", "review")
            else:
                if grounds.by_user:
                    await retire_for_user(tx, belief, successor)
                else:
                    await retire(tx, (stored.id for stored in belief.standing), _OTHERWISE, successor)
                self._note(belief, "replaced" if successor else "retired", f"restore {belief.id}")

    def _may_change(self, belief: Belief, grounds: Grounds) -> bool:
        if grounds.by_user:
            return not leans_on_outside_text(belief.content, grounds, self._part.turns)
        is_an_agents = may_retire(belief.standing, "agent", self._part.scope)
        return grounds.quote.voice == "assistant" and is_an_agents and belief.kind not in _RULES

    async def _as_it_stands(self, tx: Transaction, shown: Belief) -> Belief | None:
        found = await load_beliefs(self._memory, tx.db, self._view(tx), [shown.id])
        return next((belief for belief in found if belief.status == "ACTIVE"), None)

    async def _hand_off(self, tx: Transaction, text: str, given: str) -> None:
        last = await sessions.last_work(tx.db, self._view(tx), self._part.session, 1)
        if last and text and invents_nothing(text, given):
            entry = handoff_after(last[0], self._part.turns[-1].date, shortened(text, _HANDOFF_CHARS))
            await timeline.add(tx, self._part.scope, [entry])

    def _drop(self, cause: str) -> None:
        count_dropped(self._counts, cause)

    def _named(self, names: Collection[str]) -> list[Belief]:
        return [belief for name, belief in self._shown.beliefs.items() if name in names]

    def _view(self, tx: Transaction) -> View:
        return self._shown.view._replace(tx=tx.number, now=tx.at)

    def _note(self, belief: Belief | Proposal, change: Change, undo: str) -> None:
        noted = LearntChange(id=belief.id, change=change, content=belief.content, undo=f"particles {undo}")
        self._counts["changes"].append(noted)


def _strings_in(data: object) -> Iterator[str]:
    if isinstance(data, dict | list):
        for member in data.values() if isinstance(data, dict) else data:
            yield from _strings_in(member)
    else:
        yield str(data)
