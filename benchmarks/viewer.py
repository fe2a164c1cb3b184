"""How the time and the size of the viewer's pages grow with the store.

Usage: python -m benchmarks.viewer [--small 10000 --large 100000] [--keep DIR]

The stores are those of `benchmarks.scaling`, where one belief in ten has a finding.
"""

import statistics

from benchmarks import corpus, scaling
from benchmarks.sizes import at_two_sizes
from benchmarks.speed import timed
from tests.support.sandbox import Sandbox
from tests.support.viewer import viewing


def measure(root, count):
    """Milliseconds and bytes of each page."""
    box = Sandbox(root / str(count))
    box.run(
        "import",
        box.write_jsonl("claims.jsonl", scaling.claims_of(count)),
        "--project",
        box.repository("shop"),
    )
    return pages_of(box)


def pages_of(box):
    (belief,) = box.json("list", "--limit", 1, "--flag", "contested")["results"]
    _, _, question = corpus.beliefs(1)[0]
    with viewing(box) as viewer:
        targets = {
            "Overview": viewer.target("/"),
            "Browse": viewer.target("/beliefs"),
            "Browse, aged": viewer.target("/beliefs", flag="aged"),
            "Search": viewer.target("/beliefs", q=question),
            "Belief": viewer.target(f"/beliefs/{belief['id']}"),
            "Source": viewer.target(f"/sources/{belief['source']['id']}", item=belief["id"]),
            "Review": viewer.target("/review"),
            "Changes": viewer.target("/changes"),
            "Graph": viewer.target("/graph", id=belief["id"], hops=3),
        }
        costs = {}
        for name, target in targets.items():
            status, text = viewer.request(target)
            assert status == 200, text
            costs[name] = (
                statistics.median(timed(viewer.request, target) for _ in range(5)),
                len(text.encode()),
            )
        ruling = {"ids": f"{belief['id']} {belief['contested_by'][0]}", "ruling": "defer"}
        costs["A ruling"] = (
            statistics.median(timed(viewer.request, viewer.target("/do/rule"), ruling) for _ in range(5)),
            0,
        )
    return costs


def main():
    options, small, large = at_two_sizes(measure, __doc__)
    for name, (took, size) in large.items():
        growth = f"{options.large:,} / {options.small:,}: {took / small[name][0]:.1f}x"
        print(f"{name}, {growth} ({took:.0f} ms, {size / 1000:.0f} KB)")


if __name__ == "__main__":
    main()
