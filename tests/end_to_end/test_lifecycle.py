"""Whole sessions of the real Claude Code and Codex. Only the language model is scripted."""

import json
import shlex
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler

import pytest

from tests.support import clients
from tests.support import scripted_codex as codex
from tests.support.plugin import TOOL, Plugin, install_from_marketplace, without_particles
from tests.support.sandbox import wait_until
from tests.support.scripted_codex import codex_session
from tests.support.scripted_model import claude_run, claude_session, last_result, once_offered
from tests.support.web import serving

pytestmark = pytest.mark.usefixtures("real_clients")

RULE = "Always run the schema linter before you commit a migration."
OTHER_RULE = "Never log a customer's postal address."
QUESTION = "What should happen before committing a migration?"
TEST = f"{shlex.quote(sys.executable)} -m pytest -q test_cart.py"
BROKEN, FIXED = "    return price * quantty", "    return price * quantity"
ERROR = "NameError: name 'quantty' is not defined"


@pytest.fixture
def cart(box, shop):
    box.write(
        shop / "test_cart.py", "from cart import total\n\n\ndef test_total():\n    assert total(2, 3) == 6\n"
    )
    box.write(shop / "notes.txt", "Opening hours\n")
    return box.write(shop / "cart.py", f"def total(price, quantity):\n{BROKEN}\n")


@pytest.fixture(params=["init", "marketplace"])
def installed(request, box):
    if request.param == "init":
        box.run("init", "claude-code")
    else:
        install_from_marketplace(box, request.getfixturevalue("clone"))


def edit(path, old, new):
    return ("Read", {"file_path": str(path)}), (
        "Edit",
        {"file_path": str(path), "old_string": old, "new_string": new},
    )


def times(text, request):
    return json.dumps(request, ensure_ascii=False).count(text)


def lessons(box):
    return box.contents("--kind", "lesson")


def test_a_fix_in_one_session_comes_back_with_its_error(box, installed, shop, cart):
    run_tests = ("Bash", {"command": TEST})
    first = claude_session(box, shop, "Fix the cart", run_tests, *edit(cart, BROKEN, FIXED), run_tests)
    box.wait_for_worker()
    *_, before, after = claude_session(box, shop, "Tidy up", *edit(cart, FIXED, BROKEN), run_tests)
    box.wait_for_worker()

    assert ERROR in last_result(first[:2])
    assert "1 passed" in last_result(first)
    (lesson,) = lessons(box)
    assert ERROR in lesson
    assert "cart.py" in lesson
    assert [times("It passed after changing", request) for request in (before, after)] == [0, 1]


def test_a_subagent_gets_the_standing_rules(box, installed, shop):
    box.run("remember", RULE)
    task = {"description": "Look", "prompt": "List the migrations.", "subagent_type": "general-purpose"}

    requests = claude_session(box, shop, "Ask a helper", ("Agent", task))
    box.wait_for_worker()

    subagents = [request for request in requests if not times("Ask a helper", request)]
    assert times(task["prompt"], subagents[0])
    assert times(RULE, subagents[0]) == 1


def test_with_the_plugin_and_init_nothing_arrives_or_is_stored_twice(box, clone, shop, cart):
    install_from_marketplace(box, clone)
    box.run("init", "claude-code")
    run_tests = ("Bash", {"command": TEST})

    claude_session(box, shop, f"Fix the cart. {RULE}", run_tests, *edit(cart, BROKEN, FIXED), run_tests)
    box.wait_for_worker()
    script = once_offered("mcp__particles__query", {"question": QUESTION})
    requests, events = claude_run(box, shop, "Hello again", script)
    box.wait_for_worker()

    assert times("<particles-memory>", requests[0]) == times(RULE, requests[0]) == 1
    assert times("Long-term memory across sessions.", requests[-1]) == 1
    assert times("plugin_particles_particles", requests[-1]) == 0
    servers = next(event["mcp_servers"] for event in events if "mcp_servers" in event)
    assert {one["name"]: one["status"] for one in servers}["plugin:particles:particles"] != "failed"
    beliefs = box.json("list")["results"]
    assert sorted(belief["kind"] for belief in beliefs) == ["lesson", "rule"]
    assert [len(box.json("show", belief["id"])["evidence"]) for belief in beliefs] == [1, 1]
    passages = box.json("query", "Fix the cart", "--include", "passages")["results"]
    assert sum("Fix the cart" in passage["content"] for passage in passages) == 1


@pytest.mark.parametrize("target", [".", ".claude-plugin/plugin.json", "commands", "skills"])
def test_claude_code_finds_the_plugin_valid(box, clone, target):
    assert "passed" in clients.run(box, "claude", "plugin", "validate", "--strict", clone / target)


def test_the_slash_commands_save_and_recall(box, clone, shop):
    install_from_marketplace(box, clone)

    saving, _ = claude_run(
        box, shop, f"/particles:remember {RULE}", once_offered(f"{TOOL}particle_assert", {"content": RULE})
    )
    recalling, _ = claude_run(
        box, shop, f"/particles:recall {QUESTION}", once_offered(f"{TOOL}query", {"question": QUESTION})
    )
    box.wait_for_worker()

    assert times(f"Text: {RULE}", saving[0])
    assert times(f"Topic: {QUESTION}", recalling[0])
    assert RULE in last_result(recalling)


def test_the_plugins_first_sessions_do_not_wait_for_its_install(box, clone, shop):
    without_particles(box)
    install_from_marketplace(box, clone)
    plugin = Plugin(box, clone)
    checksum = subprocess.check_output(["cksum", clone / "pyproject.toml"], text=True).split()[0]
    interrupted = box.write(plugin.data / "environments" / checksum / "bin/particles", "Half an install")
    network_is_up = threading.Event()

    class SlowIndex(BaseHTTPRequestHandler):
        def do_GET(self):
            network_is_up.wait()
            self.send_error(404)

    use_a_tool = once_offered(f"{TOOL}particle_assert", {"content": OTHER_RULE})

    def finish_installing(request):
        network_is_up.set()
        wait_until(lambda: plugin.files("ready") or plugin.files("failed"), 500)
        assert plugin.files("ready"), plugin.files("log")[0].read_text()
        return use_a_tool(request)

    with serving(SlowIndex) as box.env["PIP_FIND_LINKS"]:
        try:
            script = iter([("Bash", {"command": "env test 1 = 1 && echo fine"})])
            first, first_events = claude_run(box, shop, RULE, lambda _: next(script, None))
            assert not plugin.files("ready")
            second, second_events = claude_run(box, shop, "Hello again", finish_installing)
        finally:
            network_is_up.set()
            plugin.wait_for_installer()
    box.wait_for_worker()
    third = claude_session(box, shop, "Hello once more")
    box.wait_for_worker()

    # The plugin's bin/ is on the agent's PATH, and holds a `test` too.
    assert last_result(first).startswith("fine")
    assert times("Particles is installing", first_events)
    assert not times("Particles is installing", [first, second_events])
    assert "ASSERTED" in last_result(second)
    assert times(RULE, third[0]) == times(OTHER_RULE, third[0]) == 1
    assert interrupted.read_text().startswith("#!")
    assert box.git(clone, "status", "--porcelain") == ""


def test_a_rule_stated_in_either_client_reaches_the_other(box, shop):
    box.run("init", "claude-code")
    box.run("init", "codex")

    claude_session(box, shop, f"Add a migration for the orders table. {RULE}")
    in_codex = codex_session(box, shop, f"Add logging. {OTHER_RULE}", codex.tool("query", question=QUESTION))
    in_claude = claude_session(box, shop, "Hello again")
    box.wait_for_worker()

    assert times(f"- {RULE} [p-", in_codex[0]) == 1
    assert RULE in codex.last_output(in_codex)
    assert times(f"- {OTHER_RULE} [p-", in_claude[0]) == 1
    assert box.contents() == {RULE, OTHER_RULE}


def test_a_subagent_of_codex_is_told_the_rules_and_its_work_is_kept_once(box, shop, cart):
    box.run("init", "codex")
    box.run("remember", RULE, "--project", shop)
    fix = [codex.shell(TEST), codex.patch("cart.py", BROKEN, FIXED), codex.shell(TEST)]

    def next_call(request):
        outputs = [item["output"] for item in request["input"] if item["type"].endswith("_call_output")]
        if not times("Delegate this", request):
            return fix.pop(0) if fix else None
        if len(outputs) == 1:
            return codex.agents(
                "wait_agent", targets=[json.loads(outputs[0])["agent_id"]], timeout_ms=300_000
            )
        return None if outputs else codex.agents("spawn_agent", message=f"Fix the cart. {OTHER_RULE}")

    requests = codex.codex_run(box, shop, "Delegate this", next_call)
    box.wait_for_worker()

    assert times(RULE, next(request for request in requests if not times("Delegate this", request))) == 1
    (lesson,) = lessons(box)
    assert box.contents() == {RULE, lesson}
    (tally,) = box.json("sessions", "commands")["commands"]
    assert (tally["passed"], tally["failed"]) == (1, 1)


@pytest.mark.parametrize("ways", [["init"], ["marketplace"], ["init", "marketplace"]], ids=" and ".join)
def test_a_fix_in_codex_gives_one_lesson(box, clone, shop, cart, ways):
    if "init" in ways:
        box.run("init", "codex")
    if "marketplace" in ways:
        install_from_marketplace(box, clone, "codex")

    fix = codex.shell(TEST), codex.patch("cart.py", BROKEN, FIXED), codex.shell(TEST)
    first = codex_session(box, shop, "Fix the cart", *fix)
    box.wait_for_worker()
    break_it = codex.patch("cart.py", FIXED, BROKEN), codex.shell(TEST)
    opening, before, after = codex_session(box, shop, "Tidy up", *break_it)
    box.wait_for_worker()

    assert "1 passed" in codex.last_output(first)
    (lesson,) = lessons(box)
    assert ERROR in lesson
    assert "cart.py" in lesson
    assert times("<particles-memory>", opening) == 1
    assert [times("It passed after changing", request) for request in (before, after)] == [0, 1]


def test_the_region_reaches_the_model_and_nothing_arrives_twice(box, shop):
    port = "The API listens on port 8443."
    memory = box.write(box.sessions_folder(shop) / "memory/MEMORY.md", f"- {port}\n")
    box.run("init", "claude-code", cwd=shop)
    claude_session(box, shop, RULE)
    box.run("remember", "Never push to main.", "--project", shop)
    box.wait_for_worker()
    box.run("remember", OTHER_RULE)
    region = memory.read_text()

    (request,) = claude_session(box, shop, "Hello")
    box.wait_for_worker()

    assert [text in region for text in (f"{port} `p-", f"{RULE} `p-", OTHER_RULE)] == [True, True, False]
    told = (port, RULE, OTHER_RULE, "Never push to main.", "Particles' memory of the project shop")
    assert [times(text, request) for text in told] == [1] * len(told)
