"""INDEX.md and the hot caches of a repository's memory: lines that point at topics, among the team's own.

A line that we wrote ends in a checksum of itself. So it is known wherever a merge leaves it, and once someone
edits it, it is theirs.
"""

import posixpath
import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote, unquote

from particles_mcp.domain.ids import checksum
from particles_mcp.domain.region import lines_of

_MARKED = re.compile(r"(- \[.*) <!-- ([0-9a-f]{4}) -->\s*")
_MARKER = re.compile(r"(?:(<)<{6,}|(\|)\|{6,}|(>)>{6,})(?: .*)?\s*|(=)={6,}\s*")
_LINK = re.compile(r"\]\(<?([^()<>\n]+?\.md)(?:#[^()\s]*)?>?(?: \"[^\"]*\")?\)")
_POINTER = re.compile(r"[(`]<?(?:\./|\.claude/memory/)?(?:project|reference)/[^()`]+\.md|^[\s*+-]*\[\[")


def pointer(path: str, summary: str, width: int) -> str:
    summary = " ".join(summary.split())
    if len(summary) > width:
        summary = summary[:width].rsplit(" ", 1)[0] + "…"
    name = re.sub(r"[^\w.-]+", "-", re.sub(r"(?:-[0-9a-f]{8})?\.md$", "", posixpath.basename(path)))
    # In a file that CLAUDE.md imports, an @ imports another, and a tag or a comment can hide what follows.
    summary = re.sub(r"<(?! )", "&lt;", re.sub(r"(?<![^\W_])@", "&#64;", summary))
    line = f"- [{name}](./{quote(path)})" + (f" — {summary}" if summary else "")
    return f"{line} <!-- {checksum(line)[:4]} -->"


def hand_written(text: str) -> list[str]:
    return [line for line in _merged(text) if not _is_ours(line)]


def linked(lines: Sequence[str]) -> set[str]:
    return {posixpath.normpath(unquote(target)) for line in lines for target in _LINK.findall(line)}


def with_pointers(text: str, pointers: Sequence[str]) -> str:
    """Ours take the place of the first that was there, or else go last. Other lines keep their ends."""
    lines, end = list(_merged(text)), "\r\n" if "\r\n" in text else "\n"
    kept = [line for line in lines if not _is_ours(line)]
    place = next((number for number, line in enumerate(lines) if _is_ours(line)), len(kept))
    before = "".join(kept[:place])
    if pointers and before and not before.endswith("\n"):
        before += end
    return before + "".join(line + end for line in pointers) + "".join(kept[place:])


def without_pointers(text: str) -> str:
    """What the index itself says, on the same lines. The topics speak for themselves."""
    lines = text.split("\n")
    return "\n".join("" if _POINTER.search(line) or _MARKER.fullmatch(line) else line for line in lines)


def _is_ours(line: str) -> bool:
    marked = _MARKED.fullmatch(line)
    return bool(marked and checksum(marked[1].encode(errors="replace").decode())[:4] == marked[2])


def _merged(text: str) -> Iterator[str]:
    """Each line with its end. Of a conflict, both sides: what they share once, and not their ancestor."""
    held: list[str] = []
    sides: dict[str, list[str]] = {}
    side = ""
    for line in lines_of(text):
        marker = _MARKER.fullmatch(line)
        sign = "".join(filter(None, marker.groups())) if marker else ""
        if not side and sign != "<":
            yield line
            continue
        held.append(line)
        if sign == ">":
            yield from sides["<"]
            yield from (one for one in sides.get("=", []) if one not in sides["<"])
            held, sides, side = [], {}, ""
        elif sign and sign not in sides and "=" not in sides:
            side, sides[sign] = sign, []
        else:
            sides[side].append(line)
    # With no end, it was no conflict.
    yield from held
