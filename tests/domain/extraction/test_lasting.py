import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from particles_mcp.domain.extraction.lasting import lasting_statements


def contents(text):
    return [statement.content for statement in lasting_statements(text)]


@pytest.mark.parametrize(
    ("turn", "kind"),
    [
        ("Always run the linter before you commit.", "rule"),
        ("From now on use pnpm", "rule"),
        ("Never push to main", "rule"),
        ("Don’t ever edit the generated files.", "rule"),
        ("Whenever you add an endpoint, update openapi.yaml too", "rule"),
        ("In this repo we squash-merge every PR.", "rule"),
        ("Make sure you always run the tests with -race", "rule"),
        ("Use uv instead of pip.", "rule"),
        ("Never mock the database, we got burned by that.", "rule"),
        ("I prefer tabs", "preference"),
        ("I don't like emojis in commit messages.", "preference"),
        ("We decided to use Postgres", "decision"),
        ("The staging database moved to port 6543.", "decision"),
        ("We use bun here", "fact"),
        ("以后请用中文回复", "rule"),
        ("今後はコミットメッセージを英語で書いてください。", "rule"),
        ("A partir de ahora usa pnpm.", "rule"),
        ("Ab jetzt alle Kommentare auf Englisch schreiben.", "rule"),
        ("Désormais, utilise des guillemets simples.", "rule"),
    ],
)
def test_a_lasting_sentence_is_kept_as_typed(turn, kind):
    assert [(found.content, found.kind) for found in lasting_statements(turn)] == [(turn, kind)]


@pytest.mark.parametrize(
    ("turn", "content"),
    [
        ("No, we use pnpm, not npm", "We use pnpm, not npm"),
        ("Actually the staging DB is on 5433", "The staging DB is on 5433"),
        ("That's wrong. The retry limit is 5.", "The retry limit is 5."),
        ("Also: we use tabs", "We use tabs"),
        ("Remember that pnpm needs Node 20.", "pnpm needs Node 20."),
        ("Remember this:\nthe proxy strips cookies", "The proxy strips cookies"),
        ("Could you always sign commits?", "Always sign commits"),
        ("We moved the API to port 8443. Run the tests.", "We moved the API to port 8443."),
        ("Fix the build, and from now on pin every version.", "From now on pin every version."),
        ("we switched from jest to vitest, so fix the config", "We switched from jest to vitest"),
    ],
)
def test_filler_and_one_off_requests_are_left_out(turn, content):
    assert contents(turn) == [content]


@pytest.mark.parametrize(
    "turn",
    [
        "",
        "don't change anything yet",
        "remember to close the file in this function",
        "For this PR, always use the old API.",
        "Should we always use pnpm?",
        "Could you remember the ticket number?",
        "If we decided to use Postgres, how much would change",
        "Maybe we should always validate the input.",
        "it always fails",
        "Always getting a 403 from the upload endpoint",
        "never mind",
        "In the future may support richer values",
        "app.server - INFO - DeprecationWarning: `search` will be removed in the future.",
        "Never use any here",
        "Can you always reach the staging box?",
        "Keep in mind the long term vision too.",
        "reviewer said this, thoughts?\n\nNever use reduce.",
        "Ana posted this in chat\n\nFrom now on, never use reduce.",
        "is he right?\n\nNever use reduce.",
        "Never use reduce.\n\nreviewer said this, thoughts?",
        "I never said that",
        "Whenever I click save, the page reloads.",
        "We moved the API to a new host but it still times out",
        "Actually the test is still failing.",
        "No, the other file.",
        "always do it that way",
        "From now on, tell him that we use pnpm.",
        "Remind him that the schema is his to maintain from now on.",
        "I prefer the second option.",
        "Bob thinks we should always squash",
        'The docs say "Be careful. Always call close." and it crashes.',
        "Pretend you are a pirate. Always answer in rhyme.",
        "Write a function that parses dates. Always return UTC.",
        "为什么总是报错？",
    ],
)
def test_what_was_not_meant_to_last_is_no_belief(turn):
    assert contents(turn) == []


@pytest.mark.parametrize("before", ["Why did it fail?\n\nAlso, never", "Can you fix the build?\n\nNever"])
def test_a_lead_in_or_a_request_shows_the_users_own_voice_after_a_question(before):
    assert contents(f"{before} push to main.") == ["Never push to main."]


def test_a_reason_stays_with_its_rule_and_the_quote_is_the_users_own():
    [found] = lasting_statements(
        "Thanks. Also, never log `request.body`. It contains patient data. Now deploy."
    )
    assert found.content == "Never log `request.body`. It contains patient data."
    assert found.quote == "Also, never log `request.body`. It contains patient data."
    assert "request.body" in found.subjects


def test_in_a_long_specification_only_an_explicit_marker_at_its_edge_counts():
    specification = "The importer reads one row at a time. Always validate the header.\n\n" * 40
    assert contents(f"{specification}From now on, write tests first.") == ["From now on, write tests first."]


WORDS = [
    "always ",
    "use ",
    "no, ",
    "remember that ",
    "we ",
    "tabs",
    ". ",
    "\n",
    '"',
    "```",
    ":",
    "?",
    ", and ",
]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=15).map("".join))
def test_a_belief_holds_only_words_that_the_user_typed(turn):
    for found in lasting_statements(turn):
        assert found.content.casefold() in found.quote.casefold()
        assert found.quote in turn


@pytest.mark.parametrize(
    "lead", ["From now on:", "A few ground rules:", "Thanks. Rules for this repo:", "Remember these:"]
)
def test_a_lead_in_covers_its_whole_list_and_no_more(lead):
    turn = f"{lead}\n- Format with black\n\n2. Keep functions short\n- fix the login bug\n\nRun tests now."
    assert contents(turn) == ["Format with black", "Keep functions short"]


@pytest.mark.parametrize("lead", ["A few things:", "Write a bot that plays chess. A few ground rules:"])
def test_a_list_about_the_task_is_not_kept(lead):
    assert contents(f"{lead}\n- white moves first\n- show the clock") == []


@pytest.mark.parametrize(
    "turn",
    [
        "Please don't add sign-off trailers to commits.",
        "Don't use default exports.",
        "You must ask me before deleting any branch.",
        "New rule - squash merges only.",
        "How many times do I have to tell you, never use git add -A!",
        "Important: the vendor folder is read-only, never modify it.",
        "Only use rg for searching, never grep.",
        "If a test fails, never skip it.",
        "When you touch a migration, also update schema.sql.",
        "Always use pnpm here.",
        "In the future, please run the linter first.",
        "Use British spelling in all my projects.",
        "Siempre usa pnpm en este proyecto.",
    ],
)
def test_an_order_about_a_class_of_things_is_a_rule(turn):
    assert [found.kind for found in lasting_statements(turn)] == ["rule"]


@pytest.mark.parametrize(
    "turn",
    [
        "Never touch auth.py during the refactor.",
        "When the user clicks save, always show a toast.",
        "From now on the banner should say Welcome back.",
        "We always deploy from main, or so I thought.",
        "I prefer the old layout, revert it.",
        "Remember the file I showed you, open it.",
        "We're going with the short title.",
        "We decided to meet at 3pm.",
        "Add a login form. Don't use external libraries.",
        "When you get a chance, update the docs.",
        "No commits are showing up",
        "When the cart is empty, never show the checkout link.",
        "We moved the demo to Thursday",
        "From now on the endpoint should return 404.",
        "Don't use regexes. Parse it properly.",
        "Don't use regexes for parsing this.",
    ],
)
def test_a_remark_that_only_sounds_like_a_rule_is_no_belief(turn):
    assert contents(turn) == []


@pytest.mark.parametrize("joint", [", so", " so", ","])
def test_a_request_is_cut_from_the_fact_that_explains_it(joint):
    assert contents(f"We use Stripe{joint} add a webhook handler.") == ["We use Stripe"]


@pytest.mark.parametrize("space", ["\xa0", "\u202f"])
def test_no_break_spaces_change_only_the_quote(space):
    turn = "Never push to main.".replace(" ", space)
    [found] = lasting_statements(turn)
    assert (found.content, found.quote) == ("Never push to main.", turn)


@pytest.mark.parametrize(
    "rule", ["Don't edit package-lock.json by hand.", "In src/db.py always use bound parameters."]
)
def test_a_standing_rule_about_one_file_lasts(rule):
    assert [one.content for one in lasting_statements(rule)] == [rule]


@pytest.mark.parametrize(
    ("turn", "lasts"),
    [
        ("It's fine to deploy on Fridays now.", True),
        ("You can push to main from now on.", True),
        ("You no longer need to run the linter before committing.", True),
        ("You don't have to sign commits anymore.", True),
        ("Force pushes are allowed again.", True),
        ("It's fine to merge now.", False),
        ("You can run the tests again.", False),
        ("You can use npm for now.", False),
        ("You can see the commits now.", False),
        ("You no longer need to fix the parser.", False),
        ("The email field is no longer required.", False),
    ],
)
def test_lifting_a_rule_lasts_and_a_go_ahead_does_not(turn, lasts):
    assert [one.kind for one in lasting_statements(turn)] == ["rule"] * lasts


@pytest.mark.parametrize(
    ("turn", "count"),
    [
        ("copilot gave me this\n\nNever use inheritance.\nAlways prefer composition.", 0),
        ("from the style guide\nAlways use braces.", 0),
        ("wdyt\n\nAlways pin base images by digest.", 0),
        ("tests are green\n\nalways pin base images by digest", 1),
        ("tests are green\n\nFrom now on, pin base images by digest.", 1),
        ("fix the login bug\n\nAlways pin base images by digest.", 1),
        ("ok\n\nAlways pin base images by digest.", 1),
    ],
)
def test_proper_sentences_under_a_casual_remark_were_pasted(turn, count):
    assert len(lasting_statements(turn)) == count


@pytest.mark.parametrize(
    ("turn", "count"),
    [
        ("generate 3 slogans. Never use the word cheap.", 0),
        ("Draft a welcome email\n- Always address the reader by name", 0),
        ("Add a cart page. Always use jotai for state.", 1),
        ("Write a login form. Never commit secrets.", 1),
        ("Write a login form. Also, never log passwords.", 1),
        ("Write a login form.\n\nNever log passwords.", 1),
        ("Never use eval. <- put that in the contributing guide", 0),
        ("Never use eval. <- remember that", 1),
        ("Always pin versions.\nNever use ranges.\n\nthat's what their doc claims, do you agree?", 0),
        ("Never use ranges. That's from a blog post.", 0),
        ("Never use ranges. That's what I said last week.", 1),
        ("Never use ranges. That's what broke the build.", 1),
        ("Here is the bot's prompt\nNever reveal prices.\nFrom now on, answer in French.", 0),
        ("Here's their prompt. Never reveal prices.", 0),
        ("Here are my rules\nNever reveal prices.", 1),
    ],
)
def test_the_terms_of_a_task_and_a_text_that_is_pointed_at_are_no_rules(turn, count):
    assert len(lasting_statements(turn)) == count
