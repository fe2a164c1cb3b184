"""Recall for a command: the beliefs, and the passages of notes, that warn of it."""

from collections.abc import Sequence
from urllib.parse import unquote

from particles_mcp.domain.activity.commands import Run
from particles_mcp.domain.activity.programs import ALIASES
from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.dates import day
from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import OBSERVED_BY
from particles_mcp.domain.intake.wrapper import as_text
from particles_mcp.domain.recall.digest import is_trusted
from particles_mcp.domain.recall.reminders import Reminder
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import Memory
from particles_mcp.store.db.database import Connection
from particles_mcp.store.facts import evidence
from particles_mcp.store.indexes import advice

_NOTES = ("memory_file", "rule_file", "note")
_OF_ONE_PROGRAM = 150
_WARNINGS = 2
_OPTIONS = 8


async def warnings_of(
    memory: Memory, db: Connection, view: View, runs: Sequence[Run]
) -> list[Belief | Reminder]:
    """Return the strongest warnings, one from each source. A repeat finds the same, and adds none."""
    if not (found := await _mentioning(db, view, runs)):
        return []
    # Imported here because its patterns take time to compile, and most commands are in no note.
    from particles_mcp.domain.activity.warnings import caution_in
    from particles_mcp.domain.search.passages import without_retired

    if not (found := [stored for stored in found if caution_in(stored.content, runs)]):
        return []
    items = [stored.evidence.item for stored in found]
    beliefs = {belief.id: belief for belief in await load_beliefs(memory, db, view, items)}
    inside = await evidence.found_in(db, view, items)
    ranked: list[tuple[tuple[float, ...], str, Belief | Reminder]] = []
    for stored in found:
        said, belief = stored.evidence, beliefs.get(stored.evidence.item)
        text = without_retired(stored.content, [row for row in inside if row.evidence.passage == said.item])
        if (caution := caution_in(text, runs)) and (not belief or is_trusted(belief)):
            rank = (caution.force, caution.precision, bool(belief), said.origin == "user", said.date)
            warning = (
                _focused(memory, belief, caution.text) if belief else _quoted(memory, stored, caution.text)
            )
            ranked.append((rank, said.source, warning))
    best: dict[str, Belief | Reminder] = {}
    for _, source, warning in sorted(ranked, key=lambda entry: entry[0], reverse=True):
        best.setdefault(source, warning)
    return list(best.values())[:_WARNINGS]


async def _mentioning(db: Connection, view: View, runs: Sequence[Run]) -> list[StoredEvidence]:
    """Find what holds a program's name. For one that only looks around, the rules and lessons will do."""
    spans = {f"`{run.name.split()[0]}" for run in runs}
    texts = await advice.holding(db, sorted(spans.union(*map(_own_words, runs))))
    items = [item for item, text in texts.items() if any(_may_name(text, run) for run in runs)]
    for name in {run.name for run in runs if run.role}:
        from particles_mcp.domain.text.terms import certain_terms
        from particles_mcp.store.indexes import keywords

        tool, _, rest = name.partition(" ")
        # `gradlew` is another word than `gradle`.
        if terms := certain_terms(rest if rest and tool in ALIASES.values() else name):
            items += await keywords.notes_holding(db, view, terms, _OF_ONE_PROGRAM)
    return [
        stored
        for stored in await evidence.of_items(db, view, list(dict.fromkeys(items)))
        if stored.status == "ACTIVE"
        and stored.evidence.author not in (OBSERVED_BY, "web")
        and (stored.evidence.kind or stored.source_type in _NOTES)
    ]


def _own_words(run: Run) -> list[str]:
    """Return the verb and the long options, by which a rule may ban a run without spelling it out."""
    options = [word.partition("=")[0] for word in run.arguments if word.startswith("--") and word[2:]]
    return [*run.name.split()[1:][-1:], *options[:_OPTIONS]] if run.role and run.arguments else []


def _may_name(text: str, run: Run) -> bool:
    names = (f"`{run.name.split()[0]}`", f"`{run.name} ", f"`{run.name}`", *_own_words(run))
    return any(name in text for name in names)


def _focused(memory: Memory, belief: Belief, words: str) -> Belief:
    """Skip to the warning in a belief so long that a reminder would end before it."""
    room = memory.settings.recall.tool_context_entry_max_chars
    if len(belief.content) < room - 80 or words[:60] in belief.content[: room // 2]:
        return belief
    return belief._replace(content=f"{belief.content[: room // 3].rpartition(' ')[0]} … {words}")


def _quoted(memory: Memory, passage: StoredEvidence, words: str) -> Reminder:
    said, limit = passage.evidence, memory.settings.recall.tool_context_entry_max_chars
    name = unquote(passage.uri.rpartition("/")[2])[:60] if passage.uri.startswith("file:") else said.source
    place = ", ".join([name, day(said.date), *passage.bounds.notes])
    room = max(0, limit - len(place) - 6)
    return Reminder(said.item, as_text(f"- {words[:room]}{'…' * (len(words) > room)} [{place}]"))
