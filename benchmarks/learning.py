"""What a model learns from real turns and whole sessions, on recorded requests (see benchmarks.recorded).

Usage: python -m benchmarks.learning turns TURNS.jsonl FOLDER [--seed N]
       python -m benchmarks.learning sessions KEEP.jsonl FOLDER

Run it once to record the requests in FOLDER, and again on the same day once they are answered. TURNS is as
for benchmarks.turns, with the end of the reply `before` each. A line of KEEP has a `transcript`, an `item`
that is worth keeping from it, and a later `prompt` that needs it. What each is told goes to
FOLDER/told.jsonl, to be judged.
"""

import argparse
import asyncio
import json
import random
import tempfile
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.recall import records, told
from benchmarks.recorded import recorded_model
from particles_mcp.domain.core.settings import Settings, overridden
from particles_mcp.domain.core.view import Filter
from particles_mcp.domain.llm.calls import tokens_in
from particles_mcp.host.repository.workspace import identify
from particles_mcp.host.state.home import Home
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import open_memory
from particles_mcp.service.core.model_run import ModelRun
from particles_mcp.service.core.observer import observing
from particles_mcp.service.enrichment.extract import extract_with_model, unread_batches
from particles_mcp.service.sources.extract import extract_pending
from particles_mcp.service.sources.transcripts import keep_transcript
from particles_mcp.store.facts import evidence
from tests.support.sandbox import Sandbox

SAMPLE = 300


async def learnt_from(turn, settings, root):
    """Return the beliefs that stand once a model has read this turn alone, and what it dropped."""
    project = root / turn["repo"].partition("/")[2]
    project.mkdir(parents=True)
    said = [("assistant", turn["before"]), ("user", turn["text"])]
    lines = (
        {"type": role, "uuid": role, "sessionId": "s", "timestamp": f"2026-06-01T12:0{minute}:00Z"}
        | {"cwd": str(project), "message": {"role": role, "content": [{"type": "text", "text": text}]}}
        for minute, (role, text) in enumerate(said)
        if text
    )
    (transcript := root / "s.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    memory = open_memory(Home(str(root / "state"), ""), settings, "memory", None)
    await keep_transcript(memory, str(transcript), identify(str(project)), [])
    await extract_pending(memory)
    counts = await extract_with_model(ModelRun(memory), await unread_batches(memory))
    async with observing(memory, None) as (db, view):
        standing = await evidence.newest_first(db, view, Filter("belief"), "ACTIVE")
        beliefs = await load_beliefs(memory, db, view, standing)
    await memory.store.close()
    return beliefs, counts["dropped"]


def turns(root, options, recording):
    """Every lasting turn, and others drawn at random. A turn is kept, or gives junk, if any belief stands."""
    lasting, others = (
        [row for row in records(options.data) if row["label"] == it] for it in ("lasting", "not")
    )
    others = random.Random(options.seed).sample(others, SAMPLE - len(lasting))
    settings, counts, dropped = overridden(Settings(), {"llm": recording.llm}), Counter(), Counter()
    for number, turn in enumerate(lasting + others):
        beliefs, causes = asyncio.run(learnt_from(turn, settings, root / str(number)))
        own = [belief for belief in beliefs if belief.lead.evidence.origin == "user"]
        counts[turn["label"], "as the user's"] += bool(own)
        counts[turn["label"], "at any trust"] += bool(beliefs)
        dropped.update(causes)
        if options.show and bool(beliefs) != (turn["label"] == "lasting"):
            print(
                turn["label"],
                repr(turn["text"][:300]),
                [(it.kind, it.lead.evidence.origin, it.content) for it in beliefs],
                causes,
            )
    for (label, trust), count in sorted(counts.items()):
        print(f"{label}, with a belief {trust}: {count} of {len(lasting if label == 'lasting' else others)}")
    print(f"Dropped: {dict(dropped)}")


def as_of_yesterday(transcript, project):
    """Return a transcript's records, moved to this project and to end yesterday at noon."""
    said = [{**record, "cwd": str(project), "sessionId": "past"} for record in records(transcript)]
    dated = [record for record in said if "timestamp" in record]
    noon = datetime.now(UTC).replace(hour=12, minute=0, second=0, microsecond=0) - timedelta(days=1)
    shift = noon - max(datetime.fromisoformat(record["timestamp"]) for record in dated)
    for record in dated:
        record["timestamp"] = (datetime.fromisoformat(record["timestamp"]) + shift).isoformat()
    return said


def sessions(root, options, recording):
    """Each session ends through the real hooks, in a store of its own."""
    items, results = records(options.data), []
    for number, transcript in enumerate(dict.fromkeys(item["transcript"] for item in items)):
        box, own = (
            Sandbox(root / str(number), embeddings=True, forks=True),
            [it for it in items if it["transcript"] == transcript],
        )
        box.configure(f"llm: {json.dumps(recording.llm)}\nlearning: {{enabled: {not options.local}}}")
        project = box.repository("project", "https://example.com/project.git")
        box.end_session(project, "past", *as_of_yesterday(options.data.parent / transcript, project))
        texts = told(box, project, [item["prompt"] for item in own], options)
        results += [
            item | {"start": start, "recalled": recalled}
            for item, (start, recalled) in zip(own, texts, strict=True)
        ]
    (options.folder / "told.jsonl").write_text("".join(json.dumps(result) + "\n" for result in results))
    sizes = [tokens_in(call.system + call.prompt + json.dumps(call.schema)) for call in recording.calls]
    print(f"{len(sizes)} calls, of these tokens by a high estimate: {sorted(sizes)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("set", choices=["turns", "sessions"])
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="for the draw of the turns that do not last")
    parser.add_argument("--show", action="store_true", help="print each miss, and all junk")
    parser.add_argument("--local", action="store_true", help="let no model read the sessions, for comparison")
    parser.set_defaults(no_server=False)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as root, recorded_model(options.folder) as recording:
        (turns if options.set == "turns" else sessions)(Path(root), options, recording)
    if recording.unanswered:
        raise SystemExit(
            f"{len(recording.unanswered)} requests in {options.folder / 'requests'} need an answer."
        )


if __name__ == "__main__":
    main()
