"""`particles memory serve` beside server-memory, on one graph of 10,000 observations.

The graph has 1,000 entities and 1,000 relations. Times are medians of 40 calls. Particles reconciles and
embeds after it has replied.
"""

import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.corpus import beliefs
from tests.support.graph import entity, original, relation, swap
from tests.support.sandbox import Sandbox

ROUNDS = 40


def calls(name, number):
    said = [f"Was reviewed in week {number}"]
    return {
        "open_nodes": {"names": [name]},
        "search_nodes": {"query": name},
        "read_graph": {},
        "create_entities": {"entities": [entity(f"new {number}", *said)]},
        "add_observations": {"observations": [{"entityName": name, "contents": said}]},
        "delete_observations": {"deletions": [{"entityName": name, "observations": said}]},
        "delete_entities": {"entityNames": [name]},
    }


def main(box):
    by_name = defaultdict(list)
    for service, claim, _ in beliefs(10_000):
        by_name[service].append(claim["content"])
    names = list(by_name)
    records = [{"type": "entity"} | entity(name, *texts) for name, texts in by_name.items()]
    records += [{"type": "relation"} | relation(one, "calls", names[n - 1]) for n, one in enumerate(names)]
    path = box.write_jsonl("memory.jsonl", records)
    started = time.perf_counter()
    box.run("import", path)
    print(f"Import of {len(names):,} entities, with reconciling: {time.perf_counter() - started:.1f} s")

    times = defaultdict(lambda: ([], []))
    with swap(box) as ours, original(box, path) as theirs:
        for number, name in enumerate(names[:ROUNDS]):
            for tool, arguments in calls(name, number).items():
                replies = []
                for server, taken in zip((ours, theirs), times[tool], strict=True):
                    started = time.perf_counter()
                    replies.append(server.call(tool, **arguments))
                    taken.append(1_000 * (time.perf_counter() - started))
                assert replies[0] == replies[1], tool
    for tool, both in times.items():
        print("{:20} ours {:6.1f} ms, server-memory {:6.1f} ms".format(tool, *map(statistics.median, both)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Sandbox(Path(folder)))
