"""Recall for a tool call: what is known about its file or command, and how its error was fixed before."""

from collections.abc import Iterable, Sequence
from posixpath import join, normpath
from typing import NamedTuple
from urllib.parse import unquote
from zlib import crc32

from particles_mcp.domain.activity.commands import Command, same_check
from particles_mcp.domain.activity.signatures import TRAP, error_keys, signature
from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.bounds import Bounds, Checkout
from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.ids import fold
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.statements import Step
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import OBSERVED_BY
from particles_mcp.domain.intake.wrapper import as_text
from particles_mcp.domain.recall import mentions
from particles_mcp.domain.recall.digest import STANDING, belief_line, is_trusted
from particles_mcp.domain.recall.reminders import Budget, Reminder, in_digest, ran, render_reminders
from particles_mcp.domain.text.phrases import code, listing
from particles_mcp.host.state.told import AnyLedger
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.narrowing import loaded_among, narrowed
from particles_mcp.service.core.observer import observe_session
from particles_mcp.service.recall.at_command import warnings_of
from particles_mcp.service.recall.commits import commit_reminder, commits_about
from particles_mcp.store.db.database import Connection
from particles_mcp.store.facts import evidence, rule_files, sessions
from particles_mcp.store.indexes import advice

_MAX_FILES, _MAX_PLACES = 8, 24
_RULES_OF_A_FILE = 5
_CANDIDATES = 40
_OF_ONE_PROGRAM, _COMPARED = 400, 8
_LESSONS = 3
_VALIDATORS = 2
_MIN_QUOTED_CHARS = 15


class ToolCall(NamedTuple):
    """The files that a call changes, its command, and the folder that it runs in, named as in the project."""

    files: Sequence[str]
    command: Command
    folder: str = ""
    session: str = ""
    names: Sequence[int] = ()

    @property
    def places(self) -> list[str]:
        """Its files, the folders that it works in, and each operand, which may be a path."""
        places = list(self.files)
        for run in (run for run in self.command.runs if run.role):
            paths = [".", *(word.rpartition("=")[2] for word in run.arguments)]
            places += [normpath(join(self.folder, run.folder, path)) for path in paths]
        return list(dict.fromkeys(places))[:_MAX_PLACES]


async def recall_for_tool(
    memory: Memory, workspace: Workspace, checkout: Checkout, ledger: AnyLedger, call: ToolCall
) -> str:
    """Return reminders of the warnings, rules, lessons, checks and commits for a call's files or command.

    A lesson that the digest listed is told again at its file, and a warning at its command. A check that
    the session has run, and what it learnt from that, are no news to it.
    """
    files, command, told = call.files[:_MAX_FILES], call.command, ledger.told()
    if command.role == "check" and ran(command.name) not in told:
        with ledger.telling() as keys:
            keys.add(ran(command.name))
    view = (await observe_session(memory, workspace)).view
    async with memory.store.read() as db:
        view = await narrowed(db, view, checkout, call.places)
        warnings = await warnings_of(memory, db, view, command.runs)
        matches = await _about_files(db, view, files) + await _about_command(db, view, call, told)
        beliefs = await _best_first(memory, db, view, await _without_ordinary_fixes(db, matches))
        checks = [check for file in files for check in await _validators(db, view, file, told)]
        scoped = await _for_these_paths(memory, db, view, checkout, files) if files else []
        commits = await commits_about(db, view, call.session, files, call.names, told)
    rules = [belief for belief in beliefs if belief.kind in STANDING and in_digest(belief.id) not in told]
    lessons = [
        belief
        for belief in beliefs
        if belief.kind == "lesson" and (files or in_digest(belief.id) not in told)
    ][:_LESSONS]
    # The best lesson comes early, or a file with many rules would never show one.
    pointers = [each for each in scoped if isinstance(each, Reminder)]
    found = [*warnings, *lessons[:1], *pointers, *rules, *scoped, *lessons[1:], *checks]
    found += [commit_reminder(commit, memory.settings.recall) for commit in commits]
    if not (reminders := [_reminder(memory, each) if isinstance(each, Belief) else each for each in found]):
        return ""
    about = listing(files, 3) if files else code(command.name or " ".join(command.runs[0].words))
    with ledger.telling() as told:
        return render_reminders(about, reminders, told, _budget(memory))


async def _for_these_paths(
    memory: Memory, db: Connection, view: View, checkout: Checkout, at: Sequence[str]
) -> list[Belief | Reminder]:
    """Return the first rules of each rule file that is for some paths and in view, the nearest file first.

    One that says more than that is named, so that the agent can read it whole. What a file repeats of
    another, as the copies for several clients do, is left out.
    """
    view, seen = await narrowed(db, view, checkout, at), set[str]()
    found: list[Belief | Reminder] = []
    files = [file for file in await rule_files.in_scopes(db, view.scopes) if file.source not in view.hidden]
    for file in sorted(
        (file for file in files if file.details.paths), key=lambda file: -len(file.details.name)
    ):
        rows = await evidence.of_sources(db, view, [file.source])
        stated = sorted((row.evidence for row in rows if row.evidence.kind), key=lambda said: said.line)
        items = [said.item for said in stated]
        seen |= await loaded_among(db, view, checkout, items, at)
        stated = [said for said in stated if said.item not in seen]
        seen.update(items)
        rules = [said.item for said in stated if said.kind in STANDING][:_RULES_OF_A_FILE]
        if len(stated) > len(rules):
            name, scope = (
                file.details.name or unquote(file.uri.removeprefix("file://")),
                Bounds(file.details.paths).notes[0],
            )
            found.append(
                Reminder(
                    f"file:{crc32(name.encode())}",
                    as_text(f"- Read {code(name)} for all that it says [{scope}]"),
                )
            )
        beliefs = await load_beliefs(memory, db, view, rules)
        found += [belief for belief in beliefs if is_trusted(belief)]
    return found


async def recall_for_failure(
    memory: Memory, workspace: Workspace, checkout: Checkout, ledger: AnyLedger, failure: Step
) -> str:
    """Return reminders of the lessons that were drawn from this error, or that quote its message."""
    messages = [error.rpartition(": ")[2] for error in failure.errors if signature(error)]
    view = (await observe_session(memory, workspace)).view
    async with memory.store.read() as db:
        view = await narrowed(db, view, checkout, None)
        matches = await evidence.labelled(db, view, "error", error_keys(failure.errors, failure.command))
        quoting = await advice.holding(
            db, [message for message in messages if len(message) >= _MIN_QUOTED_CHARS]
        )
        matches += await _active(db, view, quoting)
        lessons = (await _best_first(memory, db, view, matches))[:_LESSONS]
    if not lessons:
        return ""
    with ledger.telling() as told:
        reminders = [
            Reminder(f"error:{lesson.id}", f"- It is the error of {lesson.id}, which was recalled above.")
            if lesson.id in told
            else _reminder(memory, lesson)
            for lesson in lessons
        ]
        text = render_reminders("this error, which has been seen before", reminders, told, _budget(memory))
        told.update(f"error:{lesson.id}" for lesson in lessons if lesson.id in told)
    return text


async def _about_files(db: Connection, view: View, files: Sequence[str]) -> list[StoredEvidence]:
    tied = await evidence.labelled(db, view, "subject", list(map(fold, files)))
    likely = await advice.holding(db, sorted({clue for file in files for clue in mentions.clues_for(file)}))
    naming = [item for item, text in likely.items() if any(mentions.names_file(text, file) for file in files)]
    return tied + await _active(db, view, naming)


async def _about_command(db: Connection, view: View, call: ToolCall, told: set[str]) -> list[StoredEvidence]:
    command = call.command
    of_program = (await evidence.labelled(db, view, "command", command.programs))[-_OF_ONE_PROGRAM:]
    failed = await evidence.label_names(db, of_program, "command")
    # Comparing commands takes time, so only those with the most words in common are compared.
    words = set(command.name.split())
    closest = sorted(
        dict.fromkeys(reversed(failed.values())), key=lambda name: -len(words & set(name.split()))
    )
    same = {
        name
        for name in closest[:_COMPARED]
        if same_check(name, command.name) or same_check(command.name, name)
    }
    others = {run.name for run in command.runs if run.role != "check"}
    checks = [name for name in command.programs if command.role == "check" and name not in others]
    likely = await advice.holding(db, checks)
    naming = [item for item, text in likely.items() if mentions.names_program(text, checks)]
    lessons = [stored for stored in of_program if failed[stored.id] in same]
    own = {
        stored.evidence.item
        for stored in lessons
        if stored.evidence.session == call.session and ran(failed[stored.id]) in told
    }
    found = lessons + await _active(db, view, naming)
    return [stored for stored in found if stored.evidence.item not in own]


async def _without_ordinary_fixes(db: Connection, matches: Sequence[StoredEvidence]) -> list[StoredEvidence]:
    """Leave out the inferred lessons that are no traps. They wait for their error."""
    inferred = [stored for stored in matches if stored.evidence.author == OBSERVED_BY]
    tags = await evidence.label_names(db, inferred, "tag")
    ordinary = {stored.id for stored in inferred if tags.get(stored.id) != TRAP}
    return [stored for stored in matches if stored.id not in ordinary]


async def _active(db: Connection, view: View, beliefs: Iterable[str]) -> list[StoredEvidence]:
    return [
        stored for stored in await evidence.of_items(db, view, list(beliefs)) if stored.status == "ACTIVE"
    ]


async def _best_first(
    memory: Memory, db: Connection, view: View, matches: Iterable[StoredEvidence]
) -> list[Belief]:
    """Load the trusted rules and lessons that this evidence supports, best first."""
    useful = (stored.evidence for stored in matches if stored.evidence.kind in (*STANDING, "lesson"))
    latest = sorted(useful, key=lambda stated: (stated.origin != "user", -stated.date))
    beliefs = await load_beliefs(
        memory, db, view, list(dict.fromkeys(stated.item for stated in latest))[:_CANDIDATES]
    )
    trusted = (belief for belief in beliefs if is_trusted(belief))
    return sorted(trusted, key=lambda belief: -belief.factors.effective * belief.marks.lift)


async def _validators(db: Connection, view: View, file: str, told: set[str]) -> list[Reminder]:
    """Return a reminder of the commands that checked earlier changes to the file, if there are any."""
    commands = [tally.command for tally in await sessions.tallies(db, view, file)][:_VALIDATORS]
    commands = [command for command in commands if ran(command) not in told]
    line = (
        as_text(f"Earlier changes to {code(file)} were checked with {listing(commands, _VALIDATORS)}.")
        if commands
        else ""
    )
    # One command often checks every file, and is worth saying once.
    return [Reminder(f"check:{crc32(repr(commands).encode())}", f"- {line}")] if line else []


def _reminder(memory: Memory, belief: Belief) -> Reminder:
    """Return the belief as a reminder, shortened to the limit for one entry."""
    limit = memory.settings.recall.tool_context_entry_max_chars
    if (excess := len(belief_line(belief)) - limit) > 0:
        belief = belief._replace(content=belief.content[: max(0, len(belief.content) - excess - 1)] + "…")
    return Reminder(belief.id, belief_line(belief))


def _budget(memory: Memory) -> Budget:
    return Budget(
        memory.settings.recall.tool_context_max_items, memory.settings.recall.tool_context_max_chars
    )
