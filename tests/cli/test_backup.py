"""Backups, and where a backup or an export may be written."""

import itertools
import os
import re
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from particles_mcp.host.state import copies
from particles_mcp.host.state.home import find_home
from tests.support.damage import overwrite_first_page_of, sql
from tests.support.sandbox import PARTICLES, wait_until

RULE = "Always sign commits."


@pytest.fixture
def out(box):
    box.run("remember", RULE)
    (folder := box.root / "out").mkdir()
    return folder


def test_a_backup_holds_all_that_was_acknowledged_while_servers_write(box, out):
    acknowledged, stop = [], threading.Event()

    def write(name):
        with box.server() as server:
            for n in itertools.takewhile(lambda _: not stop.is_set(), itertools.count()):
                reply = server.call("particle_assert", content=f"The {name}-{n} service is written in Go.")
                acknowledged.append((name, reply["id"]))

    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(write, name) for name in ("north", "south")]
        try:
            wait_until(lambda: len(dict(acknowledged)) == 2)
            taken = [({id for _, id in acknowledged[:]}, box.json("backup", out)["path"]) for _ in range(3)]
            assert box.json("doctor")["ok"]
            assert box.json("doctor", "--rebuild")["ok"]
        finally:
            stop.set()
    for writer in writers:
        writer.result()

    assert len(acknowledged) > len(taken[0][0])
    assert sorted(map(str, out.iterdir())) == [path for _, path in taken]
    for before, path in taken:
        assert re.fullmatch(r"memory-\d{4}-\d\d-\d\dT\d{6}Z(_\d)?\.db", Path(path).name)
        assert os.stat(path).st_mode & 0o777 == 0o600
        shutil.copy(path, box.store)
        assert before <= {one["id"] for one in box.json("list", "--limit", 10_000)["results"]}
        assert box.json("doctor")["ok"]


def test_an_earlier_backup_is_replaced_and_any_other_file_needs_force(box, out):
    notes = box.write("out/notes", "Mine.")
    assert "replaced the file" not in box.run("backup", out / "nightly").stdout
    box.run("remember", "Builds use Bazel.")

    assert "replaced the file" in box.run("backup", out / "nightly").stdout
    assert box.json("backup", out / "nightly")["beliefs"] == 2
    assert "--force" in box.run("backup", notes, code=2).stderr
    assert notes.read_text() == "Mine."
    assert box.json("backup", notes, "--force")["bytes"] == notes.stat().st_size


@pytest.mark.parametrize("command", [["backup"], ["export"], ["export", "--format", "markdown"]])
def test_not_even_force_writes_over_a_store(box, out, command):
    box.configure(f"storage: {{stores: {{work: {out / 'work.db'}, unused: {out / 'unused.db'}}}}}")
    box.run("remember", RULE, "--store", "work")
    (out / "link").symlink_to(box.store)
    (out / "hard").hardlink_to(box.store)
    shutil.copy(box.store, out / "foreign.db")
    os.mkfifo(out / "pipe")
    names = ("work.db", "work.db-wal", "unused.db", "link", "hard", "foreign.db", "pipe")
    before = {path: path.read_bytes() for path in out.iterdir() if path.is_file()}

    for path in (box.store, f"{box.store}-wal", *(out / name for name in names)):
        assert "Name a" in box.run(*command, path, "--force", code=2).stderr

    assert {path: path.read_bytes() for path in out.iterdir() if path.is_file()} == before


@pytest.mark.parametrize(
    ("command", "name"), [("backup", "copy.db"), ("export", "copy.md"), ("export", "copy.jsonl")]
)
def test_a_write_that_runs_out_of_room_leaves_the_earlier_copy_and_nothing_else(box, out, command, name):
    claims = ({"content": f"Service {n} logs {'ha' * 500}."} for n in range(150))
    box.run("import", box.write_jsonl("claims.jsonl", claims))
    box.run(command, out / name)
    before = (out / name).read_bytes()

    limited = f'ulimit -f 128; exec "$0" {command} "$1"'
    said = box.run("-c", limited, PARTICLES, out / name, command="sh", code=2).stderr

    assert f"{name} could not be written" in said
    assert {path.name: path.read_bytes() for path in out.iterdir()} == {name: before}


def test_a_missing_folder_is_not_made(box, out):
    for path in (out / "unmounted" / "copy.db", f"{out}/unmounted/"):
        assert "There is no folder" in box.run("backup", path, code=2).stderr
    assert not list(out.iterdir())


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: overwrite_first_page_of(path, "labels"),
        lambda path: sql(path, "UPDATE keywords_data SET block = x'ffffffffffffffffffff'"),
    ],
)
def test_a_damaged_store_does_not_replace_a_good_backup(box, out, harm):
    box.run("backup", out / "nightly")
    before = (out / "nightly").read_bytes()
    harm(box.store)

    assert "particles doctor" in box.run("backup", out / "nightly", code=2).stderr
    assert [path.read_bytes() for path in out.iterdir()] == [before]


def test_the_copies_that_still_exist_are_known_by_their_real_paths(box, out):
    (box.root / "link").symlink_to(out)
    for command in ("backup link/a", "backup link/a", "export link/b.md", "export link/c", "backup link/d"):
        box.run(*command.split())
    box.run("export", "-")
    (out / "d").unlink()

    expected = [(str(out / "a"), "backup"), (str(out / "b.md"), "markdown"), (str(out / "c"), "jsonl")]
    assert copies.known(find_home(), "memory") == expected


def test_a_backup_holds_what_still_waited_in_the_spool(box, shop):
    box.run("remember", "Carts expire after a day.")
    box.hook("user-prompt-submit", shop, prompt="From now on, always run the linter before committing.")
    assert list(box.state.glob("spool/*/*.json"))

    assert box.json("backup", box.root / "copy.db")["beliefs"] == 2
