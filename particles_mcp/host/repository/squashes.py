"""Finding the branches that were merged as one commit, which git keeps no record of.

Such a commit changes just the files that its branch did, and leaves most of them as the branch had them.
"""

import os
import re
from collections.abc import Iterable, Mapping
from glob import escape, glob
from typing import NamedTuple

from particles_mcp.host.files.basics import read_or_empty
from particles_mcp.host.repository import git
from particles_mcp.host.repository.workspace import git_directory

_BRANCHES, _THEIR_COMMITS, _OWN_COMMITS = 50, 500, 200
_LEFT = r"(?m)^(\w+) .*\tcheckout: moving from (\S+) to "
_RAW = ("--raw", "-z", "--no-abbrev", "--no-renames", "--no-color", "--format=%H %P")


class _Commit(NamedTuple):
    parent: str
    files: dict[str, tuple[str, str]]
    """The blob of each changed file, before and after."""


def squashed(checkout: str) -> dict[str, str]:
    """Map each recent branch that one of HEAD's last commits sums up to that commit."""
    try:
        tips = _tips(checkout)
        theirs = _log(checkout, _THEIR_COMMITS, [*tips, "^HEAD"])
        own = _log(checkout, _OWN_COMMITS, ["HEAD"]) if theirs else {}
    except OSError:
        return {}
    return {
        branch: name
        for tip, branches in tips.items()
        if (files := _net_changes(tip, theirs))
        for name, commit in own.items()
        if commit.files.keys() == files.keys()
        # A file that the trunk changed meanwhile differs from the branch's.
        if 2 * sum(commit.files[path][1] == after for path, (_, after) in files.items()) >= len(files)
        for branch in branches
    }


def _tips(checkout: str) -> dict[str, list[str]]:
    """Return the recent branches by their tips. A deleted one is known by its remote's, or from a reflog."""
    common, tips = git_directory(checkout), dict[str, str]()
    for log in (os.path.join(common, "logs/HEAD"), *glob(f"{escape(common)}/worktrees/*/logs/HEAD")):
        tips |= {branch: tip for tip, branch in re.findall(_LEFT, read_or_empty(log))[-_BRANCHES:]}
    for refs, depth in (("refs/remotes", 3), ("refs/heads", 2)):
        wanted = (f"--count={_BRANCHES}", "--sort=-committerdate", refs)
        listed = git.output(
            checkout, "for-each-ref", f"--format=%(refname:lstrip={depth}) %(objectname)", *wanted
        )
        tips |= dict(line.rpartition(" ")[::2] for line in os.fsdecode(listed).split("\n") if line)
    by_tip: dict[str, list[str]] = {}
    for branch, tip in tips.items():
        by_tip.setdefault(tip, []).append(branch)
    return by_tip


def _log(checkout: str, limit: int, revisions: Iterable[str]) -> dict[str, _Commit]:
    log = ("log", f"--max-count={limit}", "--ignore-missing", "--stdin", *_RAW, "--")
    printed = git.output(checkout, *log, stdin="\n".join([*revisions, ""]).encode())
    commits, files = dict[str, _Commit](), dict[str, tuple[str, str]]()
    fields = iter(os.fsdecode(printed).split("\0")[:-1])
    for words in map(str.split, fields):
        if words[0].startswith(":"):
            files[next(fields, "")] = (words[2], words[3])
        else:
            commits[words[0]] = _Commit("".join(words[1:2]), files := {})
    return commits


def _net_changes(tip: str, commits: Mapping[str, _Commit]) -> dict[str, tuple[str, str]]:
    """Return what a branch's own commits changed in all. Its merges of the trunk count for nothing."""
    files: dict[str, tuple[str, str]] = {}
    while commit := commits.get(tip):
        files |= {path: (blobs[0], files.get(path, blobs)[1]) for path, blobs in commit.files.items()}
        tip = commit.parent
    return {path: blobs for path, blobs in files.items() if blobs[0] != blobs[1]}
