"""Reading the stored vectors with no numpy, which a hook has no time to import."""

from collections.abc import Sequence

MODEL = """(SELECT max(id) FROM vector_models
            WHERE name = :model OR substr(name, 1, length(:model) + 1) = :model || '@')"""
"""A name may end in `@revision`. Whoever has not loaded the model omits that, and gets the newest."""


def decoded(stored: bytes) -> Sequence[float]:
    return memoryview(stored).cast("b")
