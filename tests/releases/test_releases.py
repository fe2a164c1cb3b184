"""What any release wrote still opens, and what it offered is still on offer."""

import json
import os
import sys
import tomllib
from pathlib import Path
from unittest.mock import patch

import pytest

from particles_mcp.host.clients.catalogue import CLIENTS
from particles_mcp.service.setup.wiring import wired
from tests.releases import calls, interface
from tests.releases.release import ROOT, releases
from tests.support.played import FAILURE
from tests.support.sandbox import CHECKOUT
from tests.support.stdio import StdioClient
from tests.support.team import Replica

_DESKTOP = "Library/Application Support" if sys.platform == "darwin" else ".config"


def for_releases(names):
    chosen = [release for release in releases() if names(release.folder.name)]
    return pytest.mark.parametrize("release", chosen, indirect=True, ids=lambda release: release.folder.name)


only_the_first = for_releases(lambda name: name == "0.1.0")
after_the_first = for_releases(lambda name: name != "0.1.0")


@pytest.fixture(params=releases(), ids=lambda release: release.folder.name)
def release(request, box):
    request.param.put_projects(box)
    return request.param


@pytest.fixture
def expected(release):
    return release.read("expected")


@pytest.fixture
def upgraded(box, release):
    """The machine of someone who has used that release. Gives their project."""
    release.put_store(box)
    release.put_files(box)
    return box.root / "shop"


@pytest.fixture
def team_database(box, release, postgres):
    release.put_database(box, postgres.url(name := postgres.new_database("template1")))
    yield
    postgres.drop(name)


def facts_in(export):
    return [fact for fact in map(json.loads, export.read_text("utf-8").splitlines()) if "fact" in fact]


def is_from_own_words(evidence, facts):
    (source,) = (fact for fact in facts if fact["fact"] == "sources" and fact["id"] == evidence["source"])
    is_untyped_note = source["uri"].endswith(("/MEMORY.md", "/MEMORY.archive.md", "/carts.md"))
    is_said = source["type"] in ("transcript", "conversation") and evidence["origin"] != "inferred"
    return is_untyped_note or is_said


def assert_whole(box, release, expected):
    box.run("export", again := box.root / "again.jsonl")
    then, now = facts_in(release.export), facts_in(again)
    for fact in then:
        # A deliberate difference: 0.1.0 did not keep what came from prompts and personal notes private.
        if release.folder.name == "0.1.0" and fact["fact"] == "evidence" and is_from_own_words(fact, then):
            fact["is_private"] = True
    for table in {fact["fact"] for fact in then}:
        old, new = ([fact for fact in facts if fact["fact"] == table] for facts in (then, now))
        assert calls.as_far_as(old, new) == old
    answers = expected["answers"]
    for call, reply in calls.replies(box, answers).items():
        assert calls.as_far_as(answers[call], reply) == answers[call], call
    assert box.json("doctor")["ok"]
    assert "purge" in box.run("remember", expected["purged"], code=2).stderr
    box.run("remember", new := "Refunds take three days.")
    assert box.json("query", "refunds")["results"][0]["content"] == new


def test_this_version_has_its_folder():
    version = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"]

    assert version in [release.folder.name for release in releases()], "Run: python -m tests.releases.write"


def test_its_store_opens_whole_and_answers_the_same(box, release, expected):
    release.put_store(box)

    assert_whole(box, release, expected)


def test_its_export_imports_whole_and_answers_the_same(box, release, expected):
    box.run("import", release.export)

    assert_whole(box, release, expected)


def test_its_teams_database_opens_whole_and_answers_the_same(box, release, expected, team_database):
    assert_whole(box, release, expected)


def test_its_token_still_opens_the_engine(box, expected, team_database):
    with Replica(box) as engine:
        assert engine.request("/health", method="GET")[0] == 200
        found = engine.call(expected["token"], "particle_search", text=expected["rule"])

    assert found["results"][0]["content"] == expected["rule"]


def test_its_store_is_searched_by_meaning(box, release, expected, model):
    release.put_store(box)
    box.run("extract", "--all-pending")

    for question, answer in expected["paraphrases"].items():
        assert box.json("query", question)["results"][0]["content"] == answer


def test_its_config_has_no_unknown_key(box, release):
    assert box.run("config", "validate").stderr == ""
    assert box.json("config", "validate")["warnings"] == []


def test_its_ordinary_lesson_waits_for_its_error(box, upgraded):
    def told(event, **fields):
        return box.hook(event, upgraded, "next", **fields)

    box.run("extract", "--all-pending")
    edit = told("pre-tool-use", tool_name="Edit", tool_input={"file_path": "src/calc.py"})
    failure = told("post-tool-use-failure", tool_name="Bash", tool_input={"command": "tox"}, error=FAILURE)

    assert ["after changing `src/calc.py`" in text for text in (edit, failure)] == [False, True]


@only_the_first
def test_inside_a_repository_its_store_wide_answers_now_need_all_projects(box, upgraded):
    """A deliberate break: in 0.1.0 `query`, `search`, `list` and `digest` meant the whole store anywhere."""
    everything = box.json("list")

    assert box.json("list", "--all-projects", cwd=upgraded) == everything
    assert box.json("list", cwd=upgraded) == box.json("list", "--project", upgraded) != everything


def test_its_spool_is_drained(box, upgraded, expected):
    lessons = box.contents("--kind", "lesson")
    box.run("extract", "--all-pending")

    assert expected["spooled"] in box.contents("--project", upgraded)
    assert box.contents("--kind", "lesson") > lessons
    assert box.json("status")["spool"] == {"waiting": 0, "dropped": 0, "quarantined": 0, "duplicates": 0}


def test_its_region_is_rewritten_in_place_and_can_be_taken_out(box, upgraded, expected):
    memory = box.sessions_folder(upgraded) / "memory/MEMORY.md"
    box.run("remember", new := "Never push to main.", "--project", upgraded)

    box.run("project", cwd=upgraded)
    assert [memory.read_text().count(text) for text in (expected["folded"], new)] == [1, 1]

    box.run("project", "--remove", cwd=upgraded)
    assert memory.read_text().strip() == f"- {expected['folded']}"


def test_its_repository_memory_reaches_a_new_colleague(box, release, expected):
    release.put_files(box, "shop/")
    box.end_session(box.root / "shop", "s1", "Hello")

    assert expected["shared"] in box.contents("--project", "shop")


def test_its_wiring_still_runs_and_is_known_as_ours(box, upgraded, expected):
    hook = json.loads((box.claude / "settings.json").read_text())["hooks"]["SessionStart"][0]["hooks"][0]
    server = json.loads((box.home / ".claude.json").read_text())["mcpServers"]["particles"]
    payload = json.dumps({"session_id": "next", "cwd": str(box.root / "blog")})

    assert expected["rule"] in box.run("-c", hook["command"], command="sh", stdin=payload).stdout
    with StdioClient([server["command"], *server["args"]], box.env, upgraded) as client:
        assert client.call("memory_status")["observer"]["project"] == "shop"

    box.wait_for_worker()
    for client in ("claude-code", "codex", "cursor"):
        box.run("init", client, "--remove")
    patterns = (".claude.json", ".claude/*.json", ".codex/*", ".cursor/*")
    wiring = [path for pattern in patterns for path in box.home.glob(pattern)]
    assert [path for path in wiring if server["command"] in path.read_text()] == []


def test_each_client_that_it_wired_works_as_it_is_and_init_brings_it_up_to_date(
    box, release, upgraded, expected
):
    command, names = str(box.root / "particles"), list(CLIENTS)
    if release.folder.name == "0.1.0":
        names.remove("copilot")
        # As its `init` wrote them, for the clients that its folder lacks.
        for name, text in json.loads(Path(__file__).with_name("servers_of_0.1.0.json").read_text()).items():
            box.write(name, text.replace(ROOT, str(box.root)))
    (box.home / _DESKTOP).mkdir(parents=True, exist_ok=True)
    (box.home / ".config/Claude").rename(box.home / _DESKTOP / "Claude")

    def wiring_of(name):
        with patch.dict(os.environ, box.env, clear=True):
            return wired(client := CLIENTS[name]()), client

    for words in {tuple(wiring_of(name)[0].server) for name in names}:
        with StdioClient(words, box.env, upgraded) as server:
            assert expected["rule"] in json.dumps(server.call("query", question=expected["rule"]))
    for name in ("claude-code", "codex", "cursor"):
        rule = f"Never deploy from {name} on a Friday."
        payload = {"session_id": name, "cwd": str(box.root / "blog"), "prompt": rule}
        hooks = wiring_of(name)[0].hooks
        printed = [box.run(*words[1:-2], command=words[0], stdin=json.dumps(payload)) for _, words in hooks]
        box.wait_for_worker()
        assert expected["rule"] in printed[0].stdout and rule in box.contents("--project", "blog")
    assert '"error"' not in box.run("hook", "log", "--json").stdout

    for name in names:
        box.run("init", name, "--command", command, "--no-audit")
        found, client = wiring_of(name)
        assert not client.hooks or sorted(event for event, _ in found.hooks) == sorted(client.hooks.events)
        texts = (Path(file.path).read_text() for file in client.files if os.path.exists(file.path))
        assert "".join(texts).count('"serve"') == 1
    checks = box.json("doctor")["checks"]
    assert [one["name"] for one in checks if "MCP" in one["name"] and one["result"] != "ok"] == []


@after_the_first
def test_uninstall_leaves_nothing_of_its_wiring(box, upgraded):
    box.run("uninstall", "--yes")

    files = (path for path in box.home.rglob("*") if path.is_file() and path.suffix != ".jsonl")
    theirs = (path for path in files if box.state not in path.parents)
    assert [path for path in theirs if "particles" in path.read_text().lower()] == []


@after_the_first
def test_what_it_kept_out_stays_out(box, upgraded, expected):
    transcripts = list(box.sessions_folder(upgraded).glob("unkept-*.jsonl"))
    assert [expected["unkept"] in path.read_text() for path in transcripts] == [True] * 3

    box.run("import", box.claude)
    box.end_session(box.repository("diary"), "later", expected["unkept"])

    assert expected["unkept"].encode() not in box.stored_bytes()


@after_the_first
def test_its_scoped_rule_its_remark_and_its_commit_are_told_where_they_belong(box, upgraded, expected):
    # First, since a harvest finds that this clone lacks the commit.
    assert expected["commit"] in box.run("query", "why totals are rounded once", "--json").stdout

    start = box.digest(upgraded) + (box.sessions_folder(upgraded) / "memory/MEMORY.md").read_text()
    edit = box.hook("pre-tool-use", upgraded, "next", tool_name="Edit", tool_input={"file_path": "web/a.ts"})

    assert [expected["scoped"] in text for text in (start, edit)] == [False, True]
    assert expected["remark"] in start


@after_the_first
def test_its_record_of_a_session_and_its_consent_are_still_read(box, upgraded, expected):
    told = box.json("why", "--session", "spike", cwd=upgraded)["session"]["told"]

    assert expected["folded"] in json.dumps(told)
    assert box.json("config", "consent")["consent"] is True


def test_all_that_it_offered_is_still_offered(box, release):
    release.put_store(box)
    release.put_files(box, interface.FILES)
    then = release.read("interface")

    assert list(interface.breaches(then, interface.describe(box, interface.calls_in(then)))) == []


THEN = ["kind: string", "kind = rule", "kind = fact", "text: string", "text is required"]


@pytest.mark.parametrize(
    ("dropped", "added", "breaks"),
    [
        (["text: string"], [], True),
        (["text: string"], ["words: string"], True),
        (["text: string"], ["text: array"], True),
        (["kind = fact"], [], True),
        ([], ["text = yes"], True),
        ([], ["kind is required"], True),
        ([], ["reason: string", "reason is required"], True),
        ([], ["kind = event", "reason: string"], False),
        ([], ["range: object", "range.end is required"], False),
        (["text is required", "kind = rule", "kind = fact"], [], False),
    ],
)
def test_only_a_change_that_could_break_a_caller_is_a_breach(dropped, added, breaks):
    now = [line for line in THEN if line not in dropped] + added

    assert bool(list(interface.breaches({"tool": THEN}, {"tool": now, "another": []}))) == breaks
