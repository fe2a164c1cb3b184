"""Every kind of fact, and what each of its fields holds. Export, import and purge all work from this list."""

from collections.abc import Mapping
from typing import Any, NamedTuple, get_args

from particles_mcp.domain.core.erasures import ErasureKind
from particles_mcp.domain.core.links import LinkKind
from particles_mcp.domain.core.tracking import FetchPolicy, Mutability
from particles_mcp.domain.core.vocabulary import Kind, Origin, SourceType, Status


class Fact(NamedTuple):
    """A row as it travels between stores: without the numbers that each store hands out for itself."""

    table: str
    row: dict[str, Any]
    line: int = 0
    """Where it stands in the file that it came from."""


class Field(NamedTuple):
    type: type
    optional: bool = False
    is_said: bool = False
    """Whether it is someone's own words, which are redacted on the way in and can be purged."""
    refers_to: str = ""
    among: tuple[str, ...] = ()
    is_scope: bool = False
    default: str | bool | None = None
    """Its value in an export from before it was added."""


class Table(NamedTuple):
    fields: Mapping[str, Field]
    key: tuple[str, ...]
    number: str = ""
    """The column of its local number, if it has one."""


NUMBERED = ("snapshots", "evidence")
"""Other facts refer to these by number. In travel a reference is the key, and then `twin`, which counts the
earlier rows that have the same key."""

_NAME, _INTEGER, _REAL, _FLAG = Field(str), Field(int), Field(float), Field(bool)
_SAID, _SCOPE = Field(str, is_said=True), Field(str, is_scope=True)
_TIME_OR_NONE = Field(float, optional=True)
_TX, _SOURCE = Field(int, refers_to="transactions"), Field(str, refers_to="sources")
_ITEM, _ITEM_OR_NONE = Field(str, refers_to="items"), Field(str, optional=True, refers_to="items")
_PROJECT = Field(str, refers_to="projects", is_scope=True)
_SNAPSHOT, _EVIDENCE = Field(list, refers_to="snapshots"), Field(list, refers_to="evidence")


def _one_of(words: Any, *more: str) -> Field:
    return Field(str, among=(*get_args(words), *more))


def _table(key: str, local_number: str = "", /, **fields: Field) -> Table:
    return Table(fields, tuple(key.split()), local_number)


FACTS: Mapping[str, Table] = {
    "transactions": _table("id", id=_INTEGER, at=_TIME_OR_NONE, actor=_NAME, action=_NAME, person=_NAME),
    "projects": _table("id", id=_SCOPE, name=_NAME, tx=_TX),
    "project_aliases": _table(
        "path remote folder worktree born",
        project=_PROJECT,
        path=_NAME,
        remote=_NAME,
        folder=_NAME,
        worktree=_NAME,
        born=_NAME,
        tx=_TX,
    ),
    "erasures": _table(
        "inside kind digest tx",
        kind=_one_of(ErasureKind),
        digest=_NAME,
        inside=_SCOPE,
        length=_INTEGER,
        probe=_INTEGER,
        lifted=_FLAG,
        tx=_TX,
    ),
    "sources": _table(
        "id",
        id=_NAME,
        uri=_NAME,
        type=_one_of(SourceType),
        origin=_one_of(Origin),
        client=_NAME,
        person=_NAME,
        tx=_TX,
    ),
    "attributions": _table("source scope", source=_SOURCE, scope=_SCOPE, tx=_TX),
    "tracking": _table(
        "source tx", source=_SOURCE, mutability=_one_of(Mutability), fetch_policy=_one_of(FetchPolicy), tx=_TX
    ),
    "absences": _table("source tx", source=_SOURCE, state=_NAME, harvest=_NAME, tx=_TX),
    # Its text and details have a structure, which `formats.snapshots` knows.
    "snapshots": _table(
        "source tx first_line",
        "id",
        source=_SOURCE,
        first_line=_INTEGER,
        last_line=_INTEGER,
        date=_REAL,
        checksum=_NAME,
        details=_NAME,
        text=_NAME,
        tx=_TX,
    ),
    "source_names": _table("name relation snapshot", name=_SAID, relation=_NAME, snapshot=_SNAPSHOT, tx=_TX),
    "items": _table("id", "number", id=_NAME, content=_SAID, context=_SAID, tx=_TX),
    "evidence": _table(
        "item scope source tx line",
        "id",
        item=_ITEM,
        scope=_SCOPE,
        source=_SOURCE,
        line=_INTEGER,
        kind=_one_of(Kind)._replace(optional=True),
        quote=_SAID,
        context=_SAID,
        date=_REAL,
        valid_until=_TIME_OR_NONE,
        origin=_one_of(Origin),
        author=_SAID,
        confidence=_REAL,
        cited=_FLAG,
        person=_NAME,
        is_private=_FLAG,
        snapshot=_SNAPSHOT,
        passage=_ITEM_OR_NONE,
        session=_NAME,
        position=Field(int, optional=True),
        tx=_TX,
    ),
    "labels": _table("evidence type key", evidence=_EVIDENCE, type=_NAME, key=_SAID, name=_SAID, tx=_TX),
    "moves": _table(
        "evidence tx", evidence=_EVIDENCE, snapshot=_SNAPSHOT, line=_INTEGER, passage=_ITEM_OR_NONE, tx=_TX
    ),
    "status_changes": _table(
        "evidence tx",
        evidence=_EVIDENCE,
        status=_one_of(Status, "REPLACED"),
        reason=_SAID,
        successor=_ITEM_OR_NONE,
        tx=_TX,
    ),
    "links": _table("first second", first=_ITEM, second=_ITEM, kind=_one_of(LinkKind), reason=_SAID, tx=_TX),
    "inconsistencies": _table(
        "id", id=_NAME, belief=_ITEM, challenger=_ITEM_OR_NONE, reason=_SAID, scope=_SCOPE, tx=_TX
    ),
    "rulings": _table(
        "first second tx", first=_ITEM, second=_ITEM, verdict=_NAME, until=_TIME_OR_NONE, tx=_TX
    ),
    "undoings": _table("undone", undone=_TX, tx=_TX),
    "feedback": _table("item tx scope", item=_ITEM, scope=_SCOPE, verdict=_NAME, note=_SAID, tx=_TX),
    "remarks": _table("item passage", item=_ITEM, passage=_ITEM, words=_SAID, tx=_TX),
    "widenings": _table("target tx", target=_NAME, widened=_FLAG, tx=_TX),
    "sightings": _table(
        "item scope type name tx",
        item=_ITEM,
        scope=_PROJECT,
        type=_NAME,
        name=_SAID,
        place=_SAID,
        reason=_SAID,
        tx=_TX,
    ),
    "shares": _table("item author scope", item=_ITEM, author=_SAID, scope=_PROJECT, tx=_TX),
    "timeline": _table(
        "id source scope",
        "number",
        id=_NAME,
        alias=_NAME,
        scope=_SCOPE,
        source=_SOURCE,
        snapshot=_SNAPSHOT,
        line=_INTEGER,
        session=_NAME,
        agent=_NAME,
        date=_REAL,
        kind=_NAME,
        call=_NAME,
        outcome=_NAME,
        command=_SAID,
        role=_NAME,
        files=_SAID,
        errors=_SAID,
        started=_NAME,
        passage=_ITEM_OR_NONE,
        text=_SAID,
        is_copy=_FLAG,
        branch=_SAID._replace(default=""),
        tx=_TX,
    ),
    "validations": _table("file entry", file=_SAID, entry=_NAME, tx=_TX),
    "withdrawals": _table(
        "entry source scope tx", entry=_NAME, source=_SOURCE, scope=_SCOPE, withdrawn=_FLAG, tx=_TX
    ),
    "model_claims": _table(
        "source passage content",
        source=_SOURCE,
        passage=_ITEM,
        content=_SAID,
        kind=_one_of(Kind),
        subjects=_SAID,
        valid_until=_TIME_OR_NONE,
        quote=_SAID,
        replaces=_NAME,
        is_inferred=_FLAG._replace(default=False),
        model=_NAME,
        tx=_TX,
    ),
    "judgements": _table(
        "question first second",
        question=_NAME,
        first=_ITEM,
        second=_ITEM,
        verdict=_NAME,
        reason=_SAID,
        model=_NAME,
        tx=_TX,
    ),
    "runs": _table("tx", summary=_NAME, tx=_TX),
}
"""Each comes after those that it refers to."""

WORK: Mapping[str, Table] = {
    "jobs": _table("snapshot", snapshot=_SNAPSHOT, harvester=_PROJECT._replace(optional=True)),
    "unreconciled": _table("item", item=_ITEM, is_new=_FLAG, tx=_INTEGER),
    "unheard": _table("passage", passage=_ITEM),
    "unlearnt": _table("scope session", scope=_SCOPE, session=_NAME, since=_REAL),
    "rereadings": _table("source", source=_SOURCE),
    "model_readings": _table("passage", passage=_NAME, is_read=_FLAG, attempts=_INTEGER),
}
"""What is still to do, and what has been paid for. It travels with the facts."""

REREAD = ("memory_file", "rule_file", "note", "web_page", "transcript", "conversation")
"""The types of source whose beliefs are found by rules, which a new release may have changed."""

TABLES = {**FACTS, **WORK}

MERGE = "merge in"
"""The action of the transaction that marks a merge. It does not travel, so no fact may be written with it."""
