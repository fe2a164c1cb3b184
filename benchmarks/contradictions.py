"""What `lint` calls contradictory or outdated in the rule and memory files of real repositories.

Usage: python -m benchmarks.contradictions GIT_DIRECTORY...

Each repository has a store, with no search model. The findings are printed, to be judged by reading them.
"""

import argparse
import re
import tempfile
from pathlib import Path

from benchmarks.mine_versions import git
from tests.support.sandbox import Sandbox

NOTES = re.compile(r"(?:CLAUDE|AGENTS)\.md|\.claude/(?:rules|memory|agent-memory)/.*\.md")


def findings(repository):
    with tempfile.TemporaryDirectory() as folder:
        box = Sandbox(Path(folder), forks=True)
        (box.root / "notes").mkdir()
        for path in git(repository, "ls-tree", "-rz", "--name-only", "HEAD").split("\0"):
            if NOTES.fullmatch(path):
                box.write(f"notes/{path.lstrip('.')}", git(repository, "show", f"HEAD:{path}"))
        if not any((box.root / "notes").iterdir()):
            return []
        box.run("deposit", box.root / "notes")
        found = box.json("lint")["findings"]
        print(f"{repository}: {box.json('status')['beliefs']} beliefs", flush=True)
    return [item for item in found if item["kind"] == "CONTRADICTION" or "outdated" in item["message"]]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("repositories", type=Path, nargs="+")
    for repository in parser.parse_args().repositories:
        for finding in findings(repository):
            print(f"  {finding['kind']}: {finding['message']}")
            for belief in finding["beliefs"]:
                print(f"    {belief['source']['uri'].rpartition('/')[2]}: {belief['content']}")


if __name__ == "__main__":
    main()
