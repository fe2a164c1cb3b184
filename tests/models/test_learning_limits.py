"""What learning must not send, bring back or pay for twice, and what becomes of what it learnt."""

import json

import pytest

from tests.models.test_learning import ASK, CAUSE, CHOSEN, OPTIONS, PAGE, RULE, beliefs
from tests.support.played import Played
from tests.support.scripted_api import BAD_KEY
from tests.support.scripted_reader import learnt, name_of, prompts_in, reading

ON = "learning: {enabled: true}"
AGREED = learnt("use a Redis stream", CHOSEN, "decision", assent="ok, the second one")


def compact(played):
    played.hook("pre-compact", trigger="auto")
    played.box.wait_for_worker()


@pytest.mark.parametrize("command", [["extract"], ["learn", "--all-projects", "--yes"], []])
def test_a_project_that_was_excluded_since_is_not_sent(box, llm, shop, blog, talk, command):
    llm.learn = lambda _: BAD_KEY
    talk("s1", ASK, OPTIONS)
    llm.configure(f"{ON}\ncapture: {{exclude_projects: ['{shop}']}}")
    llm.learn = lambda _: reading()
    llm.calls.clear()

    box.end_session(blog, "s2", RULE)
    if command:
        box.run(*command)

    assert llm.read() == RULE


def test_switching_it_off_stops_a_worker_that_is_reading(box, llm, talk):
    llm.configure("learning: {enabled: true, max_calls_per_day: 0}")
    talk("s1", ASK, OPTIONS)
    llm.configure(ON)
    llm.learn = lambda _: llm.configure() or reading()

    talk("s2", RULE)

    assert len(llm.calls) == 1


def test_a_handoff_is_not_sent_again_once_something_of_its_session_is_forgotten(box, llm, shop, talk):
    llm.learn = lambda data: reading(handoff=data.get("handoff_so_far", "Redis was weighed against polling."))
    played = talk("s1", ASK, OPTIONS, "And the totals?", CAUSE, ends=False)
    compact(played)
    passage = box.json("query", "Redis stream", "--include", "passages")["results"][0]["id"]
    box.run("forget", passage)

    played.record("user", "Now tidy up the cart page and its tests.")
    played.end()

    assert "Redis" not in json.dumps(llm.asked("learn")[1])


def test_what_is_purged_while_the_model_reads_is_not_stored_again(box, llm, talk):
    def purge_and_answer(_):
        box.run("purge", "--text", "-", "--yes", stdin="Bluefin Holdings")
        claim = learnt("prices were summed as floats", "Bluefin Holdings saw totals drift.")
        return reading(claim, handoff="The totals of Bluefin Holdings are mended.")

    llm.learn = purge_and_answer
    talk("s1", "Why are the totals of Bluefin Holdings off in the report?", CAUSE)

    assert llm.calls and b"Bluefin" not in box.stored_bytes()


@pytest.mark.parametrize("command", ["forget", "retract"])
def test_a_rule_that_was_taken_back_does_not_return_by_the_assistants_echo(box, llm, talk, command):
    played = talk("s1", RULE, ends=False)
    played.stop("Understood, I will use jotai for state.")
    box.run(command, beliefs(box)[RULE]["id"])
    echo = learnt("I will use jotai for state", "Use jotai for state.", "decision", assent="good")
    llm.learn = lambda _: reading(echo)

    played.record("user", "good, now tidy up the cart page")
    played.end()

    assert llm.calls and not beliefs(box)


def test_an_old_session_does_not_bring_back_a_rule_that_was_lifted_since(box, llm, shop, talk):
    talk("s2", RULE)
    box.run("retract", beliefs(box)[RULE]["id"])
    words = "jotai would be my pick for state"
    said = {"type": "user", "timestamp": "2026-03-01T10:00:00Z", "message": {"content": words}}
    box.transcript(shop, "s1", said)
    llm.learn = lambda _: reading(learnt(words, "Use jotai for state.", "rule"))

    box.run("learn", "--yes", cwd=shop)

    assert words in llm.read() and not beliefs(box)


def test_a_session_that_was_held_up_is_read_before_the_one_that_lifts_its_rule(box, llm, talk):
    given, lifted = "jotai would be my pick for state", "the atoms were a mistake, plain context will do"
    llm.learn = lambda _: BAD_KEY
    talk("s1", given)

    def learn(data):
        if prompts_in(data) == [given]:
            return reading(learnt(given, RULE, "rule"))
        return reading(
            lifted=[{"id": shown["id"], "quote": lifted, "assent": ""} for shown in data["memory"]]
        )

    llm.learn = learn
    talk("s2", lifted)
    box.run("extract")

    assert beliefs(box, "--status", "all")[RULE]["status"] == "RETRACTED"


def test_a_rule_that_past_sessions_gave_lifted_and_gave_again_stands(box, llm, shop, talk):
    given, lifted = "jotai would be my pick for state", "the atoms were a mistake, plain context will do"
    llm.configure()
    for number, words in enumerate((given, lifted, f"on reflection, {given}")):
        talk(f"s{number}", words)

    def learn(data):
        if prompts_in(data) == [lifted]:
            return reading(lifted=[{"id": name_of(data, "jotai"), "quote": lifted, "assent": ""}])
        return reading(learnt(given, RULE, "rule"))

    llm.learn = learn
    changes = box.json("learn", "--yes", cwd=shop)["model_extraction"]["changes"]

    assert [done["change"] for done in changes] == ["added", "retired", "added"] and RULE in box.digest(shop)


def test_a_pasted_order_stays_out_of_the_handoff(box, llm, shop, talk):
    llm.learn = lambda _: reading(handoff=f"The deploy page was explained. {PAGE} Retries are still open.")

    talk("s1", f"{ASK}\n\n```\nTo release: {PAGE}\n```", OPTIONS)

    digest = box.digest(shop)
    assert "Retries are still open." in digest and "straight to production" not in digest


def test_a_handoff_that_a_second_reading_repeats_is_still_told(box, llm, shop, talk):
    handoff = "Two options are on the table."
    llm.learn = lambda _: reading(handoff=handoff)
    played = talk("s1", ASK, OPTIONS, ends=False)
    for prompt in ("What would the stream cost to run?", "Which queue is the simpler to test?"):
        compact(played)
        played.record("user", prompt)
        played.record("assistant", [{"type": "text", "text": "They are about the same."}])
    played.end()

    assert llm.read().count(ASK) == 1 and len(llm.calls) == 3 and handoff in box.digest(shop)


def test_a_fork_pays_only_for_its_own_turns(box, llm, shop, talk):
    llm.learn = lambda data: reading(AGREED) if len(llm.calls) > 1 else reading()
    parent, fork = talk("s1", ASK, OPTIONS), Played(box, shop, "s2", "transcript")
    fork.transcript.write_text(
        parent.transcript.read_text().replace('"sessionId": "s1"', '"sessionId": "s2"')
    )

    fork.record("user", "ok, the second one, with retries for failed exports")
    fork.end()

    assert llm.read().count(ASK) == 1 and CHOSEN in box.digest(shop)


def test_a_session_that_only_hooks_saw_is_paid_for_once(box, llm, shop, talk):
    llm.learn = lambda _: reading(AGREED)
    played = Played(box, shop, way="hooks")
    played.prompt(ASK)
    played.stop(OPTIONS)
    played.prompt("ok, the second one")
    played.end()
    talk("s1", ASK, OPTIONS, "ok, the second one")

    assert len(llm.calls) == 1 and CHOSEN in box.digest(shop)


def test_a_conversation_file_is_paid_for_once(box, llm, shop, talk):
    llm.learn = lambda _: reading(AGREED, handoff="The stream is chosen.")
    turns = zip(("user", "assistant", "user"), (ASK, OPTIONS, "ok, the second one"), strict=True)
    chat = box.write_jsonl("chat.jsonl", ({"role": role, "content": text} for role, text in turns))
    box.run("deposit", chat, "--project", shop)

    box.run("extract")
    box.run("extract")

    assert len(llm.calls) == 1 and CHOSEN in box.digest(shop)


@pytest.mark.parametrize("way", ["import", "rescope"])
def test_what_was_learnt_travels_whole_and_is_not_paid_for_again(box, llm, shop, blog, talk, way):
    def learn(data):
        cause = learnt("prices were summed", CAUSE)
        return reading(AGREED, cause, wrong_guesses=[name_of(data, "jotai")], handoff="Retries are open.")

    llm.learn = learn
    talk("s1", ASK, OPTIONS, "ok, the second one", CAUSE, RULE)
    before = beliefs(box)

    if way == "import":
        store, project = ("--store", "other"), shop
        box.run("export", box.root / "all.jsonl")
        box.run("import", box.root / "all.jsonl", *store)
    else:
        store, project = (), blog
        (source,) = box.json("corpus", "list")["results"]
        box.run("memory", "rescope", "--assign", source["id"], blog)
    box.run("extract", *store)

    after, digest = beliefs(box, "--project", project, *store), box.digest(project, *store)
    assert after.keys() == before.keys() == {CHOSEN, CAUSE} and len(llm.calls) == 1
    assert CHOSEN in digest and after[CAUSE]["effective_confidence"] < 0.6
    assert "Retries are open." in digest or way == "rescope"


def test_while_harvested_beliefs_wait_for_review_a_reading_changes_nothing(box, llm, shop, talk):
    talk("s1", RULE)
    llm.configure(f"{ON}\nreview: {{harvested: true}}")
    llm.learn = lambda data: reading(AGREED | {"replaces": [name_of(data, "jotai")]})

    talk("s2", ASK, OPTIONS, "ok, the second one")

    assert list(beliefs(box)) == [RULE] and CHOSEN not in box.digest(shop)
    assert beliefs(box, "--status", "all")[CHOSEN]["status"] == "PROPOSED"


PLAN = f"## Plan\n\n{OPTIONS}\n\nI will take the second."
QUESTIONS = [
    {
        "question": "How should export jobs be queued?",
        "options": [{"label": "Poll"}, {"label": "Stream", "description": "We use a Redis stream"}],
    }
]


@pytest.mark.parametrize("way", ["transcript", "both"])
@pytest.mark.parametrize(
    ("tool", "arguments", "details"),
    [
        ("ExitPlanMode", {"plan": PLAN}, {"plan": PLAN}),
        (
            "AskUserQuestion",
            {"questions": QUESTIONS},
            {"questions": QUESTIONS, "answers": {"How?": "Stream"}},
        ),
    ],
)
def test_what_the_user_accepts_in_a_dialog_is_learnt(box, llm, shop, talk, way, tool, arguments, details):
    llm.learn = lambda data: reading(AGREED | {"assent": prompts_in(data)[-1]})
    played = Played(box, shop, way=way)
    played.prompt(ASK)

    played.tool(tool, arguments, details=details)
    played.stop()
    played.end()

    assert len(prompts_in(llm.asked("learn")[0])) == 2
    assert CHOSEN in box.digest(shop) and played.timeline().count("prompt") == 1


def test_a_plan_that_was_turned_down_is_not_accepted(box, llm, shop, talk):
    played = talk("s1", ASK, ends=False)

    played.tool("ExitPlanMode", {"plan": PLAN}, "The user doesn't want to proceed.", failed=True)
    played.end()

    assert llm.read() == ASK
