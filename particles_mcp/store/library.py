"""The one SQLite library of this process. Two libraries on one file would drop each other's locks."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import sqlite3 as sqlite
else:
    try:
        import pysqlite3 as sqlite
    except ImportError:
        import sqlite3 as sqlite

WAL_IS_SAFE = sqlite.sqlite_version_info >= (3, 51, 3)
"""Earlier versions can corrupt a write-ahead log that several processes share."""

__all__ = ["WAL_IS_SAFE", "sqlite"]
