"""What `forget` offers for some words, and which lines it has to leave to the user."""

from collections.abc import Sequence

from particles_mcp.domain.core.ids import BELIEF
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.replies import ResultsReply
from particles_mcp.domain.core.sources import ARCHIVE
from particles_mcp.host.clients.claude_code import read_small
from particles_mcp.host.files.basics import path_in
from particles_mcp.service.capture.upkeep import read_in_pending
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.forgetting.replies import StatedLine
from particles_mcp.service.search.query import Query, query
from particles_mcp.store.facts import corpus
from particles_mcp.store.whole import selecting
from particles_mcp.store.whole.selecting import Criteria

_OFFERED = 8


async def matches_for(memory: Memory, workspace: Workspace | None, words: str) -> ResultsReply:
    """Find the beliefs and passages that the words may mean, those said a moment ago included."""
    await read_in_pending(memory)
    return await query(memory, workspace, Query(words, _OFFERED))


async def lines_stating(memory: Memory, items: Sequence[str]) -> list[StatedLine]:
    """Find where a rule file or a client's own note still has these beliefs, as the file is now."""
    places = set()
    async with memory.store.read() as db:
        for row in await selecting.evidence(db, Criteria(items)) if items else ():
            source = await corpus.source(db, row.source)
            is_loaded = source.type in ("rule_file", "memory_file") and not source.uri.endswith(ARCHIVE)
            opening = row.words.strip().partition("\n")[0]
            if is_loaded and opening and row.id.startswith(BELIEF) and source.uri.startswith("file:"):
                lines = enumerate(read_small(path := path_in(source.uri)).split("\n"), 1)
                # Lines may have been added above it since it was read.
                if found := [(abs(at - row.line), at) for at, line in lines if opening in line]:
                    places.add((path, min(found)[1]))
    return [{"file": path, "line": line} for path, line in sorted(places)]
