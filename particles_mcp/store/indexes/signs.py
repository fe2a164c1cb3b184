"""A model's sign bits in memory, where numpy scans them ten times as fast as SQLite can read them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from particles_mcp.store.db.database import Connection
from particles_mcp.store.indexes.stored_vectors import MODEL

_BLOCK = 8_192


class _Block(NamedTuple):
    items: npt.NDArray[np.int64]
    words: npt.NDArray[np.uint64]
    """A column for each item."""


class _Loaded(NamedTuple):
    blocks: tuple[_Block, ...] = ()
    last: tuple[int, bytes] | None = None
    asked: tuple[bytes, int] | None = None
    answer: Sequence[int] = ()
    """The last search is kept, since a prompt makes it again for the notes alone."""


async def closest(db: Connection, model: str, signs: bytes, limit: int) -> list[int]:
    """Return the numbers of the items whose sign bits differ least. Purged ones may be among them."""
    kept, key = {} if db.kept is None else db.kept, f"signs {model}"
    loaded = kept[key] = await _brought_up_to_date(db, model, kept.get(key, _Loaded()))
    if loaded.blocks and loaded.asked != (signs, limit):
        loaded = kept[key] = loaded._replace(asked=(signs, limit), answer=_scan(loaded.blocks, signs, limit))
    return list(loaded.answer)


def _scan(blocks: Sequence[_Block], signs: bytes, limit: int) -> list[int]:
    differing = [distances(block.words, signs) for block in blocks]
    farthest = np.bincount(np.concatenate(differing)).cumsum().searchsorted(limit)
    near = [np.flatnonzero(bits <= int(farthest)) for bits in differing]
    items = np.concatenate([block.items[at] for block, at in zip(blocks, near, strict=True)])
    order = np.concatenate([bits[at] for bits, at in zip(differing, near, strict=True)]).argsort(
        kind="stable"
    )
    return list(items[order[:limit]].tolist())


def as_words(signs: Sequence[bytes]) -> npt.NDArray[np.uint64]:
    width = -(-len(signs[0]) // 8)
    padded = b"".join(bits.ljust(8 * width, b"\0") for bits in signs)
    return np.frombuffer(padded, np.uint64).reshape(-1, width).T.copy()


def distances(words: npt.NDArray[np.uint64], signs: bytes) -> npt.NDArray[np.uint16]:
    counts: npt.NDArray[np.uint16] = np.bitwise_count(words ^ as_words([signs])).sum(axis=0, dtype=np.uint16)
    return counts


async def _brought_up_to_date(db: Connection, model: str, loaded: _Loaded) -> _Loaded:
    """Load the new vectors. They come in item order, so if the last loaded is there, all are."""
    sql = f"""SELECT item, signs FROM vector_signs WHERE model = {MODEL} AND item >= :first
              ORDER BY item LIMIT :limit"""
    while True:
        first = loaded.last[0] if loaded.last else 0
        rows = await db.fetch(sql, {"model": model, "first": first, "limit": _BLOCK})
        if loaded.last and rows[:1] != [loaded.last]:
            loaded = _Loaded()
        elif new := rows[bool(loaded.last) :]:
            loaded = _Loaded(_extended(loaded.blocks, new), new[-1])
        else:
            return loaded


def _extended(blocks: tuple[_Block, ...], rows: Sequence[tuple[int, bytes]]) -> tuple[_Block, ...]:
    items, signs = zip(*rows, strict=True)
    new = _Block(np.array(items, np.int64), as_words(signs))
    if blocks and len(blocks[-1].items) + len(items) <= _BLOCK:
        last = blocks[-1]
        return (*blocks[:-1], _Block(np.hstack((last.items, new.items)), np.hstack((last.words, new.words))))
    return (*blocks, new)
