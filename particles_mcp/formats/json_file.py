"""Someone else's JSON file, read strictly and written back in the same style."""

import json
import re
from collections.abc import Sequence
from typing import Any

from particles_mcp.domain.errors import InputError
from particles_mcp.domain.vocabulary import Json


def read_json(data: bytes, name: str) -> Json:
    """Refuses whatever could not be written back without loss."""

    def without_repeats(pairs: Sequence[tuple[str, Any]]) -> Json:
        if len(found := dict(pairs)) < len(pairs):
            keys = [key for key, _ in pairs]
            raise ValueError(f"the key {next(key for key in keys if keys.count(key) > 1)!r} appears twice")
        return found

    try:
        text = _text(data)
        value = json.loads(text, object_pairs_hook=without_repeats) if text.strip() else {}
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{name} is not valid JSON: {error}. It was left untouched. Fix it and try again."
        ) from error
    if not isinstance(value, dict):
        raise InputError(f"{name} does not hold a JSON object. It was left untouched. Fix it and try again.")
    return value


def write_json(value: Json, original: bytes) -> bytes:
    """UTF-8, with the indentation and line ends of `original`."""
    before = _text(original)
    indent = re.search(r'\n([ \t]+)"', before)
    text = json.dumps(value, indent=indent[1] if indent else 2, ensure_ascii=False)
    text += "\n" if before.endswith("\n") or not before else ""
    # A lone surrogate comes out as the same escape that JSON uses for it.
    return text.replace("\n", "\r\n" if "\r\n" in before else "\n").encode(errors="backslashreplace")


def _text(data: bytes) -> str:
    # Not `formats.text.decode`, which normalises: a path must keep its exact characters.
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252")
