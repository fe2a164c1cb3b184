"""Changing your mind is as easy as making it up."""

from datetime import UTC, datetime

import pytest

from tests.support.played import Played

RULE = "Never use lodash in this project."
REVERSAL = "forget what i said about lodash"
REMARK = "these helpers are a pain, so lodash is fine wherever it helps. start with the parser"


def says(box, project, text, session="later", **options):
    played = Played(box, project, session, "hooks", **options)
    told = played.prompt(text)
    played.stop()
    return told


def with_region(box, project):
    file = box.write(box.sessions_folder(project) / "memory" / "MEMORY.md", "# Memory\n")
    box.run("init", "claude-code", cwd=project)
    return file


def stated(box, project, rule=RULE):
    return box.json("remember", rule, "--project", project)["id"]


@pytest.mark.parametrize(
    ("rule", "reversal"),
    [
        (RULE, REVERSAL),
        ("We use jotai for state.", "changed my mind on jotai, zustand from now on"),
        ("Never push to main.", "you can push to main now"),
    ],
)
def test_a_plain_reversal_retires_the_users_earlier_words(box, shop, rule, reversal):
    says(box, shop, rule, "first")
    assert rule in box.digest(shop)

    says(box, shop, reversal)

    assert f"- {rule}" not in box.digest(shop)


@pytest.mark.parametrize("blunt", ["Stop using jotai", "no more jotai", "use zustand instead of jotai"])
def test_a_few_blunt_words_put_a_rule_in_doubt(box, shop, agent, blunt):
    stated(box, shop, rule := "Always use jotai for state.")

    assert rule in says(box, shop, blunt)

    assert rule not in agent.sees() - agent.sees(flag="revisited")


@pytest.mark.parametrize(
    "denial", ["I haven't changed my mind on docstrings", "I never changed my mind about docstrings"]
)
def test_a_denied_change_of_mind_retires_nothing(box, shop, agent, denial):
    stated(box, shop, rule := "Always write docstrings for public functions.")

    says(box, shop, denial)

    assert agent.sees() == {rule}


def test_a_reversal_keeps_the_tool_that_it_names_instead(box, shop, agent):
    stated(box, shop, "Always use jotai for state.")

    says(box, shop, reversal := "changed my mind on jotai, zustand from now on")

    assert agent.sees() == {reversal}


def test_a_reversal_keeps_the_new_value_and_its_receipt_undoes_it_for_good(box, shop, agent):
    old = stated(box, shop, "The dev server is on port 3000.")
    says(box, shop, "dev server is on 3500 now")
    assert agent.sees() == {"dev server is on 3500 now"}

    (event,) = (event for event in box.json("events")["events"] if event["action"] == "change of mind")
    box.run("restore", event["receipt"])
    says(box, shop, "thanks", "third")

    assert agent.sees() == {"The dev server is on port 3000."}
    assert "flags" not in agent.show(old)


def test_a_remark_that_may_change_a_rule_is_told_wherever_the_rule_is(box, shop, agent):
    file = with_region(box, shop)
    stated(box, shop)
    says(box, shop, REMARK)

    assert f'the user said: "{REMARK}"' in box.digest(shop)
    assert REMARK in Played(box, shop, "new", "hooks").prompt("should this project use lodash for debounce?")
    (found,) = agent.call("query", question="lodash", include="beliefs")["results"]
    assert (found["flags"], found["later_remarks"][0]["user_said"]) == (["revisited"], REMARK)
    assert "you said" in box.run("query", "lodash", cwd=shop).stdout
    for session in ("third", "fourth"):
        box.end_session(shop, session)
    assert file.read_text().count(REMARK) == 1
    assert agent.sees() == {RULE}


@pytest.mark.parametrize("how", ["kept", "confirmed", "said again", "purged"])
def test_a_remark_is_told_until_someone_settles_it(box, shop, agent, how):
    rule = stated(box, shop)
    says(box, shop, REMARK)
    assert agent.sees(flag="revisited") == {RULE}

    if how == "kept":
        box.run("review", rule, "--keep")
    elif how == "confirmed":
        agent.call("particle_feedback", particle_id=rule, verdict="confirmed")
    elif how == "said again":
        says(box, shop, RULE, "third")
    else:
        box.run("purge", "--text", "-", "--yes", stdin=REMARK)
        assert b"helpers are a pain" not in box.stored_bytes()

    assert (agent.sees(), agent.sees(flag="revisited")) == ({RULE}, set())


@pytest.mark.parametrize(("ruling", "left"), [("--keep", {RULE}), ("--retract", set())])
def test_review_asks_about_a_rule_with_a_remark(box, shop, agent, ruling, left):
    rule = stated(box, shop)
    says(box, shop, REMARK)
    listed = " ".join(box.run("review", cwd=shop).stdout.split())
    assert f"particles review {rule} --keep | --retract" in listed
    assert "helpers are a pain" in listed

    box.run("review", rule, ruling)

    assert (agent.sees(), box.json("review")["findings"]) == (left, [])


@pytest.mark.parametrize("turn", ["fyi we're on bun these days", "from now on we install packages with bun"])
def test_a_change_that_names_only_what_comes_instead_is_told_with_the_old_rule(box, shop, agent, turn):
    for rule in (RULE, "Always install packages with npm.", "Always sign commits."):
        stated(box, shop, rule)

    says(box, shop, turn)

    assert agent.sees(flag="revisited") == {"Always install packages with npm."}


@pytest.mark.parametrize("later", [REVERSAL, REMARK])
@pytest.mark.parametrize("harvested_between", [False, True])
def test_a_change_of_mind_that_was_rewound_does_not_count(box, shop, agent, later, harvested_between):
    rule = stated(box, shop)
    now = datetime.now(UTC).isoformat()
    first, second = (
        {"type": "user", "message": {"role": "user", "content": text}, "parentUuid": "p", "timestamp": now}
        for text in (later, "tidy up the parser")
    )
    if harvested_between:
        box.end_session(shop, "s1", first)
        assert agent.sees() == agent.sees(flag="revisited")

    box.end_session(shop, "s1", first, second)

    assert (agent.sees(), agent.sees(flag="revisited")) == ({RULE}, set())
    assert agent.call("particle_retract", particle_id=rule, reason="Asked")["verdict"] == "HELD_FOR_REVIEW"


@pytest.mark.parametrize(
    "turn",
    [
        "why don't we use lodash?",
        "remove the lodash import from cart.ts",
        "stop using lodash",
        f"the reviewer wrote:\n{REVERSAL}",
        f"what does this mean?\n```\n{REVERSAL}\n```",
    ],
)
def test_a_question_a_mention_or_a_paste_changes_nothing(box, shop, agent, turn):
    rule = stated(box, shop)
    says(box, shop, turn)
    assert (agent.show(rule)["status"], agent.sees(flag="revisited")) == ("ACTIVE", set())


@pytest.mark.parametrize("whose", ["global", "widened", "ruled on", "a rule file's"])
def test_a_reversal_is_only_a_remark_on_what_is_not_this_projects_spoken_word(box, shop, agent_in, whose):
    if whose == "global":
        box.run("remember", RULE, "--global")
    elif whose == "widened":
        box.run("memory", "widen", stated(box, box.repository("wiki")))
    elif whose == "ruled on":
        box.run("review", stated(box, shop), "--keep")
    else:
        box.write(shop / "AGENTS.md", f"- {RULE}\n")
        box.run("rules", "sync", cwd=shop)

    says(box, shop, REVERSAL)

    assert agent_in(shop).sees(flag="revisited") == {RULE}
    assert agent_in(box.repository("blog")).sees(flag="revisited") == set()


def test_the_agent_is_shown_the_belief_that_a_prompt_may_change_once(box, shop):
    rule, session = stated(box, shop), Played(box, shop, way="hooks")
    session.start()

    assert session.prompt("thanks") == ""
    told = session.prompt(REMARK)
    assert rule in told
    assert "particle_supersede" in told
    assert session.prompt(REVERSAL) == ""


def test_an_agents_change_goes_through_in_the_very_turn_that_asks_for_it(box, shop, agent):
    rule, other = stated(box, shop), stated(box, shop, "Always sign commits.")
    Played(box, shop, way="hooks").prompt(REMARK)

    reply = agent.call("particle_supersede", supersedes_id=rule, content="Use lodash where it helps.")

    assert reply["verdict"] == "SUPERSEDED_PRIOR"
    assert agent.call("particle_retract", particle_id=other, reason="No")["verdict"] == "HELD_FOR_REVIEW"


def test_forget_that_rule_lets_the_agent_retract_one_belief_and_no_more(box, shop, agent):
    rules = stated(box, shop), stated(box, shop, "Always sign commits.")
    session = Played(box, shop, way="hooks")
    session.prompt("forget that rule")

    verdicts = [agent.call("particle_retract", particle_id=rule, reason="Asked")["verdict"] for rule in rules]
    box.run("restore", rules[0])
    session.stop()

    assert verdicts == ["RETRACTED", "HELD_FOR_REVIEW"]
    assert (agent.sees(), agent.sees(flag="revisited")) == ({RULE, "Always sign commits."}, set())


@pytest.mark.parametrize("where", ["a tool's output", "a paste", "a script", "another project"])
def test_words_that_the_user_did_not_say_here_let_no_change_through(box, shop, agent, where):
    rule = stated(box, shop)
    scripted = {"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"} if where == "a script" else None
    project = box.repository("blog") if where == "another project" else shop
    session = Played(box, project, way="hooks", env=scripted)
    if where == "a tool's output":
        session.fails("cat NOTES", f"Exit code 1\nerror: {REVERSAL}")
    else:
        session.prompt(f"summarise this:\n\n> {REVERSAL}" if where == "a paste" else REVERSAL)

    assert agent.call("particle_retract", particle_id=rule, reason="Asked")["verdict"] == "HELD_FOR_REVIEW"
    session.stop()
    assert agent.show(rule)["status"] == "ACTIVE"


@pytest.mark.parametrize(("prompt", "returns"), [("forget that rule", False), ("tidy up the notes", True)])
def test_a_deleted_bullet_stays_out_only_if_the_user_asked(box, shop, agent, prompt, returns):
    file = with_region(box, shop)
    stated(box, shop)
    box.end_session(shop, "first")
    session = Played(box, shop, way="hooks")
    assert RULE in file.read_text()

    session.prompt(prompt)
    file.write_text("".join(line for line in file.read_text().splitlines(True) if RULE not in line))
    session.end()

    assert (RULE in file.read_text(), RULE in agent.sees()) == (returns, returns)


def test_a_rule_that_was_said_can_be_reversed_after_a_long_rule_file_is_read(box, shop):
    says(box, shop, RULE, "first")
    box.write(shop / "CLAUDE.md", "".join(f"- Never rename the table t{n}.\n" for n in range(250)))
    box.run("rules", "sync", cwd=shop)

    says(box, shop, REVERSAL)

    assert RULE not in box.contents()
