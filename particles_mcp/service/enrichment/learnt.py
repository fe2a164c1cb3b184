"""Storing what a model learnt from a session, once `checking` has said how far each claim holds."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.lifecycle import yields_to_a_turn
from particles_mcp.domain.core.timeline import handoff_after
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import CHANGE_OF_MIND, LEARNING, Json
from particles_mcp.domain.extraction.reach import is_for_every_project
from particles_mcp.domain.learning.grounding import Grounds, grounds_of
from particles_mcp.domain.llm.proposals import Proposal, rejection_of
from particles_mcp.models.prompts import SessionClaim, SessionReading
from particles_mcp.service.beliefs.bearings import last_word_on
from particles_mcp.service.beliefs.requests import retire_for_user
from particles_mcp.service.beliefs.retiring import open_conflict, retire
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.enrichment.checking import NOT_THE_USERS, CheckedClaim, Checker
from particles_mcp.service.enrichment.proposing import (
    UNQUOTED,
    Change,
    ExtractionCounts,
    LearntChange,
    count_dropped,
    store_proposals,
)
from particles_mcp.service.enrichment.session_parts import SessionPart
from particles_mcp.store.db.database import Transaction
from particles_mcp.store.db.lens import awaits_widening
from particles_mcp.store.facts import (
    corpus,
    erasures,
    evidence,
    feedback,
    judgements,
    model_proposals,
    sessions,
    timeline,
    writes,
)
from particles_mcp.store.facts.judgements import Judgement

_SETTLED = "those words already have a belief, or had one that was retired"
_RESTATED = "the belief that it would retire was stated again later"
_OTHERWISE = "A later session says otherwise."


class Shown(NamedTuple):
    """The beliefs that the model was shown, by the short names that it knows them by."""

    view: View
    beliefs: Mapping[str, Belief]
    guesses: Collection[str]
    """The names of those that our rules found in the same turns."""


class Learnt:
    """Applies one answer. Each of the user's changes of mind is a transaction, so that it is undone alone."""

    def __init__(
        self, memory: Memory, part: SessionPart, shown: Shown, model: str, counts: ExtractionCounts
    ) -> None:
        self._memory, self._part, self._shown, self._model, self._counts = memory, part, shown, model, counts
        self.transactions: list[int] = []

    async def keep(self, answer: SessionReading, sent: Json) -> None:
        """`sent` is all that the model was given."""
        async with self._memory.store.write("model", LEARNING) as tx:
            self.transactions.append(tx.number)
            checker = await self._checker(tx, sent)
            for guess in self._named(set(answer.wrong_guesses).intersection(self._shown.guesses)):
                await self._reject(tx, guess)
            added = await self._add(tx, checker, answer.claims)
            await self._settle_remarks(tx, answer, list(checker.passages))
            await self._hand_off(tx, checker.handoff(answer.handoff))
        for claim, successor in added:
            for belief in self._named(claim.replaces):
                await self._retire(checker, belief, claim.grounds, successor)
        for lifted in answer.lifted:
            if not (grounds := grounds_of(self._part.turns, lifted.quote, lifted.assent)):
                self._drop(UNQUOTED)
                continue
            for belief in self._named([lifted.id]):
                await self._retire(checker, belief, grounds, None)
        self._counts["sessions"] += 1
        self._counts["passages"] += len(self._part.unread)

    async def _checker(self, tx: Transaction, sent: Json) -> Checker:
        view, turns = self._view(tx), self._part.turns
        found = await evidence.of_items(tx.db, view, [item for turn in turns for item in turn.passages])
        passages = {stored.evidence.item: stored for stored in found if stored.status == "ACTIVE"}
        return Checker(self._part, sent, passages, await evidence.retired_since(tx.db, view, turns[0].date))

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

    async def _settle_remarks(self, tx: Transaction, answer: SessionReading, passages: Sequence[str]) -> None:
        """A remark was only our guess that a turn changed a belief. Drop it if the model saw none."""
        changed = {lifted.id for lifted in answer.lifted}.union(*(claim.replaces for claim in answer.claims))
        unchanged = {belief.id for belief in self._named(self._shown.beliefs.keys() - changed)}
        remarks = await feedback.remarks_from(tx.db, passages)
        settled = [
            Judgement(belief, passage, "unchanged", "")
            for belief, passage, _ in remarks
            if belief in unchanged
        ]
        await judgements.add(tx, "remark", self._model, settled)

    async def _add(
        self, tx: Transaction, checker: Checker, claims: Sequence[SessionClaim]
    ) -> list[tuple[CheckedClaim, str]]:
        """Store the claims that hold. Return each with the belief that now stands for its words."""
        checked = []
        for verdict in map(checker.claim, claims):
            if isinstance(verdict, str):
                self._drop(verdict)
            else:
                checked.append(verdict)
        proposals = [proposal for claim in checked for proposal in (claim.offer, claim.proposal) if proposal]
        taken = await self._store(tx, proposals, checker.passages)
        added = []
        for claim in checked:
            if (proposal := claim.proposal).id in taken:
                self._counts["beliefs"] += 1
                self._note(proposal, "added", f"retract {proposal.id}")
                is_global = claim.grounds.quote.voice == "user" and is_for_every_project(proposal.quote)
                if is_global and await awaits_widening(tx.db, proposal.id):
                    await writes.widen(tx, proposal.id, True)
                added.append((claim, proposal.id))
            elif standing := await self._standing_for(tx, proposal):
                added.append((claim, standing))
            else:
                self._drop(_SETTLED)
        return added

    async def _store(
        self, tx: Transaction, proposals: Sequence[Proposal], passages: Mapping[str, StoredEvidence]
    ) -> set[str]:
        """Store the proposals a passage at a time, and return the ids of those that were taken."""
        # A run reads the oldest session first, so the words by which it retired these came before this part.
        lifted = {done["id"] for done in self._counts["changes"] if done["change"] in ("retired", "replaced")}
        given_anew = lifted.intersection(proposal.id for proposal in proposals if not proposal.is_inferred)
        taken = set()
        for passage in dict.fromkeys(proposal.passage for proposal in proposals):
            source = await corpus.source(tx.db, passages[passage].evidence.source)
            own = [proposal for proposal in proposals if proposal.passage == passage]
            stored, replaced = await store_proposals(self._memory, tx, source, self._model, own, given_anew)
            taken |= {proposal.id for proposal in stored}
            self._counts["replaced"] += replaced
        return taken

    async def _standing_for(self, tx: Transaction, proposal: Proposal) -> str | None:
        """Return the belief that was already found in a proposal's words, if it stands."""
        for stored in await evidence.found_in(tx.db, self._view(tx), [proposal.passage]):
            quote = stored.evidence.quote
            if stored.status == "ACTIVE" and (quote in proposal.quote or proposal.quote in quote):
                return stored.evidence.item
        return None

    async def _retire(self, checker: Checker, shown: Belief, grounds: Grounds, successor: str | None) -> None:
        """Retire a belief if these words may. Where the user's cannot, as for a global one, ask them."""
        scope, said = self._part.scope, grounds.by_user or grounds.quote
        if shown.id == successor or not checker.place_of(said):
            return
        if not checker.may_retire(shown, grounds):
            self._drop(NOT_THE_USERS)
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

    async def _as_it_stands(self, tx: Transaction, shown: Belief) -> Belief | None:
        found = await load_beliefs(self._memory, tx.db, self._view(tx), [shown.id])
        return next((belief for belief in found if belief.status == "ACTIVE"), None)

    async def _hand_off(self, tx: Transaction, text: str) -> None:
        last = await sessions.last_work(tx.db, self._view(tx), self._part.session, 1)
        # Some of the text may have been purged while the model was reading it.
        eraser = await erasures.of_source(tx.db, self._part.source)
        if last and text and not eraser.occurs_in(text, self._part.source.id):
            await timeline.add(
                tx, self._part.scope, [handoff_after(last[0], self._part.turns[-1].date, text)]
            )

    def _drop(self, cause: str) -> None:
        count_dropped(self._counts, cause)

    def _named(self, names: Collection[str]) -> list[Belief]:
        return [belief for name, belief in self._shown.beliefs.items() if name in names]

    def _view(self, tx: Transaction) -> View:
        return self._shown.view._replace(tx=tx.number, now=tx.at)

    def _note(self, belief: Belief | Proposal, change: Change, undo: str) -> None:
        noted = LearntChange(id=belief.id, change=change, content=belief.content, undo=f"particles {undo}")
        self._counts["changes"].append(noted)
