"""The project's own copies of the real clients, which `tests/clients/install` puts in place."""

import os
import shutil

from tests.support.sandbox import CHECKOUT

BIN = CHECKOUT / "tests" / "clients" / "node_modules" / ".bin"


def with_node(env):
    node = shutil.which("node", path=os.pathsep.join([str(CHECKOUT / ".cache/node/bin"), os.environ["PATH"]]))
    return env | {"PATH": os.pathsep.join([os.path.dirname(node), env["PATH"]])}
