"""Reading a file that has a region, and saving it together with its archive.

The steps are ordered so that a crash after any of them loses no line and retires no belief.
"""

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, NotRequired

from particles_mcp.domain.core.dates import day
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.replies import Noted, ObserverReply
from particles_mcp.domain.intake import region
from particles_mcp.domain.intake.admit import without_private
from particles_mcp.domain.intake.region import SplitFile
from particles_mcp.formats.markdown.frontmatter import read_frontmatter
from particles_mcp.formats.memory_files import folding
from particles_mcp.formats.memory_files.archive import ArchiveEntry, read_archive, write_archive
from particles_mcp.formats.memory_files.foldable import FoldablePiece, ParsedNotes
from particles_mcp.formats.memory_files.folding import Segment
from particles_mcp.host.clients import shared_file
from particles_mcp.host.clients.projections import Target
from particles_mcp.host.clients.shared_file import SharedFile, read_shared
from particles_mcp.host.files.basics import write_atomically
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.projection.folded_lines import EntryBeliefs
from particles_mcp.service.sources import materials
from particles_mcp.service.sources.extract import extract_pending, reread_pending
from particles_mcp.service.sources.memory_files import harvest_files, harvest_memory_folder
from particles_mcp.service.sources.off_record import without_withheld
from particles_mcp.store.facts import erasures
from particles_mcp.store.indexes import jobs


class ProjectionReply(Noted):
    """What became of one file. With an `error`, it was left as it was and nothing is counted."""

    file: str
    changed: bool
    observer: NotRequired[ObserverReply]
    beliefs: NotRequired[int]
    folded: NotRequired[int]
    committed: NotRequired[bool]
    error: NotRequired[str]


class ProjectedFile(NamedTuple):
    """The file and its archive, as one attempt found them."""

    file: SharedFile
    archive: SharedFile
    split: SplitFile
    has_region: bool
    notes: ParsedNotes

    def unfolded(
        self, absent: dict[ArchiveEntry, EntryBeliefs], pieces: Iterable[FoldablePiece] = ()
    ) -> list[Segment]:
        """Return the file with `absent` entries put back. `pieces` are its own that may be folded."""
        bullets = region.projected_in(self.file.text)
        shown = {entry for entry, stated in absent.items() if not stated.beliefs.isdisjoint(bullets)}
        return folding.unfold(folding.segments_of(self.split, pieces), list(absent), shown)


def read_projected(memory: Memory, target: Target) -> ProjectedFile:
    file, folder = read_shared(target.file), os.path.dirname(target.file)
    split = region.split_at_region(file.text, file.path)
    has_region = split is not None
    if not split:
        lines, top = region.without_pointer(region.lines_of(file.text)), frontmatter_lines(file.text)
        split = SplitFile([*lines[:top], "", *lines[top:]], top, {})
    others = materials.files_under(folder, materials.MARKDOWN) if target.is_memory else []
    topics = [os.path.relpath(path, folder) for path in others if path != file.path]
    text = "".join(split.lines).replace("\r\n", "\n").replace("\r", " ")
    notes = ParsedNotes(materials.admitted_document(without_withheld(memory.home, file.path, text)), topics)
    return ProjectedFile(file, read_shared(target.archive(memory.home)), split, has_region, notes)


def frontmatter_lines(text: str) -> int:
    end = read_frontmatter(plain := text.replace("\r\n", "\n")).end
    return plain[:end].rstrip("\n").count("\n") + 1 if end else 0


async def harvest(memory: Memory, target: Target) -> None:
    """Harvest the archive and then the file, so that a folded belief is never without evidence."""
    file, archive = target.file, target.archive(memory.home)
    if not (target.is_memory and target.workspace):
        return
    _, problems = await harvest_files(memory, [archive], target.workspace)
    _, unread = await harvest_memory_folder(memory, os.path.dirname(file), target.workspace)
    problems += [problem for problem in unread if file in problem]
    await extract_pending(memory)
    # Folding compares these files' lines with the store by today's rules.
    for path in (archive, file):
        await reread_pending(memory, materials.memory_file_at(path).id)
    async with memory.store.read() as db:
        for path in (file, archive):
            if await jobs.waiting(db, materials.memory_file_at(path).id):
                problems.append(f"The extraction of {path} failed.")
    if problems:
        raise InputError(f"{file} could not be harvested, so its region stays as it is. {problems[0]}")


async def save(
    memory: Memory, target: Target, current: ProjectedFile, text: str, entries: Sequence[ArchiveEntry]
) -> bool:
    """Give the file this text and its archive these entries. False if someone else has written to the file.

    While the file is swapped, the archive holds both what enters it and what leaves it.
    """
    home, today = memory.home, day(memory.store.clock())
    without_purged = await purge_filter(memory, current.file)
    if text != current.file.text:
        shared_file.require_writable(target.file)
        staying = {(entry.text.strip(), entry.headings) for entry in entries}
        before = [entry for _, entry in read_archive(current.archive.text)]
        leaving = [entry for entry in before if (entry.text.strip(), entry.headings) not in staying]
        if len(before) - len(leaving) != len(entries):
            await _write_archive(memory, target, write_archive([*entries, *leaving], today))
        if not shared_file.replace(current.file, text, target.backup(home), without_purged):
            # The file still has its lines, and the next attempt may find them in other company.
            await _write_archive(memory, target, current.archive.text)
            return False
        await harvest(memory, target)
        shared_file.rescue(target.file, target.backup(home))
    await _write_archive(memory, target, write_archive(entries, today))
    return True


def archive_states_all(entries: Sequence[ArchiveEntry], pieces: Collection[FoldablePiece]) -> bool:
    """Whether an archive of these entries states all that the pieces do. If not, folding loses beliefs."""
    if not pieces:
        return True
    archive = write_archive(entries, day(0)).replace("\r\n", "\n")
    stated = ParsedNotes(materials.admitted_document(archive), ()).statements
    return all(piece.statements <= stated for piece in pieces)


async def purge_filter(memory: Memory, file: SharedFile) -> Callable[[str], str]:
    """Return a function that takes what is purged or private out of our copies of a file."""
    source = materials.memory_file_at(file.path)
    async with memory.store.read() as db:
        eraser = await erasures.of_source(db, source)
        bullets = await erasures.purged_among(db, region.bullets_in(file.text))

    def cleaned(text: str) -> str:
        text = without_private(without_withheld(memory.home, file.path, text))
        return eraser.document(source, region.without_bullets(text, bullets))

    return cleaned


async def _write_archive(memory: Memory, target: Target, text: str) -> None:
    if text != read_shared(path := target.archive(memory.home)).text:
        write_atomically(path, text.encode())
        await harvest(memory, target)
    if not text:
        with suppress(FileNotFoundError):
            os.unlink(path)
