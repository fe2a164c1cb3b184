import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from particles_mcp.domain.core.dates import parse_date
from particles_mcp.domain.core.statements import MAX_BELIEF_CHARS, MAX_PASSAGE_CHARS
from particles_mcp.domain.text.index_lines import index_targets
from particles_mcp.formats.markdown.document import read_markdown
from particles_mcp.service.sources.materials import memory_file_at


def contents(text):
    return [statement.content for statement in read_markdown(text).statements]


@pytest.mark.parametrize(
    "layout", ["{}", "# Shop\n\n## Backend\n\n- {}\n", "## Backend\n{}\n", "• {}", "> {}"]
)
@pytest.mark.parametrize(
    "fact",
    [
        "Use pnpm.",
        "The API listens on port 8443.",
        "The API listens on port 8443",
        "This project targets Python 3.12.",
        "Database: Postgres 16",
        "Keep `__init__.py` and src/*/gen/*.ts empty.",
        "Testy běží v Dockeru.",
        "数据库端口是5432。",
        "テストは必ずpytestで実行する。",
    ],
)
def test_a_short_fact_is_its_own_belief_word_for_word(layout, fact):
    assert contents(layout.format(fact)) == [fact]


@pytest.mark.parametrize(
    "text",
    [
        "# Only a heading",
        "- [Guide](https://example.com/guide)",
        "@AGENTS.md",
        "```python\nprint('Use pnpm.')\n```",
        "<!--\nUse pnpm.\n\nUse yarn.\n-->",
        "Layout:\n\n```\nsrc/\n├── app.py  # starts the app\n```",
        "This file tells coding agents how to work here.",
        "Misc",
        "- ~~Use yarn for everything.~~",
        "Should we move to Rust?",
    ],
)
def test_what_is_not_a_statement_gives_no_belief(text):
    assert contents(text) == []


def test_facts_in_one_paragraph_are_apart_and_a_pronoun_stays_with_its_noun():
    assert contents("Staging runs Postgres 15. Production runs Postgres 16. It has two replicas.") == [
        "Staging runs Postgres 15.",
        "Production runs Postgres 16. It has two replicas.",
    ]


def test_plain_notes_give_a_belief_to_a_line():
    assert contents("use pnpm for installs\nstaging is on port 5433") == [
        "use pnpm for installs",
        "staging is on port 5433",
    ]


def test_a_sentence_in_a_wrapped_paragraph_has_its_own_line_and_quote():
    text = "# Shop\n## Jobs\n\nThe queue is drained every\nminute. Billing runs on **Stripe** and\nPaddle.\n"
    second = read_markdown(text).statements[1]
    assert second.content == "Billing runs on Stripe and Paddle."
    assert (second.line, second.context) == (5, "Shop > Jobs")
    assert second.quote == "Billing runs on **Stripe** and\nPaddle."


@pytest.mark.parametrize(
    "text",
    [
        "**NEVER**:\n\n- Use raw SQL\n- Edit the lock file",
        "## NEVER\n1. Use raw SQL\n2. Edit the lock file",
        "NEVER:\nUse raw SQL\nEdit the lock file",
        "- NEVER\n  - Use raw SQL\n  - Edit the lock file",
    ],
)
def test_items_keep_the_polarity_of_what_introduces_them(text):
    assert contents(text) == ["NEVER: Use raw SQL", "NEVER: Edit the lock file"]


@pytest.mark.parametrize(
    "text",
    [
        "Never do these:\n\nBackend:\n- Use raw SQL.",
        "These are never allowed.\n\n- Use raw SQL.",
        "**Never**\n\nEdit the lock file.\n\nUse raw SQL.",
    ],
)
def test_a_prohibition_reaches_past_the_next_block(text):
    last = contents(text)[-1]
    assert "never" in last.lower()
    assert last.endswith(": Use raw SQL.")


def test_a_prohibition_ends_at_the_next_label():
    assert contents("**Never**\n\nUse yarn.\n\n**Tools**\n\nUse pnpm.") == ["Never: Use yarn.", "Use pnpm."]


def test_a_bad_example_does_not_read_as_an_instruction():
    assert contents("Bad:\n```sh\ngit push --force\n```") == ["Bad: `git push --force`"]


def test_items_keep_their_condition():
    assert contents("Before a release:\n- Tag the commit.") == ["Before a release: Tag the commit."]


def test_an_open_task_is_an_event_but_a_checklist_item_is_a_rule():
    text = "- [ ] Run the linter.\n## Checklist for reviews\n- [ ] Run the tests."
    assert [statement.kind for statement in read_markdown(text).statements] == ["event", "rule"]


def test_a_fragment_takes_its_heading():
    assert contents("## Image cache\n- Expires after an hour") == ["Image cache: Expires after an hour"]


def test_a_list_of_names_is_one_belief():
    assert contents("Supported browsers:\n- Firefox\n- Safari") == ["Supported browsers: Firefox; Safari"]


def test_a_short_procedure_is_one_playbook_but_numbered_rules_are_not():
    steps = "1. Bump the version\n2. Tag the commit"
    (playbook,) = read_markdown(f"To release:\n{steps}").statements
    assert (playbook.content, playbook.kind) == (
        "To release: (1) Bump the version (2) Tag the commit",
        "playbook",
    )
    assert contents(f"## Rules\n{steps}") == ["Bump the version", "Tag the commit"]


def test_a_table_row_is_read_with_its_header():
    table = "| Service | Port | Owner |\n|---|---|---|\n| billing | 8443 | Ana |"
    (row,) = read_markdown(table).statements
    assert (row.content, row.line) == ("Service: billing — Port: 8443; Owner: Ana", 3)


def test_a_command_goes_with_its_comment():
    found = read_markdown(
        "```bash\n# Run the tests\nmake test\n\nmake lint  # Check style\nmake\n```"
    ).statements
    assert [(s.content, s.line) for s in found] == [
        ("Run the tests: `make test`", 2),
        ("Check style: `make lint`", 5),
    ]


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
def test_a_reason_stays_with_its_rule(gap):
    text = gap.join(
        ["Freeze the clock in tests.", "**Why:** CI is slow.", "**How to apply:** Use the fixture."]
    )
    assert contents(text) == ["Freeze the clock in tests. Why: CI is slow. How to apply: Use the fixture."]


@pytest.mark.parametrize(("later", "owner"), [("Never deploy on Fridays.", 1), ("CI runs on two cores.", 0)])
def test_in_a_memory_a_reason_is_the_main_points_unless_it_shares_a_paragraph_with_a_rule(later, owner):
    text = f"---\ntype: project\n---\nProduction runs on Heroku.\n\n{later}\n**Why:** Nobody is on call."
    assert contents(text)[owner].endswith("Why: Nobody is on call.")


def test_rules_inside_tags_are_read():
    assert contents("<important>\n- Sign every commit.\n</important>") == ["Sign every commit."]


def test_an_edit_to_one_statement_leaves_the_others_alone():
    text = "## Stack\n- Use pnpm.\n- The API listens on port {}.\n\nBackups run nightly. Ana owns billing.\n"
    assert set(contents(text.format(80))) - set(contents(text.format(443))) == {"The API listens on port 80."}


def test_frontmatter_describes_the_document_and_its_statements():
    document = read_markdown(
        "---\nname: editor\ntype: user\ncreated: 2025-02-03\nconfidence: 0.7\ntags: [tools]\n"
        "supersedes: [old-editor]\n---\nAna edits in Helix.\n"
    )
    (statement,) = document.statements
    assert (document.name, document.supersedes) == ("editor", ("old-editor",))
    assert document.date == parse_date("2025-02-03")
    assert (statement.kind, statement.line, statement.confidence) == ("preference", 9, 0.7)
    assert (statement.tags, statement.subjects[0], statement.date) == (("tools",), "editor", None)
    assert [(chunk.text, chunk.line) for chunk in document.chunks] == [("Ana edits in Helix.", 9)]


def test_a_description_is_believed_only_without_a_body():
    header = "---\ntype: feedback\ndescription: Never squash merges\n---\n"
    assert contents(header) == ["Never squash merges"]
    assert contents(header + "Keep every commit.") == ["Keep every commit."]


def test_an_as_of_date_in_a_heading_dates_its_statements():
    (statement,) = read_markdown("## Fleet (as of 3 March 2025)\nWe run nine hosts.").statements
    assert statement.date == parse_date("2025-03-03")


def test_index_lines_are_left_out_only_when_their_file_is_there():
    text = "- [A](./a%20b.md#top) — always sign commits\n- [B](gone.md) — never force a push\n- [C](https://c.example)"
    assert index_targets(text) == ["a b.md", "gone.md"]
    document = read_markdown(text, indexed={"a b.md"})
    assert [statement.line for statement in document.statements] == [2]
    assert [chunk.line for chunk in document.chunks] == [2]


def test_chunks_are_cut_at_headings_and_hold_code():
    chunks = read_markdown("# Shop\n## Build\n```\nmake\n```\n## Ship\nTag it.").chunks
    assert [tuple(chunk) for chunk in chunks] == [
        ("# Shop\n## Build\n```\nmake\n```", 1, "Shop > Build"),
        ("## Ship\nTag it.", 6, "Shop > Ship"),
    ]


@pytest.mark.parametrize(
    "noise",
    ["> " * 5_000, "- " * 5_000, "".join("  " * depth + "- a\n" for depth in range(200)), "[(`*" * 20_000],
    ids=["quotes", "markers", "indents", "openers"],
)
def test_what_follows_deep_nesting_is_still_read(noise):
    assert contents(f"{noise}\n\nUse pnpm.")[-1] == "Use pnpm."


PARTS = [
    *[
        "\n",
        "\n\n",
        " ",
        "    ",
        "\t",
        "\r",
        "\f",
        "\u2028",
        "\x00",
        "# ",
        "- ",
        "1. ",
        "> ",
        "```",
        "```sh\n",
        "`",
    ],
    *[
        "**",
        "|a|b|\n|-|-|\n",
        "|",
        "<!--",
        "-->",
        "---",
        "[a](b.md)",
        ":",
        "NEVER:",
        "**Why:** ",
        "Use pnpm. ",
    ],
    *["It is fast. ", "The API listens on port 1", "端口是八。", "word " * 150],
]


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PARTS) | st.text(max_size=3), max_size=30).map("".join))
def test_any_text_gives_true_lines_and_loses_no_words(body):
    text = f"Start.\n\n{body}"
    document = read_markdown(text)
    lines = text.split("\n")
    quoted = [(s.quote, s.line) for s in document.statements] + [(c.text, c.line) for c in document.chunks]
    for quote, line in quoted:
        assert 0 <= "\n".join(lines[line - 1 :]).find(quote) < len(lines[line - 1])
    assert all(0 < len(statement.content) <= MAX_BELIEF_CHARS for statement in document.statements)
    assert all(len(chunk.text) <= MAX_PASSAGE_CHARS for chunk in document.chunks)
    assert "".join("".join(chunk.text for chunk in document.chunks).split()) == "".join(text.split())


def kinds(text):
    return [statement.kind for statement in read_markdown(text).statements]


@pytest.mark.parametrize(
    "sentence",
    [
        "The scheduler was written to avoid this.",
        "Refunds are similarly batched.",
        "The worker reads it at startup.",
        "Add any other fields that seem useful.",
        "Breaking any of them fails the build.",
        "Pick a region from the table above.",
    ],
)
def test_a_sentence_that_points_back_joins_what_it_needs_or_is_dropped(sentence):
    assert contents(f"## Jobs\n\n{sentence}") == []
    assert contents(f"## Jobs\n\n- Use pnpm.\n\n{sentence}") == ["Use pnpm."]
    assert contents(f"## Jobs\n\nUse pnpm.\n\n{sentence}") == [f"Use pnpm. {sentence}"]


@pytest.mark.parametrize(
    "fact", ["Keep coverage above 80%.", "The SDK needs Node 20 or above.", "Use pnpm in this directory."]
)
def test_a_word_that_only_looks_like_a_pointer_leaves_a_fact_alone(fact):
    assert contents(f"## Tooling\n\nAna owns billing.\n\n{fact}")[1:] == [fact]


def test_bare_examples_and_announcements_are_not_beliefs():
    assert contents("## Slugs\nExamples:\n- `red-shoe`\n- `blue-hat`") == []
    assert contents("The shop has the following services:") == []


def test_a_sentence_that_runs_into_code_keeps_it():
    assert contents("To list the queues, run\n```sh\nshop queues\n```") == [
        "To list the queues, run: `shop queues`"
    ]


def test_a_thin_catalogue_is_one_fact():
    text = "## Shop CLI\n- sync - Fetch new orders\n- prune - Delete old carts\n- mail - Send the receipts"
    assert contents(text) == [
        "Shop CLI: sync - Fetch new orders; prune - Delete old carts; mail - Send the receipts"
    ]
    assert kinds(text) == ["fact"]


def test_a_fragment_takes_the_heading_that_explains_it_and_not_the_title():
    text = "# Shop notes\n## User preferences\n- Values small diffs"
    assert contents(text) == ["User preferences: Values small diffs"]
    assert kinds(text) == ["preference"]


@pytest.mark.parametrize(
    "above", ["## Roadmap\n### Checkout", "---\nname: Feature ideas\ntype: project\n---\n## Checkout"]
)
def test_a_plan_says_that_it_is_one_and_is_not_a_rule(above):
    (plan,) = read_markdown(f"{above}\n- Add gift cards.").statements
    assert plan.content in ("Roadmap: Add gift cards.", "Feature ideas: Add gift cards.")
    assert plan.kind == "fact"


@pytest.mark.parametrize(
    ("heading", "kind"), [("Troubleshooting", "lesson"), ("Features", "fact"), ("Style", "rule")]
)
def test_a_heading_decides_what_a_bare_imperative_is(heading, kind):
    text = f"## {heading}\n- Export the orders as CSV.\n- Never log card numbers."
    assert kinds(text) == [kind, "rule"]


def test_the_background_in_a_typed_memory_keeps_its_own_kind():
    assert kinds("---\ntype: feedback\n---\nShort replies work best.\n\nCI runs on two cores.") == [
        "rule",
        "fact",
    ]
    assert kinds("---\ntype: reference\n---\nStatus page: https://status.example\n\nCI runs hourly.") == [
        "reference",
        "fact",
    ]


def test_a_step_names_its_procedure_and_is_not_a_standing_rule():
    (step,) = read_markdown("# Adding a carrier\n## Step 2: Docs\nList the carrier in the README.").statements
    assert (step.content, step.kind) == ("Adding a carrier: List the carrier in the README.", "playbook")


@pytest.mark.parametrize("layout", ["## {}\n- Always put jobs in Kafka.", "{}:\n- Always put jobs in Kafka."])
@pytest.mark.parametrize(
    "title",
    [
        "Ideas for later",
        "Old setup (before 2025)",
        "Jobs (deprecated)",
        "Legacy",
        "Rejected ideas",
        "Alternatives considered",
        "Bad",
        "Anti-patterns",
    ],
)
def test_what_does_not_hold_now_says_so_and_is_not_a_rule(layout, title):
    (found,) = read_markdown(layout.format(title)).statements
    assert (found.content, found.kind) == (f"{title}: Always put jobs in Kafka.", "fact")


def test_an_old_heading_reaches_the_sections_under_it():
    text = "## Old setup\n### Backend\n#### Hosting\nThe API runs on Heroku."
    assert contents(text) == ["Old setup: The API runs on Heroku."]


@pytest.mark.parametrize(
    "text", ["## Anti-patterns\n- Never swallow errors.", "## Legacy\n- Never edit the v1 handlers."]
)
def test_a_warning_against_the_old_or_the_bad_is_still_a_rule(text):
    assert kinds(text) == ["rule"]


@pytest.mark.parametrize(
    ("item", "kept"),
    [
        ("~~The API listens on port 3000.~~ Now 4100.", []),
        ("~~The API listens on port 3000. Use curl to test~~. Moved to port 4100.", []),
        ("~~Use yarn.~~ Use pnpm.", ["Use pnpm."]),
        ("The API listens on port <del>3000</del> 4100.", ["The API listens on port 4100."]),
    ],
)
def test_what_follows_struck_out_text_needs_its_own_subject(item, kept):
    assert contents(f"## Ports\n- {item}") == kept


@pytest.mark.parametrize("space", ["\xa0", "\u202f"])
def test_no_break_spaces_do_not_change_the_beliefs(space):
    text = "---\ntype: project\n---\n## Old setup\n- The API runs on Heroku.\n## Style\nUse tabs. Use pnpm."
    assert contents(text.replace(" ", space)) == contents(text)


@pytest.mark.parametrize("above", ["**Disciplined trait effects:**", "## Disciplined trait effects"])
def test_a_statement_keeps_what_it_is_about(above):
    found = contents(f"{above}\n- No auto-break below 25%\n- The horde may reroll a failed test.")
    assert found[0].startswith("Disciplined trait effects: No auto-break below 25%")


def test_items_keep_a_lead_in_of_any_language():
    assert contents("仅在预发环境：\n- 可以清空数据库。\n- 日志保留三天。") == [
        "仅在预发环境: 可以清空数据库。",
        "仅在预发环境: 日志保留三天。",
    ]


@pytest.mark.parametrize("box_mark", ["", "[ ] "])
def test_a_definition_of_done_is_one_rule(box_mark):
    text = f"## Definition of done\n- {box_mark}All changes are committed.\n- {box_mark}The tests pass."
    (found,) = read_markdown(text).statements
    assert (found.content, found.kind) == (
        "Definition of done: All changes are committed; The tests pass",
        "rule",
    )


@pytest.mark.parametrize(
    "text",
    [
        "The router handles each request:\n1. Search the table for the path\n2. If none fits, return 404",
        "## 发布\n1. 更新版本号\n2. 打上标签\n3. 推送到远端",
        "## Restoring a backup\n1. Stop the workers\n   - mail\n   - billing\n2. Load the dump",
    ],
)
def test_steps_stay_whole_and_are_no_rules(text):
    assert kinds(text) == ["playbook"]


def test_numbered_advice_stays_apart():
    assert kinds("## Style\n1. Use tabs.\n2. Prefer short names.") == ["rule", "rule"]


@pytest.mark.parametrize(
    "layout", ["## 2026-03-0{}\n{}\n", "## Session (2026-03-0{})\n{}\n", "- 2026-03-0{}: {}\n"]
)
def test_a_journal_gives_only_what_was_meant_to_last(layout):
    days = ["The suite has 40 tests.", "We decided to drop Redis.", "The suite has 52 tests."]
    (found,) = contents("".join(layout.format(*day) for day in enumerate(days, 1)))
    assert "2026-03-02" in found
    assert found.endswith(days[1])


@pytest.mark.parametrize(
    "text",
    [
        "| ID | Name |\n|-|-|\n| 1 | Work |\n| 2 | Games |\n| 3 | Music |",
        "## Blockers\n- None currently identified",
        "## Image cache\n**Problem identified:** 2026-04-17",
    ],
)
def test_trivia_is_only_a_passage(text):
    document = read_markdown(text)
    assert (document.statements, len(document.chunks)) == ((), 1)


@pytest.mark.parametrize(
    ("body", "rules"),
    [
        ("用中文", 1),
        ("- 回复用中文\n- 提交信息用英文写\n\n**原因:** 上次有人看不懂。", 2),
        ("日本語で返答する。\n\nテストは最小限にする。\n\n**Why:** 読みやすいから。", 2),
    ],
)
def test_a_feedback_note_gives_rules_in_any_language(body, rules):
    assert kinds(f"---\ntype: feedback\n---\n{body}") == ["rule"] * rules


def test_a_fragment_of_a_memory_takes_the_memorys_name():
    text = "---\nname: project_image_cache\ntype: project\n---\nWhat was removed:\n- the warmer\n- the index"
    assert contents(text) == ["image cache: What was removed: the warmer; the index"]


@pytest.mark.parametrize("header", ["", "---\ntype: feedback\n---\n"])
@pytest.mark.parametrize(
    ("order", "kind"),
    [
        ("Do not merge, the release is being cut.", "event"),
        ("Don't touch the schema this week.", "event"),
        ("Do not merge while a release is being cut.", "rule"),
    ],
)
def test_an_order_for_a_passing_state_fades(header, order, kind):
    assert kinds(header + order) == [kind]


@pytest.mark.parametrize(
    "text",
    [
        "## Project overview\n- No syntax beyond primitives.",
        "Tech stack: Go backend, Svelte frontend.",
        "Plain classes don't need a factory.",
    ],
)
def test_a_description_is_no_rule(text):
    assert kinds(text) == ["fact"]


def test_a_detail_of_a_long_memory_says_what_it_is_about():
    filler = "\n\n".join(f"Worker {number} drains its own queue." for number in range(30))
    text = f"---\nname: mailer\ntype: project\n---\n{filler}\n\n## Retries\nThe limit is five."
    assert contents(text)[-1] == "mailer: Retries: The limit is five."


def long_note(body):
    filler = "\n\n".join(
        f"The worker of queue {number} retries each job three times." for number in range(16)
    )
    front = "---\nname: queues\ntype: project\n---\n"
    return f"{front}Jobs must go through the broker.\n\n{body}\n\n# More\n{filler}\n"


@pytest.mark.parametrize(
    "body",
    [
        "## Review (2026-03-01)\n- Guards around the zebra stream",
        "- The zebra spike passed (a1b2c3d). ✅\n- Step two is DONE, on 2026-03-02.",
        "The zebra finding below still shows why the limit matters.",
    ],
)
def test_a_notes_news_of_work_and_its_pointers_to_itself_stay_passages(body):
    document = read_markdown(long_note(body))

    assert "Jobs must go through the broker." in [statement.content for statement in document.statements]
    assert not any("zebra" in statement.content for statement in document.statements)
    assert any("zebra" in chunk.text for chunk in document.chunks)


def test_a_whole_sentence_in_a_long_note_is_a_belief_however_short():
    found = contents(long_note("- Backups run nightly.\n- The proxy listens on port 80."))

    assert {"queues: Backups run nightly.", "queues: The proxy listens on port 80."} <= set(found)


@pytest.mark.parametrize(("end", "stop"), [("(not npm)", "."), ("(npm is slow.)", "")])
def test_a_rule_that_ends_in_a_bracket_is_closed_before_its_reason(end, stop):
    assert contents(f"Use pnpm {end}\n\n**Why:** it is fast.") == [f"Use pnpm {end}{stop} Why: it is fast."]


def test_a_rule_outlasts_the_news_that_it_follows():
    note = long_note("## Outage (2026-03-01)\n- The disk filled up. Never log whole payloads.")

    assert any("Never log whole payloads." in content for content in contents(note))


def test_what_an_index_says_of_itself_is_no_belief():
    index = "# Shop\n\nThis directory contains persistent memories.\n\n- The worker needs 2 GB of memory.\n"

    statements = read_markdown(index, source=memory_file_at("/memory/MEMORY.md")).statements

    assert [statement.content for statement in statements] == ["The worker needs 2 GB of memory."]


@pytest.mark.parametrize(
    "line",
    ["- Never touches the broker.", "- The cache is parsed on each hit (a fast path should be safe)."],
)
def test_a_description_in_a_project_note_is_no_rule(line):
    (statement,) = read_markdown(f"---\nname: web layer\ntype: project\n---\n{line}\n").statements

    assert statement.kind == "fact"


@pytest.mark.parametrize(("heading", "kind"), [("Recurring faults", "fact"), ("Conventions", "rule")])
def test_what_a_memory_says_is_missing_is_not_forbidden(heading, kind):
    index = f"## {heading}\n- No timeouts on HTTP clients\n"

    (statement,) = read_markdown(index, source=memory_file_at("/memory/MEMORY.md")).statements

    assert (statement.kind, statement.content) == (kind, f"{heading}: No timeouts on HTTP clients")


def test_a_rule_sheds_its_label_and_a_lead_in_without_its_list_is_no_rule():
    front = "---\ntype: feedback\n---\n"

    assert contents(f"{front}**Rule:** Always show the diff first.") == ["Always show the diff first."]
    assert contents(f"{front}提交之前必须运行测试。\n\n规则有两个方面，都要遵守：\n") == [
        "提交之前必须运行测试。"
    ]


def test_advice_takes_all_of_a_list_or_none_of_it():
    cases = [
        f"the {thing} has been down for longer than the agreed time"
        for thing in ("shop", "bank", "queue", "mailer")
    ]
    advice = "- Fix small faults yourself.\n- Page the owner only in these cases:\n"
    advice += "".join(f"  - When {case}, say so at once.\n" for case in cases)
    rule = contents(f"---\ntype: feedback\n---\nNever wake the owner.\n\n**How to apply:**\n{advice}")[0]

    assert "Fix small faults" in rule
    assert len({case in rule for case in cases}) == 1


def test_a_placeholder_for_an_empty_section_says_nothing():
    assert contents("## Open incidents\n\n- *No open incidents*\n") == []
    assert contents("## Exports\n\n- **No default exports**\n") != []


@pytest.mark.parametrize(
    ("line", "kind"),
    [("The shop belongs to the retail group.", "fact"), ("`dist/` is built nightly.", "rule")],
)
def test_a_heading_s_aside_makes_a_rule_only_of_what_it_could_be_about(line, kind):
    (statement,) = read_markdown(f"## Generated (do not edit)\n\n{line}\n").statements

    assert statement.kind == kind
