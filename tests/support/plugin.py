"""The plugin, as a client installs and runs it."""

import json
import shutil
import sys
from pathlib import Path

from filelock import FileLock

from tests.support import clients
from tests.support.sandbox import PARTICLES
from tests.support.stdio import StdioClient

TOOL = "mcp__plugin_particles_particles__"


def install_from_marketplace(box, clone, client="claude", options=()):
    """The plugin runs the `particles` on PATH, unless the test has called `without_particles`."""
    clients.run(box, client, "plugin", "marketplace", "add", clone)
    clients.run(
        box, client, "plugin", "install" if client == "claude" else "add", "particles@particles", *options
    )


def without_particles(box):
    """Leave Python on PATH, but not the environment that the tests run in."""
    (tools := box.root / "tools").mkdir()
    (tools / "python3").symlink_to(Path(sys.executable).resolve())
    box.env["PATH"] = box.env["PATH"].replace(str(Path(PARTICLES).parent), str(tools))
    assert not shutil.which("particles", path=box.env["PATH"])


class Plugin:
    """Runs the commands in the plugin's own JSON files, with no client."""

    def __init__(self, box, root):
        self.box, self.root = box, root
        self.data = box.claude / "plugins/data/particles-particles"
        self.hooks = json.loads((root / "hooks/hooks.json").read_text())["hooks"]
        self.manifest = json.loads((root / ".claude-plugin/plugin.json").read_text())

    def hook(self, event, project, **fields):
        """The hook's reply. It must exit with 0."""
        payload = {"session_id": "s1", "cwd": str(project), "hook_event_name": event, **fields}
        command = self.hooks[event][0]["hooks"][0]["command"]
        result = self.box.run(
            "-c", command, command="/bin/sh", stdin=json.dumps(payload), cwd=project, env=self._variables()
        )
        return json.loads(result.stdout or "{}")

    def server(self, project):
        entry = self.manifest["mcpServers"]["particles"]
        arguments = [word.replace("${CLAUDE_PLUGIN_ROOT}", str(self.root)) for word in entry["args"]]
        return StdioClient([entry["command"], *arguments], self.box.env | self._variables(), project)

    def files(self, suffix):
        return list(self.data.glob(f"environments/*.{suffix}"))

    def wait_for_installer(self):
        for lock in self.files("lock"):
            with FileLock(lock, timeout=600):
                pass

    def _variables(self):
        return {"CLAUDE_PLUGIN_ROOT": str(self.root), "CLAUDE_PLUGIN_DATA": str(self.data)}
