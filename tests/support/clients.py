"""The project's own copies of the real clients, which `tests/clients/install` puts in place."""

import os
import shutil

from tests.support.sandbox import CHECKOUT

BIN = CHECKOUT / "tests" / "clients" / "node_modules" / ".bin"
_NODE = shutil.which("node", path=CHECKOUT / ".cache/node/bin") or shutil.which("node")


def with_node(env):
    return env | {"PATH": os.pathsep.join([os.path.dirname(_NODE), env["PATH"]])}
