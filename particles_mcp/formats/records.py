"""The text of a log's snapshot: its turns or claims, already redacted, one JSON object a line."""

import json
from collections.abc import Iterable

from particles_mcp.domain.statements import Statement, Turn


def write_records(records: Iterable[Turn | Statement]) -> str:
    return "".join(json.dumps(record._asdict(), ensure_ascii=False) + "\n" for record in records)


def read_turns(text: str) -> list[Turn]:
    return [Turn(**json.loads(line)) for line in text.split("\n") if line]


def read_statements(text: str) -> list[Statement]:
    return [Statement(**json.loads(line)) for line in text.split("\n") if line]
