"""What every use case works with: an open store, its settings, and who is calling."""

import os
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, Protocol

from particles_mcp.domain.projects import Workspace
from particles_mcp.domain.settings import Settings
from particles_mcp.domain.vocabulary import Origin
from particles_mcp.harness.files import make_private_folder
from particles_mcp.harness.home import Home, require_store, store_path
from particles_mcp.store import sqlite
from particles_mcp.store.database import Store

Progress = Callable[[str, int, int], None]
"""Told the name of a long step, how much of it is done, and its size."""


class Embedder(Protocol):
    model: str

    async def unavailable(self) -> str | None:
        """Load the model. If that cannot be done just now, say why."""

    def embed(self, texts: Sequence[str]) -> Awaitable[list[Any]]:
        """Unit vectors. The work starts at once, so the caller can do something else before awaiting."""


class Memory(NamedTuple):
    store: Store
    home: Home
    settings: Settings
    embedder: Embedder | None = None
    read_only: bool = False


class Caller(NamedTuple):
    """The user or an agent. With a workspace they read and write as that project."""

    origin: Origin
    workspace: Workspace | None = None


def open_memory(
    home: Home,
    settings: Settings,
    handle: str,
    embedder: Embedder | None = None,
    *,
    create: bool = False,
    threaded: bool = False,
    patience: float = sqlite.PATIENCE_SECONDS,
) -> Memory:
    """The file is opened on first use. Only the default store is made without `create`."""
    path = store_path(home, settings, handle)
    if not create:
        require_store(home, settings, handle)
    make_private_folder(os.path.dirname(path))
    connect = sqlite.connect_threaded if threaded else sqlite.connect
    return Memory(Store(handle, lambda: connect(path, patience)), home, settings, embedder)


def unreported(step: str, done: int, total: int) -> None:
    """The `Progress` of work that nobody watches."""
