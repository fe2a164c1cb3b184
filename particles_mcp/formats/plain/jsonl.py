"""Reads JSON Lines. Only `\\n` ends a line: writers leave U+2028 and its like raw inside strings."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from particles_mcp.formats.plain.nesting import MAX_DEPTH, TOO_DEEP, is_too_deep

_SURROGATE = re.compile(r"[\ud800-\udfff]")
_ARRAY = re.compile(r"\[\s*(\{|$)")
# Not strict, because people type tabs straight into strings.
_DECODER = json.JSONDecoder(strict=False)


class Line(NamedTuple):
    """A line's object, or else `problem` says why it has none."""

    number: int
    record: dict[str, Any]
    problem: str | None = None


def read_lines(text: str) -> Iterator[Line]:
    """Parse each line that is not blank, lazily. It never raises."""
    start = number = 0
    while start < len(text):
        end = text.find("\n", start)
        if end < 0:
            end = len(text)
        number += 1
        # Files joined with `cat` have byte order marks in the middle.
        if source := text[start:end].lstrip("\ufeff").strip():
            yield _parse(source, number)
        start = end + 1


def well_formed(text: str) -> str:
    """Replace lone surrogates, which JSON can spell but UTF-8 cannot store."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def object_in(record: dict[str, Any], key: str) -> dict[str, Any]:
    return value if isinstance(value := record.get(key), dict) else {}


def string_in(record: dict[str, Any], key: str) -> str:
    return well_formed(value) if isinstance(value := record.get(key), str) else ""


def text_blocks(content: object) -> list[str]:
    """The texts in a message's content, which is a string or a list of blocks. Other blocks are left out."""
    texts = []
    for block in content if isinstance(content, list) else [content]:
        if isinstance(block, dict) and block.get("type", "text") in ("text", "input_text", "output_text"):
            block = block.get("text")
        if isinstance(block, str):
            texts.append(well_formed(block))
    return texts


def _parse(source: str, number: int) -> Line:
    if _ARRAY.match(source):
        return Line(number, {}, "this is a JSON array, which `jq -c '.[]'` turns into lines")
    try:
        value = _DECODER.decode(source)
    except json.JSONDecodeError as error:
        return Line(number, {}, f"not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})")
    except RecursionError:
        return Line(number, {}, f"the JSON is {TOO_DEEP}")
    except ValueError:
        return Line(number, {}, "a number has too many digits")
    if source.count("[") + source.count("{") > MAX_DEPTH and is_too_deep(value):
        return Line(number, {}, f"the JSON is {TOO_DEEP}")
    return Line(number, value) if isinstance(value, dict) else Line(number, {}, "not a JSON object")
