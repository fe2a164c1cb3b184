"""Fit the models that tell a change of mind from a mention, and write their weights.

Usage: python -m benchmarks.train_minds TURNS [PAIRS...]

It learns from minds_sentences.txt, from PAIRS (see minds.py), and from the real TURNS of the tuning
repositories, which say how common a word is and what ordinary talk looks like. It prints what five-fold
cross-validation finds, with each rule's sentences held out together.

The shipped weights are from 2,027 sentences, 400 more pairs and 680 real turns. All but the turns are
model-written, and all are model-labelled.
"""

import asyncio
import json
import math
import random
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.minds import is_held_out, records
from particles_mcp.domain.core.settings import Embedding
from particles_mcp.domain.recall.vectors import cosine
from particles_mcp.domain.remarks.features import likeness, tokens_of, wording, words_of
from particles_mcp.domain.remarks.judging import WEIGHTS_FILE, probability, remarks_in
from particles_mcp.domain.text.terms import terms_of
from particles_mcp.models.embedder import OnnxEmbedder

PLAIN, SOFT, MENTION = "!~="
FOLDS = 5
REAL_WEIGHT, STATEMENT_WEIGHT = 1.2, 0.3
SAME_SUBJECT = 0.45
UNCOMMON = 0.7


class Example(NamedTuple):
    rule: str
    later: str
    label: str
    weight: float = 1
    beside: tuple[str, ...] = ()
    """For a real turn, the rules that the same people stated."""


def written_examples():
    rule = ""
    for line in Path(__file__).with_name("minds_sentences.txt").read_text(encoding="utf-8").splitlines():
        if line[1:2] == " " and line[0] in (PLAIN, SOFT, MENTION):
            yield Example(rule, line[2:], line[0])
        elif line and not line.startswith("#"):
            rule = line.strip("*")


def fit(rows, labels, weights, penalty, scales=None):
    """Fit a logistic model with momentum. A feature with a larger scale is penalised less."""
    seen = Counter(name for row in rows for name in row)
    names = ["", *sorted(name for name in seen if seen[name] > 1)]
    column = {name: at for at, name in enumerate(names)}
    cells = [
        (at, column[name], value)
        for at, row in enumerate(rows)
        for name, value in {"": 1, **row}.items()
        if name in column
    ]
    row_of, column_of, values = map(np.array, zip(*cells, strict=True))
    labels, weights = np.array(labels, float), np.array(weights, float)
    penalties = np.array([penalty / (scales or {}).get(name, 1) ** 2 for name in names])
    found, mean, square = np.zeros((3, len(names)))
    for step in range(400):
        totals = np.bincount(row_of, found[column_of] * values)
        errors = (1 / (1 + np.exp(-totals)) - labels) * weights
        slope = np.bincount(column_of, errors[row_of] * values) + penalties * found
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        found -= 0.1 * (1 - step / 400) * mean / (np.sqrt(square) + 1e-8)
    return {
        name: round(float(weight), 2)
        for name, weight in zip(names, found, strict=True)
        if abs(weight) >= 0.03 or not name
    }


def fit_wording(rows, examples, positive):
    """Let a feature weigh more, the more one-sided it is (Wang and Manning's NBSVM)."""
    labels = [example.label in positive for example in examples]
    counts = {True: Counter(), False: Counter()}
    for row, label, example in zip(rows, labels, examples, strict=True):
        counts[label].update(dict.fromkeys(row, example.weight))
    balance = counts[True].total() / counts[False].total()
    scales = {
        name: 0.3 + abs(math.log((counts[True][name] + 1) / (counts[False][name] * balance + 1)))
        for name in counts[True] + counts[False]
    }
    return fit(rows, labels, [example.weight for example in examples], 2.0, scales)


def topics_of(changes, rarity):
    """Map each uncommon term to the rules under which it was stated or came instead."""
    numbers, topics = {}, defaultdict(set)
    for example in changes:
        for term in terms_of(f"{example.rule} {example.later}"):
            if rarity.get(term, 1) >= UNCOMMON and term.isascii() and not term.isdigit():
                topics[term].add(numbers.setdefault(example.rule, str(len(numbers))))
    return numbers, {term: " ".join(sorted(found)) for term, found in sorted(topics.items())}


def fit_subject(name, examples, words, rarity, topics, numbers, rng):
    """Put each remark among some other rules, and learn to tell its own. Real turns have none."""
    rules = [words[rule] for rule in dict.fromkeys(example.rule for example in examples) if rule]
    rows, labels = [], []
    for example in examples:
        own = [words[example.rule]] if example.rule else []
        others = [words[rule] for rule in example.beside] or rng.sample(rules, rng.choice((1, 4, 15, 50)))
        others = [other for other in others if not own or cosine(own[0].vector, other.vector) < SAME_SUBJECT]
        # What an example itself put among the topics would give its answer away.
        unseen = {
            term: " ".join(set(topics.get(term, "").split()) - {numbers.get(example.rule)})
            for term in words[example.later].terms.union(*(rule.terms for rule in own + others))
        }
        rows += likeness(words[example.later], own + others, rarity, unseen)
        labels += [True] * len(own) + [False] * len(others)
    # Having few rules makes it no likelier that a change is about one of them.
    for row in rows if name == "meant" else ():
        del row["rivals"]
    by_words = [{key: value for key, value in row.items() if "meaning" not in key} for row in rows]
    return {
        f"{name} by {means}": fit(seen, labels, [1] * len(rows), 0.3)
        for means, seen in (("meaning", rows), ("words", by_words))
    }


def fit_subjects(named, turns, rarity, rng):
    stated = defaultdict(list)
    for turn in turns:
        stated[turn["repo"]] += [turn["span"]] if turn.get("span") else []
    real = [
        Example("", remark, MENTION, beside=tuple(stated[turn["repo"]]))
        for turn in turns
        if not turn.get("span")
        for remark in remarks_in(turn["text"])
    ]
    texts = {text for example in named + real for text in (example.rule, example.later, *example.beside)}
    words = {text: words_of(text, vector) for text, vector in asyncio.run(embed(sorted(texts))).items()}
    changes = [example for example in named if example.label != MENTION]
    numbers, topics = topics_of(changes, rarity)
    elsewhere = [example._replace(beside=()) for example in rng.sample(real, 400)]
    return {
        "topics": topics,
        **fit_subject("named", named + elsewhere, words, rarity, {}, {}, rng),
        **fit_subject("meant", changes + rng.sample(real, 400), words, rarity, topics, numbers, rng),
    }


def common_words(turns, examples):
    """Return how rare each term of everyday talk is, and the words that are no name of anything."""
    places, counts = defaultdict(set), Counter()
    for turn in turns:
        counts.update(terms := set(terms_of(" ".join(remarks_in(turn["text"])))))
        for term in terms:
            places[term].add(turn["repo"])
    rules = defaultdict(set)
    for example in examples:
        own = set(terms_of(example.rule))
        for token in tokens_of(example.later):
            if own.isdisjoint(terms_of(token)) and not token.isdigit():
                rules[token].add(example.rule or example.later)
    known = {token: 1 for token in sorted(rules) if len(rules[token]) > 1}
    counts = Counter({term: count for term, count in counts.items() if len(places[term]) > 2})
    counts.update(
        {term: len(rules[token]) for token in known for term in terms_of(token) if len(rules[token]) > 2}
    )
    rarity = {
        term: round(1 - math.log(count, len(turns)), 2)
        for term, count in sorted(counts.items())
        if term.isalpha()
    }
    return rarity, known


async def embed(texts):
    embedder = OnnxEmbedder(Embedding(), 120)
    if cause := await embedder.unavailable():
        sys.exit(cause)
    return {text: vector.tolist() for text, vector in zip(texts, await embedder.embed(texts), strict=True)}


def cross_validate(name, rows, examples, positive):
    folds = {rule: at % FOLDS for at, rule in enumerate(dict.fromkeys(example.rule for example in examples))}
    scored = defaultdict(list)
    for fold in range(FOLDS):
        rest = [at for at, example in enumerate(examples) if folds[example.rule] != fold]
        weights = fit_wording([rows[at] for at in rest], [examples[at] for at in rest], positive)
        for row, example in zip(rows, examples, strict=True):
            if folds[example.rule] == fold:
                scored[example.label if example.weight == 1 else "real"].append(probability(weights, row))
    for bar in (0.3, 0.5, 0.8, 0.9, 0.95):
        shares = (
            f"{label} {sum(p >= bar for p in found)}/{len(found)}" for label, found in sorted(scored.items())
        )
        print(f"{name} at {bar}: {', '.join(shares)}")


def main(turns_path, *pair_paths):
    rng = random.Random(1)
    examples = list(written_examples())
    for pair in (pair for path in pair_paths for pair in records(Path(path))):
        examples.append(Example(pair["rule"], pair["later"], SOFT if pair["type"] == "reversal" else MENTION))
    turns = [turn for turn in records(Path(turns_path)) if not is_held_out(turn["repo"])]
    rarity, known = common_words(turns, examples)
    named = [example for example in examples if example.rule]
    rules = sorted({example.rule for example in named})
    talk = [remark for turn in turns for remark in remarks_in(turn["text"])]

    models = {"rarity": rarity, "known": known, **fit_subjects(named, turns, rarity, rng)}

    # Ordinary talk is judged against a rule that it has words in common with.
    ruled = list(map(words_of, rules))
    for remark in talk:
        terms = words_of(remark).terms
        nearest = max(ruled, key=lambda rule: sum(rarity.get(term, 1) for term in rule.terms & terms))
        examples.append(Example(nearest.text, remark, MENTION, REAL_WEIGHT))
        # Or against one that is made of its own words, to show how a subject comes up when nothing changes.
        if named := [
            token for token in tokens_of(remark) if any(rarity.get(t, 1) > 0.5 for t in terms_of(token))
        ]:
            start = rng.randrange(len(named))
            rule = " ".join(
                [rng.choice(("always", "always", "never")), *named[start : start + rng.randint(1, 3)]]
            )
            examples.append(Example(rule, remark, MENTION, REAL_WEIGHT / 2))
    # Stating one rule does not change another.
    examples += [Example(rng.choice(rules), rule, MENTION, STATEMENT_WEIGHT) for rule in rules]
    for name, positive in (("change", PLAIN + SOFT), ("plain", PLAIN)):
        used = [example for example in examples if example.label in positive + MENTION]
        rows = [wording(example.later, words_of(example.rule), known) for example in used]
        cross_validate(name, rows, used, positive)
        models[name] = fit_wording(rows, used, positive)
    lines = (
        f"{json.dumps(name)}:{json.dumps(model, ensure_ascii=False, separators=(',', ':'))}"
        for name, model in models.items()
    )
    Path(WEIGHTS_FILE).write_text("{" + ",\n".join(lines) + "}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
