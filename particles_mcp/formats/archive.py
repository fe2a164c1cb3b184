"""MEMORY.archive.md: folded lines, word for word, each under its headings and with the place that it had."""

import re
from collections.abc import Iterator, Sequence
from zlib import crc32

from particles_mcp.domain.region import BEGIN, FOLDED, lines_of
from particles_mcp.formats.foldable import Piece, heading_lines

_ENTRY = re.compile(
    rf"^{FOLDED}[\d-]+, under (?P<heading>\w+), "
    r"after (?P<line>\w+)\.(?P<repeat>\d+)\+(?P<blanks>\d+) -->\r?\n"
    r"(?P<text>.*?)^<!-- end(?P<unended> of file)? -->\r?\n?",
    re.DOTALL | re.MULTILINE,
)


def fold(lines: Sequence[str], pieces: Sequence[Piece], archive: str, today: str) -> tuple[list[str], str]:
    """The lines that are left, and what to append to the archive.

    What it already has under the same heading, as after a crash, is not added again.
    """
    archived = {(entry["heading"], entry["text"].strip()) for entry in _ENTRY.finditer(archive)}
    starts, under = {piece.lines.start: piece for piece in pieces}, list(_headings_over(lines))
    left: list[str] = []
    added, headings, at = "", None, 0
    while at < len(lines):
        if not (piece := starts.get(at)):
            left.append(lines[at])
            at += 1
            continue
        end = piece.lines.stop
        # Blank lines would otherwise pile up, and they count towards what a client loads.
        while end < len(lines) and not lines[end].strip() and not (left and left[-1].strip()):
            end += 1
        if (under[at], (text := "".join(lines[at:end])).strip()) not in archived:
            added += heading_lines(piece.headings) if piece.headings != headings else ""
            added += f"{FOLDED}{today}, under {under[at]}, after {_place_after(left)} -->\n{text}"
            added += "<!-- end -->\n\n" if text.endswith("\n") else "\n<!-- end of file -->\n\n"
            headings = piece.headings
        at = end
    return left, added


def unfold(lines: Sequence[str], archive: str, line_end: str) -> list[str]:
    """Each entry goes back after the line that it followed or, if that is gone, to the end."""
    restored, present = list(lines), set(zip(_headings_over(lines), map(str.strip, lines), strict=True))
    strays = [line for line in lines_of(_ENTRY.sub("", archive)) if line.strip() and not line.startswith("#")]
    homeless: list[str] = []
    for entry in reversed(list(_ENTRY.finditer(archive))):
        folded = lines_of(entry["text"].removesuffix("\n") if entry["unended"] else entry["text"])
        if all((entry["heading"], line.strip()) in present for line in folded if line.strip()):
            continue
        places = [at for at, line in enumerate(restored) if line.strip() and _name_of(line) == entry["line"]]
        if not places and entry["line"] != "top":
            homeless[:0] = folded
            continue
        at = places[min(int(entry["repeat"]), len(places) - 1)] + 1 if places else 0
        for _ in range(int(entry["blanks"])):
            at += at < len(restored) and not restored[at].strip()
        restored[at:at] = folded
    restored += homeless + strays
    return [*(line if line.endswith("\n") else line + line_end for line in restored[:-1]), *restored[-1:]]


def _headings_over(lines: Sequence[str]) -> Iterator[str]:
    """For each line, a name for all the headings that it stands under."""
    titles: dict[int, str] = {}
    for line in lines:
        if level := len(line) - len(line.lstrip("#")):
            titles = {above: title for above, title in titles.items() if above < level}
            titles[level] = line.strip()
        yield _name_of(" ".join(titles.values()))


def _place_after(lines: Sequence[str]) -> str:
    """The last line with text, how many like it come before, and how many blank lines follow it."""
    written = [at for at, line in enumerate(lines) if line.strip()]
    names = [_name_of(lines[at]) for at in written] or ["top"]
    return f"{names[-1]}.{names.count(names[-1]) - 1}+{len(lines) - 1 - (written or [-1])[-1]}"


def _name_of(line: str) -> str:
    return "top" if line.lstrip().startswith(BEGIN) else f"{crc32(line.strip().encode()):08x}"
