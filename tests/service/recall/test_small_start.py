"""What a session is given at its start, by the region and the digest together."""

import re

import pytest

from tests.support.played import Played

CHANGELOG = "Any user-visible change needs an entry in CHANGELOG.md."
INDEX = """\
- [Changelog](feedback_changelog.md) — part of the definition of done
- [Billing](project_billing.md) — how invoices are made
"""
FORMER_MANIFEST = """\
# Which beliefs the region at the top of each MEMORY.md shows.
# A section also takes tags, subjects, kinds, and select: {allow: [ids], deny: [ids]}.
name: memory-index
sections:
  - title: "Memory index"
    query: null
    top_k: 60
    min_confidence: 0.30
    render: bullets
max_lines: 120
max_bytes: 16384
"""


def note(kind, body):
    return f"---\ntype: {kind}\n---\n{body}\n"


@pytest.fixture
def index(box, shop):
    folder = box.sessions_folder(shop) / "memory"
    rule = f"{CHANGELOG}\n\n**Why:** A release went out without notes.\n\n- Never list refactorings there."
    box.write(folder / "feedback_changelog.md", note("feedback", rule))
    facts = "Invoices are rendered by the billing worker.\n\nRefunds take three days."
    box.write(folder / "project_billing.md", note("project", facts))
    index = box.write(folder / "MEMORY.md", INDEX)
    box.run("init", "claude-code", cwd=shop)
    box.end_session(shop)
    return index


def first_request(box, shop, index):
    return re.sub(r"(?m)^<!--.*\n", "", index.read_text()) + box.digest(shop)


def test_of_listed_notes_only_the_rule_itself_is_told(box, shop, index):
    for told in (first_request(box, shop, index), Played(box, shop).hook("subagent-start", agent_id="a1")):
        assert told.count(CHANGELOG) == 1
        assert not re.search("without notes|billing worker|Refunds", told)


def test_a_client_without_the_index_gets_its_pointers(box, shop, index):
    for digest in (box.digest(shop, "--client", "codex"), box.run("digest", cwd=shop).stdout):
        assert CHANGELOG in digest
        assert f"in {index.parent}:\n" in digest
        assert "- project_billing.md: Billing — how invoices are made\n" in digest
        assert "Refunds" not in digest


def test_a_pointer_loses_its_summary_when_the_note_is_corrected_and_goes_with_its_file(
    box, shop, blog, index
):
    assert box.digest(blog, "--client", "codex") == ""
    box.run("retract", box.json("search", "Invoices")["results"][0]["id"])
    box.run("forget", box.json("search", "refactorings")["results"][0]["id"])
    assert not re.search("how invoices|definition of done", box.digest(shop, "--client", "codex"))

    index.with_name("project_billing.md").unlink()
    for session in ("s2", "s3"):
        box.end_session(shop, session)

    assert "project_billing" not in box.digest(shop, "--client", "codex")


def test_a_rule_that_the_agent_also_noted_is_told_once(box, shop, index):
    body = "Install packages with pnpm, not npm.\n\n**Why:** The user said so."
    box.write(index.with_name("feedback_tools.md"), note("feedback", body))
    box.write(
        index, f"{index.read_text()}- [Tools](feedback_tools.md) — install packages with pnpm, never npm\n"
    )

    box.end_session(shop, "s2", "Always install packages with pnpm, never npm, because of the lockfile.")

    assert first_request(box, shop, index).count("pnpm") == 1
    assert box.digest(shop, "--client", "codex").lower().count("- always install packages") == 1


def test_the_region_and_the_digest_share_one_budget_and_the_handoff_keeps_its_place(box, shop, index):
    claims = (
        {"content": f"Always ask the {chr(97 + n % 26) * (3 + n // 26)} team first.", "kind": "rule"}
        for n in range(300)
    )
    box.run("import", box.write_jsonl("rules.jsonl", claims), "--project", shop)

    box.end_session(shop, "s2", "Fix the rounding of totals.")

    told = first_request(box, shop, index)
    assert 5_500 < len(told.encode()) - len(INDEX.encode()) <= 6_000
    rules = re.findall(r"Always ask the \w+", told)
    assert (len(rules), "Fix the rounding" in told, "Always ask" in index.read_text()) == (
        len(set(rules)),
        True,
        True,
    )


@pytest.mark.parametrize("is_edited", [False, True])
def test_only_a_manifest_that_was_never_edited_takes_the_new_defaults(box, shop, index, is_edited):
    text = FORMER_MANIFEST.replace("top_k: 60", "top_k: 50" if is_edited else "top_k: 60")
    manifest = box.write(box.state / "claude-code/memory.yaml", text)

    box.end_session(shop)

    assert ("Refunds" in index.read_text(), manifest.read_text() == text) == (is_edited, is_edited)
    assert first_request(box, shop, index).count(CHANGELOG) == 1


def test_a_prompt_does_not_bring_back_a_note_that_the_start_told_whole(box, shop, index):
    box.write(index.with_name("search.md"), "The search cluster is reindexed by the nightly quartz job.\n")
    box.end_session(shop)
    session = Played(box, shop, "new", way="hooks")

    assert "quartz" in index.read_text() + session.start()
    assert session.prompt("why is the search cluster not reindexed by the nightly quartz job?") == ""


def test_a_chinese_rule_is_told_without_its_reason_too(box, shop, index):
    rule = "不要把命令贴给用户执行。\n\n**Why:** 复制粘贴很慢。"
    box.write(index.with_name("feedback_commands.md"), note("feedback", rule))
    box.end_session(shop, "s2")

    assert "不要把命令贴给用户执行。" in (told := first_request(box, shop, index))
    assert "复制粘贴" not in told


def test_a_long_drifted_line_that_the_client_loads_is_named_by_its_opening(box, shop):
    box.write(shop / "shop/payments.py", "def charge(): ...\n")
    line = (
        f"Charges are made in `shop/payments.py`, {'then checked against the ledger, ' * 9}and then mailed."
    )
    box.write(shop / "CLAUDE.md", f"- {line}\n")
    box.git(shop, "add", ".")
    box.git(shop, "commit", "-m", "Charge")
    box.end_session(shop)
    box.git(shop, "mv", "shop/payments.py", "shop/billing.py")
    box.git(shop, "commit", "-m", "Rename")
    box.end_session(shop, "s2", "Thanks")

    assert re.search(r"Charges are made .*… \(shop/payments.py was renamed", told := box.digest(shop))
    assert "mailed" not in told


def told_of(box, shop, index, name, body, summary="see there"):
    """What the digest says once a note is written and listed."""
    box.write(index.with_name(f"{name}.md"), note(name.partition("_")[0], body))
    box.write(index, f"{index.read_text()}- [Note]({name}.md) — {summary}\n")
    box.end_session(shop, "s2")
    return first_request(box, shop, index)


def test_a_rule_loses_its_label_and_says_where_its_list_is(box, shop, index):
    body = "**Rule:** Ship only if all of these checks hold. Otherwise, wait.\n\n**Why:** It broke."
    body += "\n\n**The checks:**\n\n- Never ship with an open incident."

    told = told_of(box, shop, index, "feedback_shipping", body)

    assert (
        "- Ship only if all of these checks hold. Otherwise, wait. (The list is in feedback_shipping.md.)"
        in told
    )
    assert "incident" not in told


@pytest.mark.parametrize(
    ("advice", "line"),
    [
        ("Always call `reset()` in tests.", "- Price cache: Always call `reset()` in tests. ["),
        ("Reset it in tests.", "- The table of prices is loaded once. Reset it in tests. ["),
    ],
)
def test_a_description_is_told_only_if_the_advice_needs_it(box, shop, index, advice, line):
    body = f"The table of prices is loaded once.\n\n**Why:** Speed.\n\n**How to apply:** {advice}"

    assert line in told_of(box, shop, index, "feedback_price_cache", body)


@pytest.mark.parametrize(
    ("advice", "is_told"),
    [
        ("Create branches with `--no-track`.", True),
        ("Whenever work is done, never push it to `main`.", False),
    ],
)
def test_spare_room_goes_to_advice_that_adds_to_its_rule(box, shop, index, advice, is_told):
    body = f"Never push to `main`.\n\n**Why:** An outage.\n\n**How to apply:** {advice}"

    told = told_of(box, shop, index, "feedback_pushing", body)

    assert "- Never push to `main`. [" in told
    assert (f"]\n  - {advice}\n" in told) == is_told


def test_only_a_firm_rule_of_a_project_note_is_told_and_only_in_spare_room(box, shop, index):
    body = "Exports are made nightly.\n\nUse the small fixture for a quick look.\n\nNever cache an export."

    told = told_of(box, shop, index, "project_ledger", body)

    assert "- Ledger: Never cache an export. [" in told
    assert not re.search("nightly|fixture", told)

    rules = (
        {"content": f"Always ask the {chr(97 + n % 26) * (3 + n // 26)} team.", "kind": "rule"}
        for n in range(300)
    )
    box.run("import", box.write_jsonl("rules.jsonl", rules), "--project", shop)

    assert "Never cache" not in box.digest(shop)


def test_a_rule_for_other_tools_is_not_passed_on(box, shop):
    box.write(shop / "CLAUDE.md", "Totals are in cents.\n")
    box.write(shop / "AGENTS.md", "- Never log a token.\n- Other tools should run `make gates` first.\n")
    box.end_session(shop)

    assert ("Never log" in (told := box.digest(shop)), "Other tools" in told) == (True, False)


def test_only_a_few_drifted_lines_are_named(box, shop):
    names = ["cart", "order", "refund", "invoice", "coupon", "stock"]
    for name in names:
        box.write(shop / f"shop/{name}.py", f"def {name}(): ...\n")
    box.write(
        shop / "CLAUDE.md", "".join(f"- Each {name} is handled in `shop/{name}.py`.\n" for name in names)
    )
    box.git(shop, "add", ".")
    box.git(shop, "commit", "-m", "Add")
    box.end_session(shop)
    box.git(shop, "rm", "-r", "shop")
    box.git(shop, "commit", "-m", "Remove")
    box.end_session(shop, "s2", "Thanks")

    assert len(re.findall(r"- CLAUDE.md, line \d: Each", told := box.digest(shop))) == 3
    assert "found by query: 3 more" in told


def test_advice_that_follows_a_later_statement_is_told_too(box, shop, index):
    body = "Dates come back in UTC.\n\n**Why:** The server runs there.\n\nUse the helpers in `dates.py`."
    body += "\n\n**How to apply:** Never format a timestamp by hand."

    assert "Never format a timestamp by hand." in told_of(box, shop, index, "feedback_dates", body)


@pytest.mark.parametrize(
    ("rule", "is_told"),
    [
        ("Never merge a finished pull request on your own initiative. Wait for the owner's word.", False),
        ("Never merge a pull request before the owner has approved it. Keep fixtures small.", True),
        ("Never merge a finished pull request on your own initiative. Wait for the owner's `/ship`.", True),
    ],
)
def test_a_rule_that_its_index_line_gives_in_other_words_is_told_only_if_it_adds(
    box, shop, index, rule, is_told
):
    summary = "never merge pull requests without the owner's approval"

    assert (rule in told_of(box, shop, index, "feedback_merging", rule, summary)) == is_told
    assert rule in Played(box, shop).hook("subagent-start", agent_id="a1")


def test_advice_in_mostly_the_words_of_its_rule_is_left_out(box, shop, index):
    body = "Never delete a customer's paid invoice.\n\n**Why:** An audit.\n\n**How to apply:** "
    body += "When cleaning tables, do not delete a customer's paid invoice."

    assert "cleaning" not in told_of(box, shop, index, "feedback_records", body)


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("project_pitfalls", "# Pitfalls\n\n## Charts\n\nThe legend flickers.\n\nNever animate the axis."),
        ("reference_charts", "The legend flickers.\n\nNever animate the axis."),
    ],
)
def test_an_order_in_a_section_or_a_reference_waits_for_its_subject(box, shop, index, name, body):
    assert "animate" not in told_of(box, shop, index, name, body)
    assert "Never animate" in Played(box, shop, way="hooks").prompt("animate the axis, the legend flickers")


def test_a_rule_is_not_told_with_the_drift_of_its_untold_reason(box, shop, index):
    box.write(shop / "jobs/reminders.py", "def run(): ...\n")
    box.git(shop, "add", ".")
    box.git(shop, "commit", "-m", "Add")
    body = "Never mail customers at night.\n\n**Why:** `jobs/reminders.py` once woke them."
    told_of(box, shop, index, "feedback_mail", body)
    box.git(shop, "rm", "-r", "jobs")
    box.git(shop, "commit", "-m", "Remove")
    box.end_session(shop, "s3", "Thanks")

    assert "drifted" in box.run("list", cwd=shop).stdout
    assert re.search(r"- Never mail customers at night. \[p-\w+, [\d-]+\]", box.digest(shop))
