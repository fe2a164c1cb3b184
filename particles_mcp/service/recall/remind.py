"""Recall during a session: at a prompt, before a tool, or after a failure."""

from collections.abc import Sequence
from typing import TypedDict

from particles_mcp.domain.activity.cue import Cue
from particles_mcp.domain.core.bounds import Checkout
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.tracking import IMPORTED_TAG
from particles_mcp.host.clients.claude_code import WHOLE_FILE
from particles_mcp.host.clients.hook_clients import adapter_of
from particles_mcp.host.state.told import AnyLedger, Ledger, LedgerCopy
from particles_mcp.service.core.checkout import checkout_of
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.remote import on_engine
from particles_mcp.store.facts.rule_files import StoredRuleFile


class RemindReply(TypedDict):
    text: str
    told: list[str]


async def remind(memory: Memory, workspace: Workspace, cue: Cue, ledger: Ledger) -> str:
    """Return the reminders for a cue, and note them in the ledger so that they are not repeated.

    A cue is part of a session, so it goes to the engine only where the harvest may.
    """
    if not (memory.engine and memory.settings.claude_code.harvest.allow_remote):
        return await _recall(memory.as_owner(), workspace, cue, ledger)
    cue = cue._replace(checkout=await checkout_for(memory, workspace, cue))
    with ledger.telling() as told:
        reply = await reminders_beyond(memory, workspace, cue, sorted(told))
        told.update(reply["told"])
    return reply["text"]


@on_engine("remind")
async def reminders_beyond(
    memory: Memory, workspace: Workspace, cue: Cue, told: Sequence[str]
) -> RemindReply:
    """Return the reminders for a session that was `told` these keys, and the keys that they add."""
    ledger = LedgerCopy(told)
    return {
        "text": await _recall(memory, workspace, cue, ledger),
        "told": sorted(ledger.told().difference(told)),
    }


async def _recall(memory: Memory, workspace: Workspace, cue: Cue, ledger: AnyLedger) -> str:
    """Pass the cue to its use case, which is imported here since a hook has time for only one."""
    checkout = cue.checkout or await checkout_for(memory, workspace, cue)
    if cue.command is not None:
        from particles_mcp.service.recall.at_tool import ToolCall, recall_for_tool

        return await recall_for_tool(
            memory,
            workspace,
            checkout,
            ledger,
            ToolCall(cue.files, cue.command, cue.folder, cue.session, cue.names),
        )
    if cue.failure is not None:
        from particles_mcp.service.recall.at_tool import recall_for_failure

        return await recall_for_failure(memory, workspace, checkout, ledger, cue.failure)
    from particles_mcp.service.recall.at_prompt import Prompt, recall_for_prompt

    return await recall_for_prompt(memory, workspace, ledger, Prompt(cue.prompt, cue.session, checkout))


async def checkout_for(memory: Memory, workspace: Workspace, cue: Cue) -> Checkout:
    """Describe the checkout, with the rule files that the client would load by itself for this cue."""

    client = adapter_of(cue.client)
    # No client sees which files a shell command works on.
    follows_files = client.follows_files and not (cue.command and cue.command.runs)

    def client_loads(file: StoredRuleFile) -> bool:
        ways = file.details.via or [file.uri]
        if IMPORTED_TAG in file.details.tags and not client.follows_imports:
            ways = []
        return cue.loaded.get(file.uri) == WHOLE_FILE or (
            follows_files and any(client.loads_with_its_files(way, workspace) for way in ways)
        )

    checkout = await checkout_of(memory, workspace, client_loads)
    return checkout._replace(loaded={**cue.loaded, **checkout.loaded})
