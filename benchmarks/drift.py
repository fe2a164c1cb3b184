"""The drift that an audit finds in real repositories, for a reader to judge against each.

Usage: python -m benchmarks.drift CHECKOUT... [--release FOLDER]

It reads each checkout's CLAUDE.md and AGENTS.md files and its memory folders under .claude, in a new home.
With --release, the source of another release in that folder is run in place of this one.

A finding is true if the line speaks of something as present that the repository no longer has, and false if
it tells of the past or of something outside. On a busy machine, lift git's time limit.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from tests.support.sandbox import Sandbox, in_memory

RULE_FILES = (":(glob)**/CLAUDE.md", ":(glob)**/AGENTS.md", ":(exclude)vendor")


# One process runs every command, since starting one costs more than reading a note.
IN_TURN = """
import contextlib, json, sys
from particles_mcp.__main__ import main
for sys.argv[1:] in json.loads(sys.argv[1]):
    print("\\0")
    with contextlib.suppress(SystemExit):
        main()
"""


def audit_of(checkout, release):
    with tempfile.TemporaryDirectory(dir=in_memory()) as root:
        box = Sandbox(Path(root))
        files = [checkout / file for file in box.git(checkout, "ls-files", "--", *RULE_FILES).splitlines()]
        notes = [*files, *checkout.glob(".claude/memory"), *checkout.glob(".claude/agent-memory")]
        steps = [*(["deposit", str(note)] for note in notes if not note.is_symlink()), ["audit"]]
        commands = json.dumps([[*step, "--project", str(checkout), "--json"] for step in steps])
        env = {"PYTHONPATH": str(release)} if release else {}
        printed = box.run("-c", IN_TURN, commands, command=sys.executable, env=env).stdout
        return json.loads(printed.rpartition("\0")[2])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkouts", type=Path, nargs="+")
    parser.add_argument("--release", type=Path)
    options = parser.parse_args()
    for checkout in map(Path.resolve, options.checkouts):
        reply = audit_of(checkout, options.release)
        found = [finding for finding in reply["findings"] if finding["kind"] == "DRIFTED"]
        print(f"# {checkout.name}: {len(found)} drifted, of {reply['beliefs']} beliefs", *reply["problems"])
        for finding in found:
            belief = finding["beliefs"][0] if "beliefs" in finding else None
            file, line = map(
                (belief["source"] if belief else finding).get, ("uri" if belief else "file", "line")
            )
            text = " ".join(belief["content"].split()) if belief else finding["target"]
            print(file.partition(f"{checkout}/")[2], line, finding["message"], text, sep="\t")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
