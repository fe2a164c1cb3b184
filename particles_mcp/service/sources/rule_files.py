"""Tracking the rule files as one set."""

import os
from collections import Counter
from collections.abc import Sequence
from typing import NotRequired, TypedDict, cast

from particles_mcp.domain.core.bounds import widest
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.evidence import Draft, Label
from particles_mcp.domain.core.ids import fold
from particles_mcp.domain.core.projects import Workspace, name_of
from particles_mcp.domain.core.settings import RuleSources, Settings
from particles_mcp.domain.core.sources import Details, Source
from particles_mcp.domain.core.tracking import FOLLOWED, IMPORTED_TAG, LOCAL_TAG, RULE_TAG, FetchPolicy
from particles_mcp.domain.core.view import Filter, View
from particles_mcp.domain.intake.admit import admit, source_at
from particles_mcp.formats.interchange.snapshots import reworded
from particles_mcp.formats.markdown.frontmatter import read_bounds
from particles_mcp.formats.plain.text import decode
from particles_mcp.host.clients import rule_files
from particles_mcp.host.clients.rule_files import RuleFile, RuleSet
from particles_mcp.host.files.basics import file_uri, stamp_of
from particles_mcp.host.files.reading import read_head
from particles_mcp.service.core.memory import Caller, Memory, Progress, unreported
from particles_mcp.service.core.observer import observe, project_of, scope_of
from particles_mcp.service.sources import materials
from particles_mcp.service.sources.corpus import describe
from particles_mcp.service.sources.deposit import attribute, keep, labelled_as_before
from particles_mcp.service.sources.extract import extract_pending
from particles_mcp.service.sources.materials import Material
from particles_mcp.service.sources.refresh import no_longer_imported, withdraw
from particles_mcp.store.db.database import Transaction
from particles_mcp.store.facts import corpus, evidence, projects, tracking, writes


class RuleFileReply(TypedDict):
    """A sync adds its `outcome`. A listing adds `tracked` and, if it is, the keys of a `SourceSummary`."""

    path: str
    project: str | None
    outcome: NotRequired[str]
    error: NotRequired[str]
    tracked: NotRequired[bool]
    id: NotRequired[str]
    fetch_policy: NotRequired[FetchPolicy]
    snapshots: NotRequired[int]
    date: NotRequired[str | None]


class SkippedFile(TypedDict):
    path: str
    reason: str


class RuleSetReply(TypedDict):
    enabled: bool
    roots: list[str]
    files: list[RuleFileReply]
    skipped: list[SkippedFile]
    truncated: int
    dry_run: NotRequired[bool]


class RuleStatusReply(RuleSetReply):
    tracked: int
    enrolled: int


class RegisteredReply(RuleSetReply):
    registered: int
    changed: int
    unchanged: int
    held: int
    symlink: int
    failed: int


class RuleSyncReply(RegisteredReply):
    pending: int


class RestampReply(RuleSetReply):
    restamped: int


def resolve(
    settings: Settings, directory: str, named: Sequence[str] = (), only: Workspace | None = None
) -> RuleSet:
    """Find the rule files at the named paths, or else the configured ones, or else from `directory`."""
    config = settings.rule_sources
    if not config.enabled:
        return RuleSet([], [], {}, 0)
    roots = [
        os.path.abspath(os.path.join(directory, os.path.expanduser(path))) for path in named or config.paths
    ]
    if named and (absent := [root for root in roots if not os.path.exists(root)]):
        raise InputError(f"{absent[0]} does not exist. Name a rule file, or a folder to look in.")
    return rule_files.find(roots or rule_files.discovered_roots(directory, with_users=not only), config, only)


def preview(settings: Settings, found: RuleSet) -> RuleSetReply:
    """List the set without touching a store."""
    files: list[RuleFileReply] = [
        {"path": file.path, "project": name_of(file.workspace) if file.workspace else None}
        for file in found.files
    ]
    return {
        "enabled": settings.rule_sources.enabled,
        "roots": found.roots,
        "files": files,
        "skipped": [{"path": path, "reason": reason} for path, reason in found.skipped.items()],
        "truncated": found.truncated,
    }


async def status_of(memory: Memory, found: RuleSet) -> RuleStatusReply:
    """List the set, with which files the store holds and which it refreshes."""
    reply, view = preview(memory.settings, found), (await observe(memory, None)).view
    async with memory.store.read() as db:
        for file in reply["files"]:
            source = await corpus.get_source(db, file_uri(file["path"]))
            file["tracked"] = bool(source)
            if source:
                file.update(cast(RuleFileReply, await describe(db, view, source)))
    return {
        **reply,
        "tracked": sum(file["tracked"] for file in reply["files"]),
        "enrolled": sum(file.get("fetch_policy") == "LAZY" for file in reply["files"]),
    }


async def sync(memory: Memory, found: RuleSet, progress: Progress = unreported) -> RuleSyncReply:
    """Track the set at the user's word, and extract it."""
    reply = await register(memory, found, asked=True)
    for source in await no_longer_imported(memory):
        await withdraw(memory, source)
    return {**reply, "pending": (await extract_pending(memory, progress=progress)).failed}


async def register(memory: Memory, found: RuleSet, *, asked: bool) -> RegisteredReply:
    """Track and keep each file of the set. The caller extracts.

    Unless the user `asked`, a file that they took out of the refresh stays out.
    """
    reply = preview(memory.settings, found)
    for file, entry in zip(found.files, reply["files"], strict=True):
        try:
            entry["outcome"] = await _register(memory, file, asked)
        except InputError as error:
            entry |= {"outcome": "failed", "error": str(error)}
    counts = Counter(entry["outcome"] for entry in reply["files"])
    return {
        **reply,
        "registered": counts["registered"],
        "changed": counts["changed"],
        "unchanged": counts["unchanged"],
        "held": counts["held"],
        "symlink": counts["symlink"],
        "failed": counts["failed"],
    }


async def restamp(memory: Memory, found: RuleSet) -> RestampReply:
    """Tag what the store already holds from these files, without taking any text in."""
    label = Label("tag", fold(RULE_TAG), RULE_TAG)
    sources = [_source_of(file).id for file in found.files]
    async with memory.store.write("user", "restamp") as tx:
        view = View.of_the_record(tx.number)
        stated = await evidence.of_sources(tx.db, view, sources)
        items = list({stored.evidence.item for stored in stated})
        tagged = {
            stored.id for stored in await evidence.of_items(tx.db, view, items, Filter(tags=(label.key,)))
        }
        bare = [stored for stored in stated if stored.id not in tagged]
        await writes.add_labels(
            tx, [(stored, Draft(stored.content, stored.evidence, (label,))) for stored in bare]
        )
    beliefs = {stored.evidence.item for stored in bare if stored.evidence.kind}
    return {**preview(memory.settings, found), "restamped": len(beliefs)}


def _source_of(file: RuleFile) -> Source:
    return source_at(file_uri(file.path), "rule_file", "user")


async def _register(memory: Memory, file: RuleFile, asked: bool) -> str:
    source, refreshing = _source_of(file), memory.settings.local_refresh
    async with memory.store.read() as db:
        before = await tracking.recorded(db, source.id)
        moved = stamp_of(file.path) != await corpus.file_stamp(db, source.uri)
        links = [] if refreshing.follow_symlinks else [name for name in file.found_as if name != file.path]
        were_files = [old for name in links if (old := await corpus.get_source(db, materials.uri_of(name)))]
        stored = await corpus.details_of(db, source.id)
    if were_files and file.path not in file.found_as:
        return "symlink"
    if before not in (None, FOLLOWED) and not asked:
        return "held"

    marks = {LOCAL_TAG: file.is_local, IMPORTED_TAG: file.is_imported}
    is_marked = all((tag in stored.tags) == applies for tag, applies in marks.items())
    placed = _placed(file, memory.settings.rule_sources)
    is_marked &= placed._replace(title=stored.title, tags=stored.tags, indexed=stored.indexed) == stored
    due = asked or not before or not is_marked or (moved and refreshing.enabled)
    material = materials.read_file(file.path, "rule_file") if due else None
    async with memory.store.write("user" if asked else "particles", "rules") as tx:
        changed = False
        if material:
            material = await labelled_as_before(tx.db, material, RULE_TAG, *marks)
            tags = tuple(tag for tag in material.details.tags if marks.get(tag, True))
            details = placed._replace(
                title=material.details.title, tags=tags, indexed=material.details.indexed
            )
            material = material._replace(details=details)
            changed = await keep(tx, material, new_promise=True)
            await tracking.record(tx, source.id, FOLLOWED)
        await attribute(tx, source, await scope_of(tx, Caller("user", file.workspace)))
        # A rule file that became a link to this one says nothing of its own any more.
        for old in were_files:
            await keep(tx, Material(old, stamp="link"))
        for old in await _left_behind(tx, file):
            await keep(tx, Material(old, stamp="moved"))
    return "registered" if before != FOLLOWED else "changed" if changed else "unchanged"


def _placed(file: RuleFile, settings: RuleSources) -> Details:
    """Work out a rule file's name in its project, and where it applies, by the files that lead to it."""
    root, each = file.workspace and rule_files.checkout_around(os.path.dirname(file.path)), []
    via = [os.path.relpath(path, root) if root else "" for path in file.via]
    for path, name in zip(file.via, via, strict=True):
        bounds = read_bounds(_opening(path), path)
        if folder := root and rule_files.folder_ruled_by(name, root, settings):
            inside = tuple(_pattern_under(folder, pattern) for pattern in bounds.paths)
            bounds = bounds._replace(paths=inside or (f"{folder}/**",) * (not bounds.task))
        each.append(bounds)
    details = reworded(Details(paths=widest(each).paths, task=widest(each).task), admit)
    names = [os.path.relpath(file.path, root), *sorted(set(via))] if root else []
    # A name that cannot be stored as it is would not be found again.
    if names and all(admit(name) == name for name in names):
        return details._replace(name=names[0], via=tuple(names[1:]))
    return details


def _opening(path: str) -> str:
    """Decode a file's beginning as its rules are decoded. What it imports is read even if it cannot be."""
    try:
        return decode(read_head(path), path)
    except InputError:
        return ""


def _pattern_under(folder: str, pattern: str) -> str:
    """Name a nested rule file's pattern from the project's top, unless its author has."""
    sign, bare = "!" * pattern.startswith("!"), pattern.lstrip("!").removeprefix("./")
    if bare.startswith(f"{folder}/"):
        return pattern
    return f"{sign}{folder}/{'' if '/' in bare.rstrip('/') else '**/'}{bare.lstrip('/')}"


async def _left_behind(tx: Transaction, file: RuleFile) -> list[Source]:
    """Return this file's sources at its repository's former paths, where no edit can retire them."""
    if not (here := file.workspace):
        return []
    project = await project_of(tx, here)
    roots = {seen.path for owner, seen in await projects.likely_aliases(tx.db, here) if owner == project}
    uris = (
        file_uri(os.path.relpath(file.path, here.path), root) for root in roots if not os.path.exists(root)
    )
    return [source for uri in uris if (source := await corpus.get_source(tx.db, uri))]
