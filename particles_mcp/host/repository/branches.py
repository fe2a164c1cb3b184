"""Which branches a checkout has taken in. git is asked only after HEAD has moved."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from zlib import crc32

from particles_mcp.host.files.basics import locked, read_or_empty, stamp_of
from particles_mcp.host.repository.workspace import branch_of, detached_at, git_directory, own_git_directory

_MOVES_WITH_HEAD = ("HEAD", "logs/HEAD", "reftable/tables.list")
_MERGE = r"Merge (?:branch '|remote-tracking branch '[^/]+/|pull request #\d+ from [^/]+/)([^'\s]+)"


def settled_among(branches: Iterable[str], checkout: str, cache_folder: str) -> list[str]:
    """Keep the branches that the checkout is on or has merged, and the remote's default one."""
    branches, current = sorted(branches), branch_of(checkout)
    if branches in ([], [current]) or not (own := own_git_directory(checkout)):
        return branches
    stamp = _code(" ".join(stamp_of(os.path.join(own, name)) for name in _MOVES_WITH_HEAD))
    # Checksums, so that a purge has no names to find here.
    if (codes := read_or_empty(cache := os.path.join(cache_folder, _code(checkout))).split())[:1] != [stamp]:
        codes = [stamp, *_taken_in(checkout, own, codes[1:])]
        with suppress(OSError), locked(cache) as file:
            file.truncate(0)
            file.write(" ".join(codes))
    merged = {code.partition("@")[0] for code in codes[1:]}
    return [branch for branch in branches if branch == current or _code(branch) in merged]


def _taken_in(checkout: str, own: str, earlier: Sequence[str]) -> set[str]:
    """Return the codes of the merged branches. That of a squashed one ends in `@` and its commit."""
    from particles_mcp.host.repository import git
    from particles_mcp.host.repository.squashes import squashed

    commits = git.recent_commits(checkout)
    hashes = {commit[0] for commit in commits}
    return {
        *map(_code, _merged(checkout, own, commits)),
        *(_code(detached_at(commit)) for commit in hashes),
        *(f"{_code(branch)}@{commit}" for branch, commit in squashed(checkout).items()),
        # A squash can be found only until its branch's own commits are gone.
        *(code for code in earlier if code.partition("@")[2] in hashes),
    }


def _merged(checkout: str, own: str, commits: Sequence[Sequence[str]]) -> set[str]:
    """Find those whose tip is in HEAD's recent history, and those that its merges name, even if deleted."""
    import re

    def log_of(branch: str) -> str:
        return read_or_empty(os.path.join(common, "logs/refs/heads", branch))

    common = git_directory(checkout)
    tips = {tip for _, refs, _ in commits for tip in re.findall(r"refs/heads/([^\s,]+)", refs)}
    default = read_or_empty(os.path.join(common, "refs/remotes/origin/HEAD")).partition("/origin/")[2]
    return {
        # A branch that has not moved since it was made is in every history, and nobody has merged it.
        *(tip for tip in tips if log_of(tip).count("\n") != 1),
        *(merge[1] for *_, subject in commits if (merge := re.match(_MERGE, subject))),
        *re.findall(r"\tmerge (\S+):", read_or_empty(os.path.join(own, "logs/HEAD"))),
        *default.split(),
    }


def _code(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"
