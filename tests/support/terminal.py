"""A real client in a terminal, with an emulator to read its screen."""

import json
import re
import time
from contextlib import contextmanager, suppress

import pexpect
import pyte

from tests.support import clients
from tests.support.sandbox import wait_until

_ROWS, _COLUMNS = 60, 200
# The emulator would print part of these requests for a keyboard protocol.
_UNKNOWN = re.compile(r"\x1b\[[<>=][\d;?]*[a-z]|\x1b\[\?(u|\d+n)")


class Terminal:
    def __init__(self, child):
        self._child, self._screen = child, pyte.Screen(_COLUMNS, _ROWS)
        self._screen.write_process_input = child.send
        self._stream = pyte.Stream(self._screen)

    def text(self):
        with suppress(pexpect.TIMEOUT, pexpect.EOF):
            self._stream.feed(_UNKNOWN.sub("", self._child.read_nonblocking(1_000_000, 0.05)))
        return "\n".join(line.rstrip() for line in self._screen.display).strip()

    def wait_for(self, words, seconds=60):
        deadline = time.monotonic() + seconds
        while words not in (text := self.text()):
            assert time.monotonic() < deadline, f"{words!r} was never shown:\n{text}"
        return text

    def enter(self, words, pause=0):
        self._child.send(words)
        # Otherwise the key would be taken for part of a paste.
        self.wait_for(words)
        time.sleep(pause)
        self._child.send("\r")

    def leave(self):
        self.enter("/exit")
        wait_until(lambda: (self.text(), not self._child.isalive())[1])


@contextmanager
def in_terminal(box, project, client, *arguments, env):
    env = clients.with_node(box.env) | clients.OFFLINE | {"TERM": "xterm-256color"} | env
    options = {"cwd": project, "env": env, "dimensions": (_ROWS, _COLUMNS), "encoding": "utf-8"}
    with pexpect.spawn(str(clients.BIN / client), list(arguments), **options) as child:
        yield Terminal(child)
        # On a busy machine, a killed client takes longer to go than `close` waits.
        if not child.terminate(force=True):
            child.wait()


@contextmanager
def claude_in_terminal(box, project, url):
    """Claude Code at its prompt, for a user who has been through its first questions."""
    path = box.home / ".claude.json"
    answered = {"hasCompletedOnboarding": True, "projects": {str(project): {"hasTrustDialogAccepted": True}}}
    box.write(path, json.dumps(json.loads(path.read_text()) | answered))
    options = ("--permission-mode", "default", "--allowedTools", "mcp__particles")
    env = {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_AUTH_TOKEN": "dummy"}
    with in_terminal(box, project, "claude", *options, env=env) as terminal:
        terminal.wait_for("? for shortcuts")
        yield terminal
        terminal.leave()
    box.wait_for_worker()
