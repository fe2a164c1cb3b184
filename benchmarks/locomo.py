"""Turn recall@10 on LoCoMo (Maharana et al., snap-research/LoCoMo, CC BY-NC 4.0).

Usage: python -m benchmarks.locomo locomo10.json

Each conversation is deposited into a store of its own, one turn a line, with any image caption appended.
The questions of categories 1 to 4 go through the `query` tool with include "passages" and top_k 10.

Recall@10 is the mean share of a question's evidence turns among the ten. Expanding a question with the terms
or the vectors of its best hits gained nothing.
"""

import argparse
import json
import re
import statistics
import tempfile
from datetime import datetime
from pathlib import Path

from tests.support.sandbox import Sandbox


def turns_of(conversation):
    for session, turns in conversation.items():
        if re.fullmatch(r"session_\d+", session):
            started = datetime.strptime(conversation[f"{session}_date_time"], "%I:%M %p on %d %B, %Y")
            for turn in turns:
                text = f"{turn['text']} {turn.get('blip_caption') or ''}".strip()
                record = {"speaker": turn["speaker"], "text": text, "session": session}
                yield turn["dia_id"], record | {"timestamp": started.isoformat()}


def recalls(sample, box):
    """The share of its evidence turns that each question finds. One whose evidence is unknown scores 0."""
    turns = dict(turns_of(sample["conversation"]))
    box.run("deposit", box.write_jsonl("conversation.jsonl", turns.values()))
    on_line = dict(enumerate(turns, 1))
    with box.server() as server:
        for question in sample["qa"]:
            evidence = set(re.findall(r"D\d+:\d+", " ".join(question.get("evidence", []))))
            if question["category"] <= 4 and evidence:
                reply = server.call("query", question=question["question"], include="passages", top_k=10)
                found = {on_line[result["source"]["line"]] for result in reply["results"]}
                yield len(evidence & found) / len(evidence)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("dataset", type=Path)
    parser.add_argument("--keywords-only", action="store_true")
    options = parser.parse_args()
    everything = []
    for sample in json.loads(options.dataset.read_text(encoding="utf-8")):
        with tempfile.TemporaryDirectory() as folder:
            scores = list(recalls(sample, Sandbox(Path(folder), embeddings=not options.keywords_only)))
        print(f"{sample['sample_id']}  {statistics.mean(scores):.3f}  ({len(scores)} questions)")
        everything += scores
    print(f"recall@10  {statistics.mean(everything):.3f}  ({len(everything)} questions)")


if __name__ == "__main__":
    main()
