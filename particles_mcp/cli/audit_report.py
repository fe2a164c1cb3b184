"""An audit's reply in words: as text for a terminal or Markdown, and as an HTML page."""

import os
import shlex
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from urllib.parse import unquote

from particles_mcp.cli.cost import check_line, outcome_lines
from particles_mcp.cli.render import say
from particles_mcp.domain.core.replies import BeliefReply
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.core.sources import TOPICS_URI
from particles_mcp.domain.review.findings import KINDS, FindingKind, FindingReply
from particles_mcp.domain.text.phrases import counted
from particles_mcp.host.clients.claude_code import INDEX_CHARS, INDEX_LINES, projects_folder
from particles_mcp.host.files.basics import is_within
from particles_mcp.host.files.locations import location
from particles_mcp.service.audit.census import AuditReply

_QUOTED_CHARS = 220
_PER_CLASS_ON_A_PAGE = 100
NAMES = {
    "SECRET": ("secret in plain text", "secrets in plain text"),
    "CONTRADICTION": ("potential contradiction", ""),
    "PAST_LOAD_LIMIT": ("MEMORY.md line past the load limit", "MEMORY.md lines past the load limit"),
    "DRIFTED": ("fact that has drifted from the code", "facts that have drifted from the code"),
    "BROKEN_LINK": ("broken link", ""),
    "UNINDEXED": ("note that the index does not reach", "notes that the index does not reach"),
    "STALE": ("probably-stale fact", ""),
    "DEPENDENT": ("belief that rests on a changed fact", "beliefs that rest on a changed fact"),
    "DUPLICATE": ("likely-duplicate belief pair", ""),
    "PROPOSED": ("belief awaiting approval", "beliefs awaiting approval"),
    "UNCAPTURED_SOURCE": ("cited source never captured", "cited sources never captured"),
}
_MINOR = ("UNCAPTURED_SOURCE",)
_ADVICE = {
    "SECRET": "The store masks them, but your files do not. Rotate each, and take it out of its file.",
    "CONTRADICTION": "An agent may act on either side. Correct the note, or choose a side.",
    "PAST_LOAD_LIMIT": f"Claude Code loads {INDEX_LINES} lines or {INDEX_CHARS:,} characters, so no session "
    "reads these. Move detail into topic files.",
    "DRIFTED": "Each names something that is gone from the repository, or a version that it has left behind.",
    "BROKEN_LINK": "Correct each link, or remove it.",
    "UNINDEXED": "A session finds a note through MEMORY.md. Add a line for each, or delete the note.",
    "STALE": "Keep what still holds, and take the rest out.",
    "DEPENDENT": "Each may have been true only of the old value. Correct it, or keep it.",
    "DUPLICATE": "Merge a pair if it says one thing, or else rule it --both-valid.",
    "PROPOSED": "They are in no digest or result until you keep them.",
    "UNCAPTURED_SOURCE": "Notes point at these, and the store cannot quote them until they are deposited.",
}
_LOCAL_ONLY = (
    "Only local checks ran, and no model was called. They catch changed values and flat denials. "
    "A model would also find contradictions in other words, and judge the duplicates."
)


def print_report(reply: AuditReply) -> None:
    for line in report_of(reply).split("\n"):
        style = (
            "bold" if line.startswith(("## ", "INCOMPLETE")) else "cyan" if line.startswith("Next") else ""
        )
        say(line, style=style)


def report_of(reply: AuditReply) -> str:
    sections = (_section(reply, kind) for kind in _kinds_in(reply))
    blocks = [_opening_of(reply), *_problems_of(reply), *_summary(reply), *sections, *_closing_of(reply)]
    return "\n\n".join(blocks)


def page_of(reply: AuditReply) -> str:
    """Render the report as one HTML page that needs no other file."""
    # Imported here because no other command needs Jinja.
    from particles_mcp.formats.plain.templating import templates

    filters: dict[str, Callable[..., object]] = {
        "beliefs": _beliefs_in,
        "origin": partial(_origin_of, reply),
        "place": partial(_place_in, reply),
    }
    page = templates(filters).get_template("audit.html")
    return page.render(
        complete=reply["complete"],
        has_beliefs=bool(reply["beliefs"]),
        opening=_opening_of(reply).split("\n"),
        problems=list(_problems_of(reply)),
        sections=[_page_section(reply, kind) for kind in _kinds_in(reply)],
        closing=list(_closing_of(reply)),
    )


def _kinds_in(reply: AuditReply) -> list[FindingKind]:
    """List the kinds that the report has something to say of. Beliefs with no subject are only counted."""
    return [kind for kind in KINDS if kind in NAMES and reply["counts"][kind]]


def _page_section(reply: AuditReply, kind: FindingKind) -> dict[str, object]:
    count, groups = reply["counts"][kind], _groups_of(reply, kind, _PER_CLASS_ON_A_PAGE)
    singular, plural = NAMES[kind]
    return {
        "kind": kind,
        "count": count,
        "name": singular if count == 1 else plural or f"{singular}s",
        "is_minor": kind in _MINOR,
        "headline": _headline_of(reply, kind),
        "advice": _ADVICE[kind],
        "next": _next_command(reply, groups[0][0]),
        "groups": groups,
    }


def brief_of(reply: AuditReply) -> list[str]:
    """Word the short summary that `init` ends with."""
    found = [f"  {_headline_of(reply, kind)}" for kind in _kinds_in(reply) if kind not in _MINOR]
    if not found:
        return ["A local audit of that memory found nothing wrong."]
    command = _command(reply, "audit", seen_from=True)
    return ["A local audit of that memory found:", *found, f"To see them, with file and line: {command}"]


def _opening_of(reply: AuditReply) -> str:
    read = [counted(reply["files"], "memory file")] if reply["files"] or not reply["whole_store"] else []
    read += [counted(reply["transcripts"], "transcript")] if reply["transcripts"] else []
    what = " and ".join(["the store", *read] if reply["whole_store"] else read)
    held = f"{counted(reply['beliefs'], 'belief')} about {counted(reply['subjects'], 'subject')}"
    lines = [f"Audited {what} → {held}."]
    if reason := reply.get("semantic_skip_reason"):
        lines.insert(0, f"INCOMPLETE: the model's checks were not finished. {reason}")
    elif reply["problems"]:
        lines.insert(0, f"INCOMPLETE: {counted(len(reply['problems']), 'problem')}, named below.")
    if reply["whole_store"] and len(reply["directories"]) == 1:
        lines.append(f"Its memory files are in {location(reply['directories'][0]['path'])}.")
    elif len(reply["directories"]) == 1 and not reply["files"]:
        lines.append(f"{location(reply['directories'][0]['path'])} holds no Markdown file.")
    elif len(reply["directories"]) == 1:
        (folder,) = reply["directories"]
        if not folder["project"]:
            owner = "Its project is unknown until a session uses it, or you give --project."
        elif os.path.realpath(folder["path"]) == folder["project"]:
            owner = "It is kept as a project of its own. To check it against a repository, give --project."
        else:
            owner = f"It is the memory of {location(folder['project'])}."
        lines += [f"{location(folder['path'])}: {reply.get('files_read', 0):,} read anew. {owner}"]
    return "\n".join(lines)


def _problems_of(reply: AuditReply) -> Iterator[str]:
    if "finish_with" in reply:
        yield f"The findings below stand, and what was paid for is kept.\nNext: `{reply['finish_with']}`"
    if reply["problems"]:
        yield "\n".join(f"- {problem}" for problem in reply["problems"])
        yield f"Next, once that is put right: `{_audit_again(reply)}`"
    if unread := reply.get("unread_directories"):
        # A folder that holds several of Claude Code's directories stands for them all.
        known = {path for path in unread if is_within(path, os.path.realpath(projects_folder()))}
        places = [os.path.commonpath(list(known))] if known else []
        commands = (_command(reply, "audit", path) for path in places + sorted(set(unread) - known))
        folders = counted(len(unread), "memory directory has", "memory directories have")
        lines = (f"Next: `{command}`" for command in commands)
        yield "\n".join([f"{folders} new or changed files, which this audit did not read in.", *lines])
    elif reply["whole_store"] and not reply["beliefs"]:
        yield f"To read a memory directory in: `{_command(reply, 'audit', 'DIR')}`"


def _summary(reply: AuditReply) -> Iterator[str]:
    found = _kinds_in(reply)
    if major := [f"- {_headline_of(reply, kind)}" for kind in found if kind not in _MINOR]:
        yield "\n".join(major)
    elif reply["beliefs"] and reply["complete"]:
        yield "No contradictions, duplicates, stale facts, secrets or broken links were found."
    also = [_headline_of(reply, kind) for kind in found if kind in _MINOR]
    if apart := reply["contradictions"]["between_projects"]:
        also.append(f"{counted(apart, 'point')} on which projects differ (`{_command(reply, 'lint')}`)")
    if also:
        yield f"Also: {' · '.join(also)}"


def _headline_of(reply: AuditReply, kind: FindingKind) -> str:
    count, split = reply["counts"][kind], reply["contradictions"]
    parts: dict[str, int] = {}
    if kind == "CONTRADICTION":
        parts = {"across files": split["across_files"], "within a file": split["within_a_file"]}
    elif kind == "STALE":
        expired = sum("expired" in finding for finding in reply["findings"])
        parts = {"aged": count - expired, "expired": expired} if expired else {}
    detail = ", ".join(f"{number:,} {name}" for name, number in parts.items() if number)
    if kind == "CONTRADICTION" and split["pairs"] > count:
        detail += f"; grouped from {split['pairs']:,} pairs"
    if kind == "DUPLICATE" and (
        unjudged := sum(finding.get("judged") is False for finding in reply["findings"])
    ):
        detail = f"{unjudged:,} unjudged" + "; --judge verifies them" * (reply["checks"] == "model")
    return counted(count, *NAMES[kind]) + (f" ({detail})" if detail else "")


def _groups_of(reply: AuditReply, kind: FindingKind, most: int) -> list[list[FindingReply]]:
    """Return the first few findings of a kind. The contradictions of one disagreement are one group."""
    groups: dict[int, list[FindingReply]] = defaultdict(list)
    for number, finding in enumerate(reply["findings"]):
        if finding["kind"] == kind:
            groups[finding.get("disagreement", number)].append(finding)
    return list(groups.values())[:most]


def _beliefs_in(group: Sequence[FindingReply]) -> list[BeliefReply]:
    return list({belief["id"]: belief for finding in group for belief in finding["beliefs"]}.values())


def _section(reply: AuditReply, kind: FindingKind) -> str:
    findings = [finding for finding in reply["findings"] if finding["kind"] == kind]
    shown = _groups_of(reply, kind, reply["exemplars_per_class"])
    lines = [line for group in shown for line in _exemplar(reply, group)]
    if more := reply["counts"][kind] - len(shown):
        lines.append(f"- {more:,} more, which --json lists.")
    closing = f"{_ADVICE[kind]}\nNext: `{_next_command(reply, findings[0])}`"
    return "\n\n".join([f"## {counted(reply['counts'][kind], *NAMES[kind])}", "\n".join(lines), closing])


def _exemplar(reply: AuditReply, group: Sequence[FindingReply]) -> Iterator[str]:
    first = group[0]
    if "file" in first:
        yield f"- {_place_in(reply, first['file'])}:{first['line']}: {_quoted(first['message'])}"
        return
    beliefs = _beliefs_in(group)
    if len(beliefs) == 1:
        yield f"- {_belief(reply, beliefs[0])}"
        if first["kind"] != "PROPOSED":
            yield f"  - {first['message']}"
        return
    yield f"- {first['message']}" if len(beliefs) == 2 else f"- These {len(beliefs):,} disagree."
    yield from (f"  - {_belief(reply, belief)}" for belief in beliefs[:5])
    if beliefs[5:]:
        yield f"  - {counted(len(beliefs) - 5, 'more belief')}"


def _belief(reply: AuditReply, belief: BeliefReply) -> str:
    return f"{_origin_of(reply, belief)}: {_quoted(belief['content'])} ({belief['id']})"


def _origin_of(reply: AuditReply, belief: BeliefReply) -> str:
    uri, line = belief["source"]["uri"], belief["source"]["line"]
    return (
        "stated directly" if uri.startswith("particles://assertion/") else f"{_place_in(reply, uri)}:{line}"
    )


def _place_in(reply: AuditReply, file: str) -> str:
    """Name a file. Within the one directory that the report names, its own name will do."""
    place = location(file)
    if file.startswith(TOPICS_URI):
        return unquote(file.split("/", 4)[4])
    if len(reply["directories"]) != 1:
        return place
    folder = reply["directories"][0]["path"]
    return place.removeprefix(f"{location(folder)}/").removeprefix(f"{location(os.path.realpath(folder))}/")


def _quoted(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _QUOTED_CHARS else f"{text[:_QUOTED_CHARS].rstrip()}…"


def _next_command(reply: AuditReply, first: FindingReply) -> str:
    match first["kind"]:
        case "CONTRADICTION" | "PROPOSED":
            return _command(reply, "review", seen_from=True)
        case "DRIFTED" | "STALE" | "DEPENDENT" if first["ids"] and first["beliefs"][0]["status"] == "ACTIVE":
            return _command(reply, "curate", "--kind", first["kind"], seen_from=True)
        case "DUPLICATE":
            older, newer = first["ids"]
            return _command(reply, "review", older, newer, "--merge", newer)
        case "UNCAPTURED_SOURCE":
            owners = (
                folder["project"]
                for folder in reply["directories"]
                if first["file"].startswith(f"{folder['path']}/")
            )
            owner = next(owners, None)
            return _command(reply, "deposit", first["target"], *(("--project", owner) if owner else ()))
        case "STALE":
            return _command(reply, "show", first["ids"][0])
    return _audit_again(reply, first["file"])


def _audit_again(reply: AuditReply, file: str = "") -> str:
    """Word the audit command that reads the corrected file."""
    folders = [folder for folder in reply["directories"] if not file or file.startswith(f"{folder['path']}/")]
    if not folders or (reply["whole_store"] and not file):
        return _command(reply, "audit", seen_from=True)
    return _command(reply, "audit", os.path.commonpath([folder["path"] for folder in folders]))


def _command(reply: AuditReply, *words: str, seen_from: bool = False) -> str:
    words += ("--project", reply["project"]) if seen_from and reply["project"] else ()
    words += ("--store", reply["store"]) if reply["store"] != DEFAULT_STORE else ()
    return shlex.join(("particles", *words))


def _closing_of(reply: AuditReply) -> Iterator[str]:
    for projected in reply.get("projection", ()):
        if projected.get("error") or projected["changed"]:
            yield projected.get("error") or f"Rendered the region of {location(projected['file'])} anew."
    if "note" in reply:
        yield reply["note"]
    if reply["checks"] == "local":
        yield _LOCAL_ONLY
    else:
        yield "\n".join(
            [f"Contradiction check: {check_line(reply['contradiction_check'])}.", *outcome_lines(reply)]
        )
