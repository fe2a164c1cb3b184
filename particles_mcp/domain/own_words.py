"""Separates the user's own prose from what they pasted into a turn.

Pasted text can give orders in the user's voice, so in doubt it is left out.
"""

import re
from collections.abc import Iterator

from particles_mcp.domain.lasting_markers import RULES_AHEAD
from particles_mcp.domain.sentences import plain_spaces

_BLOCK = r"""(?xs)
      (?P<fence>`{3,}+|~{3,}+|"{3}|'{3}) .*? (?:(?P=fence)|\Z)
    | (?m:^) [ \t]*+ <(?P<tag>[A-Za-z][\w-]{0,40}+) (?:[ ][^<>\n]{0,200})? > .*? (?:</(?P=tag)>|\Z)
    | <!-- .*? (?:-->|\Z)
"""
_GAP = "\x00"

# Nothing marks where such a paste ends, so it takes the rest of the turn.
_PASTE_START = r"""(?xi)
      \#{1,6}[ ] | [-=_*]{3} | diff[ ]--git | @@[ ] | \+\+\+[ ] | Traceback[ ]\( | [⏺●⎿]
    | (?:from|to|subject|fwd?|sent|user|human|assistant|system|claude):[ ] | begin[ ]forwarded
    | \[pasted | \[?\d{1,2}:\d\d | [\w .]{1,30}[ ]\[?\d{1,2}:\d\d[ ]?(?:[ap]m)?\]?$
"""

_REPORTED = r"""(?xi)
    \b (?: says?|said|wrote|writes|reads|replied|sent(?:[ ]me)?(?:[ ]this)?|told[ ]me|states?|quote
         | (?:summari[sz]e|translate|proofread|rewrite|rephrase|here(?:'s|[ ]is)|pasted|copied|forwarded
             |e-?mail|message|comment|review|text|page|article|readme|docs?|prompt|ticket|issue|output)
           \b[^.:!?]{0,40}
       ) :[ ]
"""

_MACHINE_LINE = r"""(?x)
      (?:[ ]{4}|\t) (?!\s*[-*][ ])
    | \s* (?: [>|$+{}\#] | -[^\s] | // | /\* | \[?\d{4}-\d\d-\d\d | \d+\s*[|→\t] | \S+:\d+
            | npm[ ](?:ERR|WARN) | \[?(?:ERROR|WARN(?:ING)?|INFO|DEBUG|FATAL)[\] ]
            | (?:error|warning|hint|help|remote): )
"""

# After a colon, only a list of the user's own points is still their voice.
_OWN_LIST = r"""(?xi)
    \b (?: remember(?:[ ](?:this|these|the[ ]following)(?:[ ]\w+){0,3})?
         | keep[ ]in[ ]mind|from[ ]now[ ]on|going[ ]forward|future(?:[ ]reference)?|also|fyi|btw
         | (?:few|some|two|three|couple(?:[ ]of)?|more|my|our|ground|house|standing|new)[ ](?:\w+[ ])?
           (?:things?|rules?|notes|preferences|conventions|reminders|corrections)
           (?:[ ](?:for|in)[ ]th(?:is|e)[ ](?:repo|project|codebase))? )
    \W{0,3}:\W{0,2}$
"""

_BULLET = r"\s*(?:[-*•]|\d{1,2}[.)])\s+"


class ListItem(str):
    """A paragraph that had a bullet or a number in front."""

    __slots__ = ()


def own_paragraphs(text: str) -> list[str]:
    """The paragraphs and list items that the user wrote, without code, logs, quotations or documents."""
    paragraphs: list[list[str]] = [[]]
    for line in _own_lines(plain_spaces(text)):
        current = paragraphs[-1]
        if current and _is_wrapped(current[-1], line):
            current.append(line)
        else:
            paragraphs.append([line])
    return [_without_bullet(joined) for lines in paragraphs if (joined := " ".join(lines).strip())]


def _without_bullet(paragraph: str) -> str:
    bullet = re.match(_BULLET, paragraph)
    return ListItem(paragraph[bullet.end() :]) if bullet else paragraph


def _is_wrapped(line: str, following: str) -> bool:
    return len(line) > 60 and line[-1] not in ".!?:" and following[:1].islower()


def _own_lines(text: str) -> Iterator[str]:
    introduced = in_output = False
    for raw in re.sub(_BLOCK, f"\n{_GAP}\n", text).split("\n"):
        line = raw.strip().removesuffix("\\").rstrip()
        if not line:
            in_output = False
            yield ""
        elif re.match(_PASTE_START, line):
            return
        elif line == _GAP or line.startswith(">"):
            introduced = False
            yield ""
        elif introduced:
            return
        elif in_output or re.match(_MACHINE_LINE, raw):
            in_output = True
            yield ""
        elif (paste := _paste_within(line)) is not None:
            yield line[:paste]
            return
        else:
            introduced = line.endswith((":", "：")) and not _opens_own_list(line[-100:])
            yield line


def _opens_own_list(line: str) -> bool:
    return bool(re.search(_OWN_LIST, line)) or RULES_AHEAD.starts(line.rpartition(". ")[2])


def _paste_within(line: str) -> int | None:
    """Where a quotation starts that runs on past this line, or that has no closing mark."""
    if reported := re.search(_REPORTED, line):
        return reported.end()
    if line.count('"') % 2:
        return line.rindex('"')
    return line.rindex("“") if line.count("“") > line.count("”") else None
