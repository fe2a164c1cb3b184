"""Particles beside other memory servers, on the same work, with loopback only.

Usage: python -m benchmarks.peers [--scratch DIR] [--only peers|scale|locomo] [--locomo FILE]

It needs Linux, npm, `unshare` and `ip`. The peers and the loaded stores stay in the scratch folder for the
next run. After a change to what Particles stores, delete `stores/Particles-*` there.

Run it on an idle machine. Most peers embed on every core, so other work slows them more than Particles.

Each server has a HOME of its own and no telemetry, and the Python ones run on the same interpreter. All hold
ten beliefs about each service. After 20 questions to warm up, each answers 200 others and takes 100 new
beliefs, in turns of ten calls. Every one had the answer among its results for every question. With --locomo,
the peers get each turn with its speaker and date, and each one's best set-up counts.

For our own query, a second thread for the model, ONNX Runtime's memory arena and huge pages gained nothing.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock, Timeout

from benchmarks.peers import parts, recall
from benchmarks.peers.install import install
from tests.support.sandbox import CHECKOUT


def options():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scratch", type=Path, default=CHECKOUT / ".cache" / "peers")
    parser.add_argument("--only", choices=("peers", "scale", "locomo"))
    parser.add_argument("--locomo", type=Path, metavar="FILE", help="LoCoMo's data, to compare recall on")
    parser.add_argument("--small", type=size, default=1_000, help="beliefs, beside every peer")
    parser.add_argument("--medium", type=size, default=10_000, help="beliefs, beside server-memory")
    parser.add_argument("--large", type=size, default=100_000, help="beliefs, beside the medium store")
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    chosen = parser.parse_args()
    if chosen.large <= chosen.medium:
        parser.error("--large must be more than --medium.")
    if (chosen.locomo or chosen.only == "locomo") and not (chosen.locomo and chosen.locomo.is_file()):
        parser.error("--locomo must name a file of LoCoMo's conversations.")
    return chosen


def size(text):
    if (count := int(text)) < 300 or count % 10:
        raise argparse.ArgumentTypeError("must be a multiple of 10, and at least 300")
    return count


def again_with_loopback_only():
    """Replaces this process with the same command, in a network namespace of its own."""
    ip = shutil.which("ip", path=os.environ["PATH"] + ":/usr/sbin:/sbin")
    if not ip or not shutil.which("unshare"):
        sys.exit("The peers run with loopback only, which needs Linux, util-linux and iproute2.")
    as_root = ["--map-root-user"] if os.geteuid() else []
    isolated = ["unshare", "--net", *as_root, "sh", "-c", '"$0" link set lo up && exec "$@"', ip]
    if subprocess.run([*isolated, "true"]).returncode:
        sys.exit("The peers run with loopback only. Allow user namespaces on this machine, or run as root.")
    os.execvp("unshare", [*isolated, sys.executable, "-m", __package__, *sys.argv[1:], "--isolated"])


def run(scratch, chosen):
    if not chosen.isolated:
        install(scratch, embedding_peers=chosen.only != "scale")
        again_with_loopback_only()
    shutil.rmtree(scratch / "work", ignore_errors=True)
    targets = []
    if chosen.only in (None, "peers"):
        targets += parts.peers(scratch, chosen.small)
    if chosen.only in (None, "scale"):
        targets += parts.scale(scratch, chosen.medium, chosen.large)
    if chosen.only in (None, "locomo") and chosen.locomo:
        recall.compare(scratch, chosen.locomo)
    print("", *targets, sep="\n")
    shutil.rmtree(scratch / "work")


def main():
    chosen = options()
    (scratch := chosen.scratch.resolve()).mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(scratch / "lock", timeout=0).acquire()
    except Timeout:
        sys.exit(f"Another run is using {scratch}. Wait for it, or choose another --scratch.")
    with lock:
        run(scratch, chosen)


if __name__ == "__main__":
    main()
