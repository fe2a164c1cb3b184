"""What may be wrong in a store, and how much each thing matters."""

import math
from typing import Literal, NamedTuple

from particles_mcp.domain.belief import Belief
from particles_mcp.domain.links import pair_of
from particles_mcp.domain.replies import belief_json, without_blanks
from particles_mcp.domain.vocabulary import Json

FindingKind = Literal["CONTRADICTION", "DRIFTED", "PROPOSED", "DUPLICATE", "STALE", "DEPENDENT"]

_URGENCY: dict[FindingKind, float] = {
    "CONTRADICTION": 4,
    "DRIFTED": 3,
    "DEPENDENT": 2,
    "PROPOSED": 2,
    "DUPLICATE": 1,
    "STALE": 1,
}
_REACH = {"rule": 2, "preference": 2, "decision": 1.5, "event": 0.5}
"""Rules are in every digest, while an old event fades from it by itself."""


class Finding(NamedTuple):
    """Of two beliefs, the older is first. `conflict` is the id of the inconsistency, where one is open."""

    kind: FindingKind
    beliefs: tuple[Belief, ...]
    message: str
    conflict: str | None = None
    expired: bool = False

    @property
    def pair(self) -> tuple[str, str]:
        return pair_of(self.beliefs[0].id, self.beliefs[-1].id)

    @property
    def is_between_projects(self) -> bool:
        return self.kind == "CONTRADICTION" and not self.conflict

    @property
    def needs_a_ruling(self) -> bool:
        """Each project may well be right, and what has passed its `valid_until` is already retired."""
        return not self.is_between_projects and (not self.expired or self.beliefs[0].status == "ACTIVE")

    @property
    def importance(self) -> float:
        """The harm of leaving it: its urgency, times how far the belief reaches and how much it is used."""
        reach = max(
            _REACH.get(one.kind, 1) * one.factors.trust * math.sqrt(1 + one.marks.uses)
            for one in self.beliefs
        )
        # Projects that disagree mislead no session.
        return reach * (0.5 if self.is_between_projects else _URGENCY[self.kind])

    def as_json(self) -> Json:
        ids = [belief.id for belief in self.beliefs]
        reply: Json = {"kind": self.kind, "id": self.conflict, "ids": ids, "message": self.message}
        reply |= {"expired": self.expired or None}
        return without_blanks(reply) | {"beliefs": [belief_json(belief) for belief in self.beliefs]}
