"""Giving a file a region, keeping the regions current, and taking one out again."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from particles_mcp.domain import region
from particles_mcp.domain.errors import InputError
from particles_mcp.domain.projects import Workspace
from particles_mcp.domain.vocabulary import Json
from particles_mcp.formats import archive
from particles_mcp.formats.frontmatter import read_frontmatter
from particles_mcp.formats.manifest import DEFAULT_MANIFEST, NAME, Manifest, read_manifest
from particles_mcp.formats.text import decode
from particles_mcp.harness import projections, shared_file
from particles_mcp.harness.files import modified_at, read_or_empty, read_within, with_tilde, write_atomically
from particles_mcp.harness.home import Home
from particles_mcp.harness.projections import Target
from particles_mcp.harness.shared_file import ATTEMPTS, SharedFile, read_shared
from particles_mcp.service.exclusions import is_excluded
from particles_mcp.service.extract import extract_pending
from particles_mcp.service.harvest_files import harvest_files
from particles_mcp.service.memory import Memory
from particles_mcp.service.observer import observe
from particles_mcp.service.projection_cycle import Cycle, purged_from, run_cycle

_MAX_MANIFEST_BYTES = 200_000
_SHARED = (
    "Claude Code has given several projects this memory directory, so its region shows only global beliefs. "
    "Set autoMemoryDirectory in each project's own settings."
)


async def project(memory: Memory, target: Target, *, seed: bool = False, fold: bool = True) -> Json | None:
    """Run its cycle, if this store and project may. None for a file with no region, unless `seed`."""
    settings = memory.settings.agent_memory.projection
    if not settings.enabled:
        raise InputError(f"agent_memory.projection.enabled is false in {memory.home.config}.")
    if not target.workspace:
        raise InputError(f"The project of {target.file} is not known yet. Name it with --project.")
    if not (seed or has_region(target)):
        return None
    require_binding(memory.home, target)
    workspace, kept = target.workspace, await _as_recorded(memory, target, target.workspace)
    if seed:
        write_default_manifest(memory.home)
        seed_region(memory.home, target)
    projections.record(memory.home, kept)
    folds = fold and target.is_memory and settings.fold_authored_lines and not kept.is_shared
    reply = await run_cycle(Cycle(memory, kept, workspace, manifest_of(memory.home, kept), folds))
    return reply and reply | ({"note": _SHARED} if kept.is_shared else {})


async def project_each(memory: Memory, targets: Iterable[Target], *, fold: bool = True) -> list[Json]:
    """Those with a region. One that cannot be written has an `error`, and holds up no other."""
    replies = []
    for target in targets if memory.settings.agent_memory.projection.enabled and not memory.read_only else ():
        try:
            replies.append(await project(memory, target, fold=fold))
        except (InputError, OSError) as error:
            replies.append({"file": target.file, "changed": False, "error": str(error)})
    return [reply for reply in replies if reply]


def targets_of(memory: Memory) -> list[Target]:
    """The files that this store has projected into."""
    ours = (one for one in projections.all_recorded(memory.home) if one.store == memory.store.handle)
    wanted = (one for one in ours if one.workspace and not is_excluded(memory.settings, one.workspace))
    # A MEMORY.md leaves out what a rule file's region shows, so it comes last.
    return sorted(wanted, key=lambda one: one.is_memory)


def has_region(target: Target) -> bool:
    """Cheap enough to ask of every MEMORY.md, and true of a damaged region too."""
    text = read_or_empty(target.file)
    return region.BEGIN in text or region.END in text


def as_asked(home: Home, target: Target, manifest: str, name: str) -> Target:
    """A file keeps the manifest that it was last given."""
    if not re.fullmatch(NAME, name or "usual"):
        raise InputError(
            f"{name[:70]!r} cannot name a region. Use up to 60 letters, digits, '-', '_' and '.'."
        )
    if manifest and not os.path.isfile(manifest) and manifest != projections.default_manifest(home):
        raise InputError(f"There is no manifest at {manifest}.")
    before = projections.recorded(home, target) or target
    manifest = manifest or before.manifest
    return target._replace(
        manifest="" if manifest == projections.default_manifest(home) else manifest, name=name or before.name
    )


def has_opted_out(home: Home, target: Target) -> bool:
    return bool(projections.recorded(home, target)) and not has_region(target)


def require_binding(home: Home, target: Target) -> None:
    """A memory directory belongs to the store that its project's hooks name or, with none, to the first."""
    if not target.is_memory:
        return
    workspace, before = target.workspace, projections.recorded(home, target)
    hooked = projections.hooked_stores(workspace.checkout if workspace else "/")
    root, store = hooked[0] if hooked else (home.root, (before or target).store)
    if (os.path.realpath(root), store) != (os.path.realpath(home.root), target.store):
        where = "" if root == home.root else f" in {root}"
        raise InputError(f'{target.file} was left untouched: it belongs to the store "{store}"{where}.')


def manifest_of(home: Home, target: Target) -> Manifest:
    path = target.manifest_path(home)
    data = read_within(path, _MAX_MANIFEST_BYTES) if target.manifest or os.path.exists(path) else b""
    manifest = read_manifest(decode(data, path), path)
    return manifest.model_copy(update={"name": target.name or manifest.name})


def write_default_manifest(home: Home) -> None:
    if not os.path.lexists(path := projections.default_manifest(home)):
        write_atomically(path, DEFAULT_MANIFEST.encode())


def seed_region(home: Home, target: Target, *, dry_run: bool = False) -> bool:
    """Put an empty region at the top, after any frontmatter. False when the file has one."""
    name = manifest_of(home, target).name

    empty = region.render_region(name, with_tilde(target.manifest_path(home)), "", [])

    def seeded(file: SharedFile) -> str:
        if region.split_at_region(file.text, file.path):
            return file.text
        lines, top = region.lines_of(file.text), _frontmatter_lines(file.text)
        if top and not lines[top - 1].endswith("\n"):
            lines[top - 1] += file.line_end
        return "".join([*lines[:top], *(line + file.line_end for line in empty), *lines[top:]])

    written = modified_at(target.file)
    changed = _rewrite(home, target, seeded, dry_run=dry_run)
    if changed and written and not dry_run:
        # A note is dated by its file, and may not have been harvested yet.
        os.utime(target.file, ns=(written, written))
    return changed


async def remove_region(memory: Memory, target: Target, *, dry_run: bool = False) -> bool:
    """Take it out and put the folded lines back. False when there was neither."""
    home = memory.home
    archived = read_shared(target.archive(home))

    def restored(file: SharedFile) -> str:
        split = region.split_at_region(file.text, file.path)
        lines = (
            split.lines
            if split
            else [line for line in region.lines_of(file.text) if not line.startswith(region.POINTER)]
        )
        lines = archive.unfold(lines, archived.text, file.line_end) if archived.text else lines
        return "".join(line for line in lines if not (split and line is split.lines[split.at]))

    changed = os.path.isdir(os.path.dirname(target.file)) and _rewrite(
        home, target, restored, await purged_from(memory, target.file), dry_run=dry_run
    )
    if dry_run:
        return changed
    if changed and archived.text:
        # The file takes the beliefs over before the archive gives them up.
        for path in (target.file, archived.path):
            if path == archived.path:
                write_atomically(path, b"")
            if target.workspace:
                await harvest_files(memory, [path], target.workspace)
                await extract_pending(memory)
        with suppress(FileNotFoundError):
            os.unlink(archived.path)
    projections.forget(home, target)
    return changed


def _rewrite(
    home: Home,
    target: Target,
    change: Callable[[SharedFile], str],
    clean: Callable[[str], str] = str,
    *,
    dry_run: bool,
) -> bool:
    for _ in range(ATTEMPTS):
        file = read_shared(target.file)
        if (text := change(file)) == file.text:
            return False
        shared_file.require_writable(target.file)
        if dry_run:
            return True
        with target.lock(home):
            if shared_file.replace(file, text, target.backup(home), clean):
                return True
    raise InputError(f"{target.file} was left untouched: it kept changing. Run the command again.")


async def _as_recorded(memory: Memory, target: Target, workspace: Workspace) -> Target:
    """Claude Code gives some projects one memory directory. Its archive stays the first one's."""
    before = projections.recorded(memory.home, target)
    if (
        not (target.is_memory and before and before.workspace)
        or memory.settings.claude_code.observer_scope == "store"
    ):
        return target._replace(is_shared=False)
    views = {(await observe(memory, one)).view.scopes for one in (before.workspace, workspace)}
    return (
        target._replace(workspace=before.workspace, is_shared=True)
        if before.is_shared or len(views) > 1
        else target
    )


def _frontmatter_lines(text: str) -> int:
    end = read_frontmatter(plain := text.replace("\r\n", "\n")).end
    return plain[:end].rstrip("\n").count("\n") + 1 if end else 0
