"""A session start that must render, a write against a query, and the sizes that matter.

Usage: python -m benchmarks.speed [--beliefs 10000]

The two sides of each ratio take turns, so that a busy machine slows both. `benchmarks.peers` measures
queries, the server's start and its memory.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import corpus
from tests.support.sandbox import CHECKOUT, PARTICLES, Sandbox


def timed(action, *arguments, **options):
    started = time.perf_counter()
    action(*arguments, **options)
    return 1000 * (time.perf_counter() - started)


def ratio(name, pairs):
    ours, theirs = (statistics.median(side) for side in zip(*pairs, strict=True))
    print(f"{name:<58}{ours / theirs:>6.2f}x  ({ours:.1f} ms against {theirs:.1f} ms)")


def size(name, value, unit):
    print(f"{name:<58}{value:>7,.0f} {unit}")


def session_start(box, project):
    payload = json.dumps({"session_id": "s", "cwd": str(project), "source": "startup"}).encode()

    def run(*command):
        return subprocess.run(command, input=payload, env=box.env, stdout=subprocess.PIPE, check=True).stdout

    def pair():
        return timed(run, PARTICLES, "hook", "session-start"), timed(
            run, sys.executable, "-c", "import json, sqlite3"
        )

    assert b"Must follow" in run(PARTICLES, "hook", "session-start")
    misses = []
    for number in range(5):
        box.run("remember", f"Release train {number} leaves on Tuesdays.")
        misses.append(pair())
    ratio("Session start, with the digest to render / json and sqlite3", misses)


def warm_server(box, project, beliefs):
    asked = random.Random(2).sample(beliefs, 260)
    with box.server(project=project) as ours:
        size("tools/list", len(json.dumps(ours.request("tools/list"), separators=(",", ":"))), "bytes")
        replies = [ours.raw_call("query", question=question) for _, _, question in asked[60:]]
        size(
            "Largest default query reply",
            max(len(reply["content"][0]["text"].encode()) for reply in replies),
            "bytes",
        )
        pairs = [
            (
                timed(ours.call, "particle_assert", content=f"The {service} is built with Bazel."),
                timed(ours.call, "query", question=question),
            )
            for service, _, question in asked[:60]
        ]
        ratio("Assertion / query", pairs)


def install_size(box):
    subprocess.run([sys.executable, "-m", "venv", venv := box.root / "venv"], check=True)
    subprocess.run(
        [venv / "bin/pip", "install", "--compile", "--quiet", CHECKOUT],
        env=box.env,
        check=True,
        capture_output=True,
    )
    on_disk = sum(path.lstat().st_blocks * 512 for path in venv.rglob("*"))
    size("A fresh virtual environment with Particles", on_disk / 1e6, "MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--beliefs", type=int, default=10_000)
    beliefs = corpus.beliefs(parser.parse_args().beliefs)
    with tempfile.TemporaryDirectory() as folder:
        box = Sandbox(Path(folder), embeddings=True)
        project = box.repository("shop", "https://example.com/acme/shop.git")
        imported = box.json(
            "import", box.write_jsonl("claims.jsonl", (b[1] for b in beliefs)), "--project", project
        )
        assert "note" not in imported, imported["note"]
        print(f"{imported['beliefs']:,} beliefs")
        session_start(box, project)
        warm_server(box, project, beliefs)
        install_size(box)


if __name__ == "__main__":
    main()
