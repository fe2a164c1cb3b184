"""Particles as a new user gets it: outside the checkout, with nothing set up."""

import json
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support.scripted_api import scripted_api
from tests.support.scripted_reader import ScriptedReader
from tests.support.stdio import StdioClient


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_install_runs_the_demo_and_wires_claude_code(box, model, shop, clone, origin):
    subprocess.run([sys.executable, "-m", "venv", venv := box.root / "venv"], check=True)
    if origin == "wheel":
        box.run("wheel", "--no-deps", "--wheel-dir", "dist", clone, command=venv / "bin/pip")
        box.run("install", *(box.root / "dist").glob("*.whl"), command=venv / "bin/pip")
    else:
        # The wheel's case shows that the dependencies install. Here they are borrowed, without the checkout.
        box.run("install", "--no-deps", f"git+{clone.as_uri()}", command=venv / "bin/pip")
        (packages,) = venv.glob("lib/*/site-packages")
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    shutil.rmtree(clone)
    particles = venv / "bin/particles"

    with scripted_api(ScriptedReader(box).reply) as (url, calls):
        key = {"ANTHROPIC_API_KEY": "dummy", "ANTHROPIC_BASE_URL": url}
        printed = box.run("demo", command=particles, env=key).stdout
    assert not calls
    assert "Always install packages with pnpm" in printed
    assert "session.jsonl, line 3" in printed
    assert "<particles-memory>" in printed
    assert not box.store.exists()

    installed = box.json("init", "claude-code", command=particles)
    box.run("remember", "Always sign commits.", command=particles)
    started = box.run(
        "-c", installed["hooks"]["SessionStart"], command="sh", stdin=json.dumps({"cwd": str(shop)})
    )
    assert installed["mcp_server"]["command"] == str(particles)
    assert "Always sign commits." in started.stdout
    assert (box.claude / "skills/particles/SKILL.md").exists()


def test_the_checkouts_mcp_json_serves_on_first_use(box, clone):
    server = json.loads((clone / ".mcp.json").read_text())["mcpServers"]["particles"]

    with StdioClient([server["command"], *server["args"]], box.env, clone) as client:
        assert client.call("memory_status")["observer"]["project"] == clone.name

    again = box.run("--version", command=clone / "bin/particles")
    assert (again.stdout.split()[0], again.stderr) == ("particles", "")
    assert box.git(clone, "status", "--porcelain") == ""
