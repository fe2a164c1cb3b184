"""The project's own copies of the real clients, which `tests/clients/install` puts in place."""

import os
import shutil

from tests.support.sandbox import CHECKOUT

BIN = CHECKOUT / "tests" / "clients" / "node_modules" / ".bin"
_NODE = shutil.which("node", path=CHECKOUT / ".cache/node/bin") or shutil.which("node")
_SWITCHES = (
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
    "DISABLE_TELEMETRY",
    "DISABLE_AUTOUPDATER",
    "DISABLE_ERROR_REPORTING",
)
OFFLINE = dict.fromkeys(_SWITCHES, "1")


def with_node(env):
    return env | {"PATH": os.pathsep.join([os.path.dirname(_NODE), env["PATH"]])}


def run(box, client, *arguments, cwd=None, env=None):
    """What the client prints. It must succeed."""
    env = with_node(box.env) | OFFLINE | (env or {})
    return box.run(*arguments, command=BIN / client, cwd=cwd, env=env).stdout
