"""No line of the user's is lost, whatever edits, appends and crashes fall between the steps of a cycle."""

import asyncio
import itertools
import os
from contextlib import suppress
from pathlib import Path

import pytest

from particles_mcp.host.clients.projections import memory_target
from particles_mcp.host.repository.workspace import identify
from particles_mcp.host.state.home import find_home
from particles_mcp.service.core.config import load_settings
from particles_mcp.service.core.memory import open_memory
from particles_mcp.service.projection import regions
from particles_mcp.service.review.listing import Listing, list_beliefs
from particles_mcp.service.search.status import status
from particles_mcp.store.db.database import Store

SHAPES = (
    "- The {} service is written in Go.",
    "Always ask the {} team before a release.",
    "## About {}",
    "- [{0}]({0}.md) — a topic",
    "{}?",
)


class Crash(BaseException):
    pass


class Scene:
    """A MEMORY.md, what its user has written, and a hand on each step that changes a file or the store."""

    def __init__(self, box, project, rng, monkeypatch):
        self.rng, self.written, self.interruption = rng, set(), None
        self.file = box.write(box.sessions_folder(project) / "memory/MEMORY.md", "# Notes\n")
        self.target = memory_target(str(self.file.parent), "memory", identify(str(project)))
        self.memory = open_memory(find_home(), load_settings(find_home())[0], "memory")
        self.names = (
            "".join(letters) + "ix" for letters in itertools.product("bdfghjklmnpw", "aeou", "rstvz")
        )
        self.late = []
        for owner, name in ((os, "replace"), (os, "link"), (os, "fsync"), (os, "unlink"), (Store, "write")):
            monkeypatch.setattr(owner, name, self.interruptible(getattr(owner, name)))

    def interruptible(self, step):
        def run(*arguments, **options):
            if self.interruption and next(self.interruption[0]):
                act, self.interruption = self.interruption[1], None
                act()
            return step(*arguments, **options)

        return run

    def new_line(self, shape=None):
        self.written.add(line := (shape or self.rng.choice(SHAPES)).format(next(self.names)))
        return f"{line}\n"

    def append(self, shape=None):
        with self.file.open("a") as file:
            file.write(self.new_line(shape))

    def append_slowly(self):
        """It has the file open now, and writes when the cycle is over."""
        self.late.append(self.file.open("a"))

    def insert(self):
        lines = self.file.read_text().splitlines(keepends=True)
        lines.insert(self.rng.randrange(len(lines) + 1), self.new_line())
        self.file.write_text("".join(lines))

    def reword_a_bullet(self):
        lines = self.file.read_text().splitlines(keepends=True)
        if bullets := [
            at for at, line in enumerate(lines) if " `p-" in line and line.strip() not in self.written
        ]:
            at = self.rng.choice(bullets)
            lines[at] = (
                lines[at]
                .replace(" the ", f" the {next(self.names)} ")
                .replace("The ", f"The {next(self.names)} ")
            )
            self.written.add(lines[at].strip())
            self.file.write_text("".join(lines))

    def crash(self):
        raise Crash

    async def cycle(self, act=None):
        steps = itertools.count(-self.rng.randrange(14))
        self.interruption = act and ((step >= 0 for step in steps), act)
        with suppress(Crash):
            await regions.project(self.memory, self.target, asked=True)
        self.interruption = None
        if self.late:
            with self.late.pop() as file:
                file.write(self.new_line())
            await self.cycle()

    def kept(self):
        files = (self.file, Path(self.target.archive(self.memory.home)))
        return {line for file in files if file.exists() for line in file.read_text().split("\n")}

    async def beliefs(self):
        return (await list_beliefs(self.memory, None, Listing(limit=200)))["results"]

    async def everything(self):
        files = [self.file, *Path(self.target.state(self.memory.home)).glob("MEMORY.archive.md")]
        stamps = [(file.read_bytes(), file.stat().st_mtime_ns) for file in files]
        return stamps, await self.beliefs(), await status(self.memory, None)


async def play(scene, *, crashes):
    acts = [None, scene.append, scene.append_slowly, scene.insert, *[scene.crash] * crashes]
    await scene.cycle()
    # Lines that are written later may leave nothing that can be folded.
    scene.append("- The {} service is written in Go.")
    await scene.cycle()
    for _ in range(25):
        for _ in range(scene.rng.randrange(3)):
            scene.rng.choice([scene.append, scene.insert, scene.reword_a_bullet])()
        await scene.cycle(scene.rng.choice(acts))
        assert scene.written <= scene.kept()

    for _ in range(2):
        await scene.cycle()
    settled = await scene.everything()
    await scene.cycle()
    assert await scene.everything() == settled
    assert len(settled[0]) == 2

    await regions.remove_region(scene.memory, scene.target)
    # The region's blank line stays if the user has written on both sides of it.
    lines = list(filter(None, scene.file.read_text().splitlines()))
    assert sorted(lines) == sorted({"# Notes", *scene.written})


@pytest.mark.sqlite_only
@pytest.mark.parametrize("seed", range(4))
def test_every_line_is_always_in_the_file_or_the_archive_and_an_idle_cycle_changes_nothing(
    box, shop, monkeypatch, rng, seed
):
    async def run():
        scene = Scene(box, shop, rng, monkeypatch)
        try:
            await play(scene, crashes=seed % 4 > 0)
        finally:
            await scene.memory.store.close()

    asyncio.run(run())
