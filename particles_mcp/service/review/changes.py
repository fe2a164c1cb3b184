"""Recent changes: what each act did to which beliefs, and whether it can still be taken back."""

from collections.abc import Iterable
from typing import NamedTuple

from particles_mcp.domain.core import ids
from particles_mcp.domain.core.dates import timestamp
from particles_mcp.domain.core.lifecycle import has_receipt
from particles_mcp.domain.core.projects import GLOBAL, UNBOUND, Workspace
from particles_mcp.domain.core.sources import Source
from particles_mcp.domain.core.view import View
from particles_mcp.service.core.arguments import end_of
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.observer import observing
from particles_mcp.store.db.database import Connection, Row
from particles_mcp.store.facts import corpus, events, inconsistencies, projects
from particles_mcp.store.facts.events import Effect

_EFFECTS_SHOWN = 8


class Change(NamedTuple):
    number: int
    at: str
    by: str
    action: str
    is_undone: bool
    receipt: str | None
    """What undoes all of it. Without one, each of its beliefs can be retracted or restored alone."""
    is_overtaken: bool
    """Whether later changes have left nothing of it to undo."""
    is_everywhere: bool
    projects: list[str]
    """The projects whose beliefs it touched, also beyond the one that is looking."""
    source: Source | None
    effects: list[Effect]
    more: int
    texts: dict[str, str]
    """The text of each belief that `effects` names."""

    @property
    def day(self) -> str:
        return self.at[:10]


async def recent_changes(
    memory: Memory,
    workspace: Workspace | None,
    as_of: str | None,
    limit: int,
    *,
    before: int | None = None,
    about: str | None = None,
    only_rulings: bool = False,
) -> list[Change]:
    """List the acts that changed a belief in view, newest first. `about` keeps to one belief's."""
    async with observing(memory, workspace, end_of("as_of", as_of)) as (db, view):
        acts = await events.with_effects(
            db, view, before or view.tx + 1, limit, only_rulings=only_rulings, about=about
        )
        names = await projects.project_names(db)
        return [await _change(db, view, act, names) for act in acts]


async def was_undone(memory: Memory, receipt: str) -> bool:
    async with memory.store.read() as db:
        return await events.is_undone(db, ids.transaction_in(receipt) or 0)


async def _change(db: Connection, view: View, act: Row, names: dict[str, str]) -> Change:
    number, at, actor, action, is_undone = act
    seen = await events.effects_of(db, view, number)
    is_whole = has_receipt(actor, action)
    # A receipt undoes an act in every project that it reached.
    reached = await events.effects_of(db, view._replace(scopes=None), number) if is_whole else seen
    effects = _each_once(seen)
    listed = [effect for effect in effects if effect.item.startswith(ids.BELIEF)]
    shown = listed[:_EFFECTS_SHOWN]
    if contested := [effect.item for effect in shown if effect.what == "CONTESTED"]:
        waiting = {
            (conflict.belief, conflict.challenger)
            for conflict in await inconsistencies.open_in(db, view, contested)
        }
        shown = [
            effect._replace(holds=(effect.item, effect.other) in waiting)
            if effect.what == "CONTESTED"
            else effect
            for effect in shown
        ]
    holds = any(effect.holds for effect in effects)
    sources = {effect.source for effect in effects if effect.source}
    return Change(
        number,
        timestamp(at),
        actor,
        action,
        bool(is_undone),
        ids.receipt_of(number) if is_whole and holds and not is_undone else None,
        not (holds or is_undone) and any(effect.what != "CONTESTED" for effect in effects),
        any(effect.scope in (GLOBAL, UNBOUND) or effect.item in view.widened for effect in reached),
        sorted({names[effect.scope] for effect in reached if effect.scope in names}),
        await corpus.source(db, *sources) if len(sources) == 1 else None,
        shown,
        len(listed) - len(shown),
        await events.texts_of(db, {item for effect in shown for item in (effect.item, effect.other) if item}),
    )


def _each_once(effects: Iterable[Effect]) -> list[Effect]:
    """Give a belief one line for each thing done to it, and let a replacement speak for its new belief."""
    lines: dict[tuple[str, str], Effect] = {}
    for effect in sorted(effects, key=lambda effect: (effect.what == "STATED", not effect.holds)):
        lines.setdefault((effect.item, effect.what), effect)
    for key, line in list(lines.items()):
        if line.what in ("prefer", "merge", "retract") and len(lines) > 1:
            # Such a ruling is told by what it retired.
            del lines[key]
        elif line.other:
            lines.pop((line.other, "WIDENED"), None)
            if line.what != "CONTESTED" and (new := lines.pop((line.other, "STATED"), None)):
                lines[key] = line._replace(holds=line.holds and new.holds)
    return list(lines.values())
