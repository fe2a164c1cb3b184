"""`particles audit` with no model."""

import json
import os
import pty
import re
import shlex
import shutil
import subprocess
from contextlib import suppress

import pytest

from particles_mcp.domain.core.dates import day
from particles_mcp.domain.core.vocabulary import DAY
from particles_mcp.domain.review.findings import end_stated_in
from tests.support.sandbox import PARTICLES

TOKEN, PASSWORD = "ghp_" + "aB3d" * 9, "hunter2Zq9x"
FLAWED = {
    "MEMORY.md": "- [API](api.md) — the API\n- [Ops](ops.md) — operations\n- [Deploys](deploys.md) — when\n",
    "api.md": """---
type: project
---
- The API listens on port 9090.
- The worker timeout is 30 seconds.
- Refund logic lives in `src/legacy.py`.
- The worker timeout is 60 seconds.
- Always run the linter before committing.
- The release steps are in docs/release.md.
""",
    "ops.md": f"""- The API listens on port 7070.
- Always run the linter before you commit.
- The staging database is postgres://app:{PASSWORD}@db.example.com/shop
- The deploy token is {TOKEN}
- As of 2024-01-05, PR 12 awaits review.
""",
    "deploy.md": "- The API listens on port 8080.\n",
}


@pytest.fixture
def notes(box, shop):
    """Writes files into Claude Code's memory directory for the shop."""
    box.transcript(shop, "first", "Hello.")

    def write(files):
        for name, text in files.items():
            box.write(box.sessions_folder(shop) / "memory" / name, text)
        return box.sessions_folder(shop) / "memory"

    return write


@pytest.fixture
def flawed(box, shop, notes):
    box.write(shop / "docs/release.md", "Tag the commit, then push the tag.\n")
    box.write(shop / "src/legacy.py", "def refund(): ...\n")
    box.git(shop, "add", ".")
    box.git(shop, "commit", "-m", "Add refunds")
    folder = notes(FLAWED)
    box.git(shop, "rm", "src/legacy.py")
    box.git(shop, "commit", "-m", "Drop refunds")
    return folder


def places(reply, kind):
    """The `file:line` of every finding of a kind, and of every belief in one."""
    findings = [one for one in reply["findings"] if one["kind"] == kind]
    sources = [belief["source"] for one in findings for belief in one.get("beliefs", ())]
    found = [(one["uri"], one["line"]) for one in sources]
    found += [(one["file"], one["line"]) for one in findings if "file" in one]
    return {f"{os.path.basename(file)}:{line}" for file, line in found}


def found(reply):
    return {kind: count for kind, count in reply["counts"].items() if count and kind != "NO_SUBJECT"}


def next_commands(report):
    return [shlex.split(command)[1:] for command in re.findall(r"^Next.*`(particles .*)`$", report, re.M)]


def test_every_class_of_finding_is_counted_and_points_at_its_line(box, flawed):
    reply = box.json("audit", flawed)

    assert (reply["complete"], reply["checks"], reply["llm_usage"]["calls"]) == (True, "local", 0)
    assert {kind: (count, places(reply, kind)) for kind, count in found(reply).items()} == {
        "SECRET": (2, {"ops.md:3", "ops.md:4"}),
        "CONTRADICTION": (2, {"api.md:4", "ops.md:1", "deploy.md:1", "api.md:5", "api.md:7"}),
        "DRIFTED": (1, {"api.md:6"}),
        "BROKEN_LINK": (1, {"MEMORY.md:3"}),
        "UNINDEXED": (1, {"deploy.md:1"}),
        "STALE": (1, {"ops.md:5"}),
        "DUPLICATE": (1, {"api.md:8", "ops.md:2"}),
        "UNCAPTURED_SOURCE": (1, {"api.md:9"}),
    }
    assert 0 < reply["counts"]["NO_SUBJECT"] < reply["beliefs"] and not places(reply, "NO_SUBJECT")
    assert "no subject" not in box.run("audit", flawed).stdout
    assert all({"kind", "ids", "message"} <= one.keys() for one in reply["findings"])


def test_every_subject_of_a_belief_is_counted(box):
    box.run("remember", "it forwards the mail", "--subject", "relay", "--subject", "Postmark")

    assert box.json("audit")["subjects"] == 2


def test_three_values_for_one_thing_are_one_disagreement(box, flawed):
    report = box.run("audit", flawed).stdout

    assert "- 2 potential contradictions (1 across files, 1 within a file; grouped from 4 pairs)" in report
    assert "- These 3 disagree." in report
    assert "  - api.md:7: The worker timeout is 60 seconds. (p-" in report


def test_with_no_model_it_completes_and_says_that_only_local_checks_ran(box, flawed):
    report = box.run("audit", flawed, code=0).stdout

    assert report.startswith("Audited 4 memory files")
    assert "Only local checks ran" in report
    assert "deploys.md does not exist. Did you mean deploy.md?" in report


def test_each_class_ends_with_a_command_that_works(box, flawed):
    report = box.run("audit", flawed).stdout
    commands = next_commands(report)
    assert len(commands) == report.count("\n## ") == 8

    for command in dict.fromkeys(map(tuple, commands)):
        assert box.run(*command).stdout.strip()

    assert found(box.json("audit", flawed)).keys().isdisjoint({"DUPLICATE", "UNCAPTURED_SOURCE"})


def test_a_sound_directory_raises_no_alarm(box, notes):
    folder = notes(
        {
            "MEMORY.md": "- [Ports](project_ports.md) — ports\n- [Shell](shell.md#tests) — scripts\n",
            "project_ports.md": "- The API listens on port 8080.\n- The admin site listens on port 9090.\n"
            "- Its health check is http://localhost:8080/health. See [[shell]] and [[linked-only]].\n",
            "shell.md": "- `API_TOKEN` holds the token. See [[ports]].\n\n"
            "```sh\n[[ready]] && curl https://example.com/docs/install\n```\n",
            "linked_only.md": "- Commit 9fceb02d0ae598e95dc970b74767f19372d61af8 fixed the token refresh.\n",
        }
    )

    assert found(box.json("audit", folder)) == {}
    assert "No contradictions" in box.run("audit", folder).stdout


def test_a_rewording_is_a_likely_duplicate_and_a_sibling_fact_is_not(box, model, notes):
    folder = notes(
        {
            "a.md": "- Database migrations must be reviewed by a second engineer before they are merged.\n"
            "- The billing service keeps its logs in Loki.\n",
            "b.md": "- A second engineer has to review database migrations before merging.\n"
            "- The search service keeps its logs in Loki.\n",
        }
    )

    reply = box.json("audit", folder)

    assert (found(reply), places(reply, "DUPLICATE")) == ({"DUPLICATE": 1}, {"a.md:1", "b.md:1"})


def test_a_note_whose_end_has_passed_is_stale_until_the_user_keeps_it(box, notes):
    folder = notes(
        {"a.md": "- The merge freeze lasts until 2024-03-01.\n- The lease runs until 2999-01-01.\n"}
    )

    reply = box.json("audit", folder)
    assert places(reply, "STALE") == {"a.md:1"}

    box.run("review", reply["findings"][0]["ids"][0], "--keep")
    assert found(box.json("audit", folder)) == {}


def test_a_belief_that_lately_expired_is_reported_from_the_store(box, agent, clock):
    until = day(clock() - 3 * DAY)
    clock.days_ahead = -10
    agent.call("particle_assert", content="The Datadog trial covers all hosts.", valid_until=until)

    report = box.run("audit").stdout

    assert "- 1 probably-stale fact (1 expired)" in report
    assert "Datadog" in box.run(*next_commands(report)[0]).stdout


@pytest.mark.parametrize(
    ("text", "end"),
    [
        ("Deploys are paused until March 3rd, 2024.", "2024-03-03"),
        ("The certificate expires on 5 May 2024. We renewed it by hand.", "2024-05-05"),
        ("Until 2024-03-01 we used Jenkins.", None),
        ("The queue was Redis until 2024-03-01.", None),
        ("The audit is due 2024-13-45.", None),
        ("Version 2 shipped on 2024-03-01.", None),
    ],
)
def test_only_talk_of_something_under_way_sets_an_end(text, end):
    stated = end_stated_in(text)
    assert (stated and day(stated)) == end


@pytest.mark.parametrize(("lines", "width", "first"), [(204, 10, 201), (30, 1_000, 25)])
def test_index_lines_that_no_session_loads_are_named(box, notes, lines, width, first):
    folder = notes({"MEMORY.md": "".join(f"# {n:0{width}}\n" for n in range(lines))})

    assert places(box.json("audit", folder), "PAST_LOAD_LIMIT") == {
        f"MEMORY.md:{n}" for n in range(first, lines + 1)
    }
    assert f"- {lines - first - 2} more, which --json lists." in box.run("audit", folder).stdout


def test_a_secret_is_never_printed_or_written(box, notes):
    folder = notes(
        {
            "MEMORY.md": "# Heading\n" * 200 + f"- [Keys]({TOKEN}.md) — {TOKEN}\n",
            "keys.md": f"---\ndescription: password={PASSWORD}\n---\n- The token is {TOKEN} on port 1.\n"
            f"- The token is {TOKEN} on port 2.\n- See https://example.com/guide?token={PASSWORD}{PASSWORD}\n",
        }
    )

    runs = [box.run("audit", folder, "--format", form, "--output", form) for form in ("text", "json")]

    assert json.loads(runs[1].stdout)["counts"]["SECRET"] == 5
    written = [(box.root / form).read_text() for form in ("text", "json")]
    everything = "".join(written + [run.stdout + run.stderr for run in runs]).encode() + box.stored_bytes()
    assert TOKEN.encode() not in everything
    assert PASSWORD.encode() not in everything


def test_output_holds_what_was_printed_and_cannot_become_memory(box, flawed):
    text = box.run("audit", flawed, "--output", "report.md").stdout
    data = box.run("audit", flawed, "--format", "json", "--output", "report.json").stdout

    assert (box.root / "report.md").read_text() == text
    assert json.loads((box.root / "report.json").read_text()) == json.loads(data)
    assert "read as memory" in box.run("audit", flawed, "--output", flawed / "report.md", code=2).stderr
    assert "--output" in box.run("audit", flawed, "--output", "no/such.md", code=2).stderr


def test_a_second_run_processes_nothing_and_finds_the_same(box, flawed):
    first = box.json("audit", flawed)
    events = box.json("events")
    second = box.json("audit", flawed)

    assert (first["files_read"], second["files_read"]) == (4, 0)
    assert second["counts"] == first["counts"]
    assert box.json("events") == events


def test_a_corrected_note_clears_its_finding_once_it_is_read(box, notes):
    folder = notes({"a.md": "The API listens on port 1.\n", "b.md": "The API listens on port 2.\n"})
    assert found(box.json("audit", folder)) == {"CONTRADICTION": 1}
    assert box.json("audit")["unread_directories"] == []

    notes({"a.md": "The API is written in Go.\n"})
    of_the_store = box.run("audit").stdout

    assert "1 memory directory has new or changed files" in of_the_store
    assert found(box.json(*next_commands(of_the_store)[0])) == {}


def test_a_deleted_note_is_not_reported_and_the_second_audit_retires_it(box, notes):
    folder = notes({"a.md": "The API listens on port 1.\n", "b.md": "The API listens on port 2.\n"})
    box.run("audit", folder)
    (folder / "a.md").unlink()

    reply = box.json("audit", folder)
    assert (found(reply), reply["beliefs"], len(box.contents())) == ({}, 1, 2)

    box.run("audit", folder)
    assert box.contents() == {"The API listens on port 2."}


def test_an_empty_store_points_to_the_memory_that_it_has_not_read(box, flawed):
    (command,) = next_commands(box.run("audit").stdout)

    assert box.json(*command)["files"] == 4


def test_a_project_stands_for_its_memory_and_other_projects_are_left_out(box, shop, blog, notes):
    notes({"a.md": "The API listens on port 1.\n"})
    box.write(box.sessions_folder(blog) / "memory/a.md", f"The API listens on port 2.\n\nUse {TOKEN}.\n")
    assert found(box.json("audit", ".", cwd=blog)) == {"SECRET": 1}

    reply = box.json("audit", ".", cwd=shop)

    assert (reply["project"], reply["beliefs"], found(reply)) == (str(shop), 1, {})


def test_a_copy_is_left_unchanged_and_leaks_into_no_project(box, shop, flawed):
    copy = shutil.copytree(flawed, box.root / "copy")

    assert "DRIFTED" not in found(box.json("audit", copy))
    assert box.contents("--project", shop) == set()
    assert "DRIFTED" in found(box.json("audit", copy, "--project", shop))
    assert {file.name: file.read_text() for file in copy.iterdir()} == FLAWED


def test_transcripts_are_read_only_when_asked_for_and_the_newest_first(box, shop, notes):
    folder = notes({"a.md": "The API listens on port 1.\n"})
    os.utime(box.transcript(shop, "old", "From now on, always sign commits."), (1e9, 1e9))
    os.utime(box.transcript(shop, "new", "From now on, always squash merges."), (2e9, 2e9))

    def said(*options):
        box.run("audit", folder, *options)
        return [word for word in ("sign", "squash") if word in "".join(box.contents())]

    assert said() == []
    assert said("--transcripts", folder.parent, "--max-entries", 1) == ["squash"]
    assert said("--transcripts", folder.parent) == ["sign", "squash"]
    assert "no session transcript" in box.run("audit", "--transcripts", folder).stderr


def test_local_calls_no_model_even_when_one_is_configured(box, flawed):
    # Were it called, nothing would answer there and the audit would be incomplete.
    env = {"ANTHROPIC_API_KEY": "dummy", "ANTHROPIC_BASE_URL": "http://127.0.0.1:0"}

    reply = box.json("audit", flawed, "--local", env=env)

    assert (reply["complete"], reply["checks"], reply["llm_usage"]["calls"]) == (True, "local", 0)
    assert "--local" in box.run("audit", flawed, "--local", "--judge", code=2).stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_windows_give_the_same_lines(box, notes, encoding):
    lines = ["- [Gone](gone.md) — x", "- The café API is on port 1.", "- The café API is on port 2.", TOKEN]

    reply = box.json("audit", notes({"MEMORY.md": "\r\n".join(lines).encode(encoding)}))

    assert [places(reply, kind) for kind in ("BROKEN_LINK", "CONTRADICTION", "SECRET")] == [
        {"MEMORY.md:1"},
        {"MEMORY.md:2", "MEMORY.md:3"},
        {"MEMORY.md:4"},
    ]
    assert "The café API is on port 1." in box.contents()


def test_a_file_that_cannot_be_read_is_named_once_and_the_rest_is_audited(box, notes):
    folder = notes({"a.md": f"The deploy token is {TOKEN}\n", "image.md": b"\x89PNG\0\0\0\r" * 20})
    (folder / "moved.md").symlink_to("nowhere.md")

    report = box.run("audit", folder, code=1).stdout

    assert report.startswith("INCOMPLETE: 2 problems")
    assert (report.count("image.md"), report.count("moved.md")) == (1, 1)
    assert "a.md:1: A GitHub token" in report


def test_an_empty_directory_gets_no_clean_bill_and_a_wrong_one_does_not_start(box):
    assert "is not a folder" in box.json("audit", "missing", code=2)["error"]
    assert "is a file" in box.run("audit", box.write("note.md", "Text"), code=2).stderr
    assert not box.store.exists()
    (box.root / "empty").mkdir()

    report = box.run("audit", "empty").stdout

    assert "holds no Markdown file" in report
    assert "No contradictions" not in report


def test_a_terminal_shows_progress_and_stdout_stays_json(box, notes):
    folder = notes({f"{n}.md": f"Shard {n} is on host {n}.\n" for n in range(20)})
    screen, terminal = pty.openpty()
    shown = b""

    with subprocess.Popen(
        [PARTICLES, "audit", folder, "--json"],
        env=box.env | {"TERM": "xterm"},
        stdout=subprocess.PIPE,
        stderr=terminal,
    ) as run:
        os.close(terminal)
        with suppress(OSError), open(screen, "rb", buffering=0) as output:
            while chunk := output.read(4096):
                shown += chunk
        assert json.load(run.stdout)["files"] == 20

    assert b"Extracting" in shown


def test_init_gives_the_audit_and_its_lines_allow_for_the_region(box, flawed):
    printed = box.run("init", "claude-code").stdout

    ending = printed[printed.index("A local audit") :]
    assert "2 secrets in plain text" in ending
    assert "particles audit\n" in ending
    assert TOKEN not in printed + (flawed / "MEMORY.md").read_text()
    reply = box.json("audit")
    link = (flawed / "MEMORY.md").read_text().splitlines().index("- [Deploys](deploys.md) — when") + 1
    assert link > 3
    assert (places(reply, "BROKEN_LINK"), reply["unread_directories"]) == ({f"MEMORY.md:{link}"}, [])
    assert box.json("audit", flawed)["files_read"] == 0


def test_init_with_no_audit_reports_nothing(box, flawed):
    assert "audit" not in box.json("init", "claude-code", "--no-audit")
    assert box.json("init", "claude-code")["audit"]["counts"]["SECRET"] == 2
