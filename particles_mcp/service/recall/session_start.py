"""What a session, or a subagent, is told as it begins."""

from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.core.view import Reader
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.recall.digest import digest_for, starting_reader


async def starting_digest(
    memory: Memory, session: Session, *, is_subagent: bool = False
) -> tuple[str, Reader]:
    """Return the digest for a context that has just begun or been compacted, and what it loads by itself."""
    reader = starting_reader(session, is_subagent=is_subagent)
    if not (is_subagent or memory.settings.recall.auto_session_context):
        return "", reader
    if memory.engine:
        from particles_mcp.service.recall.team_digest import team_digest

        return await team_digest(memory, session.workspace, reader), reader
    return await digest_for(memory, session.workspace, reader), reader
