"""The export format: a header, one fact a line, and a trailer that counts them.

See docs/reference/backup.md.
"""

import codecs
import json
from collections.abc import Iterator
from itertools import count
from typing import Any

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.tables import NUMBERED, REREAD, TABLES, Fact, Field
from particles_mcp.formats.plain.jsonl import Line, read_lines, well_formed

FORMAT, VERSION = "particles-export", 2
MAX_LINE_CHARS = 128_000_000

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
_TYPE_NAMES = {
    str: "a string",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a reference",
}
_TWIN = Field(int)


def header() -> str:
    return _line({"format": FORMAT, "version": VERSION})


def line_of(fact: Fact) -> str:
    return _line({"fact": fact.table, **fact.row})


def trailer(facts: int) -> str:
    return _line({"end": FORMAT, "facts": facts})


def read_export(path: str) -> Iterator[Fact]:
    """Yield an export's facts. Any line, even the last, may raise an InputError that names it."""
    lines = _lines(path)
    last = next(lines, Line(1, {}))
    _check_header(path, last)
    is_older = last.record["version"] < VERSION
    for facts, last in enumerate(lines):
        if "end" in last.record:
            if (counted := last.record.get("facts")) != facts:
                raise _refusal(path, last, f"the file was written with {counted} facts and now has {facts}")
            if extra := next(lines, None):
                raise _refusal(path, extra, "it comes after the end. Import one export at a time")
            return
        try:
            yield (fact := _fact(last))
        except ValueError as error:
            raise _refusal(path, last, str(error)) from None
        if is_older and fact.table == "sources" and fact.row["type"] in REREAD:
            yield Fact("rereadings", {"source": fact.row["id"]}, fact.line)
    raise _refusal(path, last, "the file ends here, without its last line, so it was cut short")


def _line(fields: dict[str, Any]) -> str:
    return _ENCODER.encode(fields) + "\n"


def _lines(path: str) -> Iterator[Line]:
    with open(path, "rb") as start:
        # PowerShell redirects output as UTF-16.
        is_wide = start.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    with open(
        path, encoding="utf-16" if is_wide else "utf-8", errors="surrogateescape", newline="\n"
    ) as file:
        for number in count(1):
            try:
                text = file.readline(MAX_LINE_CHARS + 1)
            except UnicodeError:
                raise _refusal(path, Line(number, {}), "its UTF-16 is damaged or cut short") from None
            if not text:
                return
            if len(text) > MAX_LINE_CHARS:
                raise _refusal(path, Line(number, {}), f"it has more than {MAX_LINE_CHARS:,} characters")
            for line in read_lines(text):
                line = line._replace(number=number)
                if line.problem and not text.endswith("\n"):
                    raise _refusal(path, line, "the file ends in the middle of it, so it was cut short")
                if line.problem or well_formed(text) != text:
                    raise _refusal(path, line, line.problem or "it is not UTF-8")
                yield line


def _check_header(path: str, line: Line) -> None:
    version = line.record.get("version")
    if line.record.get("format") != FORMAT or type(version) is not int:
        raise _refusal(path, line, "this is not the header of a Particles export")
    if version > VERSION:
        newer = f"it was written by a newer Particles (version {version}; this one reads up to {VERSION})"
        raise _refusal(path, line, f"{newer}. Upgrade particles-mcp")


def _fact(line: Line) -> Fact:
    row = line.record
    name = row.pop("fact", None)
    if not (isinstance(name, str) and name in TABLES):
        raise ValueError(f"{str(name)[:40]!r} is no kind of fact")
    fields = TABLES[name].fields
    if name in NUMBERED:
        _checked("twin", _TWIN, row.get("twin"))
    if unknown := row.keys() - fields.keys() - {"twin"}:
        raise ValueError(f"{name} have no field {min(unknown)[:40]!r}")
    for key, field in fields.items():
        row[key] = _checked(key, field, row.get(key, field.default))
    return Fact(name, row, line.number)


def _checked(name: str, field: Field, value: Any) -> Any:
    if value is None and field.optional:
        return None
    if type(value) not in ((int, float) if field.type is float else (field.type,)):
        raise ValueError(f"{name} must be {_TYPE_NAMES[field.type]}")
    if isinstance(value, str):
        if field.among and value not in field.among:
            raise ValueError(f"{name} must be one of {', '.join(field.among)}")
        return well_formed(value)
    if isinstance(value, list):
        table = TABLES[field.refers_to]
        if len(value) != len(parts := [*(table.fields[column] for column in table.key), _TWIN]):
            raise ValueError(f"{name} must list {', '.join(table.key)} and twin")
        return [_checked(name, part, element) for part, element in zip(parts, value, strict=True)]
    if not abs(value) < 2**62:
        raise ValueError(f"{name} is out of range")
    return value


def _refusal(path: str, line: Line, cause: str) -> InputError:
    return InputError(f"{path}, line {line.number}: {cause}. Nothing was imported.")
