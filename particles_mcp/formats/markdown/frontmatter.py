"""The YAML header of a note.

Agents write these freehand, and an unquoted colon in a description makes one invalid. So this reads
`key: value` lines at any depth, and does not use a YAML parser.
"""

import re
from typing import NamedTuple, get_args

from particles_mcp.domain.core.bounds import UNBOUNDED, Bounds
from particles_mcp.domain.core.dates import parse_date, parse_end
from particles_mcp.domain.core.vocabulary import Instant, Kind
from particles_mcp.formats.plain.fields import parse_confidence

_HEADER = re.compile(r"\s*^---[ \t]*\n(.{0,20000}?)^(?:---|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_FIELD = re.compile(r"""([ \t]*)["']?(\w[\w-]*(?: \w+)?)["']? ?:(?!//)(.*)""")
_INLINE_FIELD = re.compile(r"""(?<![\w-])([\w-]+)["']?: *(\[[^\[\]]*\]|[^,}]*)""")
_KINDS: dict[str, Kind] = {
    "user": "preference",
    "feedback": "rule",
    **{kind: kind for kind in get_args(Kind)},
}
# A comma inside braces does not end a pattern.
_PATTERN = re.compile(r"(?:\{[^{}]*\}|[^,]){1,200}")
_ESCAPED_BRACKETS = re.compile(r"\\{1,2}([\[(][^\\/]*)\\{1,2}([\])])")
_MAX_PATTERNS, _MAX_TASK_CHARS = 100, 100
_PATTERN_KEYS = ("paths", "globs", "applyto", "filematchpattern")
"""Claude Code's and Cline's, Cursor's and Windsurf's, Copilot's, and Kiro's."""
_MODES = {
    "alwaysapply": {"true": "always", "false": "paths"},  # Cursor
    "inclusion": {"always": "always", "filematch": "paths", "auto": "asked", "manual": "asked"},  # Kiro
    "trigger": {
        "always_on": "always",
        "glob": "paths",
        "model_decision": "asked",
        "manual": "asked",
    },  # Windsurf
    "excludeagent": {"coding-agent": "asked", "cloud-agent": "asked"},  # Copilot, for reviews only
}
"""When a rule file applies, by a key and its value: always, at its paths, or when it is asked for."""
_DATE_KEYS = "lastupdated updated updatedat lastmodified modified date created createdat"


class Frontmatter(NamedTuple):
    """`end` is the offset where the body starts. `type` is as written, and `kind` is ours for it, if any."""

    end: int = 0
    name: str | None = None
    type: str = ""
    kind: Kind | None = None
    date: Instant | None = None
    confidence: float | None = None
    tags: tuple[str, ...] = ()
    supersedes: tuple[str, ...] = ()
    description: str = ""
    author: str = ""
    valid_until: Instant | None = None
    belief: str = ""
    """This and the rest are in the topics that `memory share` writes."""
    stated: str = ""
    subjects: tuple[str, ...] = ()


def read_frontmatter(text: str) -> Frontmatter:
    """Read the header of `text`. A value that cannot be read counts as absent."""
    header = _HEADER.match(text)
    fields = _fields(header[1]) if header else {}
    if not header or not fields:
        return Frontmatter()
    values = {key: _scalar(" ".join(lines)) for key, lines in fields.items()}
    type_ = (values.get("type") or values.get("kind", "")).lower()
    dates = (parse_date(values.get(key)) for key in _DATE_KEYS.split())
    return Frontmatter(
        end=header.end(),
        name=values.get("name") or None,
        type=type_,
        kind=_KINDS.get(values.get("kind", "").lower()) or _KINDS.get(type_),
        date=next((date for date in dates if date is not None), None),
        confidence=parse_confidence(values.get("confidence", "")),
        tags=_sequence(fields.get("tags", [])),
        supersedes=_sequence(fields.get("supersedes", [])),
        description=values.get("description", ""),
        author=values.get("author", ""),
        belief=values.get("belief", ""),
        stated=values.get("stated", ""),
        valid_until=parse_end(values.get("validuntil", "")),
        subjects=_sequence(fields.get("subjects", [])),
    )


def read_bounds(text: str, name: str) -> Bounds:
    """Read where a rule file of this name applies, in any client's terms."""
    fields = _fields(header[1]) if (header := _HEADER.match(text)) else {}
    values = {key: _scalar(" ".join(lines)) for key, lines in fields.items()}
    modes = {by_value.get(values.get(key, "").lower()) for key, by_value in _MODES.items()}
    lines = (re.sub(r"^- |(?:^|\s)#\s.*", "", line) for key in _PATTERN_KEYS for line in fields.get(key, []))
    listed = ",".join(filter(None, lines)).strip()
    listed = listed[1:-1] if listed[:1] + listed[-1:] == "[]" else listed
    paths = tuple(dict.fromkeys(filter(None, map(_path_pattern, _PATTERN.findall(listed)))))
    task = values.get("description", "")[:_MAX_TASK_CHARS]
    on_request = Bounds(task=task or "when asked for")
    if "asked" in modes:
        return on_request
    # Claude Code keeps to `paths`, whatever else a file copied from Cursor's says.
    if ("always" in modes and "paths" not in fields) or {"*", "**", "**/*"}.intersection(paths):
        return UNBOUNDED
    if paths:
        return Bounds(paths[:_MAX_PATTERNS])
    # Given only a description, Cursor and VS Code leave it to the agent to ask for the file.
    is_described = task and name.endswith((".mdc", ".instructions.md"))
    is_for_no_path = "paths" in modes or fields.keys() & _PATTERN_KEYS
    return on_request if is_described or is_for_no_path else UNBOUNDED


def _path_pattern(item: str) -> str:
    r"""A backslash parts folders, as on Windows, unless a pair of them escapes brackets, as in `\[id\]`."""
    return re.sub(r"\\+", "/", _ESCAPED_BRACKETS.sub(r"\1\2", _scalar(item).strip("\"'")))


def _fields(header: str) -> dict[str, list[str]]:
    """The lines of each value, by key without case or separators. Empty for prose between two rules."""
    fields: dict[str, list[str]] = {}
    value: list[str] = []
    depth = 0
    for line in header.split("\n"):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        field = _FIELD.match(line)
        if field is None or (len(field[1]) > depth and any(value)):
            if not fields:
                return {}
            value.append(line.strip())
            continue
        key, value, depth = _key(field[2]), [field[3].strip()], len(field[1])
        if depth == 0 or key not in fields:
            fields[key] = value
        if value[0].startswith("{"):
            fields = {_key(key): [inner] for key, inner in _INLINE_FIELD.findall(value[0])} | fields
    return fields


def _key(name: str) -> str:
    return re.sub(r"[-_ ]", "", name.lower())


def _scalar(value: str) -> str:
    value = value.strip()
    if quoted := re.fullmatch(r"""(["'“])(.*)["'”](?:\s+#.*)?""", value):
        return quoted[2].replace('\\"', '"').replace("''", "'")
    value = re.sub(r"^[|>][+-]?(?: |$)|(?:^|\s)#\s.*", "", value).strip()
    return "" if value.lower() in ("null", "none", "~") else value


def _sequence(lines: list[str]) -> tuple[str, ...]:
    items = (item for line in lines for item in re.sub(r"^- |(?:^|\s)#\s.*", "", line).split(","))
    return tuple(dict.fromkeys(name for item in items if (name := _scalar(item.strip("[] ")).strip("[]"))))
