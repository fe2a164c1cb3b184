"""The consolidation cycle, by command and in the worker."""

import os
from unittest.mock import Mock

import pytest
from typer.testing import CliRunner

from particles_mcp.cli.app import app
from tests.support.scripted_api import NO_CREDIT
from tests.support.scripted_reader import learnt, prompts_in, reading, verdict

OLD, NEW = "The user lives in a flat in Leeds.", "The user lives in a flat in Bristol."
NEAR = "The bakery is a short walk from the user's flat."
HISTORY = "The bakery was a short walk from the user's flat in Leeds."
LESSONS = [f"The {part} build failed until the Gradle cache was cleared." for part in ("app", "docs", "api")]
INSIGHT = "Clear the Gradle cache first when a build fails."


def restating(text, as_history):
    def restate(data):
        named = (one["id"] for one in data["claims"] if one["claim"] == text)
        return {"dependents": [{"id": id, "restated": as_history} for id in named]}

    return restate


def test_what_was_said_of_the_old_home_becomes_history(box, llm, shop):
    claims = {"I live in a flat in Leeds.": OLD, "The bakery is a short walk from my flat.": NEAR}
    claims["I moved to Bristol last week."] = NEW
    llm.learn = lambda data: reading(*(learnt(said, claims[said]) for said in prompts_in(data)))
    llm.probe = lambda data: verdict("compatible" if NEAR in str(data["claims"]) else "contradiction")(data)
    llm.verify, llm.restate = verdict("update"), restating(NEAR, HISTORY)
    turns = [
        {
            "type": "user",
            "message": {"role": "user", "content": text},
            "timestamp": f"2025-0{month}-04T12:00:00Z",
        }
        for month, text in enumerate(claims, 1)
    ]
    box.end_session(shop, "s1", *turns[:2])
    box.end_session(shop, "s2", turns[2])

    report = box.run("memory", "consolidate").stdout

    assert "1 change examined, 1 restated" in report and report.count("To undo: particles restore") == 2
    assert box.contents() == {NEW, HISTORY.replace(".", ", as of 2025-02-04.")}
    assert box.contents("--status", "SUPERSEDED") == {OLD, NEAR}
    assert box.json("memory", "consolidate")["restatement"]["changes"] == 0


def test_history_outlasts_a_new_version_of_its_file(box, llm):
    llm.extract, llm.restate = lambda _: {"claims": []}, restating(NEAR, HISTORY)
    box.run("deposit", box.write("home.md", f"- {OLD}\n- {NEAR}\n"))
    box.run("supersede", box.json("search", "Leeds")["results"][0]["id"], NEW)
    box.run("memory", "consolidate")
    restated = box.contents()

    box.run("deposit", box.write("home.md", f"- {NEAR}\n- Trams run late.\n"))

    assert box.contents() == restated | {"Trams run late."} and NEAR not in restated


@pytest.mark.parametrize(
    ("kind", "as_history"),
    [
        ("fact", ""),
        ("fact", HISTORY.replace("short", "5 minute")),
        ("fact", "Tea is hot."),
        ("rule", HISTORY),
    ],
)
def test_what_cannot_be_restated_safely_is_left_for_curate(box, llm, agent, kind, as_history):
    llm.restate = restating(NEAR, as_history)
    old, near = agent.says(OLD), agent.says(NEAR, kind=kind)
    agent.call("particle_supersede", supersedes_id=old, content=NEW)

    assert "particles curate --kind DEPENDENT" in box.run("memory", "consolidate").stdout

    assert box.contents() == {NEW, NEAR}
    assert [one["ids"] for one in box.json("curate", "--kind", "DEPENDENT")["findings"]] == [[near]]
    box.run("review", near, "--keep")
    assert not box.json("curate", "--kind", "DEPENDENT")["findings"]


@pytest.fixture
def lessons(agent):
    return [agent.says(text, kind="lesson", subject_names=["Gradle"]) for text in LESSONS]


def test_an_insight_cites_its_lessons_and_waits_for_the_user(box, llm, shop, blog, lessons):
    llm.generalise = lambda _: {"insight": INSIGHT, "cites": lessons[:2]}

    [insight] = box.json("memory", "consolidate")["insights"]["proposed"]

    shown = box.json("show", insight)
    assert shown["status"] == "PROPOSED" and INSIGHT not in box.digest(shop)
    assert [lesson in shown["evidence"][0]["quote"] for lesson in lessons] == [True, True, False]
    box.run("review", insight, "--keep")
    assert INSIGHT in box.contents("--project", shop) and not box.contents("--project", blog)
    box.run("memory", "consolidate")
    assert len(llm.asked("generalise")) == 1


def test_an_insight_that_rests_on_one_lesson_is_not_proposed(box, llm, lessons):
    llm.generalise = lambda _: {"insight": INSIGHT, "cites": [lessons[0], "p-0123456789abcdef"]}

    assert box.json("memory", "consolidate")["insights"]["proposed"] == []
    assert len(llm.asked("generalise")) == 1


def test_only_a_complete_run_of_the_same_depth_makes_the_next_not_due(box, llm):
    def if_due(*options, code=0):
        return box.json("memory", "consolidate", "--if-due", *options, code=code)

    box.run("deposit", "-", stdin=OLD)
    assert if_due("--structural-only")["checks"] == "local" and not llm.calls
    assert if_due("--structural-only")["skipped"]
    llm.extract = lambda _: NO_CREDIT
    if_due(code=1)
    llm.extract = lambda _: {"claims": []}
    assert if_due()["llm_usage"]["calls"] == 1
    assert if_due()["skipped"]


def test_a_run_that_broke_off_after_a_call_leaves_the_next_one_due(box, llm, monkeypatch):
    box.run("deposit", "-", stdin=OLD)
    with monkeypatch.context() as patch:
        patch.setattr("particles_mcp.service.audit.consolidate.restate_dependents", Mock(side_effect=OSError))
        assert CliRunner().invoke(app, ["memory", "consolidate"]).exit_code == 2 and llm.calls

    assert "skipped" not in box.json("memory", "consolidate", "--if-due")


def test_the_free_passes_run_whatever_is_wrong_with_the_models_settings(box):
    box.configure("llm: {provider: openai}")
    box.run("deposit", box.write("home.md", OLD), "--fetch-policy", "LAZY")
    box.write("home.md", NEW)

    assert "llm.model" in box.run("memory", "consolidate", code=2).stderr
    assert "Only the local passes ran" in box.run("memory", "consolidate", "--structural-only").stdout
    assert box.contents() == {NEW}


def test_the_worker_runs_the_free_passes_for_other_projects_when_they_are_due(box, llm, shop, blog):
    memory = box.write(box.sessions_folder(blog) / "memory/MEMORY.md", "# Notes\n")
    box.run("init", "claude-code", cwd=blog)
    box.end_session(shop, "s1", "Hello there.")
    box.run("remember", OLD, "--project", blog)
    box.end_session(shop, "s2", "Hello again.")
    assert OLD not in memory.read_text()

    os.utime(box.state / "upkeep" / "memory", (1, 1))
    box.end_session(shop, "s3", "Hello once more.")

    assert OLD in memory.read_text() and not llm.calls
