"""Keeping what a session's hooks saw and its transcript lacks, in a source of the session's own."""

from collections.abc import Sequence
from urllib.parse import quote

from particles_mcp.domain.entries import HOOKS_URI, entry_of
from particles_mcp.domain.hooks import Session
from particles_mcp.domain.statements import Turn
from particles_mcp.service import materials
from particles_mcp.service.deposit import keep
from particles_mcp.service.materials import Material
from particles_mcp.service.memory import Memory
from particles_mcp.service.observer import project_of
from particles_mcp.store import corpus, timeline


async def keep_hook_turns(memory: Memory, session: Session, events: Sequence[Sequence[Turn]]) -> int:
    """Says how many of the events only repeated earlier ones."""
    source = materials.source_at(HOOKS_URI + quote(session.id, safe=""), "transcript", "user", session.client)
    told = [[(turn, entry_of(turn, source.id, 0, 0)) for turn in turns] for turns in events if turns]
    entries = [entry for pairs in told for _, entry in pairs]
    async with memory.store.write("particles", "harvest") as tx:
        project = await project_of(tx, session.workspace)
        in_transcript = await timeline.held_elsewhere(tx.db, source.id, [project], entries)
        seen = await timeline.held(tx.db, source.id, None, entries)
        repeats, new = 0, []
        for pairs in told:
            repeats += all(entry.id in seen for _, entry in pairs)
            new += [turn for turn, entry in pairs if entry.id not in seen and entry.id not in in_transcript]
            seen.update(entry.id for _, entry in pairs)
        if new:
            _, _, last_line = await corpus.latest(tx.db, source.id)
            turns = [turn._replace(line=line) for line, turn in enumerate(new, last_line + 1)]
            await keep(tx, Material(source, records=turns, continues=True), project)
    return repeats
