"""Scores a model's contradiction check on changed facts and on labelled pairs.

Usage: python -m benchmarks.model_tier [--rot CASES.jsonl] [--sample N] [--pairs PAIRS.jsonl]
                                       [--recorded FOLDER | --local]

The formats are those of benchmarks.rot and benchmarks.pairs, and each `repo` has a temporary store. It calls
the model in your config, which costs money. With --recorded (see benchmarks.recorded), run it three times:
to record the probes, to record the second readings, and to score.
"""

import argparse
import asyncio
import json
import random
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

from benchmarks.pairs import share
from benchmarks.recorded import recorded_model
from particles_mcp.domain.core.errors import ParticlesError
from particles_mcp.domain.core.links import pair_of
from particles_mcp.domain.core.settings import Settings, Storage, overridden
from particles_mcp.host.repository.workspace import identify
from particles_mcp.host.state.home import Home, find_home
from particles_mcp.models.embedder import OnnxEmbedder
from particles_mcp.models.prompts import PROBE, VERIFY
from particles_mcp.service.beliefs.assertion import assert_belief
from particles_mcp.service.beliefs.recording import Assertion
from particles_mcp.service.core.config import load_settings
from particles_mcp.service.core.consent import using_key
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import Caller, open_memory
from particles_mcp.service.core.model_run import ModelRun, require_model
from particles_mcp.service.core.observer import observing
from particles_mcp.service.enrichment.contradictions import (
    check_contradictions,
    pairs_per_call,
    unprobed,
    verdicts_on,
)
from particles_mcp.store.facts import inconsistencies

# The model is told each claim's date, which must not change between a recording and its replay.
NOON = 1_750_075_200


def cases_in(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def sample_of(cases, size):
    """Draw the same cases each time: half are updates, a quarter rewordings and a quarter compatible."""
    draw, drawn = random.Random(0), []
    for kind, part in (("update", 2), ("same", 4), ("compatible", 4)):
        own = [case for case in cases if case["type"] == kind]
        drawn += draw.sample(own, min(len(own), size // part))
    return drawn


async def score_pairs(run, pairs):
    """Each pair goes through both passes, as in an audit."""
    verdicts = {}

    async def judge(task, size, shown):
        keys = list(shown)
        for start in range(0, len(keys), size):
            found = await verdicts_on(run, task, {key: shown[key] for key in keys[start : start + size]})
            verdicts.update({judgement[:2]: judgement.verdict for judgement in found})

    probed, verified = pairs_per_call(run.memory.settings.audit)
    sides = {(pair["a"], pair["b"]): [{"claim": pair["a"]}, {"claim": pair["b"]}] for pair in pairs}
    await judge(PROBE, probed, {key: {"claims": both} for key, both in sides.items()})
    flagged = [key for key in sides if verdicts.get(key) == "contradiction"]
    verdicts = {key: verdict for key, verdict in verdicts.items() if key not in flagged}
    await judge(VERIFY, verified, {key: {"older": sides[key][0], "newer": sides[key][1]} for key in flagged})
    results = [
        (verdict.replace("update", "contradiction"), pair["label"])
        for pair in pairs
        if (verdict := verdicts.get((pair["a"], pair["b"])))
    ]
    print(f"{'Pairs judged':30}{len(results)} of {len(pairs)}")
    for label in ("contradiction", "duplicate"):
        right = results.count((label, label))
        found, wanted = (sum(result[side] == label for result in results) for side in (0, 1))
        print(f"{label}: precision {share(right, found)}, recall {share(right, wanted)}")


async def outcomes(run, cases):
    """Yield each measure of each case, with whether it holds. A caught update is retired or contested."""
    memory, caller = run.memory, Caller("agent", identify(run.memory.home.root))
    stated = [case[side] for side in ("old", "a", "b", "new") for case in cases if side in case]
    ids = {text: (await assert_belief(memory, caller, Assertion(text)))["id"] for text in stated}
    candidates = set(await unprobed(memory, None))
    await check_contradictions(run, None)
    async with observing(memory, None) as (db, view):
        beliefs = await load_beliefs(memory, db, view, list(ids.values()))
        conflicts = {pair_of(one.belief, one.challenger) for one in await inconsistencies.open_in(db, view)}
    retired = {belief.id for belief in beliefs if belief.status != "ACTIVE"}
    outdated = {case["old"] for case in cases if case["type"] == "update"}
    for case in cases:
        pair = pair_of(*(ids[case[side]] for side in ("old", "a", "b", "new") if side in case))
        if case["type"] == "update":
            yield "Updates among the candidates", pair in candidates
            yield "Updates caught", ids[case["old"]] in retired or pair in conflicts
            yield "Updates retired", ids[case["old"]] in retired
        else:
            yield "False alarms", pair in conflicts
    for text in sorted(ids.keys() - outdated):
        yield "True facts retired", ids[text] in retired
        if ids[text] in retired:
            print(f"Retired, though true: {text}")


async def measure(options, settings):
    embedder, counts, runs = OnnxEmbedder(settings.embedding, 120), Counter(), []

    @asynccontextmanager
    async def fresh_run():
        with tempfile.TemporaryDirectory() as folder:
            memory, started = open_memory(Home(folder, ""), settings, "memory", embedder), time.monotonic()
            memory.store.clock = lambda: NOON + time.monotonic() - started
            runs.append(ModelRun(memory))
            yield runs[-1]
            await memory.store.close()

    cases = sample_of(cases_in(options.rot), options.sample) if options.sample else cases_in(options.rot)
    for repo in dict.fromkeys(case.get("repo") for case in cases):
        async with fresh_run() as run:
            own = [case for case in cases if case.get("repo") == repo]
            counts.update([outcome async for outcome in outcomes(run, own)])
    for name in sorted({name for name, _ in counts}, reverse=True):
        print(f"{name:30}{counts[name, True]} of {counts[name, True] + counts[name, False]}")
    if options.pairs and not options.local:
        async with fresh_run() as run:
            await score_pairs(run, cases_in(options.pairs))
    calls, dollars = (sum(run.usage()[unit] for run in runs) for unit in ("calls", "dollars"))
    print(f"LLM usage: {calls} calls, ${dollars:.2f} at list price.")
    return next((run.trouble for run in runs if run.trouble), "")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rot", type=Path, default=Path(__file__).with_name("rot_unseen.jsonl"))
    parser.add_argument("--sample", type=int, help="Use only this many of the cases.")
    parser.add_argument("--pairs", type=Path)
    model = parser.add_mutually_exclusive_group()
    model.add_argument("--recorded", type=Path, help="Record requests in this folder, and replay answers.")
    model.add_argument("--local", action="store_true", help="Call no model, for comparison.")
    options, settings, recording = parser.parse_args(), Settings(), None
    with ExitStack() as stack:
        if options.recorded:
            recording = stack.enter_context(recorded_model(options.recorded))
            settings = overridden(settings, {"llm": recording.llm})
        elif not options.local:
            # Calling a model is all that this is run for.
            settings = using_key(load_settings(find_home())[0])._replace(storage=Storage())
            require_model(settings, "This benchmark")
        trouble = asyncio.run(measure(options, settings))
    if recording and recording.unanswered:
        trouble = f"{len(recording.unanswered)} requests in {options.recorded / 'requests'} need an answer."
    if trouble:
        raise SystemExit(f"INCOMPLETE: {trouble}")


if __name__ == "__main__":
    try:
        main()
    except ParticlesError as error:
        raise SystemExit(str(error)) from None
