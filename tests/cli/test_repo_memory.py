"""Memory that travels with a repository, between people with separate homes, through real git."""

import random
import re
import shutil
import subprocess
from datetime import date, timedelta

import pytest
from ruamel.yaml import YAML

from tests.support.sandbox import Sandbox

POSTGRES, MYSQL = "The ledger database is Postgres.", "The ledger database is MySQL."
DASHBOARD = "The latency dashboard is at https://grafana.example.com/d/api."


class Person:
    def __init__(self, box, name, origin):
        self.box, self.clone = box, box.root / "shop"
        self.tree = self.clone / ".claude/memory"
        box.git(box.root, "clone", origin, self.clone)
        self.git("config", "user.name", name)

    def git(self, *arguments):
        return self.box.git(self.clone, *arguments)

    def json(self, *arguments, **options):
        return self.box.json(*arguments, cwd=self.clone, **options)

    def remember(self, text, *options):
        return self.json("remember", text, "--project", self.clone, *options)["id"]

    def share(self, *arguments, **options):
        return self.json("memory", "share", *arguments, **options)

    def push(self):
        self.git("add", "-A")
        self.git("commit", "-m", "Share")
        self.git("push", "origin", "HEAD")

    def pull(self):
        self.git("pull", "--no-rebase", "--no-edit")
        self.json("extract", "--all-pending")

    def knows(self):
        return self.box.contents("--project", self.clone)

    def topic(self, place, body, days_old=0, header=""):
        day = date.today() - timedelta(days=days_old)
        return self.box.write(
            self.tree / place, f"---\ntype: project\ncreated: {day}\n{header}---\n\n{body}\n"
        )

    def files(self):
        return {path: path.read_bytes() for path in self.tree.rglob("*") if path.is_file()}


@pytest.fixture
def origin(box):
    box.git(box.root, "init", "--bare", "origin.git")
    return box.root / "origin.git"


@pytest.fixture
def ana(box, origin):
    person = Person(box, "Ana Lima", origin)
    person.json("memory", "bootstrap")
    person.push()
    return person


@pytest.fixture
def bob(box, origin, ana):
    return Person(Sandbox(box.root / "bob", forks=box.forks), "Bob Žák", origin)


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_two_clones_each_share_a_belief_merge_and_both_know_both(ana, bob, style):
    first, second = ana.remember(POSTGRES), bob.remember("Invoices are numbered per tenant.")
    for person, belief in (ana, first), (bob, second):
        with open(person.tree / "project.md", "a") as cache:
            cache.write(f"<!-- A note on {belief} -->\n")
        person.share(belief)
    ana.push()
    with pytest.raises(subprocess.CalledProcessError):
        bob.push()
    with pytest.raises(subprocess.CalledProcessError):
        bob.git("-c", f"merge.conflictStyle={style}", "pull", "--no-rebase")
    conflicted = bob.git("diff", "--name-only", "--diff-filter=U").split()
    assert conflicted == [".claude/memory/INDEX.md", ".claude/memory/project.md"]
    bob.box.end_session(bob.clone)
    both = {POSTGRES, "Invoices are numbered per tenant."}
    assert bob.knows() == both

    bob.share()
    bob.push()
    ana.pull()

    cache = (ana.tree / "project.md").read_text()
    assert not re.search(r"^[<=>|]{7}", cache + (ana.tree / "INDEX.md").read_text(), re.MULTILINE)
    assert [cache.count(part) for part in (first, second, "Postgres.", "per tenant.")] == [1, 1, 1, 1]
    assert ana.knows() == both
    assert ana.share()["changes"] == []
    shown = ana.json("show", second)
    assert [one["author"] for one in shown["evidence"]] == ["Bob Žák"]
    assert shown["confidence"]["trust"] == 0.9
    assert ana.box.contents("--project", ana.box.repository("blog")) == set()


def test_what_we_wrote_is_no_second_witness_and_cannot_undo_a_retraction(ana):
    claim = {"content": POSTGRES, "date": "2024-01-15", "confidence": 0.6}
    ana.json("import", ana.box.write_jsonl("claims.jsonl", [claim]), "--project", ana.clone)
    belief = ana.json("list")["results"][0]["id"]
    before = ana.json("show", belief)

    ana.share(belief)
    ana.box.end_session(ana.clone)
    ana.json("deposit", ana.tree)
    assert ana.json("show", belief) == before
    assert ana.box.contents() == {POSTGRES}

    ana.json("retract", belief)
    assert "RETRACTED here" in ana.share()["notes"][0]
    assert "Postgres" not in (ana.tree / "project.md").read_text()
    assert ana.json("query", "ledger database Postgres")["results"] == []


def test_a_shared_successor_retires_the_old_belief_for_everyone(ana, bob, agent_in, origin):
    old = agent_in(ana.clone).says(MYSQL)
    ana.share(old)
    ana.push()
    bob.pull()
    between = bob.json("supersede", old, "The ledger database is SQLite.")["id"]
    new = bob.json("supersede", between, POSTGRES)["id"]
    bob.share(new)
    bob.push()
    ana.pull()
    carol = Person(Sandbox(ana.box.root / "carol", forks=ana.box.forks), "Carol", origin)
    carol.json("init", "claude-code")

    for person in ana, carol:
        assert person.knows() == {POSTGRES}
        assert person.json("show", old)["superseded_by"] == new
    assert "MySQL" not in (ana.tree / "project.md").read_text()
    assert len(list(ana.tree.glob("project/archive/*.md"))) == 1

    ana.share(ana.json("supersede", new, MYSQL)["id"])
    ana.push()
    carol.pull()
    assert ana.knows() == carol.knows() == {MYSQL}


def test_a_teammate_cannot_retire_the_users_own_belief(ana, bob):
    ana.share(old := ana.remember(MYSQL))
    ana.push()
    bob.pull()
    bob.share(bob.json("supersede", old, POSTGRES)["id"])
    bob.push()
    ana.pull()

    assert ana.knows() == {MYSQL, POSTGRES}
    assert ana.json("show", old)["flags"] == ["contested"]


def test_superseding_one_line_of_a_hand_written_topic_keeps_the_others(ana, bob):
    ana.topic("project/ledger.md", f"- {MYSQL}\n- Invoices are numbered per tenant.", 3, "author: Dana\n")
    ana.share()
    old = ana.json("search", "MySQL")["results"][0]
    assert old["date"] == str(date.today() - timedelta(days=3))
    ana.share(ana.json("supersede", old["id"], POSTGRES)["id"])
    ana.push()
    bob.pull()

    assert bob.knows() == {POSTGRES, "Invoices are numbered per tenant."}
    assert bob.json("show", old["id"])["evidence"][0]["author"] == "Dana"


def test_a_hand_written_topic_supersedes_another_unless_that_is_mutual(ana):
    ana.topic("reference/stará db.md", MYSQL)
    ana.topic("project/new.md", POSTGRES, header="supersedes: [stará db]\n")
    ana.topic("project/a.md", "Refunds need two approvals.", header="supersedes: [b]\n")
    ana.topic("project/b.md", "Invoices are numbered per tenant.", header="supersedes: [a]\n")
    ana.share()

    assert ana.knows() == {POSTGRES, "Refunds need two approvals.", "Invoices are numbered per tenant."}
    (found,) = ana.json("query", "ledger database")["results"]
    assert {one["content"] for one in ana.json("show", found["id"])["history"]} == {MYSQL, POSTGRES}


def test_what_is_personal_foreign_or_retired_is_refused_and_nothing_changes(ana, box, blog):
    memory = box.sessions_folder(ana.clone) / "memory"
    box.write(memory / "a.md", "---\nmetadata:\n  type: feedback\n---\nNever mock the gateway in tests.\n")
    box.write(memory / "user_role.md", "Ana leads the payments team.\n")
    box.write(box.claude / "CLAUDE.md", "Always answer in Portuguese.\n")
    box.write(ana.clone / "CLAUDE.local.md", "The sandbox tenant is ana-dev.\n")
    ana.json("init", "claude-code")
    box.end_session(ana.clone)
    ana.remember("Tabs are nicer than spaces.", "--kind", "preference")
    ana.remember("The user is a senior Go engineer.")
    box.run("remember", "The blog is built with Hugo.", "--project", blog)
    ana.json("retract", retracted := ana.remember(MYSQL))
    barred = [retracted, *(one["id"] for one in ana.json("list", "--all-projects")["results"])]
    fine, before = ana.remember(POSTGRES), ana.files()

    error = ana.share(fine, *barred, code=2)["error"]

    assert len(barred) == 8 and all(belief in error for belief in barred) and fine not in error
    assert ana.files() == before
    assert [one["id"] for one in ana.share("--kind", "fact", "--dry-run")["shared"]] == [fine]
    assert ana.files() == before


def test_what_came_from_prompts_and_untyped_notes_goes_only_by_its_id_and_names_its_author(ana, bob, box):
    note = "## Walrus surgery\n\n- The staging tenant is reset nightly.\n"
    box.write(box.sessions_folder(ana.clone) / "memory/scratch.md", note)
    box.end_session(ana.clone, "s1", "From now on, always run the okapi linter.")
    (rule,) = (one["id"] for one in ana.json("list", "--kind", "rule")["results"])
    rule = ana.json("supersede", rule, "Always run the tapir linter.")["id"]
    (fact,) = (one["id"] for one in ana.json("list", "--kind", "fact")["results"])

    assert [ana.share("--kind", kind)["shared"] for kind in ("rule", "fact")] == [[], []]
    ana.share(rule, fact)
    ana.push()
    bob.pull()

    assert not any(b"walrus" in text.lower() for text in ana.files().values())
    assert [one["person"] for one in bob.json("list")["results"]] == ["Ana Lima"] * 2


def test_any_text_reads_back_as_the_same_belief_and_breaks_nothing(ana, bob, agent_in):
    parts = [
        "\n---\n",
        "\n<<<<<<< a\n",
        "\n=======\n",
        "\n>>>>>>> b\n",
        "\n\n",
        "\n# ",
        "\n> ",
        "```",
        "../../x",
    ]
    parts += [
        " @~/notes.md ",
        "<!-- ",
        " -->",
        "](./project/x.md)",
        "\ntype: user\n",
        "订单",
        '"',
        "\\",
        "\t",
    ]
    rng, agent = random.Random(5), agent_in(ana.clone)
    texts = [f"Note {n} " + "".join(rng.choices(parts, k=8)) + " end" for n in range(30)] + ["订单按月归档。"]
    beliefs = [agent.says(text, kind="fact", subject_names=['a: [b], "c"']) for text in texts]
    ana.share(*beliefs[:5], "--topic", "../../up: [x]\n---")
    ana.share(*beliefs)
    ana.push()
    bob.pull()
    bob.box.end_session(bob.clone)

    assert {one["id"] for one in bob.json("list", "--limit", 99)["results"]} == set(beliefs)
    files = list(bob.tree.glob("project/*.md"))
    assert {YAML().load(file.read_text().split("---\n")[1])["belief"] for file in files} == set(beliefs)
    cache = (bob.tree / "project.md").read_text()
    assert cache.count("\n") - 2 == cache.count("<!--") == len(files) and " @" not in cache


def test_the_hot_cache_keeps_what_is_used_and_idle_topics_are_archived_but_believed(ana, agent_in):
    for number in range(110):
        ana.topic(f"project/t{number}.md", f"The service svc{number} is owned by team{number}.", number // 2)
    long = "The exporter " + "reads rows and then " * 6 + "writes Parquet files."
    ana.topic("project/used.md", long, 200)
    idle = ana.topic("project/idle.md", POSTGRES, 91).read_bytes()
    ana.topic("project/pinned.md", "Refunds need two approvals.", 400)
    mine = "\ufeff# Ours\r\n\r\n- [Refunds](project/pinned.md) - read first".encode()
    ana.box.write(ana.tree / "project.md", mine)
    ana.json("extract", "--all-pending")
    known, agent = ana.knows(), agent_in(ana.clone)
    used = ana.json("search", "Parquet")["results"][0]["id"]
    for _ in range(3):
        agent.call("particle_feedback", particle_id=used, verdict="useful")

    ana.share()

    cache = (ana.tree / "project.md").read_bytes()
    assert cache.startswith(mine) and cache.count(b"\r\n") == cache.count(b"\n") == 99
    assert long.encode() in cache and b"t0.md" in cache and b"t109.md" not in cache
    assert [file.read_bytes() for file in ana.tree.glob("project/archive/*")] == [idle]
    assert all(name in (ana.tree / "INDEX.md").read_text() for name in ("t109.md", "archive/idle.md"))
    for _ in range(2):
        ana.json("extract", "--all-pending")
    assert ana.knows() == known and POSTGRES in known
    assert ana.share()["changes"] == []


def test_an_archived_topic_that_is_shared_again_returns_for_good_with_its_own_date(ana, bob):
    belief = ana.remember(DASHBOARD, "--kind", "reference")
    ana.share(belief)
    (file,) = ana.tree.glob("reference/*.md")
    file.write_text(re.sub(r"(?m)^(created|last-updated|stated): \d+", r"\1: 2020", file.read_text()))
    assert "archive" in [one["action"] for one in ana.share()["changes"]]
    ana.share(belief)
    ana.push()
    bob.pull()

    assert bob.share()["changes"] == [] and file.exists()
    assert bob.json("show", belief)["date"].startswith("2020")


def test_other_checkouts_add_nothing_and_a_deleted_topic_goes_until_it_is_back(ana, origin, box):
    topic = ana.topic("project/ledger.md", MYSQL)
    ana.push()
    ana.json("extract", "--all-pending")
    ana.topic("project/ledger.md", POSTGRES)
    ana.topic("project/new.md", "Refunds need two approvals.")
    ana.json("extract", "--all-pending")
    ana.git("worktree", "add", box.root / "worktree")
    box.git(box.root, "clone", origin, "second")
    for number, checkout in enumerate(["worktree", "second", "second"]):
        box.end_session(box.root / checkout, f"s{number}")
    assert ana.knows() == {POSTGRES, "Refunds need two approvals."}
    assert len(ana.json("show", ana.json("search", "Postgres")["results"][0]["id"])["evidence"]) == 1

    shutil.move(topic, box.root / "away")
    for number in range(2):
        assert POSTGRES in ana.knows()
        box.end_session(ana.clone, f"later{number}")
    ana.json("extract", "--all-pending")
    assert ana.knows() == {"Refunds need two approvals."}
    shutil.move(box.root / "away", topic)
    ana.json("extract", "--all-pending")
    assert POSTGRES in ana.knows()


def test_a_conflicted_topic_and_a_link_out_of_the_repository_are_left_alone(ana, box):
    ana.topic("project/ledger.md", f"<<<<<<< HEAD\n{MYSQL}\n=======\n{POSTGRES}\n>>>>>>> theirs")
    private = box.write("private.md", "The vault is behind the painting.\n")
    (ana.tree / "project/link.md").symlink_to(private)

    assert "merge conflict" in ana.share()["notes"][0]
    assert ana.knows() == set()
    (ana.tree / "INDEX.md").unlink()
    (ana.tree / "INDEX.md").symlink_to(private)
    assert "leads out" in ana.share(code=2)["error"]
    assert private.read_text() == "The vault is behind the painting.\n"


def test_a_link_from_the_tree_to_the_rest_of_the_checkout_is_neither_read_nor_written(ana, box):
    private = box.write(ana.clone / "CLAUDE.local.md", "The vault is behind the painting.\n")
    (ana.tree / "project/link.md").symlink_to(private)
    assert ana.share()["changes"] == [] and ana.knows() == set()

    makefile = box.write(ana.clone / "Makefile", "all:\n")
    (ana.tree / "project.md").unlink()
    (ana.tree / "project.md").symlink_to(makefile)
    assert "leads out" in ana.share(ana.remember(POSTGRES), code=2)["error"]
    assert makefile.read_text() == "all:\n"


def test_a_personal_topic_and_an_idle_one_linked_by_hand_are_named_and_stay_out_of_the_hot_cache(ana, box):
    old = ana.topic("project/old.md", MYSQL, 91)
    box.write(ana.tree / "INDEX.md", "- [old](./project/old.md)\n")
    box.write(ana.tree / "project/me.md", "---\ntype: user\n---\n\nAna leads the payments team.\n")

    idle, personal = ana.share()["notes"]

    assert "project/old.md" in idle and "project/me.md" in personal and old.exists()
    assert "](" not in (ana.tree / "project.md").read_text()


def test_bootstrap_writes_no_import_into_a_linked_file_that_is_not_markdown(box, shop):
    makefile = box.write(shop / "Makefile", "all:\n")
    (shop / "CLAUDE.md").symlink_to("Makefile")
    box.json("memory", "bootstrap", "--project", shop)

    assert makefile.read_text() == "all:\n"
    assert "@memory/project.md" in (shop / ".claude/CLAUDE.md").read_text()


def test_bootstrap_changes_nothing_when_a_file_stands_where_a_folder_goes(box, shop):
    file = box.write(shop / ".claude/memory/project", "")

    assert "not a folder" in box.json("memory", "bootstrap", "--project", shop, code=2)["error"]
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    "mine",
    [b"\xef\xbb\xbf# Rules\r\n\r\nBe caf\xe9.", b"```sh\nmake\n", "\ufeffBe brief.\n".encode("utf-16-le")],
)
def test_bootstrap_keeps_every_byte_of_a_linked_claude_md_and_is_idempotent(box, shop, mine):
    agents = box.write(shop / "AGENTS.md", mine)
    (shop / "CLAUDE.md").symlink_to("AGENTS.md")
    box.write(shop / ".gitignore", ".claude/\n")
    assert "bootstrap" in box.json("memory", "share", cwd=shop, code=2)["error"]
    box.run("memory", "bootstrap", "--project", shop, "--dry-run")
    assert not (shop / ".claude").exists()

    assert "ignores" in box.json("memory", "bootstrap", "--project", shop)["notes"][0]

    assert mine in agents.read_bytes() and (shop / "CLAUDE.md").is_symlink()
    assert agents.read_bytes().replace(b"\0", b"").count(b"@.claude/memory/") == 2
    assert box.json("memory", "bootstrap", "--project", shop)["changes"] == []
