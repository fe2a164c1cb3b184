import itertools
import json
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.corpus import beliefs
from particles_mcp.domain.conflicts.compare import compare, read_proposition, search_terms
from particles_mcp.domain.text.terms import terms_of

CASES = Path(__file__).parents[3] / "benchmarks" / "rot_cases.jsonl"
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def relation(older, newer, *, contexts=("", ""), same_source=False):
    signal = compare(
        read_proposition(older, contexts[0]), read_proposition(newer, contexts[1]), same_source=same_source
    )
    return signal and signal.relation


def cases(kind):
    rows = map(json.loads, CASES.read_text(encoding="utf-8").splitlines())
    return [(row.get("old") or row["a"], row.get("new") or row["b"]) for row in rows if row["type"] == kind]


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("The port is 3000.", "The port is 4100."),
        ("We use npm.", "We use pnpm."),
        ("Package manager: yarn", "Package manager: bun"),
        ("Ada owns the mailer.", "The mailer is owned by Lin."),
        ("Invites expire after a day.", "An invite is valid for 48 hours."),
        ("The relay listens on port 25 (see relay.toml).", "The relay listens on port 587."),
        ("Always run migrations first.", "Never run migrations first."),
        ("Refunds are processed by Stripe.", "Adyen processes refunds."),
        ("Use raw SQL in handlers.", "NEVER: Use raw SQL in handlers"),
        ("Tracing is on.", "Tracing is disabled."),
        ("The API listens on port 3000.", "We moved the API to port 8443."),
        ("Charts are drawn with D3.", "We replaced D3 with Vega."),
        ("Charts are drawn with D3.", "We no longer use D3."),
        ("Prefer merges over rebases for topic branches.", "Prefer rebases over merges for topic branches."),
        ("服务端口是3000。", "服务端口是4100。"),
        ("既定のブランチはmasterです。", "既定のブランチはmainです。"),
    ],
)
def test_a_changed_value_or_polarity_contradicts(older, newer):
    assert relation(older, newer) == "contradicts"


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("service-1 listens on port 3000.", "service-2 listens on port 4100."),
        ("The staging pool has 5 workers.", "The production pool has 9 workers."),
        ("The build takes 5 minutes.", "The build takes 9 minutes on Windows."),
        ("The build takes 5 minutes.", "In CI, the build takes 9 minutes."),
        ("The port was 3000.", "The port is 4100."),
        ("The port is 4100.", "The port used to be 3000."),
        ("The driver supports Java 17.", "The driver supports Java 21."),
        ("Billing uses Postgres.", "Billing uses Redis for rate limits."),
        ("The agent opens port 80.", "The agent also opens port 443."),
        ("The indexer listens on port 7000.", "The indexer now uses Postgres."),
        ("The tool needs Python 3.", "The tool needs Python 3.12."),
        ("Never commit keys.", "Never commit logs."),
        ("Node A calls node B.", "Node B calls node A."),
        ("Lint before testing.", "Test before linting."),
        ("Format with `black .` before committing.", "From now on, run `ruff check` before you commit."),
        ("服务器1的端口是3000。", "服务器2的端口是3000。"),
        ("Key files: `a/b.py` — the parser", "Key files: `a/c.py` — the printer"),
        ("The default theme is dark-blue.", "The default theme is dark blue."),
        ("Users opt in.", "Users opt out."),
        ("Copy the dump from S3.", "Copy the dump to S3."),
        ("Track 1 — the client work.", "Track 2 — the partner work."),
        ("Install it: `uv sync`", "Install it (uses uv, not pip): `uv sync`"),
        (
            "Dates are settled, not invented: a job sends them.",
            "Dates are settled, not invented: don't round.",
        ),
        ("", "..."),
    ],
)
def test_claims_that_can_both_hold_are_neither_flagged_nor_duplicates(older, newer):
    assert relation(older, newer) in (None, "outdates")


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("The grace period is 120 seconds.", "The grace period is two minutes."),
        ("Ada owns the mailer.", "The mailer is owned by Ada."),
        ("Tracing is disabled.", "Tracing isn't enabled."),
    ],
)
def test_the_same_claim_in_other_words_is_a_duplicate(older, newer):
    assert relation(older, newer) == "duplicates"


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("Logs are kept for 14 days.", "Log retention was extended to 30 days."),
        ("`make ship` - Build the image and push it", "`make ship` - Build the image, sign it and push it"),
        ("提交之前先运行全部单元测试", "提交之前先运行全部单元测试和类型检查"),
    ],
)
def test_a_likely_update_only_outdates(older, newer):
    assert relation(older, newer) == "outdates"


def test_the_reason_names_both_values():
    signal = compare(read_proposition("The port is 3000."), read_proposition("The port is 4100."))
    assert signal.reason == "The value changed from 3000 to 4100."


def test_one_document_is_flagged_only_for_a_flat_contradiction():
    siblings = ("Helpers live in src/util.", "Helpers live in src/shared.")
    assert relation(*siblings) == "contradicts"
    assert relation(*siblings, same_source=True) is None
    assert relation("Always squash commits.", "Never squash commits.", same_source=True) == "contradicts"


def test_a_heading_that_rejects_something_does_not_set_its_own_lines_at_odds():
    heading = "A summary is a routing key, not documentation (T-12): "
    older = f"{heading}The greedy fill is documented in T-14"
    newer = f"{heading}Vendored plugins are exempt from the cap"
    assert relation(older, newer, same_source=True) is None


def test_the_numbers_of_a_documents_items_are_no_values():
    assert relation("发布要点: 1. 先跑测试。", "发布要点: 2. 再打标签。", same_source=True) is None
    assert relation("Retries: 3. Then stop.", "Retries: 5. Then stop.") == "contradicts"


def test_the_day_or_the_number_of_a_heading_is_no_value():
    days = (
        "Change List 2026-01-05 — Mail: Bounces are logged",
        "Change List 2026-02-09 — Shop: Carts expire",
    )
    steps = ("Notes: Fix 1 — Mail: Bounces are logged", "Notes: Fix 2 — Shop: Carts expire")
    assert relation(*days) is relation(*steps, same_source=True) is None
    assert relation("Fix 1 — Mail: The port is 25.", "Fix 1 — Mail: The port is 587.") == "contradicts"


def test_a_document_may_list_opposite_orders_and_holds_no_versions_of_its_own_lines():
    assert relation("Enable the cache.", "Disable the cache.", same_source=True) is None
    versions = ("Build the image and push it.", "Build the image, sign it and push it.")
    assert (relation(*versions), relation(*versions, same_source=True)) == ("outdates", None)


def test_facts_in_one_frame_or_about_one_thing_are_not_versions_of_each_other():
    texts = [claim["content"] for _, claim, _ in beliefs(60)]
    assert not any(relation(*pair) for pair in itertools.combinations(texts, 2))


def test_a_field_belongs_to_its_heading():
    fields = ("Customer impact level: 2", "Customer impact level: 4")
    assert relation(*fields, contexts=("Lost orders", "Full disk")) is None


def test_headings_tell_subjects_apart_unless_they_only_sort_the_document():
    claims = ("The port is 3000.", "The port is 4100.")
    assert relation(*claims, contexts=("Billing", "Search")) is None
    assert relation(*claims, contexts=("Notes", "Setup")) == "contradicts"


def test_search_terms_reach_a_rival_that_shares_no_word():
    assert set(search_terms(read_proposition("We use pnpm."))) >= {"pnpm", "npm", "yarn"}


def test_nine_in_ten_updates_are_noticed_and_can_be_found():
    updates = cases("update")
    found = [
        relation(old, new) in ("contradicts", "outdates")
        and set(search_terms(read_proposition(new))) & set(terms_of(old))
        for old, new in updates
    ]
    assert sum(map(bool, found)) >= 0.9 * len(updates)


def test_at_most_one_compatible_pair_in_twenty_is_flagged():
    pairs = cases("compatible")
    assert sum(relation(*pair) == "contradicts" for pair in pairs) <= 0.05 * len(pairs)


def test_beliefs_about_different_subjects_never_contradict():
    groups = [*cases("update"), *cases("compatible"), *([claim["content"]] for _, claim, _ in beliefs(120))]
    claims = [(number, read_proposition(text)) for number, group in enumerate(groups) for text in group]
    for (first, older), (second, newer) in itertools.combinations(claims, 2):
        signal = first != second and compare(older, newer)
        assert not signal or signal.relation != "contradicts", (older.content, newer.content)


@pytest.mark.parametrize(
    "piece", ["a", "1", "a-", "`", "1,", "not ", "to x ", "a: ", "port 1. ", "端", "x 2 "]
)
def test_a_long_belief_costs_little(piece):
    text = piece * (2000 // len(piece))
    started = time.process_time()
    compare(read_proposition(f"The port is 1 {text}"), read_proposition(f"The port is now 2 {text} b"))
    assert time.process_time() - started < 0.2


WORDS = """the we API port is was not never no longer uses moved replaced with to from for in on
    before 3000 4100 two days npm pnpm `x` , : . ; — now also instead of off A 端 は"""
sentences = st.lists(st.sampled_from(WORDS.split()), max_size=10).map(" ".join) | st.text(max_size=30)


@seeded
@given(sentences, sentences)
def test_any_text_can_be_compared_and_never_conflicts_with_itself(first, second):
    assert relation(first, first) in ("duplicates", None)
    assert (relation(first, second) == "duplicates") == (relation(second, first) == "duplicates")
    assert len(search_terms(read_proposition(first))) <= 16


@seeded
@given(st.integers(0, 10**9), st.integers(0, 10**9))
def test_only_equal_numbers_are_duplicates(first, second):
    wanted = "duplicates" if first == second else "contradicts"
    assert relation(f"The pool holds {first} sockets.", f"The pool holds {second} sockets.") == wanted


def test_a_chinese_field_of_two_different_reports_is_no_conflict():
    fields = ("严重级别: MEDIUM", "严重级别: CRITICAL")
    assert relation(*fields, contexts=("事件: 订单丢失", "事件: 磁盘写满")) is None
    assert relation(*fields, contexts=("事件: 订单丢失", "事件: 订单丢失")) == "contradicts"
