"""Retiring a belief on a model's word, which the user is always told of and can undo."""

import shlex
from typing import TypedDict

from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.service.beliefs.retiring import retire
from particles_mcp.service.core.memory import Memory
from particles_mcp.store.db.database import Transaction


class Retirement(TypedDict):
    id: str
    content: str
    successor_id: str
    successor: str
    reason: str
    undo: str


async def retire_and_name(
    memory: Memory, tx: Transaction, belief: Belief, successor_id: str, successor: str, reason: str
) -> Retirement:
    """Supersede a belief, and return what a report says of that."""
    await retire(tx, (stored.id for stored in belief.standing), reason, successor_id)
    store = ["--store", memory.store.handle] if memory.store.handle != DEFAULT_STORE else []
    return {
        "id": belief.id,
        "content": belief.content,
        "successor_id": successor_id,
        "successor": successor,
        "reason": reason,
        "undo": shlex.join(["particles", "restore", belief.id, *store]),
    }
