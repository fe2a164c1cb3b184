"""Why something is or is not told. It asks the code that decides, and only puts the answer in words."""

from typing import Literal, NamedTuple

from particles_mcp.domain.activity.cue import Cue
from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.dates import day
from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.view import Reader, View
from particles_mcp.domain.recall.digest import is_trusted
from particles_mcp.host.clients.hook_clients import takes_context
from particles_mcp.service.core.checkout import checkout_of
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.narrowing import is_deleted_note, narrowed
from particles_mcp.service.recall.recollecting import is_tellable, sort_of
from particles_mcp.service.recall.remind import checkout_for
from particles_mcp.service.recall.render_digest import resident_at_start
from particles_mcp.service.recall.resident import Resident
from particles_mcp.service.recall.session_report import command
from particles_mcp.store.db.database import Connection
from particles_mcp.store.facts import evidence, projects

_WHO = {"user": "you", "agent": "an agent", "model": "a model"}
_ON_CUE = "only when a prompt or a tool call bears on it"
_EDIT = "To stop that, edit the file. Removing it from memory is not enough."

Code = Literal[
    "at_start", "in_region", "loaded_by_client", "repeated", "no_room", "on_cue", "scoped", "not_in_checkout",
    "retired", "proposed", "other_project", "weak", "passage", "on_request", "switched_off", "on_engine",
]  # fmt: skip


class Reason(NamedTuple):
    code: Code
    sentence: str
    next_step: str = ""


class NextStart(NamedTuple):
    """A session that would begin now, with its digest and what its client would load."""

    session: Session
    digest: str
    reader: Reader
    listed: list[str]
    """The beliefs in the digest."""


class Reasons(NamedTuple):
    """What recall decides for the next session, through each of the views that it reads by."""

    memory: Memory
    db: Connection
    start: NextStart
    resident: Resident
    store: View
    project: View
    at_prompt: View
    at_tool: View
    at_start: View

    async def of(self, item: str) -> tuple[View, Reason] | None:
        """Return the view that has an item, which is this project's if it can be, and the item's reason."""
        for view in (self.project, self.store):
            beliefs = await load_beliefs(self.memory, self.db, view, [item])
            for stored in [belief.lead for belief in beliefs] or await self._active(view, item):
                if stored.status != "ACTIVE":
                    return view, await self._retired(view, stored)
                return view, await (self._here if view is self.project else self._elsewhere)(stored)
        return None

    async def _active(self, view: View, item: str) -> list[StoredEvidence]:
        return [row for row in await evidence.of_items(self.db, view, [item]) if row.status == "ACTIVE"]

    async def _retired(self, view: View, stored: StoredEvidence) -> Reason:
        item, until = stored.evidence.item, stored.evidence.valid_until
        if stored.status == "PROPOSED":
            return Reason("proposed", "Not told: it waits for your approval.", self._to("decide", "review"))
        if until and until <= view.now and stored.status == "PROVENANCE_STALE":
            return Reason("retired", f"Not told: it held only until {day(until)}.", self._to_state_it())
        who, when = _WHO.get(stored.by, "Particles"), day(stored.since)
        if stored.status == "PROVENANCE_STALE":
            events = [each for each in await evidence.events_of(self.db, view, [item]) if each.reason]
            cause = max(events).reason if events else ""
            said = f"{who} set it aside on {when}. {cause}".strip()
        else:
            act = f"replaced it with {stored.successor}" if stored.successor else "retired it"
            said = f"{who} {act} on {when}."
        if item in self.resident.outdated:
            said += " A region still lists it, so the digest says that it is no longer true."
        return Reason("retired", f"Not told: {said}", self._to("bring it back", f"restore {item}"))

    async def _elsewhere(self, stored: StoredEvidence) -> Reason:
        name = (await projects.project_names(self.db)).get(stored.evidence.scope)
        whose = f"it belongs to the project {name}" if name else "no project is known for it"
        target = stored.evidence.item if stored.evidence.kind else f"--entry {stored.evidence.source}"
        step = self._to("have it in every project", f"memory widen {target}")
        return Reason("other_project", f"Not told here: {whose}.", step)

    async def _here(self, stored: StoredEvidence) -> Reason:
        item, client = stored.evidence.item, self.start.session.client
        if item in self.resident.loaded:
            return Reason(
                "loaded_by_client", f"Not told by Particles: {client} loads its file by itself.", _EDIT
            )
        if item in self.start.reader.projected:
            return Reason(
                "in_region", "Told at every start, in the region that Particles keeps in a loaded file."
            )
        if item in self.start.listed:
            return Reason("at_start", f"Told at every start.{await self._branch(item)}")
        if not (rows := await self._active(self.at_prompt, item)) or is_deleted_note(self.memory, stored):
            said = "Not told: its file is not in this checkout."
            return Reason("not_in_checkout", said, "It is told again when the file is back.")
        if not await self._active(self.at_start, item):
            bounds = " and ".join(rows[0].bounds.notes)
            if not await self._active(self.at_tool, item):
                return Reason(
                    "loaded_by_client",
                    f"It is {bounds}, and {client} loads its file when it works there.",
                    _EDIT,
                )
            return Reason(
                "scoped",
                f"Not told at the start: it is {bounds}, and waits for a prompt or an edit.",
            )
        return await self._left_out_of_the_start(stored)

    async def _left_out_of_the_start(self, stored: StoredEvidence) -> Reason:
        item, recall = stored.evidence.item, self.memory.settings.recall
        beliefs = await load_beliefs(self.memory, self.db, self.project, [item])
        cause = self.resident.left_out.get(item)
        if beliefs and (cause == "weak" or not is_trusted(beliefs[0])):
            return self._weak(beliefs[0])
        if cause and not recall.auto_session_context:
            return Reason(
                "switched_off", "Not told at the start: recall.auto_session_context is off in config."
            )
        if cause == "repeated":
            return Reason("repeated", "Not told at the start: the session has the same in other words.")
        if cause == "no_room":
            step = self._to("make room, retire what is stale", "curate")
            return Reason("no_room", f"The start has no room for it, so it is told {_ON_CUE}.", step)
        if not is_tellable(stored):
            if beliefs and beliefs[0].kind == "lesson" and stored.source_type != "web_page":
                return Reason(
                    "on_cue", "Told when its error comes again or, if it is a trap, at its command."
                )
            return Reason(
                "on_request", "Never told unasked, but the agent can find it with query.", self._to_state_it()
            )
        is_on = recall.auto_retrieve and recall.auto_prompt_context
        if not (is_on and takes_context(self.start.session.client, "user-prompt-submit")):
            return Reason("switched_off", "Not told at the start, and recall at a prompt is off here.")
        if not beliefs:
            said = "It is only a passage and no belief, so it is told only when a prompt bears on it."
            return Reason("passage", said, self._to_state_it())
        return Reason("on_cue", f"Told {_ON_CUE}.{await self._branch(item)}", self._to_state_it())

    def _weak(self, belief: Belief) -> Reason:
        fault = "old" if "aged" in belief.flags else "weak"
        told = "Told only as part of its note" if sort_of(belief.lead) == "note" else "Not told"
        said = f"{told}: it is too {fault}, with a confidence of {belief.factors.effective:.2f}."
        return Reason("weak", said, self._to_state_it())

    async def _branch(self, item: str) -> str:
        beliefs = await load_beliefs(self.memory, self.db, self.at_start, [item])
        branch = beliefs[0].bounds.branch if beliefs else ""
        return (
            f" It is marked as from the branch {branch}, which this checkout has not merged."
            if branch
            else ""
        )

    def _to(self, purpose: str, words: str) -> str:
        return f"To {purpose}: {command(self.memory, words)}"

    def _to_state_it(self) -> str:
        return self._to("have it told at every start", 'remember "..."')


async def reasons_for(
    memory: Memory, db: Connection, start: NextStart, project: View, store: View
) -> Reasons:
    """Decide, as the hooks would, what the next session is told from this machine's store."""
    workspace = start.session.workspace
    checkout = await checkout_of(memory, workspace)
    at_start, resident = await resident_at_start(
        memory, db, project, start.reader._replace(checkout=checkout)
    )
    at_prompt = await narrowed(db, project, checkout, at=None)
    at_a_file = await checkout_for(memory, workspace, Cue("", client=start.session.client))
    at_tool = await narrowed(db, project, at_a_file, at=None)
    return Reasons(memory, db, start, resident, store, project, at_prompt, at_tool, at_start)
