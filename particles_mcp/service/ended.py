"""Beliefs whose time is over by their `valid_until`."""

from particles_mcp.domain.dates import day
from particles_mcp.domain.findings import Finding
from particles_mcp.domain.view import View
from particles_mcp.domain.vocabulary import DAY
from particles_mcp.service.beliefs import load_beliefs
from particles_mcp.service.memory import Memory
from particles_mcp.store import tallies
from particles_mcp.store.database import Connection

_LATELY = 30 * DAY


async def expired(memory: Memory, db: Connection, view: View) -> list[Finding]:
    """A file goes on saying what has run out. Anything else has left every view, and is soon old news."""
    return [
        Finding("STALE", (one,), f"It expired on {day(until)}.", expired=True)
        for one in await load_beliefs(memory, db, view, await tallies.run_out(db, view))
        if one.status == "PROVENANCE_STALE" and (until := one.lead.evidence.valid_until) and until <= view.now
        if one.lead.source_type in ("memory_file", "rule_file") or view.now - until < _LATELY
    ]
