"""What use, confirmation and contradiction do to a belief."""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

from particles_mcp.domain.core.dates import day
from particles_mcp.domain.core.vocabulary import Instant

AgentVerdict = Literal["useful", "confirmed", "wrong"]
"""What an agent can say of a belief."""
FeedbackVerdict = AgentVerdict | Literal["shown", "cited", "followed", "endorsed", "restored"]
"""With what is noted for it. An agent looks at a belief, cites its id, or runs the command that it
prescribes. The user rules for it, or restores it."""

CONFIRMATION_STEP = 0.1
DEMOTED_AT, DEMOTED_TO = 2, 0.3
RETIRED_AT = 3
REMARKS_TOLD = 2


class Feedback(NamedTuple):
    item: str
    verdict: FeedbackVerdict
    at: Instant
    note: str


class Remark(NamedTuple):
    """Something that the user said later, and that may have changed a belief."""

    item: str
    date: Instant
    words: str

    def __str__(self) -> str:
        return f'on {day(self.date)} the user said: "{" ".join(self.words.split())}"'


class Marks(NamedTuple):
    """What has happened to a belief apart from its evidence."""

    uses: int = 0
    confirmations: int = 0
    contradictions: int = 0
    """Those since it was last confirmed or restored."""
    confirmed_at: Instant = 0
    endorsed: bool = False
    drift: str | None = None
    """Why the repository no longer bears it out."""
    waived: str = ""
    """The drift that the user saw and kept it in spite of."""
    remarks: tuple[Remark, ...] = ()
    """The last few that nobody has settled, oldest first."""

    @property
    def later(self) -> str:
        """The remarks, as they are told after the belief."""
        return f"but {'; '.join(map(str, self.remarks))}" if self.remarks else ""

    def with_remark(self, remark: Remark) -> "Marks":
        return self._replace(remarks=(*self.remarks, remark)[-REMARKS_TOLD:])

    def drifting(self, reason: str) -> "Marks":
        return self if reason == self.waived else self._replace(drift=reason)

    @property
    def lift(self) -> float:
        """The factor by which use raises the belief in the digest."""
        return 1 + 0.05 * math.log2(1 + self.uses)

    def adjusted(self, stated: float, *, is_users: bool) -> float:
        """Return the stated confidence, raised by confirmations or lowered by contradictions."""
        if self.contradictions >= DEMOTED_AT and not is_users:
            return min(stated, DEMOTED_TO)
        return min(1, stated + CONFIRMATION_STEP * self.confirmations)


UNMARKED = Marks()


def marks_from(history: Iterable[Feedback]) -> dict[str, Marks]:
    """Sum up each belief's feedback, which is given oldest first."""
    marks: dict[str, Marks] = {}
    for item, verdict, at, note in history:
        now = marks.get(item, UNMARKED)
        now = now._replace(uses=now.uses + (verdict in ("useful", "confirmed", "shown", "cited", "followed")))
        if verdict == "wrong":
            now = now._replace(contradictions=now.contradictions + 1)
        elif verdict == "restored":
            now = now._replace(contradictions=0)
        elif verdict in ("confirmed", "endorsed"):
            now = now._replace(confirmations=now.confirmations + 1, contradictions=0, confirmed_at=at)
        if verdict == "endorsed":
            now = now._replace(endorsed=True, waived=note or now.waived)
        marks[item] = now
    return marks
