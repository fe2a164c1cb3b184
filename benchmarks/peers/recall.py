"""The embedding peers' turn recall@10 on LoCoMo, with the turns and questions of `benchmarks.locomo`."""

import json
import re
import statistics
import tempfile
from collections import defaultdict
from datetime import datetime
from pathlib import Path

from benchmarks import locomo
from benchmarks.peers.parts import row
from benchmarks.peers.sides import EMBEDDING_PEERS
from tests.support.sandbox import Sandbox


def turns_by_text(conversation):
    """Each turn as one text with its speaker and date, which Particles is given too."""
    turns = defaultdict(set)
    for name, turn in locomo.turns_of(conversation):
        day = datetime.fromisoformat(turn["timestamp"]).strftime("%-d %B %Y")
        turns[" ".join(f"{turn['speaker']}: {turn['text']} ({day})".split())].add(name)
    return turns


def recalls(kind, scratch, sample):
    turns = turns_by_text(sample["conversation"])
    beliefs = [(text.partition(":")[0], {"content": text, "kind": "turns"}, None) for text in turns]
    side = kind(scratch, beliefs, label=sample["sample_id"])
    with side.start():
        for question in sample["qa"]:
            evidence = set(re.findall(r"D\d+:\d+", " ".join(question.get("evidence", []))))
            if question["category"] <= 4 and evidence:
                found = set().union(*(turns.get(text) for text in side.search(question["question"], None)))
                yield len(evidence & found) / len(evidence)


def compare(scratch, dataset):
    scores = defaultdict(list)
    for sample in json.loads(dataset.read_text(encoding="utf-8")):
        with tempfile.TemporaryDirectory() as folder:
            scores["Particles"] += locomo.recalls(sample, Sandbox(Path(folder), embeddings=True))
        for kind in EMBEDDING_PEERS:
            scores[kind.name] += recalls(kind, scratch, sample)
    print()
    row("LoCoMo", "Recall@10", "Questions")
    for name, each in scores.items():
        row(name, f"{statistics.mean(each):.3f}", len(each))
