"""The contradiction check, --judge, answers, and the benchmark that scores them."""

import json
import re
import sys

import pytest

from tests.support.sandbox import CHECKOUT
from tests.support.scripted_api import NO_CREDIT
from tests.support.scripted_reader import verdict

TAPE, LOST = "Nightly backups of the ledger are kept on tape.", "Nightly backups of the ledger get lost."
PAIRS = [
    (TAPE, LOST),
    ("Customer invoice emails look plain.", "Customer invoice emails carry pictures."),
    ("Warehouse barcode scanners work offline.", "Warehouse barcode scanners need wifi."),
]


@pytest.fixture
def notes(box, llm):
    llm.extract = lambda _: {"claims": []}
    for side, name in enumerate(("first.md", "second.md")):
        box.write(f"memory/{name}", "".join(f"- {pair[side]}\n" for pair in PAIRS))
    return box.root / "memory"


def test_only_what_the_second_reading_confirms_is_counted(box, llm, notes):
    llm.probe = lambda data: verdict("compatible" if "scanners" in str(data) else "contradiction")(data)
    llm.verify = lambda data: verdict("update" if "ledger" in data["older"]["claim"] else "compatible")(data)

    assert "flagged 2 of 3 probed pairs; 1 confirmed" in box.run("audit", notes).stdout

    assert box.contents("--flag", "contested") == {TAPE, LOST} and len(box.contents()) == 6
    sides = llm.asked("verify")[0].values()
    assert {side["file"] for side in sides} == {"first.md", "second.md"}
    assert all(side["claim"] in side["passage"] and side["date"] for side in sides)
    assert box.json("audit", notes)["llm_usage"]["calls"] == 0


def test_both_passes_keep_to_their_caps_and_the_next_run_goes_on(box, llm, notes):
    llm.configure("audit: {max_contradiction_probes: 2, max_contradiction_verifications: 1}")
    llm.probe = llm.verify = verdict("contradiction")

    report = box.run("audit", notes, code=1).stdout

    opening = report.splitlines()[0]
    assert opening.startswith("INCOMPLETE") and "1 similar pair" in opening and "1 suspect" in opening
    assert "audit.max_contradiction_probes" in opening and "audit.max_contradiction_verifications" in opening
    assert "2 of 2 probed pairs; 1 confirmed; 1 unverified and not counted; 1 pair left" in report
    second = box.json("memory", "consolidate", code=1)
    assert (second["complete"], second["counts"]["CONTRADICTION"]) == (False, 2)
    assert (len(llm.asked("probe")), len(llm.asked("verify"))) == (3, 2)
    assert box.json("audit", notes)["complete"]


def test_an_audit_of_a_hundred_pairs_takes_under_thirty_calls_as_estimated(box, llm):
    names = [first + last for first in ("ka", "lo", "mi", "nu", "pe") for last in "bcdfghjklmnpqrstvwxz"]
    for file, way in (("first", "are kept on tape in the cellar"), ("second", "get lost on the way there")):
        box.write(f"memory/{file}.md", "".join(f"- Backups of {name}ia {way}.\n" for name in names))

    def judge(*sides):
        is_one_thing = len({side["claim"].split()[2] for side in sides}) == 1
        return {"reason": "", "verdict": "contradiction" if is_one_thing else "compatible"}

    llm.extract = lambda _: {"claims": []}
    llm.probe, llm.verify = lambda pair: judge(*pair["claims"]), lambda pair: judge(*pair.values())
    box.run("audit", box.root / "memory", "--local")
    estimated = box.json("audit", box.root / "memory", "--estimate")

    report = box.json("audit", box.root / "memory")

    assert report["complete"] and report["contradiction_check"]["confirmed"] == 100
    assert len(llm.calls) < min(30, estimated["extraction_calls"] + estimated["other_calls_at_most"] + 1)


@pytest.mark.parametrize("task", ["probe", "verify"])
@pytest.mark.parametrize("answer", [None, {"pair": 0}, {"pair": 4}])
def test_a_pair_with_no_verdict_of_its_own_waits_for_the_next_run(box, llm, notes, task, answer):
    flag = llm.probe = llm.verify = verdict("contradiction")
    setattr(llm, task, lambda pair: (answer and flag(pair) | answer) if "ledger" in str(pair) else flag(pair))

    report = box.json("audit", notes, code=1)

    assert not report["complete"] and "still to be read" in report["semantic_skip_reason"]
    assert report["counts"]["CONTRADICTION"] < 3 and TAPE not in box.contents("--flag", "contested")
    setattr(llm, task, flag)
    assert box.json("audit", notes)["counts"]["CONTRADICTION"] == 3


def test_a_pair_that_is_given_several_verdicts_has_none(box, llm, notes):
    llm.probe = lambda pair: verdict("duplicate")(pair) | {"pair": 1}

    assert box.json("audit", notes, code=1)["contradiction_check"]["not_probed"] == 3


def test_with_no_second_reading_every_flag_counts(box, llm, notes):
    llm.configure("audit: {verify_contradictions: false}")
    llm.probe = verdict("contradiction")

    assert box.json("audit", notes)["counts"]["CONTRADICTION"] == 3
    assert not llm.asked("verify")


def test_a_speaker_who_changed_the_value_retires_the_old_one(box, llm, agent):
    old, new = agent.says(TAPE), agent.says(LOST)
    llm.probe, llm.verify = verdict("contradiction"), verdict("update")

    (retired,) = box.json("audit")["contradiction_check"]["retired"]

    assert [retired[key] for key in ("id", "content", "successor_id", "successor")] == [old, TAPE, new, LOST]
    assert agent.show(old)["superseded_by"] == new


@pytest.mark.parametrize("command", [("audit",), ("memory", "consolidate")])
def test_a_retirement_is_named_with_a_command_that_undoes_it_for_good(box, llm, command, shop):
    work = ("--store", "work")
    box.run("init", "claude-code", *work)
    for text in (TAPE, LOST):
        box.run("remember", text, *work, cwd=shop)
    llm.probe, llm.verify = verdict("contradiction"), verdict("update")

    report = box.run(*command, *work).stdout

    named = re.search(r"Retired \S+: (.*)\n  In its place, \S+: (.*)\n  To undo: particles (.*)", report)
    assert named.group(1, 2) == (TAPE, LOST) and box.contents(*work) == {LOST}
    box.run(*named[3].split())
    assert "Retired" not in box.run(*command, *work).stdout
    assert box.contents(*work) == {TAPE, LOST}


def test_a_conflict_that_the_rules_flagged_ends_only_when_one_speaker_said_both(box, llm, agent):
    agent.says("The API listens on port 8080.")
    agent.says("The API listens on port 8443.")
    box.run("remember", "The cache expires after 5 minutes.")
    agent.says("The cache expires after 10 minutes.")
    assert box.json("status")["open_conflicts"] == 2
    llm.probe, llm.verify = verdict("contradiction"), verdict("update")

    assert box.json("audit")["counts"]["CONTRADICTION"] == 1
    assert box.contents("--status", "SUPERSEDED") == {"The API listens on port 8080."}


def test_two_projects_are_never_compared(box, llm, agent_in, shop, blog):
    agent_in(shop).says(TAPE)
    agent_in(blog).says(LOST)

    box.run("audit")

    assert not llm.asked("probe")


def test_judge_gives_each_suggested_link_a_verdict_once(box, llm):
    box.run("remember", "Invoices are numbered by year and sequence.")
    box.run("remember", "Invoices are numbered by year and by sequence too.")
    llm.probe = lambda _: NO_CREDIT
    assert box.run("links", "suggest", "--judge", code=1).stdout.startswith("INCOMPLETE")
    llm.probe = verdict("compatible")

    assert [link["verdict"] for link in box.json("links", "suggest", "--judge")["links"]] == ["compatible"]

    report = box.json("audit", "--judge")
    assert not report["counts"].get("DUPLICATE") and report["llm_usage"]["calls"] == 0
    assert len(box.contents()) == 2
    box.configure()
    assert "needs a model" in box.run("links", "suggest", "--judge", code=2).stderr


def test_an_answer_cites_beliefs_in_view_or_is_left_out(llm, agent_in, shop, blog):
    agent = agent_in(shop)
    own, other = agent.says(TAPE), agent_in(blog).says(LOST)

    def answer(text, *cites):
        llm.answer = lambda _: {"answer": text, "cites": cites}
        return agent.call("query", question="Where are the ledger's backups?", answer=True)

    reply = answer("On tape.", own)
    assert (reply["answer"], reply["cited"], reply["llm_usage"]["calls"]) == (f"On tape. [{own}]", [own], 1)
    assert LOST not in llm.calls[0].prompt
    assert answer("")["answer"] == "Nothing in memory answers this."
    for unfounded in (
        answer("On the moon."),
        answer("On the moon.", other),
        answer(f"The moon [{other}]", own),
    ):
        assert "moon" not in unfounded["answer"] and "left out" in unfounded["note"]


def test_with_no_evidence_the_answer_declines_at_no_cost(llm, agent):
    agent.says(TAPE)

    assert "Nothing in memory" in agent.call("query", question="Who won the cup?", answer=True)["answer"]
    assert not llm.calls


def test_with_no_model_the_answer_is_the_best_match_and_a_note(agent):
    belief = agent.says(TAPE)

    reply = agent.call("query", question="ledger backups", answer=True)

    assert f"{TAPE} [{belief}]" in reply["answer"] and "No model" in reply["note"]


def test_the_benchmark_scores_the_configured_model_in_a_store_of_its_own(box, llm):
    rot = [{"type": "update", "old": TAPE, "new": LOST, "question": "What of the ledger's backups?"}]
    rot.append({"type": "compatible", "a": PAIRS[1][0], "b": PAIRS[1][1]})
    pairs = [{"a": TAPE, "b": LOST, "label": label} for label in ("contradiction", "compatible")]
    llm.probe = lambda data: verdict("contradiction" if "ledger" in str(data) else "compatible")(data)
    llm.verify = verdict("update")
    files = ("--rot", box.write_jsonl("rot.jsonl", rot), "--pairs", box.write_jsonl("pairs.jsonl", pairs))

    printed = box.run("-m", "benchmarks.model_tier", *files, command=sys.executable, cwd=CHECKOUT).stdout

    assert re.search(r"Updates caught +1 of 1.*True facts retired +0 of 3", printed, re.S)
    assert "contradiction: precision 0.50" in printed and "LLM usage" in printed
    assert not box.store.exists()


def test_the_benchmark_records_each_round_of_requests_and_replays_their_answers(box):
    rot, folder = box.write_jsonl("rot.jsonl", [{"type": "update", "old": TAPE, "new": LOST}]), box.root / "r"
    words = ("-m", "benchmarks.model_tier", "--rot", rot, "--recorded", folder)

    for word in ("contradiction", "update"):
        assert "need an answer" in box.run(*words, command=sys.executable, cwd=CHECKOUT, code=1).stderr
        (new,) = (one for one in folder.glob("requests/*") if not (folder / "answers" / one.name).exists())
        assert TAPE in new.read_text()
        box.write(f"r/answers/{new.name}", json.dumps({"verdicts": [{"pair": 1} | verdict(word)(None)]}))

    assert re.search("Updates retired +1 of 1", box.run(*words, command=sys.executable, cwd=CHECKOUT).stdout)
