"""Replies for people to read. Stored text is always printed as text, never as markup."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from particles_mcp.domain.core.bounds import Bounds
from particles_mcp.domain.core.replies import (
    BeliefReply,
    BoundsReply,
    EvidenceReply,
    PassageReply,
    ResultsReply,
)
from particles_mcp.domain.text.phrases import counted
from particles_mcp.host.files.locations import location, place
from particles_mcp.service.search.show import HistoryReply, Shown

_PIPED_WIDTH = 1_000
_LEAST_COLUMN = 30
_PASSAGE_CHARS = 400


def say(*lines: str, style: str = "") -> None:
    for line in lines:
        _console().print(Text(line, style), soft_wrap=True)


def table(rows: Iterable[Sequence[str | Text]], headings: Sequence[str] = ()) -> None:
    """Print rows. The last column wraps, and goes below the others on a narrow terminal. Nothing is cut."""
    cells = [[Text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    if not cells:
        return
    fixed = sum(max(map(len, column)) + 2 for column in list(zip(*cells, strict=True))[:-1])
    if _console().width - fixed < _LEAST_COLUMN:
        _print_trimmed(
            Group(*(Text("\n").join([Text("  ").join(row[:-1]), row[-1], Text()]) for row in cells))
        )
        return
    grid = Table(box=None, show_header=bool(headings), header_style="bold", pad_edge=False)
    for number, heading in enumerate(headings or [""] * len(cells[0]), 1):
        grid.add_column(heading, no_wrap=number < len(cells[0]), overflow="fold")
    for row in cells:
        grid.add_row(*row)
    _print_trimmed(grid)


def answer(question: str) -> str:
    """Ask a question, on stderr so that stdout holds only the reply."""
    print(question, end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip()


def confirmed(question: str) -> bool:
    return answer(f"{question} [y/N]: ").lower() in ("y", "yes")


def holdings(reply: Mapping[str, Any]) -> str:
    return f"{counted(reply['beliefs'], 'belief')} and {counted(reply['passages'], 'passage')}"


def action_of(change: Mapping[str, Any], reply: Mapping[str, Any]) -> str:
    """Return "would create" for a dry run and otherwise "created", and so for each action."""
    return f"would {change['action']}" if reply["dry_run"] else f"{change['action']}d"


def results(reply: ResultsReply) -> None:
    if "answer" in reply:
        say(reply["answer"], "")
    result_table(reply["results"])
    if not reply["results"]:
        say(reply.get("hint", "Nothing found."))
    note(reply)


def result_table(found: Iterable[BeliefReply | PassageReply]) -> None:
    table(map(result_row, found), ("Id", "Kind", "Conf", "Content"))


def item(reply: Shown) -> None:
    """What `show` gives: a belief, a passage, a source or an inconsistency."""
    if reply["type"] == "INCONSISTENCY":
        say(f"{reply['id']}: {'an open' if reply['open'] else 'a settled'} conflict. {reply['reason']}", "")
        result_table(reply["sides"])
        return
    if reply["type"] == "source":
        say(f"{location(reply['uri'])} gives {holdings(reply)}.")
        return
    say(reply["content"], "", style="bold")
    if reply["type"] == "passage":
        table([("Id", reply["id"]), ("Date", reply["date"]), ("Source", _origin(reply))])
        return
    explained = (
        "stated {stated:g} x trust {trust:g} ({origin}) x recency {recency:g} x drift {drift:g}".format(
            **reply["confidence"]
        )
    )
    fields = {
        "Id": reply["id"],
        "Kind": reply["kind"],
        "Status": ", ".join([reply["status"], *reply.get("flags", [])]),
        "Confidence": f"{reply['effective_confidence']:.2f} = {explained}",
        "Scope": ", ".join(_scope(reply)),
        "Drift": reply.get("drift"),
        "Later": "\n".join(_remarks(reply)),
        "Subjects": ", ".join(reply["subjects"]),
        "Tags": ", ".join(reply["tags"]),
    }
    table((name, value) for name, value in fields.items() if value)
    _section("Evidence", ((row["date"], row["author"], _evidence(row)) for row in reply["evidence"]))
    history: list[tuple[str, str, Text]] = [
        (row["date"], row["status"], _change(row, reply["id"])) for row in reply["history"]
    ]
    history += [
        (row["date"], "KEPT BOTH", Text(f"this and {row['id']}")) for row in reply.get("kept_with", ())
    ]
    _section("History", sorted(history, key=lambda row: row[0]))
    _section(
        "Conflicts",
        ((row["id"], f"{' against '.join(row['ids'])}: {row['reason']}") for row in reply["conflicts"]),
    )
    note(reply)


def _origin(result: BeliefReply | PassageReply) -> str:
    commit = result.get("commit")
    return f"commit {commit}" if commit else place(result["source"])


def note(reply: Mapping[str, Any]) -> None:
    if "note" in reply:
        say(reply["note"], style="yellow")


def result_row(result: BeliefReply | PassageReply) -> Sequence[str | Text]:
    content = " ".join(result["content"].split())
    if result["type"] == "passage":
        speaker = f"{result['speaker']}: " if "speaker" in result else ""
        content = speaker + content[:_PASSAGE_CHARS] + "…" * (len(content) > _PASSAGE_CHARS)
        kind, confidence, author = "passage", "", ""
        marks = [f"states the retired {belief}" for belief in result.get("retired", ())]
    else:
        kind, confidence = result["kind"], f"{result['effective_confidence']:.2f}"
        author = f"from {result['person']}  " if "person" in result else ""
        marks = [mark for mark in (result["status"], *result.get("flags", ())) if mark != "ACTIVE"]
    marks += _scope(result)
    text = Text.assemble(
        content,
        (f"  [{', '.join(marks)}]" if marks else "", "yellow"),
        ("".join(f"\n{remark}" for remark in _remarks(result)), "yellow"),
        (f"\n{result['date']}  {author}{_origin(result)}", "dim"),
    )
    return Text(result["id"], "cyan"), kind, confidence, text


def _remarks(reply: Mapping[str, Any]) -> list[str]:
    later = reply.get("later_remarks", ())
    return [f"On {remark['date']} you said: {' '.join(remark['user_said'].split())}" for remark in later]


def _scope(reply: BoundsReply) -> list[str]:
    return Bounds(tuple(reply.get("paths", ())), reply.get("task", ""), reply.get("branch", "")).notes


def _evidence(evidence: EvidenceReply) -> Text:
    details = [place(evidence), evidence.get("project") or evidence["scope"]]
    details += [f"from {evidence['person']}"] if "person" in evidence else []
    details += [f"through {evidence['client']}"] if "client" in evidence else []
    details += [evidence["status"]] if evidence["status"] != "ACTIVE" else []
    return Text.assemble(evidence["quote"], (f"\n{', '.join(details)}", "dim"))


def _change(change: HistoryReply, shown_id: str) -> Text:
    other = f"{change['content']} ({change['id']}) " if change["id"] != shown_id else ""
    return Text.assemble(
        other, (f"by {change['by']}" + (f": {change['reason']}" if "reason" in change else ""), "dim")
    )


def _section(title: str, rows: Iterable[Sequence[str | Text]]) -> None:
    if rows := list(rows):
        say("", title, style="bold")
        table(rows)


def _print_trimmed(renderable: RenderableType) -> None:
    console = _console()
    with console.capture() as captured:
        console.print(renderable)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def _console() -> Console:
    # Piped text is not wrapped, so that it can be searched.
    return Console(highlight=False, width=None if sys.stdout.isatty() else _PIPED_WIDTH)
