"""When a session is told a commit message."""

import time

import pytest

from tests.support.played import Played

WAL = "Turn WAL off\n\nThe volume is mounted over NFS, where a write-ahead log corrupted the orders twice."
ASKED = "can we turn the write-ahead log on for the NFS volume? WAL should be quicker for the orders"


@pytest.fixture
def commit(box, shop):
    def commit(message, *files):
        for file in files:
            box.write(shop / file, message)
        box.git(shop, "add", "-A")
        box.git(shop, "commit", "-m", message)
        box.run("extract", "--all-pending", cwd=shop)

    return commit


@pytest.fixture
def session(box, shop):
    return Played(box, shop, way="hooks")


def test_the_first_edit_of_a_file_brings_its_commit(box, shop, blog, commit, session):
    commit(WAL + " It was a long night." * 40 + " So keep the journal.", "db.py")
    assert session.edit("other.py") == Played(box, blog, "elsewhere").edit("db.py") == ""
    told = session.edit("db.py")
    assert ("Turn WAL off. The volume" in told, "journal." in told) == (True, True)
    assert max(map(len, told.split("\n"))) <= 520
    assert session.edit("db.py") == session.prompt(ASKED) == ""


def test_an_edit_does_not_repeat_what_a_prompt_brought(commit, session):
    commit(WAL, "db.py")
    assert "corrupted the orders" in session.prompt(ASKED)
    assert session.edit("db.py") == ""


def test_a_sweeping_commit_is_about_only_the_files_that_it_names(commit, session):
    commit(f"{WAL} See m3.py.", *(f"m{n}.py" for n in range(5)))
    assert session.edit("m1.py") == ""
    assert "corrupted" in session.edit("m3.py")


def test_a_busy_file_brings_only_the_commit_that_names_the_edited_code(commit, session):
    for name in ("open_store", "close_store", "copy_store"):
        commit(f"Mend it\n\nCustomers lost orders whenever {name} was interrupted by a restart.", "db.py")
    assert session.edit("db.py", "import os") == ""
    told = session.edit("db.py", "def close_store(path):")
    assert (told.count("From commit"), "close_store" in told) == (1, True)
    assert session.edit("db.py", "def open_store(path):") == ""


def test_a_commit_of_another_branch_is_told_with_that_branch(box, shop, commit, session):
    box.git(shop, "switch", "-c", "trial")
    commit(WAL, "db.py")
    assert "from branch" not in session.edit("db.py")
    box.git(shop, "switch", "-")
    assert "from branch trial" in Played(box, shop, "later").edit("db.py")


def test_a_session_is_not_told_its_own_commit(box, shop, commit, session):
    commit(WAL, "db.py")
    session.passes("git add -A && git commit -m 'Turn WAL off'", "1 file changed")
    session.stop()
    assert session.edit("db.py") == ""
    assert "corrupted" in Played(box, shop, "later").edit("db.py")


def test_a_body_of_identifiers_explains_nothing(commit, session):
    commit(
        "Turn WAL off for the NFS volume\n\nrunner job AUTO-shop-storage-journal-0412 (agent session 77)",
        "db.py",
    )
    assert session.prompt("turn WAL off for the NFS volume") == session.edit("db.py") == ""


def test_a_later_commit_on_the_same_subject_and_file_is_told_with_the_one_that_matches(box, commit, session):
    box.env["GIT_AUTHOR_DATE"] = box.env["GIT_COMMITTER_DATE"] = f"{int(time.time()) - 3600} +0000"
    commit(WAL, "db.py")
    del box.env["GIT_AUTHOR_DATE"], box.env["GIT_COMMITTER_DATE"]
    chores = ", ".join(f"setting{letter}" for letter in "abcdefghijklmnopqrstuvwxyz" * 2)
    chores += ", ".join(f"option{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")
    later = "The orders left the NFS volume, so turn WAL, the write-ahead log, back on."
    commit(f"Move to a local disk\n\n{later} Also reviewed: {chores}.", "db.py")
    commit(f"Revise the handbook\n\n{later} Also reviewed: {chores}.", "handbook.txt")

    told = session.prompt(ASKED)

    assert told.index("may amend the next") < told.index("local disk") < told.index("corrupted")
    assert "may amend the next:\n  Move to a local disk" in told
