"""Regular expressions that are compiled on first use. A hook imports about a hundred, and needs a few."""

import re
from typing import cast


class _Uncompiled:
    def __init__(self, source: str, flags: int) -> None:
        self._arguments = source, flags

    def __getattr__(self, name: str) -> object:
        setattr(self, name, found := getattr(re.compile(*self._arguments), name))
        return found


def lazy_pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Return what acts as a compiled pattern through its methods. The functions of `re` do not take it."""
    return cast(re.Pattern[str], _Uncompiled(source, flags))


def verbose_pattern(source: str) -> re.Pattern[str]:
    return lazy_pattern(source, re.IGNORECASE | re.VERBOSE)
