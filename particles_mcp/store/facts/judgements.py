"""A model's verdicts on pairs of beliefs."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from particles_mcp.store.db.database import Connection, Transaction

Question = Literal["probe", "verification", "change", "dependent", "insight", "remark"]
"""The first two are about a pair, in the order of its ids. A change is from a belief to its successor. A
dependent comes with the belief that it rested on, and a lesson with the insight that cites it, or itself.
A remark is a belief, and the passage that was found not to change it."""


class Judgement(NamedTuple):
    first: str
    second: str
    verdict: str
    reason: str


async def add(tx: Transaction, question: Question, model: str, judgements: Sequence[Judgement]) -> None:
    await tx.add(
        "judgements",
        [{"question": question, "model": model, **judgement._asdict()} for judgement in judgements],
    )


async def on(db: Connection, question: Question) -> dict[tuple[str, str], Judgement]:
    sql = f"SELECT {', '.join(Judgement._fields)} FROM judgements WHERE question = :question ORDER BY tx"
    return {row[:2]: Judgement(*row) for row in await db.fetch(sql, {"question": question})}
