"""Every test runs in a temporary HOME, with an environment built from nothing."""

import gc
import os
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

import pytest

from tests.support import clients
from tests.support.agent import connect
from tests.support.postgres import BIN, Postgres
from tests.support.sandbox import Sandbox, in_memory

IN_CI = bool(os.environ.get("CI"))


def pytest_configure():
    if folder := in_memory():
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", folder)


def pytest_itemcollected(item):
    if "model" in item.fixturenames:
        item.add_marker("search_model")


def pytest_collection_finish():
    """What has been imported is no garbage, and would be most of each collection's work."""
    gc.freeze()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test often waits for a disk or a client."""
    return (os.cpu_count() or 1) + 1


def unavailable(reason):
    (pytest.fail if IN_CI else pytest.skip)(reason)


@pytest.fixture
def on_disk():
    """For a test that needs a real file system, since the usual temporary folders are in memory."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@pytest.fixture
def box(tmp_path, request):
    """A new user's machine. Search is by keywords, unless the test also asks for `model`."""
    root = request.getfixturevalue("on_disk") if "on_disk" in request.fixturenames else tmp_path
    sandbox = Sandbox(root, forks=True)
    with mock.patch.dict(os.environ, sandbox.env, clear=True):
        yield sandbox


@pytest.fixture(scope="session")
def model_trouble(tmp_path_factory):
    sandbox = Sandbox(tmp_path_factory.mktemp("model"), embeddings=True)
    return sandbox.json("query", "anything").get("note")


@pytest.fixture
def model(box, model_trouble):
    if model_trouble:
        unavailable(model_trouble)
    box.embeddings = True
    box.configure()


@pytest.fixture
def real_clients():
    if not (clients.BIN / "claude").exists():
        unavailable("The real clients are not installed. Run tests/clients/install.")


@pytest.fixture(scope="session")
def postgres():
    if not (BIN / "initdb").exists():
        unavailable("PostgreSQL is not installed. Run tests/clients/install.")
    # No test cuts the power, and what a process has written outlives it.
    with Postgres("fsync=off") as server:
        yield server


@pytest.fixture
def database(postgres):
    name = postgres.new_database()
    yield name
    postgres.drop(name)


@pytest.fixture
def shop(box):
    return box.repository("shop", "git@example.com:acme/shop.git")


@pytest.fixture
def blog(box):
    return box.repository("blog", "git@example.com:acme/blog.git")


class Clock:
    days_ahead = 0

    def __call__(self):
        return time.time() + self.days_ahead * 86_400


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def agent_in(box, clock):
    """Connects an agent to a server in this process, bound to a folder's project or to none."""
    with ExitStack() as stack:
        yield lambda project=None, client=None: stack.enter_context(connect(project, clock, client))


@pytest.fixture
def agent(agent_in, shop):
    return agent_in(shop)
