"""Writes this version's folder, through the real product: python -m tests.releases.write"""

import json
import lzma
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import tomllib
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

from particles_mcp.domain.core.tables import FACTS
from particles_mcp.store.db.library import sqlite
from tests.releases import calls, interface, story
from tests.releases.release import REMOTES, ROOT, Release
from tests.support.postgres import BIN, Postgres
from tests.support.sandbox import CHECKOUT, Sandbox, clean_environment
from tests.support.team import operator_at, token_for

_KEPT = ("home/**/*", "shop/AGENTS.md", "shop/.claude/**/*", "shop/.cursor/**/*")
# The store is kept by itself. Of the transcripts, only those that it must never take in are.
_LEFT_OUT = re.compile(
    r"home/\.particles/(stores|locks|live|upkeep|branches|config\.compiled|claude-code/\w+\.jsonl)"
    r"|home/\.cache/|home/\.claude/projects/[^/]+/(?!unkept-)[^/]+\.jsonl"
)
_SAID = ("RULE", "PURGED", "SPOOLED", "SHARED", "FOLDED", "SCOPED", "REMARK", "COMMIT", "UNKEPT")
_PASSING = {"erasing", "jobs", "unheard", "unlearnt", "unreconciled"}
"""These tables have rows only while a command runs, or after one was killed."""
_ONLY_SAVE_WORK = {"deliveries", "refresh_turns"}


def write(release, scratch):
    box = Sandbox(Path(ROOT), embeddings=True, forks=True)
    shop, blog = (box.repository(name, remote) for name, remote in REMOTES.items())
    story.live(box, shop, blog)
    _keep_store(release, box)
    with FileLock(box.state / "locks/memory.worker", mode=0o600):
        story.leave_a_session_in_the_spool(box, shop)
        release.write("files", dict(_files(box)))
        token = _keep_database(release, scratch)
    # What is recorded must not depend on the files that the store was made from.
    shutil.rmtree(ROOT)

    reader = Sandbox(scratch / "reader", forks=True)
    release.put_projects(reader)
    release.put_store(reader)
    answers = calls.stored(calls.replies(reader, calls.reads(reader)))
    said = {name.lower(): getattr(story, name) for name in _SAID}
    said |= {"paraphrases": story.PARAPHRASE, "token": token, "written": round(time.time())}
    release.write("expected", said | {"answers": answers})

    user = Sandbox(scratch / "user", forks=True)
    release.put_projects(user)
    release.put_store(user)
    release.put_files(user, interface.FILES)
    release.write("interface", interface.describe(user, calls.main_calls(user)))


def _files(box):
    for path in sorted(path for pattern in _KEPT for path in box.root.glob(pattern) if path.is_file()):
        if not _LEFT_OUT.match(name := str(path.relative_to(box.root))):
            yield name, path.read_text("utf-8")


def _empty_tables(store):
    with closing(sqlite.connect(store)) as db:
        sql = "SELECT name FROM pragma_table_list WHERE type = 'table' AND schema = 'main'"
        names = db.execute(sql).fetchall()
        return {name for (name,) in names if not db.execute(f"SELECT 1 FROM {name}").fetchall()}


def _keep_store(release, box):
    # Its path is noted among the files that are kept.
    box.run("export", export := box.root / "memory.jsonl")
    shutil.copyfile(export, release.export)
    tables = {json.loads(line).get("fact") for line in release.export.read_text("utf-8").splitlines()}
    empty = (FACTS.keys() - tables) | (_empty_tables(box.store) - _PASSING - _ONLY_SAVE_WORK)
    assert not empty, f"Make story.py leave a row in {empty}."
    assert not Path(f"{box.store}-wal").exists(), "Something still has the store open."
    (release.folder / "memory.db.xz").write_bytes(lzma.compress(box.store.read_bytes()))


def _keep_database(release, scratch):
    """Returns a member's token for it."""
    with Postgres("fsync=off") as postgres:
        url = postgres.url(postgres.new_database())
        operator = operator_at(scratch / "operator", url, story.CONFIG, embeddings=True)
        operator.run("import", release.export)
        token = token_for(operator, "reviewer")
        dump = subprocess.check_output([BIN / "pg_dump", "--no-owner", "--no-comments", url], text=True)
    # Only the psql of recent versions knows these two commands.
    (release.folder / "postgresql.sql").write_text(re.sub(r"(?m)^\\(un)?restrict .*\n", "", dump), "utf-8")
    return token


def _refuse_traces_of_this_machine(release, scratch):
    traces = (str(CHECKOUT), sys.prefix, str(scratch), socket.gethostname())
    for path in release.folder.iterdir():
        data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
        for trace in traces:
            assert not re.search(rb"(?<!\w)%s\b" % re.escape(trace.encode()), data), f"{path} holds {trace}."


def main():
    folder = Path(__file__).with_name(version("particles-mcp"))
    # Otherwise the folder of the release before would be overwritten.
    declared = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"]
    assert folder.name == declared, f"{folder.name} is installed, not {declared}. Run: bin/test --version"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        environment = clean_environment(scratch)
        os.environ.clear()
        os.environ.update(environment)
        (release := Release(scratch / "release")).folder.mkdir()
        os.mkdir(ROOT)
        try:
            write(release, scratch)
        finally:
            shutil.rmtree(ROOT, ignore_errors=True)
        _refuse_traces_of_this_machine(release, scratch)
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(release.folder, folder)
    print(f"Wrote {folder.relative_to(CHECKOUT)}.")


if __name__ == "__main__":
    main()
