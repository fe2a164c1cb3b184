"""Depositing what the user names on the command line: files, folders, pages and piped text."""

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import NotRequired

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.replies import Failure, Holdings, Noted, with_note
from particles_mcp.domain.core.tracking import LOCAL_TAG, NO_PROMISE
from particles_mcp.domain.text.phrases import counted
from particles_mcp.formats.plain.text import decode
from particles_mcp.host.clients.confinement import require_confined
from particles_mcp.host.clients.rule_files import is_kept_to_oneself
from particles_mcp.service.core.memory import Caller, Memory, Progress, unreported
from particles_mcp.service.sources import materials
from particles_mcp.service.sources.deposit import DepositReply, Labelling, deposit
from particles_mcp.service.sources.materials import Material


class DepositsReply(Holdings, Noted):
    corpus_entry_id: NotRequired[str]
    sources: list[DepositReply]
    failed: list[Failure]


async def deposit_all(
    memory: Memory,
    caller: Caller,
    targets: Sequence[str],
    piped: bytes,
    labelling: Labelling,
    progress: Progress,
) -> DepositsReply:
    """Deposit each target, where `-` stands for `piped`. Among several, one failure stops no other."""
    if labelling.promise != NO_PROMISE and any(target == "-" or "://" in target for target in targets):
        raise InputError(
            "--mutability and --fetch-policy are for local files only, since a URL or standard input "
            "leaves no file to read again. Leave them out, or save the text to a file."
        )
    names = [name for target in targets for name in _expanded(target)]
    deposited, failed = [], list[Failure]()
    without_turns = 0
    for done, name in enumerate(names, 1):
        try:
            material = await _read(memory, caller, name, piped)
            without_turns += material.source.type == "transcript" and not material.records
            deposited.append(
                await deposit(memory, caller, material, labelling, unreported if names[1:] else progress)
            )
        except InputError as error:
            if len(names) == 1:
                raise
            failed.append({"error": str(error)})
        progress("Reading", done, len(names))
    reply: DepositsReply = {
        "beliefs": sum(source["beliefs"] for source in deposited),
        "passages": sum(source["passages"] for source in deposited),
        "sources": deposited,
        "failed": failed,
    }
    if without_turns:
        cause = "A session that was excluded, paused or off the record stays out."
        reply = with_note(reply, f"Nothing was kept of {counted(without_turns, 'transcript')}. {cause}")
    return {"corpus_entry_id": deposited[0]["corpus_entry_id"], **reply} if len(deposited) == 1 else reply


def _expanded(target: str) -> list[str]:
    if not os.path.isdir(target):
        return [target]
    require_confined(target)
    if not (files := materials.files_under(target)):
        raise InputError(f"{target} holds no file that Particles reads ({', '.join(materials.READABLE)}).")
    return files


async def _read(memory: Memory, caller: Caller, name: str, piped: bytes) -> Material:
    if name == "-":
        if len(piped) > materials.MAX_DOCUMENT_CHARS:
            raise InputError(
                f"Standard input is over {materials.MAX_DOCUMENT_CHARS:,} bytes. Deposit it in parts."
            )
        return materials.read_text(decode(piped, "Standard input"), caller)
    if "://" not in name:
        require_confined(name)
        material = materials.read_file(name)
        if is_kept_to_oneself(name, is_rule_file=material.source.type == "rule_file"):
            return material._replace(details=material.details._replace(tags=(LOCAL_TAG,)))
        return material

    # The HTTP client is slow to import, and no other deposit needs it.
    from particles_mcp.host.network.fetch import fetch

    data, media_type, charset = await fetch(name, memory.settings.deposit)
    with suppress(LookupError, UnicodeError):
        data = data.decode(charset or "utf-8").encode()
    return materials.read_page(name, decode(data, "The page"), is_html="html" in media_type)
