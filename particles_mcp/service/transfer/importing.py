"""`import`: telling what a path holds by its content, and handing it to that format's importer."""

import os
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from typing import Literal

from particles_mcp.domain.core.errors import InputError, StoreError
from particles_mcp.formats.interchange import export_lines, linked
from particles_mcp.formats.interchange.detect import detect
from particles_mcp.formats.interchange.server_memory import is_graph
from particles_mcp.formats.plain.jsonl import read_lines
from particles_mcp.formats.plain.text import decode_transcript
from particles_mcp.host.clients.confinement import require_confined
from particles_mcp.host.files.basics import names_in
from particles_mcp.host.files.reading import read_head
from particles_mcp.host.state.home import store_path
from particles_mcp.service.core.memory import Caller, Memory, Progress, unreported
from particles_mcp.service.core.observer import observe, observing
from particles_mcp.service.core.remote import on_engine
from particles_mcp.service.sources import materials, opencode
from particles_mcp.service.sources.deposit import Labelling, deposit
from particles_mcp.service.sources.materials import Material
from particles_mcp.service.transfer.import_linked import import_linked
from particles_mcp.service.transfer.import_server_memory import import_graph
from particles_mcp.service.transfer.import_sessions import import_sessions
from particles_mcp.service.transfer.merge import merge
from particles_mcp.service.transfer.replies import ImportCounts, ImportReply
from particles_mcp.store.db import migrate, sqlite
from particles_mcp.store.db.database import Store
from particles_mcp.store.whole import exporting, foreign, linked_store, merging

ImportFormat = Literal[
    "particles-export",
    "particles-store",
    "linkedparticles-store",
    "linkedparticles-bundle",
    "server-memory",
    "transcripts",
    "claims",
]
_WITHOUT_DRY_RUN = ("transcripts", "claims")


async def import_path(
    memory: Memory, caller: Caller, path: str, *, dry_run: bool, progress: Progress
) -> ImportReply:
    """Import a file or a folder, in whichever format its content shows."""
    require_confined(path)
    format, path = _find_in_folder(path) if os.path.isdir(path) else (_format_of(path), path)
    if memory.engine and (format != "claims" or dry_run):
        raise InputError(
            "An engine imports only claims, and has no --dry-run. Its operator can import the rest, "
            "with PARTICLES_DATABASE_URL set: particles import PATH --person NAME"
        )
    # Opening a store that does not exist would make it.
    needs_copy = dry_run and (format in _WITHOUT_DRY_RUN or not _store_exists(memory))
    async with scratch_copy(memory) if needs_copy else nullcontext(memory) as memory:
        match format:
            case "particles-export":
                counts = await import_export(memory, path, dry_run=dry_run, progress=progress)
            case "particles-store":
                counts = await _import_store(memory, path, dry_run=dry_run, progress=progress)
            case "linkedparticles-store" | "linkedparticles-bundle":
                is_bundle = format == "linkedparticles-bundle"
                counts = await import_linked(
                    memory, caller, path, is_bundle=is_bundle, dry_run=dry_run, progress=progress
                )
            case "server-memory":
                counts = await import_graph(memory, caller, path, dry_run=dry_run, progress=progress)
            case "transcripts":
                counts = await import_sessions(memory, caller, path, progress)
            case "claims":
                counts = await _import_claims(memory, caller, materials.read_file(path, "claims"), progress)
    return {"format": format, "not_carried": [], **counts, "dry_run": dry_run}


def _find_in_folder(folder: str) -> tuple[ImportFormat, str]:
    """Find a store or a bundle that lies in the folder itself, or else the transcripts at any depth."""
    files = filter(os.path.isfile, (os.path.join(folder, name) for name in names_in(folder, "")))
    stores, manifests = [], []
    for path in (path for path in files if os.access(path, os.R_OK) and not opencode.is_database(path)):
        if migrate.is_database(head := read_head(path)) and _is_linked(path, head):
            stores.append(path)
        elif linked.is_manifest(head):
            manifests.append(path)
    if stores[1:]:
        raise InputError(f"{folder} holds several linkedparticles stores. Name one: {', '.join(stores)}")
    if stores:
        return "linkedparticles-store", stores[0]
    return ("linkedparticles-bundle", manifests[0]) if manifests else ("transcripts", folder)


def _is_linked(path: str, head: bytes) -> bool:
    try:
        with foreign.opened(path) as db:
            return linked_store.is_linked(db)
    except InputError:
        # A client keeps databases of its own beside its transcripts, and may be writing to them.
        if linked_store.is_named_in(head):
            raise
        return False


def _format_of(path: str) -> ImportFormat:
    if os.path.exists(path) and not os.path.isfile(path):
        raise InputError(f"{path} is not a regular file.")
    head = read_head(path)
    if opencode.is_database(path) and not migrate.is_store(head):
        return "transcripts"
    if migrate.is_database(head):
        # The importer of linkedparticles refuses any other program's database.
        return "particles-store" if migrate.is_store(head) else "linkedparticles-store"
    # Only its format is wanted here, and each importer names any damage itself.
    text = decode_transcript(head, path)
    if not (first := next(read_lines(text), None)):
        raise InputError(f"{path}, line 1: the file is empty. Check that it was written whole.")
    if first.record.get("format") == export_lines.FORMAT:
        return "particles-export"
    if linked.is_manifest(head) or linked.is_member(text):
        return "linkedparticles-bundle"
    if is_graph(first.record):
        return "server-memory"
    found = detect(text)
    if found == "transcript":
        return "transcripts"
    if first.record and not found:
        raise InputError(
            f"{path}, line {first.number}: this is not a format that Particles imports. "
            'Claims are written like {"content": "The API listens on port 8443"}, one a line.'
        )
    return "claims"


async def import_export(memory: Memory, path: str, *, dry_run: bool, progress: Progress) -> ImportCounts:
    # Reading it through first refuses a wrong file without making other writers wait.
    total = sum(1 for _ in export_lines.read_export(path))
    facts = export_lines.read_export(path)
    return await merge(memory, facts, dry_run=dry_run, progress=progress, total=total, is_export=True)


async def _import_store(memory: Memory, path: str, *, dry_run: bool, progress: Progress) -> ImportCounts:
    """Merge in a backup or another store. It is read through a copy, since opening it may migrate it."""
    with tempfile.TemporaryDirectory(prefix="particles-") as folder:
        foreign.copy_store(path, copy := os.path.join(folder, os.path.basename(path)))
        other = Store(path, sqlite.SqlitePool(copy))
        try:
            async with other.frozen() as db:
                total, facts = sum((await exporting.counts(db)).values()), exporting.facts(db)
                return await merge(
                    memory, facts, dry_run=dry_run, progress=progress, total=total, is_export=True
                )
        except StoreError as error:
            raise StoreError(str(error).replace(copy, path)) from error
        finally:
            await other.close()


@on_engine("import_claims", writes=True)
async def _import_claims(
    memory: Memory, caller: Caller, material: Material, progress: Progress = unreported
) -> ImportCounts:
    """Deposit a file of claims. An import only adds, so repeating it is harmless."""
    before = (await observe(memory, None)).view.tx
    deposited = await deposit(memory, caller, material, Labelling(), progress)
    async with observing(memory, None) as (db, view):
        _, new = await merging.count_beliefs(db, view, [deposited["corpus_entry_id"]], before)
    return {
        "corpus_entry_id": deposited["corpus_entry_id"],
        "beliefs": deposited["beliefs"],
        "passages": deposited["passages"],
        "sources": [deposited],
        "failed": [],
        "claims": len(material.records),
        "new_beliefs": new,
    }


def _store_exists(memory: Memory) -> bool:
    path = store_path(memory.home, memory.settings, memory.store.handle)
    return memory.store.dialect != "sqlite" or os.path.exists(path)


@asynccontextmanager
async def scratch_copy(memory: Memory) -> AsyncIterator[Memory]:
    """Lend a copy of the store, for a dry run that must do the work to know its result."""
    handle = memory.store.handle
    with tempfile.TemporaryDirectory(prefix="particles-") as folder:
        copy = os.path.join(folder, "copy.db")
        store = Store(handle, sqlite.SqlitePool(copy), memory.store.clock, memory.store.access)
        scratch = memory._replace(store=store, embedder=None, engine=None)
        try:
            if memory.store.dialect != "sqlite":
                async with memory.store.frozen() as db:
                    facts = exporting.facts(db)
                    await merge(scratch.as_owner(), facts, dry_run=False, progress=unreported, is_export=True)
            elif _store_exists(memory):
                # Opening it first gives a store that cannot be used its usual refusal.
                async with memory.store.read():
                    foreign.copy_store(store_path(memory.home, memory.settings, handle), copy)
            yield scratch
        finally:
            await store.close()
