"""From a tool call to the service. Imported after the handshake, with all that the service needs."""

from collections.abc import Mapping
from typing import Any

from particles_mcp.domain.search.reply_size import first_page, with_short_passages
from particles_mcp.host.state.off_record import require_on_record, why_paused
from particles_mcp.server import tools
from particles_mcp.service.beliefs.assertion import assert_belief
from particles_mcp.service.beliefs.corrections import retract, supersede
from particles_mcp.service.beliefs.feedback import give_feedback, note_look
from particles_mcp.service.beliefs.recording import Assertion
from particles_mcp.service.capture.upkeep import sync
from particles_mcp.service.core.memory import Caller, Memory
from particles_mcp.service.review.listing import Listing, list_beliefs
from particles_mcp.service.search.literal import search
from particles_mcp.service.search.neighbourhood import Around, graph_view
from particles_mcp.service.search.query import Query, query
from particles_mcp.service.search.show import show
from particles_mcp.service.search.source_lines import source_read
from particles_mcp.service.search.status import status
from particles_mcp.service.sources.deposit import Labelling, deposit_text

_BYTES_PER_RESULT = 480
_MAX_REPLY_BYTES = 45_000
"""Codex cuts the middle out of a reply of about 48,000 bytes."""


async def call(memory: Memory, caller: Caller, tool: tools.Tool) -> Mapping[str, Any]:
    if tool.writes:
        require_on_record(memory.home, caller.workspace)
    arguments = dict(tool)
    workspace = None if arguments.pop("all_projects", False) else caller.workspace
    match tool:
        case tools.QueryTool():
            found = dict(await query(memory, workspace, Query(**arguments)))
            usual_bytes = min(_BYTES_PER_RESULT * max(10, tool.top_k), _MAX_REPLY_BYTES)
            return first_page(with_short_passages(found, usual_bytes, tool.question), _MAX_REPLY_BYTES)
        case tools.SearchTool():
            return first_page(dict(await search(memory, workspace, tool.text, tool.limit)), _MAX_REPLY_BYTES)
        case tools.ListTool():
            reply = await list_beliefs(memory, workspace, Listing(**arguments))
            return first_page(dict(reply), _MAX_REPLY_BYTES, tool.offset)
        case tools.ShowTool():
            shown = await show(memory, tool.particle_id, workspace=workspace)
            # Off the record, even a look leaves no trace.
            if shown["type"] == "belief" and not why_paused(memory.home, caller.workspace):
                await note_look(memory, caller, shown["id"])
            return shown
        case tools.SourceReadTool():
            return await source_read(memory, workspace, tool.source_id, tool.line, tool.lines)
        case tools.GraphViewTool():
            return await graph_view(memory, workspace, Around(**arguments))
        case tools.MemoryStatusTool():
            return await status(memory, workspace)
        case tools.AssertTool():
            return await assert_belief(memory, caller, Assertion(**arguments))
        case tools.SupersedeTool():
            old, reason = arguments.pop("supersedes_id"), arguments.pop("reason")
            return await supersede(memory, caller, old, Assertion(**arguments), reason)
        case tools.RetractTool():
            return await retract(memory, caller, tool.particle_id, tool.reason)
        case tools.FeedbackTool():
            return await give_feedback(memory, caller, tool.particle_id, tool.verdict, tool.note)
        case tools.DepositTextTool():
            return await deposit_text(memory, caller, tool.text, Labelling(tool.title, tool.tags))
        case tools.MemorySyncTool():
            return await sync(memory, caller.workspace)
    raise NotImplementedError(tool.name)
