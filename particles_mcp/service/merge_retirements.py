"""When two stores meet, what one has retired must not return through evidence that only the other had."""

from collections.abc import Sequence
from typing import Any, cast

from particles_mcp.domain.evidence import Held
from particles_mcp.domain.lifecycle import RETIRED_ON_PURPOSE, WITHDRAWING_SOURCES, may_retire
from particles_mcp.domain.links import shared_scopes
from particles_mcp.domain.view import View
from particles_mcp.domain.vocabulary import Origin
from particles_mcp.store import evidence, retirements
from particles_mcp.store.database import Connection, batches
from particles_mcp.store.retirements import Retirement


class Meeting:
    """What each side knew before the merge."""

    def __init__(self, last_evidence: int) -> None:
        self.last_evidence = last_evidence
        self._shared_evidence: set[int] = set()
        self._our_retirements: set[tuple[int, int]] = set()
        self._their_retirements: set[tuple[int, int]] = set()

    async def note_ours(self, db: Connection) -> None:
        self._our_retirements = {(one.evidence, one.tx) for one in await retirements.standing(db)}

    def note_theirs(self, table: str, rows: Sequence[dict[str, Any]]) -> None:
        if table == "evidence":
            self._shared_evidence.update(row["id"] for row in rows if row["id"] <= self.last_evidence)
        elif table == "status_changes":
            retired = (row for row in rows if row["status"] in RETIRED_ON_PURPOSE)
            self._their_retirements.update((row["evidence"], row["tx"]) for row in retired)

    def never_met(self, retirement: Retirement, number: int) -> bool:
        """Whether neither side knew of both the retirement and this evidence."""
        key, is_ours = (retirement.evidence, retirement.tx), number <= self.last_evidence
        is_theirs = not is_ours or number in self._shared_evidence
        return not (is_ours and key in self._our_retirements) and not (
            is_theirs and key in self._their_retirements
        )


async def carry_retirements(db: Connection, meeting: Meeting) -> None:
    """Each is dated with the later of the two that met, so that every store writes the same fact."""
    for batch in batches(await retirements.standing(db)):
        by_item: dict[str, list[Retirement]] = {}
        for retirement in batch:
            by_item.setdefault(retirement.item, []).append(retirement)
        for held in await evidence.of_items(db, View.of_the_record(2**62), list(by_item)):
            for retirement in by_item[held.evidence.item]:
                if meeting.never_met(retirement, held.id) and _reaches(retirement, held):
                    await retirements.extend(db, retirement, held.id)
                    break


def _reaches(retirement: Retirement, held: Held) -> bool:
    if held.status != "ACTIVE":
        return False
    if retirement.action in WITHDRAWING_SOURCES and held.evidence.source != retirement.source:
        return False
    # A value that was stated again after it had been replaced may well have changed back.
    if retirement.status == "SUPERSEDED" and held.evidence.date > retirement.at:
        return False
    scopes = {retirement.scope}, {held.evidence.scope}
    in_reach = scopes[0] == scopes[1] or bool(shared_scopes(*scopes))
    by = cast(Origin, retirement.actor)
    return in_reach and (by == "user" or may_retire([held], by, retirement.scope, retirement.person))
