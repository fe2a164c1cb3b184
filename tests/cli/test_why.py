"""`particles why`: what a session was told and taught, and why something is or is not told."""

import json
import re
import shlex

from tests.support.coding_notes import note
from tests.support.played import Played
from tests.support.sandbox import wait_until

RULE = "Never push to main."
NOTE = "# Webhooks\n\nA failed webhook delivery is retried five times, with a backoff of one minute.\n"
FILLER = "".join(f"\n# {name}\n\nThe {name} page is cached.\n" for name in ("Cart", "Tax", "Mail", "Help"))


def why(box, project, *words):
    return box.json("why", *words, cwd=project)


def reasons(box, project, *words):
    return [found["reason"] for found in why(box, project, *words)["results"]]


def run_offered(box, project, printed, purpose):
    """Run the command that the output offers for a purpose, as a user who copies it would."""
    box.run(*shlex.split(re.search(f"{purpose}: particles (.*)", printed)[1]), cwd=project)


def says(box, project, prompt, session="s1"):
    played = Played(box, project, session)
    played.start()
    played.prompt(prompt)
    played.stop()
    played.end()


def test_a_newcomer_finds_why_a_rule_was_told_removes_it_and_brings_it_back(box, shop):
    assert "No session has been seen in shop" in box.run("why", cwd=shop).stdout
    says(box, shop, RULE)
    (learnt,) = why(box, shop)["session"]["taught"]
    assert (learnt["content"], learnt["change"], learnt["by"]) == (RULE, "added", "rules")
    Played(box, shop, "s2").start()

    printed = box.run("why", cwd=shop).stdout
    assert re.search(
        rf"Session s2.*At the start.*{RULE}\n +You said it on \S+ in session s1\.", printed, re.S
    )
    assert reasons(box, shop, "push", "main") == reasons(box, shop, learnt["id"]) == ["at_start"]

    run_offered(box, shop, printed, "To remove")
    assert why(box, shop)["next"]["items"] == []
    printed = box.run("why", "push", cwd=shop).stdout
    assert "Not told: you retired it on" in printed
    run_offered(box, shop, printed, "To bring it back")
    assert RULE in box.digest(shop)


def test_all_that_a_session_was_told_is_listed_with_its_size_and_outlasts_a_compaction(box, shop):
    box.run("remember", "Never run `git push --force`.", cwd=shop)
    box.run("deposit", box.write("webhooks.md", NOTE + FILLER), "--project", shop)
    says(box, shop, "Fix the rounding of totals", "earlier")
    session = Played(box, shop, "4f1c2a9e-77b0")
    texts = [session.start(), session.prompt("Is a failed webhook delivery retried with a backoff?")]
    texts += [session.passes("git push --force"), session.start("compact"), session.start("resume")]
    session.stop()

    report = why(box, shop)["session"]
    assert [told["occasion"] for told in report["told"]] == [
        "start",
        "prompt",
        "tool",
        "compaction",
        "resume",
    ]
    assert [told["bytes"] for told in report["told"]] == [len(text.encode()) for text in texts]
    start, prompt, call, *_ = report["told"]
    assert start["handoffs"] == ["earlier"]
    assert "webhook" in prompt["cue"] and "five times" in prompt["items"][0]["content"]
    assert "git push" in call["cue"] and call["items"] == start["items"]
    assert why(box, shop, "4f1c2a9e")["session"] == why(box, shop, "--session", "4f")["session"] == report

    box.run("purge", "--text", "-", "--yes", stdin="retried five times")
    assert "five times" not in box.run("why", "--all", cwd=shop).stdout
    assert b"retried five times" not in box.stored_bytes()


def test_a_codex_session_that_a_live_server_recalls_for_is_recorded_too(box, shop):
    box.run("remember", "Never run `git push --force`.", cwd=shop)
    call = {"tool_name": "Bash", "tool_input": {"command": "git push --force"}, "tool_use_id": "c1"}
    with box.server(project=shop) as server:
        server.call("memory_status")
        wait_until(lambda: list((box.state / "live").glob("*")))
        printed = box.hook("pre-tool-use", shop, "s1", "--client", "codex", **call)
    assert "recall" in box.json("hook", "log")["entries"][-1]["by_server"]

    reply = why(box, shop)
    (told,) = reply["session"]["told"]
    assert told["items"][0]["id"] in json.loads(printed)["hookSpecificOutput"]["additionalContext"]
    assert reply["session"]["client"] == reply["next"]["client"] == "codex"


def test_each_change_that_a_session_made_names_who_made_it_and_can_be_undone(box, shop, agent):
    old = agent.says("The cache holds 100 entries.")
    says(box, shop, "Always use npm for installs.")
    session = Played(box, shop, "s2")
    session.prompt("We no longer use npm for installs. Always use pnpm.")
    agent.call("particle_supersede", supersedes_id=old, content="The cache holds 500 entries.")
    session.fix().stop()
    agent.says("This came after the session.")

    taught = why(box, shop)["session"]["taught"]
    assert sorted((each["by"], each["change"], each["content"][:19]) for each in taught) == [
        ("agent", "added", "The cache holds 500"),
        ("agent", "replaced", "The cache holds 100"),
        ("rules", "added", "Always use pnpm."),
        ("rules", "added", "We no longer use np"),
        ("rules", "added", "`pytest -q` failed "),
        ("rules", "replaced", "Always use npm for "),
    ]
    box.run(
        *next(each["undo"] for each in taught if "Always use npm" in each["content"]).split()[1:], cwd=shop
    )
    assert "Always use npm" in box.digest(shop)


def test_what_is_not_told_at_the_start_has_its_reason(box, shop, blog):
    box.write(shop / "CLAUDE.md", "- Always sign each commit.\n")
    box.write(shop / "web" / "CLAUDE.md", "- Never inline styles.\n")
    box.write(shop / ".cursor/rules/db.mdc", "---\nglobs: db/**\n---\n- Never drop a column.\n")
    gone = box.write(
        shop / ".cursor/rules/old.mdc", "---\nalwaysApply: true\n---\n- Never vendor libraries.\n"
    )
    box.run("rules", "sync", cwd=shop)
    gone.unlink()
    box.run("remember", "Always spellcheck posts.", cwd=blog)
    facts = "".join(
        f"- The {name} service listens on its own port.\n" for name in ("billing", "cart", "mail", "tax")
    )
    box.run("deposit", box.write("services.md", facts), "--project", shop)
    stale = {"content": "The outage is being investigated.", "kind": "event", "date": "2020-01-01"}
    box.run("import", box.write_jsonl("claims.jsonl", [stale]), "--project", shop)
    says(box, shop, "What does the flamingo module do?")

    expected = {
        "sign": "loaded_by_client",
        "inline": "loaded_by_client",
        "column": "scoped",
        "vendor": "not_in_checkout",
        "spellcheck": "other_project",
        "billing": "on_cue",
        "outage": "weak",
        "flamingo": "passage",
    }
    assert {word: reasons(box, shop, word)[0] for word in expected} == expected
    assert not why(box, shop, "zeppelin")["is_stored"]
    assert "No belief has the id" in box.run("why", "p-0123456789ab", cwd=shop, code=2).stderr


def test_the_reasons_agree_with_a_digest_that_is_full(box, shop):
    box.configure("claude_code: {digest_max_bytes: 900}")
    rules = [{"content": f"Never rename the table shard{n}.", "kind": "rule"} for n in range(12)]
    box.run("import", box.write_jsonl("claims.jsonl", rules), "--project", shop)

    found, digest = why(box, shop, "rename")["results"], box.digest(shop)
    assert len(found) == len(rules)
    assert {(each["reason"], each["id"] in digest) for each in found} == {
        ("at_start", True),
        ("no_room", False),
    }


def test_the_region_counts_as_told_and_a_pause_is_mentioned(box, shop):
    box.run("remember", RULE, cwd=shop)
    box.write(box.sessions_folder(shop) / "memory" / "MEMORY.md", "# Memory\n")
    box.run("project", cwd=shop)
    Played(box, shop).start()
    box.run("pause", cwd=shop)

    reply = why(box, shop)
    region = reply["session"]["told"][-1]
    assert (region["occasion"], [item["content"] for item in region["items"]]) == ("region", [RULE])
    assert reply["next"]["bytes"] == reply["session"]["bytes"] > len(RULE)
    assert reasons(box, shop, "push") == ["in_region"]
    assert "particles resume" in reply["note"]


def test_a_rule_that_the_digest_tells_without_an_id_is_listed_too(box, shop):
    rules = ["Never mock the database.", "Always reset the fixtures first.", "Never share a schema."]
    text = note("tests", "feedback", "How to test", "\n\n".join([*rules, "Always name a test well."]))
    box.write(box.sessions_folder(shop) / "memory" / "feedback_tests.md", text)
    box.end_session(shop)

    assert f"  - {rules[1]}\n" in Played(box, shop, "s2").start()
    (start,) = why(box, shop)["session"]["told"]
    assert {item["content"] for item in start["items"]} >= set(rules)
    assert reasons(box, shop, "fixtures") == ["at_start"]
