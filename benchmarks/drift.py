"""The drift and the contradictions that an audit finds in real repositories, to be judged against each.

Usage: python -m benchmarks.drift CHECKOUT... [--release FOLDER]

It reads each checkout's CLAUDE.md and AGENTS.md files and its rules and memory under .claude, in a new home
with no search model. Of each kind of finding it prints up to ten, at random, so that no repository dominates.
With --release, the source of another release in that folder is run in place of this one.

Drift is true if the line speaks of something as present that the repository no longer has, and false if it
tells of the past, an example or something outside. A contradiction is true if the two lines cannot both hold,
and an outdated count if both count the same thing. On a busy machine, lift git's time limit.
"""

import argparse
import json
import random
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote

from tests.support.sandbox import Sandbox, in_memory

RULE_FILES = (":(glob)**/CLAUDE.md", ":(glob)**/AGENTS.md", ":(exclude)vendor")
FOLDERS = (".claude/rules", ".claude/memory", ".claude/agent-memory")
SAMPLE = 10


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
        notes = [*files, *filter(Path.exists, (checkout / folder for folder in FOLDERS))]
        steps = [*(["deposit", str(note)] for note in notes if not note.is_symlink()), ["audit"]]
        commands = json.dumps([[*step, "--project", str(checkout), "--json"] for step in steps])
        env = {"PYTHONPATH": str(release)} if release else {}
        printed = box.run("-c", IN_TURN, commands, command=sys.executable, env=env).stdout
        return json.loads(printed.rpartition("\0")[2])


def kind_of(finding):
    return "OUTDATED" if finding["kind"] == "STALE" and "outdated" in finding["message"] else finding["kind"]


def described(finding, checkout):
    """The message, and each line that it is about. A line of a code block is no belief."""
    lines = [
        (unquote(belief["source"]["uri"]), belief["source"].get("line"), belief["content"])
        for belief in finding.get("beliefs", ())
    ] or [(finding["file"], finding["line"], finding["target"])]
    return finding["message"] + "".join(
        f"\n    {file.partition(f'{checkout}/')[2]}:{line} {' '.join(text.split())}"
        for file, line, text in lines
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkouts", type=Path, nargs="+")
    parser.add_argument("--release", type=Path)
    options = parser.parse_args()
    for checkout in map(Path.resolve, options.checkouts):
        reply = audit_of(checkout, options.release)
        print(f"# {checkout.name}: {reply['beliefs']} beliefs", *reply["problems"])
        for kind in ("DRIFTED", "CONTRADICTION", "OUTDATED"):
            found = sorted(described(one, checkout) for one in reply["findings"] if kind_of(one) == kind)
            sample = random.Random(checkout.name).sample(found, min(SAMPLE, len(found)))
            print(f"## {kind}: {len(found)}", *sorted(sample), sep="\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
