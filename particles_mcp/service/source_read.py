"""A bounded window of a source's stored text. It never reads a file."""

from collections.abc import Sequence
from contextlib import suppress

from particles_mcp.domain import ids
from particles_mcp.domain.errors import InputError
from particles_mcp.domain.intake import admit_field
from particles_mcp.domain.projects import Workspace
from particles_mcp.domain.sources import LOGS, Source
from particles_mcp.domain.vocabulary import Json
from particles_mcp.formats.snapshots import numbered_lines
from particles_mcp.harness.files import file_uri
from particles_mcp.service.materials import uri_of
from particles_mcp.service.memory import Memory
from particles_mcp.service.observer import observe
from particles_mcp.service.remote import on_engine
from particles_mcp.store import corpus
from particles_mcp.store.database import Connection
from particles_mcp.store.lookup import resolve

MAX_WINDOW_BYTES = 12_000


async def source_read(
    memory: Memory, workspace: Workspace | None, source_id: str, line: int, lines: int
) -> Json:
    """An id opens any source, as it does any belief. A path opens only one that is in view."""
    source_id = admit_field("source_id", source_id, 4_096)
    folders = [folder for folder in (workspace.worktree, workspace.path) if folder] if workspace else []
    # Only the member's own machine knows what a path leads to.
    uris = [] if memory.store.access.person else [file_uri(source_id, one) for one in [*folders, ""]]
    return await _read(memory, workspace, source_id, line, lines, uris)


@on_engine("source_read")
async def _read(
    memory: Memory,
    workspace: Workspace | None,
    source_id: str,
    line: int,
    lines: int,
    uris: Sequence[str] = (),
) -> Json:
    view = (await observe(memory, workspace)).view
    async with memory.store.read() as db:
        source = await _find(db, admit_field("source_id", source_id, 4_096), uris, view.scopes)
        number, _, last_line = await corpus.latest(db, source.id)
        if line > max(last_line, 1):
            raise InputError(
                f"{source.uri} is stored up to line {last_line}. Send a line from 1 to {last_line}."
            )
        end = min(last_line, line + lines - 1)
        if source.type in LOGS:
            snapshots = await corpus.snapshots_over(db, source.id, line, end)
        else:
            snapshots = [(await corpus.get_snapshot(db, number))[1]]
    numbered = numbered_lines(source, snapshots)
    if source.type in LOGS:
        # A log keeps only some of its lines.
        numbered = {at: f"{at}: {text}" for at, text in numbered.items()}

    window: list[str] = []
    room, note = MAX_WINDOW_BYTES, ""
    for at in (at for at in range(line, end + 1) if at in numbered):
        encoded = numbered[at].encode()
        if len(encoded) > room and window:
            end = at - 1
            break
        window.append(encoded[:room].decode(errors="ignore"))
        if (room := room - len(encoded) - 1) < -1:
            end, note = at, f"Line {at} is cut short; query finds each of its passages. "
            break
    if end < last_line:
        note += f"The source goes on from line {end + 1}."
    reply = {
        "source_id": source.id,
        "uri": source.uri,
        "line": line,
        "end_line": end,
        "total_lines": last_line,
    }
    return reply | {"text": "\n".join(window)} | ({"note": note.strip()} if note else {})


async def _find(db: Connection, typed: str, uris: Sequence[str], scopes: Sequence[str] | None) -> Source:
    if ids.looks_like_id(typed):
        return await corpus.source(db, await resolve(db, typed, ids.SOURCE))
    for uri in [typed, *(uris or [uri_of(typed)])]:
        found = await corpus.get_source(db, uri)
        if found and (scopes is None or set(scopes) & set(await corpus.scopes_of(db, found.id))):
            with suppress(InputError):
                return await corpus.source(db, await resolve(db, found.id, ids.SOURCE))
    raise InputError(
        f"No source in view is called {typed[:200]!r}. Send the source.id of a result, or a deposited path."
    )
