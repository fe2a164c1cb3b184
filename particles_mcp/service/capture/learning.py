"""The worker's one paid step: a model reads, and what it learnt is put in force for the next session."""

from particles_mcp.host.state import hook_log
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.model_run import model_run
from particles_mcp.service.core.vectors import embed_backlog
from particles_mcp.service.enrichment.background import read_queued, telling_errors
from particles_mcp.service.enrichment.passes import read_after_sessions
from particles_mcp.service.projection.regions import project_each, targets_of
from particles_mcp.service.recall.digest import warm_digests


async def learn_in_background(memory: Memory, ended: int) -> None:
    """Read what is due. `ended` counts the sessions that have just ended."""
    with telling_errors(memory):
        async with model_run(memory, "model extraction", in_background=True) as run:
            counts = await read_queued(run, only_due=True)
    troubles = [run.trouble, await read_after_sessions(memory, ended)]
    for trouble in dict.fromkeys(filter(None, troubles)):
        hook_log.append(hook_log.worker_log(memory.home), {"event": "model extraction", "error": trouble})
    if counts["sessions"] or (ended and memory.settings.claude_code.harvest.extract_inline):
        await project_each(memory, targets_of(memory), fold=False)
        await embed_backlog(memory, wait=False)
        await warm_digests(memory)
