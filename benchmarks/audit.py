"""A local audit of a memory directory, as a ratio to the start of a bare MCPServer in the same run.

Usage: python -m benchmarks.audit [--files 100] [--rounds 5]
"""

import argparse
import random
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import corpus
from benchmarks.peers.sides import BARE_SERVER
from benchmarks.speed import ratio, timed
from tests.support.sandbox import Sandbox
from tests.support.stdio import StdioClient

NOTE = """---
name: {service}
description: What to know before changing the {service}
metadata:
  type: {type}
---

The {service} {role}. Its entry point is `src/{service}/main.py`, and it shares a release train with the
{other}, so a change to the messages between them has to go out in two steps.

{claims}

## Working on it

Start the {service} with `make dev SERVICE={service}`, which also starts a local broker and loads the sample
tenants. The first start is slow, since it builds the schema from every migration. If the port is taken, an
earlier run has not exited, and `make stop` ends it.

The tests of the {service} are in `tests/{service}/`. Those that are marked slow need the broker, and CI runs
them only on the main branch, so a green pull request does not prove that the {other} still understands it.
A fixture that writes to the database must do so inside the transaction that the suite rolls back.

**Why:** In release {release} {incident}. It took most of a day to find, because the tests of the {service}
passed and only the {other} logged anything.

**How to apply:** {advice} See [[{other}]].
"""
ROLES = (
    "turns queued orders into rows that the finance reports read each night",
    "answers the mobile clients, and must stay compatible with versions that are a year old",
    "copies changes from the primary database to the regional replicas",
    "checks each request against the customer's plan before any work is done",
    "was split from the monolith and still reads two of its tables directly",
)
INCIDENTS = (
    "a retry without an idempotency key charged some customers twice",
    "a migration locked the largest table during the morning peak",
    "a renamed field was dropped in silence by the older consumers",
    "a fixture leaked between tests and hid a missing index",
)
ADVICE = (
    "Read the consumers first, add the new field beside the old one, and remove the old one a week later.",
    "Run the integration suite against a copy of staging before you open the pull request.",
    "Put the change behind a flag, and watch the error rate for an hour before widening it.",
)


def write_memory(box, folder, files):
    """An index, and notes in the form that Claude Code writes. One note in ten contradicts another."""
    rng, index = random.Random(3), []
    beliefs = corpus.beliefs(10 * (files - 1))
    services = [beliefs[at][0] for at in range(0, len(beliefs), 10)]
    for number, service in enumerate(services):
        claims = [claim["content"] for _, claim, _ in beliefs[10 * number : 10 * number + 10]]
        claims = [claims[0], *rng.sample(claims[1:], rng.randint(2, 6))]
        if number % 10 == 9:
            claims.append(f"The {services[number - 1]} listens on port 80.")
        text = NOTE.format(
            service=service,
            other=services[number - 1],
            type=rng.choice(("project", "feedback", "reference")),
            role=rng.choice(ROLES),
            claims="\n".join(f"- {claim}" for claim in claims),
            release=rng.randrange(10, 99),
            incident=rng.choice(INCIDENTS),
            advice=rng.choice(ADVICE),
        )
        box.write(folder / f"{service}.md", text)
        index.append(f"- [{service}]({service}.md) — what to know before changing it\n")
    box.write(folder / "MEMORY.md", "".join(index))


def bare_start(box):
    started = time.perf_counter()
    with StdioClient([sys.executable, "-c", BARE_SERVER], box.env, box.root) as client:
        client.request("tools/list")
        return 1000 * (time.perf_counter() - started)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--files", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    first, second = [], []
    with tempfile.TemporaryDirectory() as root:
        # The model's download is no part of the figure.
        note = Sandbox(Path(root, "download"), embeddings=True).json("query", "anything").get("note")
        assert not note, note
        for number in range(options.rounds):
            box = Sandbox(Path(root, str(number)), embeddings=True)
            project = box.repository("shop", "https://example.com/acme/shop.git")
            write_memory(box, folder := box.sessions_folder(project) / "memory", options.files)
            for pairs in (first, second):
                pairs.append((timed(box.run, "audit", folder, cwd=project), bare_start(box)))
        reply = box.json("audit", folder, cwd=project)
        assert "note" not in reply, reply["note"]
        size = sum(path.stat().st_size for path in folder.iterdir())
    found = {kind: count for kind, count in reply["counts"].items() if count}
    print(f"{reply['files']} files, {size:,} bytes, {reply['beliefs']:,} beliefs, {found}")
    ratio("A first audit / a bare MCPServer", first)
    ratio("A second audit / a bare MCPServer", second)


if __name__ == "__main__":
    main()
