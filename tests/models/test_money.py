"""Nothing is spent unasked, or past a cap, and what was spent is told."""

import json
import signal
import subprocess
import threading
from functools import partial

import pytest

from tests.support.sandbox import PARTICLES, wait_until
from tests.support.scripted_api import BAD_KEY, HANGS_UP
from tests.support.scripted_reader import reworded, rewording

FACTS = ["Invoices are numbered by year.", "Thumbnails are made with libvips.", "Payroll runs on Fridays."]
RULE = "Always sign the release commits."


@pytest.fixture
def notes(box):
    for number, fact in enumerate(FACTS):
        box.write(f"memory/{number}.md", f"{fact}\n")
    return box.root / "memory"


def test_the_estimate_comes_first_and_the_real_usage_last_and_in_the_events(box, llm, notes):
    printed = box.run("audit", notes)

    assert printed.stderr.startswith("Estimate: 3 extraction calls") and "Cost: $" in printed.stderr
    last = printed.stdout.splitlines()[-1]
    assert last.startswith("LLM usage: 3 extraction calls (large)") and last in box.run("events").stdout
    [usage] = [one["llm_usage"] for one in box.json("events")["events"] if "llm_usage" in one]
    [part] = usage["by_purpose"]
    assert part["input_tokens"] == sum(len(call.system + call.prompt) // 4 + 1 for call in llm.calls)
    assert usage["dollars"] == pytest.approx((2 * part["input_tokens"] + 10 * part["output_tokens"]) / 1e6)
    assert box.json("status")["spend"]["total"]["calls"] == 3


def test_an_estimate_alone_deposits_nothing_and_knows_what_is_paid_for(box, llm, notes):
    assert box.json("audit", notes, "--estimate")["extraction_calls"] == 3
    assert not llm.calls and box.json("status")["sources"] == 0

    box.run("audit", notes)

    assert "costs nothing" in box.run("audit", notes, "--estimate").stdout


def test_an_estimate_takes_the_output_of_the_model_that_reads(box, llm, notes):
    def expected(model):
        llm.configure(f"audit: {{estimate_output_tokens_per_extraction_call_by_model: {{{model}: 2500}}}}")
        return box.json("audit", notes, "--estimate")["output_tokens"]

    assert expected("large") - expected("another") == 3 * (2_500 - 1_500)


def test_a_model_with_no_price_counts_at_the_highest_that_is_known(box, llm, notes):
    prices = {"wordy": {"input": 1, "output": 60}, "studious": {"input": 12, "output": 1}}
    llm.configure(model="homemade", price_per_mtok=prices, max_dollars_per_day=0.3)
    assert "homemade has no price" in box.run("audit", notes, code=1).stderr and not llm.calls

    llm.configure(model="homemade", price_per_mtok=prices)
    [part] = box.json("audit", notes)["llm_usage"]["by_purpose"]

    assert part["dollars"] == pytest.approx((12 * part["input_tokens"] + 60 * part["output_tokens"]) / 1e6)
    assert box.json("status")["spend"]["total"]["dollars"] == round(part["dollars"], 4)


def test_a_model_that_is_priced_at_nothing_passes_the_dollar_caps(box, llm, notes):
    llm.configure(price_per_mtok={"large": {"input": 0, "output": 0}}, max_dollars_per_day=0)

    assert box.json("audit", notes)["llm_usage"]["calls"] == 3


def test_above_the_threshold_nothing_happens_without_a_yes(box, llm, notes):
    llm.configure("audit: {confirm_call_threshold: 2}")

    refusal = box.run("audit", notes, code=2).stderr

    assert "Estimate: 3" in refusal and "--yes" in refusal
    assert box.json("status")["sources"] == 0
    box.run("deposit", notes)
    assert "To finish: particles extract --yes" in box.run("extract", code=1).stdout
    box.run("memory", "consolidate", code=1)
    for free in (
        ("extract", "--local"),
        ("audit", "--local"),
        ("memory", "consolidate", "--structural-only"),
    ):
        box.run(*free)
    assert not llm.calls
    box.run("audit", notes, "--yes")
    assert box.contents() == set(map(reworded, FACTS))


def test_a_run_stops_at_its_cap_and_the_next_goes_on(box, llm, notes):
    llm.configure(max_calls_per_run=2)

    report = box.run("audit", notes, code=1).stdout

    assert "max_calls_per_run" in report.splitlines()[0] and "LLM usage: 2 extraction calls" in report
    box.run("audit", notes)
    assert len(llm.calls) == 3 and box.contents() == set(map(reworded, FACTS))


def test_the_days_cap_holds_across_runs_and_for_answers(box, llm, notes):
    llm.configure(max_calls_per_day=2)
    box.run("audit", notes, code=1)

    assert "max_calls_per_day" in box.json("extract", code=1)["semantic_skip_reason"]
    assert "max_calls_per_day" in box.json("query", "payroll", "--answer")["note"]
    assert len(llm.calls) == 2


@pytest.mark.parametrize("period", ["run", "day"])
def test_a_call_is_made_only_if_it_fits_under_the_dollar_cap_at_its_dearest(box, llm, notes, period):
    # One call may write 8,000 tokens, which is $0.08.
    llm.configure(**{f"max_dollars_per_{period}": 0.05})
    assert f"max_dollars_per_{period}" in box.json("audit", notes, code=1)["semantic_skip_reason"]
    assert not llm.calls

    llm.configure(**{f"max_dollars_per_{period}": 0.1})
    assert box.json("audit", notes)["llm_usage"]["calls"] == 3


def test_a_call_that_times_out_counts_at_its_dearest(box, llm, notes):
    llm.configure(concurrency=1, timeout_seconds=0.2, max_dollars_per_day=0.1)
    over = threading.Event()
    llm.extract = lambda data: (over.wait(60), rewording()(data))[1]

    first, second = (box.json("audit", notes, code=1) for _ in range(2))
    over.set()

    assert "no reply" in first["semantic_skip_reason"] and 0.08 < first["llm_usage"]["dollars"] < 0.09
    assert "max_dollars_per_day" in second["semantic_skip_reason"] and second["llm_usage"]["calls"] == 0


def test_a_try_whose_connection_is_lost_counts_at_its_dearest_and_is_made_again(box, llm, notes):
    llm.configure(concurrency=1, max_retries=1)
    llm.extract = lambda data: HANGS_UP if len(llm.calls) == 1 else rewording()(data)

    usage = box.json("audit", notes)["llm_usage"]

    assert usage["calls"] == 4 and 0.08 < usage["dollars"] < 0.1
    assert box.contents() == set(map(reworded, FACTS))


@pytest.mark.parametrize(
    ("limits", "cause"),
    [({"max_retries": 1}, "was lost"), ({"max_retries": 5, "max_dollars_per_day": 0.2}, "per_day")],
)
def test_lost_tries_end_at_the_last_retry_or_at_the_cap(box, llm, notes, limits, cause):
    llm.configure(concurrency=1, **limits)
    llm.extract = lambda _: HANGS_UP

    assert cause in box.json("audit", notes, code=1)["semantic_skip_reason"] and len(llm.calls) == 2


def test_the_calls_that_ctrl_c_cuts_off_count_against_the_day(box, llm, notes):
    llm.configure(concurrency=3, max_calls_per_day=3)
    over = threading.Event()
    llm.extract = lambda _: (over.wait(60), HANGS_UP)[1]
    # A shell's background job inherits an ignored SIGINT.
    heeds_it = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    command = [PARTICLES, "audit", notes]
    with subprocess.Popen(command, env=box.env, stdin=subprocess.DEVNULL, preexec_fn=heeds_it) as audit:
        wait_until(lambda: len(llm.calls) == 3)
        audit.send_signal(signal.SIGINT)
        assert audit.wait(30) == 130
    over.set()

    assert 0.24 < box.json("status")["spend"]["total"]["dollars"] < 0.27
    assert "max_calls_per_day" in box.json("extract", code=1)["semantic_skip_reason"]


def test_what_was_paid_for_survives_a_kill(box, llm, notes):
    llm.configure(concurrency=1)
    killed = threading.Event()
    llm.extract = lambda data: (len(llm.calls) == 3 and killed.wait(60), rewording()(data))[1]
    with subprocess.Popen([PARTICLES, "audit", notes], env=box.env, stdin=subprocess.DEVNULL) as audit:
        wait_until(lambda: len(llm.calls) == 3)
        audit.kill()
    killed.set()

    assert box.json("status")["spend"]["total"]["calls"] == 2
    assert box.json("audit", notes)["llm_usage"]["calls"] == 1
    assert box.contents() == set(map(reworded, FACTS))


def test_a_key_in_the_environment_makes_no_call_in_the_background(box, llm, shop):
    box.configure(f"llm: {{base_url: '{llm.url}'}}\nconsolidation: {{min_interval_hours: 0}}")
    box.env["ANTHROPIC_API_KEY"] = "dummy"
    box.write(box.sessions_folder(shop) / "memory/MEMORY.md", f"- {FACTS[0]}\n")

    box.run("init", "claude-code", cwd=shop)
    for session in ("s1", "s2"):
        box.end_session(shop, session, RULE)
    box.run("deposit", "-", stdin=FACTS[1])
    with box.server(project=shop) as server:
        server.call("memory_sync")

    assert box.contents() == {RULE, *FACTS[:2]} and not llm.calls
    assert box.json("audit", "--estimate")["models"][0] == "claude-sonnet-5-6"


def test_extract_inline_reads_the_newest_sources_when_a_session_ends(box, llm, shop, notes):
    llm.configure("claude_code: {harvest: {extract_inline: true, max_extract_entries_per_session: 1}}")
    box.run("deposit", notes)

    box.end_session(shop, "s1", RULE)

    assert llm.read() == RULE and reworded(RULE) in box.digest(shop)
    assert "LLM usage: 1 learning call" in box.run("events").stdout


def test_a_failure_in_the_background_is_logged_and_the_local_belief_stays(box, llm, shop):
    llm.configure("claude_code: {harvest: {extract_inline: true}}")
    llm.learn = lambda _: BAD_KEY

    box.end_session(shop, "s1", RULE)

    assert "API key" in json.dumps(box.json("hook", "log")) and box.contents() == {RULE}


@pytest.mark.parametrize("model", ["claude-fable-5-1", "claude-mythos-5"])
def test_the_dearest_models_count_in_full_with_no_price_in_the_config(box, llm, notes, model):
    llm.configure(model=model, price_per_mtok={})

    [part] = box.json("audit", notes)["llm_usage"]["by_purpose"]

    assert part["dollars"] == pytest.approx((10 * part["input_tokens"] + 50 * part["output_tokens"]) / 1e6)
