"""Every test of the service runs against both databases, unless it is marked as needing only one."""

import os
import random
from contextlib import closing
from functools import partial
from unittest import mock

import pytest

from particles_mcp.store.db.library import sqlite

DIALECTS = ("sqlite", "postgresql")


def pytest_generate_tests(metafunc):
    if "box" in metafunc.fixturenames:
        only = [one for one in DIALECTS if metafunc.definition.get_closest_marker(f"{one}_only")]
        metafunc.parametrize("dialect", only or DIALECTS)


@pytest.fixture
def box(box, dialect, request):
    """Its `sql` runs a script behind the product's back, and `is_untouched` says that nothing was stored."""
    if dialect == "postgresql":
        postgres, database = map(request.getfixturevalue, ("postgres", "database"))
        box.env["PARTICLES_DATABASE_URL"] = postgres.url(database)
        box.database_bytes = partial(postgres.stored_bytes, database)
        box.sql = partial(postgres.sql, database)
        box.is_untouched = lambda: not box.sql("SELECT 1 FROM transactions")
    else:
        box.sql = partial(run_script, box.store)
        box.is_untouched = lambda: not box.store.exists()
    with mock.patch.dict(os.environ, box.env):
        yield box


@pytest.fixture
def rng(seed, dialect):
    """Each database is given histories of its own."""
    return random.Random(2 * seed + DIALECTS.index(dialect))


def run_script(path, script):
    with closing(sqlite.connect(path, isolation_level=None)) as db:
        db.executescript(f"PRAGMA secure_delete = 0; {script}")
