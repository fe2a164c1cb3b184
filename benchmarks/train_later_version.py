"""Train the model that tells a later version of a statement from a neighbour, and write its weights.

Usage: python -m benchmarks.train_later_version MINED.jsonl [LABELLED.jsonl ...]

`mine_versions.py` makes the first file. The others are cases as `rot.py` reads them, and count for more.

The shipped model has 40 features and 8 hidden units. It learnt from about 10,000 pairs, nearly all mined from
58 public repositories that the benchmark does not use, and from rot_cases.jsonl.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from particles_mcp.domain.conflicts import later_version
from particles_mcp.domain.conflicts.compare import read_proposition

HIDDEN, STEPS, RATE, DECAY = 8, 1_500, 0.02, 1e-3
LABELLED_WEIGHT = 5


def examples(path, weight):
    """Yield the features, label and weight of each pair that can be aligned."""
    for case in (json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line):
        is_version = case["type"] != "compatible"
        older, newer = (case["old"], case["new"]) if is_version else (case["a"], case["b"])
        if found := later_version.features(older, newer, read_proposition(newer).tells_of_change):
            yield found, is_version, weight


def with_bias(rows):
    return np.hstack([rows, np.ones((len(rows), 1))])


def fit(inputs, labels, weights):
    """Minimise the weighted log loss with Adam. Return the layers, for inputs that are not standardised."""
    mean, spread = inputs.mean(0), inputs.std(0) + 1e-9
    scaled, rng = with_bias((inputs - mean) / spread), np.random.default_rng(1)
    layers = [rng.normal(0, 0.2, (HIDDEN, scaled.shape[1])), rng.normal(0, 0.2, HIDDEN + 1)]
    moments = [[np.zeros_like(layer), np.zeros_like(layer)] for layer in layers]
    for step in range(STEPS):
        hidden = with_bias(np.maximum(0, scaled @ layers[0].T))
        error = (1 / (1 + np.exp(-hidden @ layers[1])) - labels) * weights / weights.sum()
        slopes = (np.outer(error, layers[1][:-1]) * (hidden[:, :-1] > 0)).T @ scaled, error @ hidden
        for layer, slope, (first, second) in zip(layers, slopes, moments, strict=True):
            slope += DECAY * layer
            first += 0.1 * (slope - first)
            second += 0.01 * (slope**2 - second)
            layer -= RATE * (1 - step / STEPS) * first / (np.sqrt(second) + 1e-8)
    plain = layers[0][:, :-1] / spread
    return np.column_stack([plain, layers[0][:, -1] - plain @ mean]), layers[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("mined", type=Path)
    parser.add_argument("labelled", type=Path, nargs="*")
    options = parser.parse_args()
    labelled = (example for path in options.labelled for example in examples(path, LABELLED_WEIGHT))
    found, labels, weights = zip(*examples(options.mined, 1), *labelled, strict=True)
    inputs = np.array([list(row.values()) for row in found], dtype=float)
    hidden, output = fit(inputs, np.array(labels), np.array(weights))
    model = {
        "features": list(found[0]),
        "hidden": hidden.round(3).tolist(),
        "output": output.round(3).tolist(),
    }
    text = json.dumps(model).replace("], ", "],\n")
    Path(later_version.__file__).with_suffix(".json").write_text(f"{text}\n", encoding="utf-8")
    print(f"Trained on {sum(labels)} later versions and {len(labels) - sum(labels)} neighbours.")


if __name__ == "__main__":
    main()
