"""Checking a store, mending what is derived, and saying what to do about the rest."""

from functools import partial
from typing import Literal, NamedTuple

from particles_mcp.domain.core.dates import day, timestamp
from particles_mcp.domain.core.errors import ParticlesError, StoreError
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.text.phrases import counted
from particles_mcp.host.files.basics import modified_at
from particles_mcp.host.state import copies
from particles_mcp.service.core.memory import Memory, Progress
from particles_mcp.service.core.vectors import embed_backlog
from particles_mcp.service.enrichment.background import in_words, learning_status
from particles_mcp.service.forgetting.purge import secrets_in_the_clear
from particles_mcp.service.search.status import status
from particles_mcp.store.db.migrate import RESTORE, DamageError
from particles_mcp.store.whole import clock, derived, health


class Check(NamedTuple):
    name: str
    result: Literal["ok", "warning", "failed"]
    detail: str


async def check_store(memory: Memory, progress: Progress, *, rebuild: bool = False) -> list[Check]:
    """Check the store. With `rebuild` it is mended first, unless its facts are damaged."""
    path = memory.address
    checks = []
    try:
        async with memory.store.read() as db:
            if problem := await health.damage_to_facts(db):
                raise DamageError(path, problem)
        if rebuild:
            checks.append(Check("rebuild", "ok", await rebuild_derived(memory, progress)))
        checks += await _check_content(memory, progress)
        if any(check.result == "failed" for check in checks):
            return [Check("store", "failed", f"{path} needs mending."), *checks]
        store, *others = await _check_use(memory, path)
        return [store, *checks, *await _check_dates(memory), await _check_secrets(memory), *others]
    except DamageError as error:
        return [
            Check(
                "store",
                "failed",
                _restore(memory, f"{path} is damaged: {error.problem}. It was left untouched"),
            ),
            *checks,
        ]
    except StoreError as error:
        return [Check("store", "failed", str(error)), *checks]


async def check_engine(memory: Memory) -> list[Check]:
    if not memory.engine_url:
        return []
    try:
        counts = await status(memory.joined(), None)
    except ParticlesError as error:
        return [Check("engine", "failed", str(error))]
    harvest = "delivered" if memory.settings.claude_code.harvest.allow_remote else "kept on this machine"
    may = "reads" if counts["read_only"] else "writes"
    detail = (
        f"{counts['engine']}, {counted(counts['beliefs'], 'belief')}. "
        f"Your token {may}, and the harvest is {harvest}."
    )
    return [Check("engine", "ok", detail)]


async def rebuild_derived(memory: Memory, progress: Progress) -> str:
    """Make all derived data again, and return a sentence on what was done. The facts must be sound."""
    async with memory.store.read() as db:
        absent = await health.missing_from_schema(db)
        is_broken = await health.damage(db) or any(part.name in derived.TABLES for part in absent)
    # A connection keeps what it has learnt of the keyword index.
    await memory.store.close()
    async with memory.store.locked() as db:
        if is_broken:
            await health.detach_tables(db, derived.TABLES)
        await health.restore_schema(db)
        await health.switch_guards_on(db)
        redated = await clock.redate(db, memory.store.clock())
        indexed = await derived.rebuild(db, partial(progress, "Indexing"))
    done = [f"Items indexed: {indexed:,}."]
    if redated:
        done.append(f"Brought {counted(redated, 'change')} back from the future.")
    if is_broken:
        async with memory.store.read() as db:
            await db.scrub()
        done.append("Replaced the damaged tables.")
    if absent:
        done.append(f"Put back: {_some([part.name for part in absent])}.")
    done.append(f"Vectors made: {await embed_backlog(memory, progress, wait=True):,}.")
    return " ".join([*done, "Digests are made again when they are next needed."])


async def _check_content(memory: Memory, progress: Progress) -> list[Check]:
    mend = f"Run: {_command_for(memory, 'doctor --rebuild')}"
    async with memory.store.read() as db:
        absent, is_unguarded = await health.missing_from_schema(db), await health.guards_are_off(db)
        dangling, broken = await health.dangling_references(db), await health.damage(db)
    faults = []
    if dangling:
        which = _some([f"{count:,} from {table} to {parent}" for table, parent, count in dangling])
        faults.append(_restore(memory, f"Facts were deleted, and references to them remain: {which}"))
    if absent:
        faults.append(
            f"The schema lacks {_some([f'the {part.type} {part.name}' for part in absent])}. {mend}"
        )
    if is_unguarded:
        faults.append(f"The insert-only triggers are switched off. {mend}")
    checks = [Check("integrity", "failed", fault) for fault in faults] or [
        Check("integrity", "ok", "facts, their references and their insert-only triggers")
    ]
    if any(part.name in derived.TABLES for part in absent):
        return checks
    if problem := f"A derived table is damaged: {broken}." if broken else await _staleness(memory, progress):
        return [*checks, Check("derived data", "failed", f"{problem} No fact is lost by it. {mend}")]
    return [*checks, Check("derived data", "ok", "keywords, advice and vectors match the facts")]


async def _check_dates(memory: Memory) -> list[Check]:
    """Warn of dates in the future. Only the user can tell whether the clock was wrong then, or is now."""
    now = memory.store.clock()
    async with memory.store.read() as db:
        count, latest = await clock.dated_ahead(db, now)
    if not count:
        return []
    found = f"The store has {counted(count, 'change')} from the future, up to {day(latest)}."
    rebuild = _command_for(memory, "doctor --rebuild")
    advice = f"If it is now {timestamp(now)}, run: {rebuild}. If not, set the clock first."
    return [Check("dates", "warning", f"{found} {advice}")]


def _command_for(memory: Memory, words: str) -> str:
    """Return the command line that runs `words` on this store."""
    handle = memory.store.handle
    return f"particles {words}" + ("" if handle == DEFAULT_STORE else f" --store {handle}")


async def _check_secrets(memory: Memory) -> Check:
    found = await secrets_in_the_clear(memory)
    if not found.secrets:
        return Check("secrets", "ok", "none found in the clear")
    where = f", in {counted(len(found.sources), 'source')}" if found.sources else ""
    detail = f"Found {counted(found.count, 'secret')} in the clear{where}."
    return Check("secrets", "warning", f"{detail} Run: {_command_for(memory, 'purge --secrets')}")


async def _staleness(memory: Memory, progress: Progress) -> str:
    """Return how the derived data differs from the facts, or "" if it does not."""
    async with memory.store.frozen() as db:
        differences = await derived.differences(db, partial(progress, "Checking"))
    if differences:
        told = (
            f"{table} has {lacks:,} missing, {extra:,} orphaned"
            for table, (lacks, extra) in differences.items()
        )
        return f"Derived data does not match the facts: {'; '.join(told)}."
    async with memory.store.locked() as db:
        return await health.damage_to_keywords(db) and "The keyword index does not match its content."


async def _check_use(memory: Memory, path: str) -> list[Check]:
    async with memory.store.read() as db:
        engine = await health.describe_database(db)
    counts = await status(memory, None)
    waiting = {"events": counts["spool"]["waiting"], "sources": counts["pending"]["extraction"]}
    waiting["beliefs to reconcile"] = counts["pending"]["reconciling"]
    waiting["vectors"] = counts["pending"]["vectors"] if counts["search_mode"] == "hybrid" else 0
    backlog = ", ".join(f"{name}: {count:,}" for name, count in waiting.items() if count)
    learning = await learning_status(memory)
    return [
        Check("store", "ok", f"{path}, {counted(counts['beliefs'], 'belief')}"),
        Check("database", "ok", engine),
        Check("search", "warning", counts["note"])
        if "note" in counts
        else Check("search", "ok", f"keywords and {memory.settings.embedding.model}"),
        Check("pending work", "warning", f"{backlog}. Run: particles extract --all-pending")
        if backlog
        else Check("pending work", "ok", "none"),
        Check("learning", "warning" if learning["troubles"] else "ok", in_words(learning)),
    ]


def _restore(memory: Memory, cause: str) -> str:
    """Return `cause` with advice on restoring the store."""
    if memory.store.dialect != "sqlite":
        return f"{cause}. Restore the database from a dump."
    backups = [path for path, kind in copies.known(memory.home, memory.store.handle) if kind == "backup"]
    latest = f" (the latest is {max(backups, key=modified_at)})" if backups else ""
    return f"{cause}. {RESTORE}{latest}"


def _some(names: list[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
