"""Input far past a limit is refused by a process that has little memory and CPU, and nothing is lost."""

import gzip
import json
import os
import resource
import subprocess
import sys
from functools import cache
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import pytest

from tests.support import warm
from tests.support.sandbox import PARTICLES
from tests.support.viewer import viewing
from tests.support.web import serving

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory.")

MB = 1_000_000
# The process starts with 190 MB, and holds an export's longest line twice. 500 MB of input must not fit.
CAPS = {resource.RLIMIT_DATA: 560 * MB, resource.RLIMIT_CPU: 20}
ENDLESS = Path("/dev/zero")
RULE = "Never push to main."
TURN = json.dumps({"type": "user", "sessionId": "s", "message": {"content": "Always sign commits."}}) + "\n"
CLAIM = '{"content": "The API listens on port 8443."'
ENTITY = '{"type": "entity", "name": "api", "entityType": "service", "observations": []}\n'
EXPORT = '{"format": "particles-export", "version": 1}\n'
PARTICLE = '{"@type": "Particle", "formatVersion": "1.0"}\n'
CONFIG, SETTINGS = "home/.particles/config.yaml", "home/.claude/settings.json"
TOML = "home/.codex/config.toml"
INIT, PROJECT = "init claude-code --no-audit", "project m.yaml AGENTS.md"


def capped(box, command, stdin="", caps=CAPS):
    result = warm.run([PARTICLES, *command.split()], stdin, box.root, box.env, [*caps.items()])
    assert "Traceback" not in result.stderr, result.stderr[-2_000:]
    return result


def sparse(start="", size=50_000 * MB):
    def make(path):
        path.write_text(start)
        os.truncate(path, size)

    return make


def text(content):
    return lambda path: path.write_text(content)


def padded(start, size, end=""):
    return lambda path: path.write_text(start.ljust(size - len(end)) + end)


def endless(path):
    path.symlink_to(ENDLESS)


def nested(levels):
    return "[" * levels + "]" * levels


def aliases(line, levels=30):
    """Each level is nine times the last."""
    repeats = (f"a{n + 1}: &a{n + 1} " + line % ", ".join([f"*a{n}"] * 9) for n in range(levels))
    return "\n".join(["a0: &a0 {k: v}", *repeats, ""])


def folders(levels):
    def make(path):
        for _ in range(levels + 1):
            path.mkdir()
            path = path / "d"
        path.with_name("note.md").write_text("Always sign commits.")

    return make


def many_files(path):
    path.mkdir()
    for number in range(10_001):
        (path / f"{number}.md").touch()


def beside_a_transcript(path):
    path.mkdir()
    (path / "sound.jsonl").write_text(TURN)
    for number in range(7):
        sparse()(path / f"{number}.bin")
    sparse(TURN)(path / "huge.jsonl")


def packed(path):
    path.write_bytes(bomb())


@cache
def bomb():
    """Ten gigabytes in ten megabytes."""
    return gzip.compress(b" " * MB) * 10_000


def place(box, name, make):
    (path := box.root / name).parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    make(path)
    return path


REFUSED = {
    "document": ("deposit a.md", "a.md", sparse(), "16,000,000"),
    "lines": ("deposit a.md", "a.md", text("- a\n" * MB), "500,000"),
    "html": ("deposit a.html", "a.html", sparse("<p>"), "16,000,000"),
    "device": ("deposit a.md", "a.md", endless, "not a regular file"),
    "pipe": ("import a.jsonl", "a.jsonl", os.mkfifo, "not a regular file"),
    "archive": ("deposit a.md", "a.md", packed, "gzip archive"),
    "imported archive": ("import a.gz", "a.gz", packed, "gzip archive"),
    "files": ("deposit a", "a", many_files, "10,000"),
    "folders": ("deposit a", "a", folders(300), "100 levels"),
    "imported folders": ("import a", "a", folders(300), "100 levels"),
    "log": ("deposit a.jsonl", "a.jsonl", sparse(TURN), "500,000,000"),
    "transcript": ("import a.jsonl", "a.jsonl", sparse(TURN), "500,000,000"),
    "transcript in a folder": ("import a", "a", beside_a_transcript, "500,000,000"),
    "transcript's folder": ("deposit a", "a", text('{"cwd": "' + "/a" * MB + '",' + TURN[1:]), "4,096"),
    "claims": ("import a.jsonl", "a.jsonl", sparse(CLAIM + "}\n" + " " * 70_000 + "\n"), "500,000,000"),
    "graph": ("import a", "a", sparse(ENTITY * 1_000), "500,000,000"),
    "bundle": ("import a", "a", sparse(PARTICLE * 2_000), "500,000,000"),
    "export": ("import a", "a", sparse(EXPORT + "\n" * 70_000), "128,000,000"),
    "deep line": ("import a", "a", text(f'{CLAIM}, "a": {nested(MB)}}}'), "100 levels"),
    "line one too deep": ("import a", "a", text(f'{CLAIM}, "a": {nested(100)}}}'), "100 levels"),
    "deep export": ("import a", "a", text(EXPORT + nested(MB) + "\n"), "100 levels"),
    "comments before no bundle": ("import a", "a", text("# a\n\n" * 200), "line 1"),
    "bundle's aliases": (
        "import a",
        "a",
        text("- '@type': Subject\n  " + aliases("[%s]").replace("\n", "\n  ")),
        "100,000",
    ),
    "config": ("status", CONFIG, endless, "200,000"),
    "deep config": ("status", CONFIG, text("- " * 50_000), "100 levels"),
    "config in itself": ("status", CONFIG, text("capture: &a {exclude_projects: *a}"), "100 levels"),
    "aliases": ("status", CONFIG, text(aliases("[%s]") + "drift: {enabled: *a30}"), "100,000"),
    "merged aliases": ("status", CONFIG, text(aliases("{<<: [%s]}")), "100,000"),
    "manifest": (PROJECT, "m.yaml", sparse(), "200,000"),
    "manifest's aliases": (PROJECT, "m.yaml", text(aliases("[%s]")), "100,000"),
    "projected file": ("project AGENTS.md", "AGENTS.md", sparse(), "2,000,000"),
    "settings": (INIT, SETTINGS, sparse("{"), "64,000,000"),
    "endless settings": (INIT, SETTINGS, endless, "not a regular file"),
    "deep settings": (INIT, SETTINGS, text(f'{{"a": {nested(600)}}}'), "100 levels"),
    "deeper settings": (INIT, SETTINGS, text(f'{{"a": {nested(MB)}}}'), "100 levels"),
    "deep toml": ("init codex", TOML, text(f"a = {nested(MB)}"), "100 levels"),
    "dotted toml": ("init codex", TOML, text("a." * 200_000 + "a = 1"), "100 levels"),
    "repository's rules": ("memory bootstrap", "CLAUDE.md", sparse(), "16,000,000"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_past_a_limit_is_refused_and_left_alone(box, case):
    command, name, make, limit = REFUSED[case]
    box.run("remember", RULE)
    before = (path := place(box, name, make)).lstat()

    result = capped(box, command)

    assert result.returncode in (1, 2)
    assert limit in result.stdout + result.stderr
    assert (path.lstat().st_size, path.lstat().st_mtime_ns) == (before.st_size, before.st_mtime_ns)
    if name == CONFIG:
        path.unlink()
        box.configure()
    assert RULE in box.contents()


NOTE = "Always sign commits.\n"
TABLE = "|a" * 200 + "|\n" + "|-" * 200 + "|\n" + "x\n" * 200
ACCEPTED = {
    "document": ("deposit a.md", "a.md", sparse(NOTE * 400, 16 * MB)),
    "folders": ("deposit a", "a", folders(100)),
    "deep line": ("import a", "a", text(f'{CLAIM}, "a": {nested(99)}}}')),
    "small transcript": ("import a", "a", text(TURN)),
    "padded tables": ("deposit a.md", "a.md", text(f"{TABLE}\n" * 40 + NOTE)),
    "deep html": ("deposit a.html", "a.html", text("<div><ul><li>" * 20_000 + NOTE)),
    "deep markdown": ("deposit a.md", "a.md", text("- " * 50_000 + "a\n\n" + "> " * 50_000 + "b\n\n" + NOTE)),
    "deep frontmatter": (
        "deposit a.md",
        "a.md",
        text(f"---\n{aliases('[%s]')}b: {nested(5_000)}\n---\n{NOTE}"),
    ),
    "config": ("remember Sign.", CONFIG, padded("embedding: {enabled: false}\n#", 200_000)),
    "deep config": ("remember Sign.", CONFIG, text(f"embedding: {{enabled: false}}\na: {nested(99)}")),
    "aliases": ("remember Sign.", CONFIG, text("embedding: {enabled: false}\n" + aliases("[%s]", 4))),
}


@pytest.mark.parametrize("case", ACCEPTED)
def test_a_file_just_inside_a_limit_is_read(box, case):
    command, name, make = ACCEPTED[case]
    place(box, name, make)

    result = capped(box, command)

    assert result.returncode == 0, result.stderr
    assert box.contents()


def test_settings_nested_to_the_limit_are_edited(box):
    settings = box.write(SETTINGS, f'{{"a": {nested(99)}}}')
    assert capped(box, INIT).returncode == 0
    assert json.loads(settings.read_text()).keys() >= {"a", "hooks"}


def test_a_log_at_its_limit_is_read_if_there_is_the_memory(box):
    place(box, "a.jsonl", sparse(TURN, 500 * MB))

    refused = capped(box, "deposit a.jsonl")
    assert (refused.returncode, "more memory" in refused.stderr, box.contents()) == (2, True, set())

    assert capped(box, "deposit a.jsonl", caps=CAPS | {resource.RLIMIT_DATA: 1_500 * MB}).returncode == 0
    assert box.contents() == {"Always sign commits."}


@pytest.mark.parametrize(
    ("command", "limit"), [("deposit -", "16,000,000"), ("purge --text - --yes", "100,000")]
)
def test_endless_standard_input_is_refused(box, command, limit):
    box.run("remember", RULE)
    os.mkfifo(pipe := box.root / "pipe")
    with subprocess.Popen(["sh", "-c", 'exec yes > "$0"', pipe]):
        result = capped(box, command, pipe)
    assert (result.returncode, limit in result.stderr, box.contents()) == (2, True, {RULE})


@pytest.mark.parametrize(
    ("payload", "limit"),
    [
        (ENDLESS, "10,000,000"),
        (nested(MB), "100 levels"),
        (f'{{"cwd": "/", "a": {nested(100)}}}', "100 levels"),
        (json.dumps({"cwd": "/a" * MB}), "4,096"),
    ],
    ids=["endless", "deep", "one too deep", "long path"],
)
def test_a_hook_logs_the_limit_and_lets_the_session_go_on(box, payload, limit):
    box.run("remember", RULE)
    result = capped(box, "hook session-start", payload)
    assert (result.returncode, result.stdout) == (0, "")
    assert limit in box.run("hook", "log").stdout


AROUND_A_SESSION = {
    "settings": (".claude/settings.json", endless),
    "waiting settings": (".claude/settings.local.json", os.mkfifo),
    "git config": (".git/config", sparse()),
    "rules": ("CLAUDE.md", sparse()),
    "code spans": ("CLAUDE.md", text("@a.md " + "`a`<!---->" * 99_000)),
    "import of itself": ("CLAUDE.md", text("@CLAUDE.md @../shop/CLAUDE.md")),
    "memory": ("SESSIONS/memory/MEMORY.md", sparse()),
}


@pytest.mark.parametrize("case", AROUND_A_SESSION)
def test_no_file_around_a_session_keeps_its_digest_from_it(box, shop, case):
    name, make = AROUND_A_SESSION[case]
    box.run("remember", RULE)
    place(box, shop / name.replace("SESSIONS", str(box.sessions_folder(shop))), make)
    payload = json.dumps({"cwd": str(shop)}).ljust(10 * MB)

    assert RULE in capped(box, "hook session-start", payload).stdout


def test_a_transcript_with_no_end_holds_up_neither_init_nor_the_worker(box, shop):
    huge = place(box, box.sessions_folder(shop) / "huge.jsonl", sparse())
    box.transcript(shop, "sound", RULE)
    assert capped(box, INIT).returncode == 0

    capped(box, "hook session-end", json.dumps({"cwd": str(shop), "transcript_path": str(huge)}))
    box.wait_for_worker()

    assert "500,000,000" in box.run("hook", "log").stdout
    assert box.contents() == {RULE}


class Flood(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(200)
        if "packed" in self.path:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        while True:
            self.wfile.write(bomb() if "packed" in self.path else b" " * MB)

    do_POST = do_GET


ASK = "query push --answer"
MODEL = "llm: {provider: %s, model: m, base_url: URL, api_key_env: MODEL_KEY}"


@pytest.mark.parametrize(
    ("command", "config", "limit"),
    [
        ("deposit URL", "", "5,000,000"),
        ("list", "engine: {base_url: URL}", "100,000,000"),
        (ASK, MODEL % "openai", "10,000,000"),
        (ASK, (MODEL % "openai").replace("URL", "URL/packed"), "10,000,000"),
        (ASK, MODEL % "anthropic", "10,000,000"),
        (ASK, "llm: {provider: claude, claude_command: ./flood}", "10,000,000"),
    ],
    ids=["page", "engine", "openai", "packed", "anthropic", "claude"],
)
def test_a_reply_with_no_end_is_given_up(box, command, config, limit):
    box.run("remember", RULE)
    box.write("flood", "#!/bin/sh\nexec yes\n").chmod(0o700)
    box.env |= {"MODEL_KEY": "dummy", "PARTICLES_ENGINE_TOKEN": "dummy"}
    with serving(Flood) as url:
        box.configure(config.replace("URL", url))
        result = capped(box, command.replace("URL", url))
    assert limit in result.stdout + result.stderr


def test_a_server_answers_a_message_past_the_limit_and_goes_on(box):
    with box.server() as server:
        server.call("particle_assert", content=RULE)
        for kind, limit in CAPS.items():
            resource.prlimit(server.process.pid, kind, (limit, limit))

        def answer(start, filling, end):
            server.process.stdin.writelines([start, *filling, end, b"\n"])
            server.process.stdin.flush()
            return server.receive()

        call = b'"jsonrpc": "2.0", "method": "ping", "params": {"id": 1, "a": "'
        for start, megabytes, end, named in [
            (b'{"id": 70, ' + call, 500, b'"}}', 70),
            (b"{" + call, 11, b'", "id": 2}, "id": "last"}', "last"),
            (b"{" + call, 11, b'", "id": 2}}', None),
        ]:
            refusal = answer(start, [b"a" * MB] * megabytes, end)
            assert (refusal["id"], "10,000,000" in refusal["error"]["message"]) == (named, True)
        assert "error" in answer(b'{"id": 71, ' + call + b'", "b": ', [nested(MB).encode()], b"}}")
        assert "result" in answer((b'{"id": 72, ' + call).ljust(10 * MB - 3), [], b'"}}')
        assert [one["content"] for one in server.call("particles_list")["results"]] == [RULE]


def test_the_viewer_refuses_a_long_form(box):
    belief = box.json("remember", RULE)["id"]
    with viewing(box) as viewer:
        target = viewer.target("/do/correct")
        status, page = viewer.request(target, {"belief": belief, "content": "a" * 70_000})
    assert (status, "64,000" in page, box.contents()) == (400, True, {RULE})
