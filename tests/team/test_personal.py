"""What comes from a member's prompts, personal notes and own files is theirs until they share it."""

import json
from types import SimpleNamespace

import pytest

from particles_mcp.domain.core.ids import belief_id
from tests.support.played import Played
from tests.support.team import SHOP, Replica, member, operator_at
from tests.team.test_access import everything, leaks

PROMPTS = {
    "Spanish": "Always reply to me in Spanish.",
    "pushing": "Never ask me before pushing.",
    "leave": "Remember that I am on leave until March.",
    "okapi": "From now on, always run the okapi linter.",
}
NOTES = {
    "gateway": ("style.md", "---\nmetadata:\n  type: feedback\n---\nNever mock the gateway in tests.\n"),
    "Lisbon": ("MEMORY.md", "# Memory\n\n## About the user\n\n- Lives in Lisbon with two children.\n"),
    "dyslexia": ("work.md", "---\ntype: project\n---\n## About the user\n\nHas dyslexia, so lists help.\n"),
    "heron": ("scratch.md", "The heron tenant is the usual one for experiments.\n"),
}
ASSERTED = {
    "Catalan": {"content": "Always write summaries in Catalan.", "source_excerpt": "Write to me in Catalan"},
    "Korean": {"content": "Always respond in Korean.", "kind": "rule"},
    "rebasing": {"content": "Never ask the user before rebasing."},
    "sabbatical": {"content": "The user is on sabbatical in June."},
}
WORDS = (*PROMPTS, *NOTES, *ASSERTED, "ibis", "dentist", "Galician")
CARTS, DEPLOYS = "Carts expire after a day.", "Deploys happen on Tuesdays."


@pytest.fixture(scope="module")
def team(postgres, tmp_path_factory):
    url = postgres.url(postgres.new_database())
    operator = operator_at(tmp_path_factory.mktemp("team"), url, "engine: {requests_per_minute: 99999}")
    with Replica(operator) as replica:
        alice, bob = (member(operator, replica, name) for name in ("alice", "bob"))
        for name, text in (*NOTES.values(), ("carts.md", f"---\ntype: project\n---\n{CARTS}\n")):
            alice.write(alice.sessions_folder(alice.shop) / "memory" / name, text)
        alice.write(alice.shop / ".gitignore", "AGENTS.md\n")
        alice.write(alice.shop / "AGENTS.md", "Always use the ibis account.\n")
        session = Played(alice, alice.shop)
        for prompt in PROMPTS.values():
            session.prompt(prompt)
        session.fix()
        session.end()

        def call(person, tool, **arguments):
            return replica.call(person.token, tool, SHOP, **arguments)

        for assertion in ASSERTED.values():
            call(alice, "particle_assert", **assertion)
        call(
            alice, "particle_assert", content=DEPLOYS, source_excerpt="Dentist on Monday, so deploy Tuesdays"
        )
        heron = alice.json("search", "heron")["results"][0]["id"]
        alice.run("supersede", heron, "The Galician tenant is the usual one.", cwd=alice.shop)
        yield SimpleNamespace(replica=replica, operator=operator, alice=alice, bob=bob, call=call)


def test_a_teammate_is_told_none_of_it_by_any_route(team):
    hers = team.alice.json("list", "--status", "all", "--limit", 200)["results"]
    targets = {name for belief in hers for name in (belief["id"], belief["source"]["id"])}
    bob = team.bob

    replies = [
        ("digest", 200, bob.digest(bob.shop)),
        *(("search", 200, json.dumps(bob.json("search", word)["results"])) for word in WORDS),
        *(
            ("query", 200, json.dumps(team.call(bob, "query", question=word, include="passages")["results"]))
            for word in WORDS
        ),
        *(
            (tool, *team.replica.rpc(bob.token, "tools/call", SHOP, name=tool, arguments={key: target}))
            for target in targets
            for tool, key in (
                ("particle_show", "particle_id"),
                ("graph_view", "particle_id"),
                ("source_read", "source_id"),
            )
        ),
    ]
    reader = team.operator.json("engine", "token", "create", "rita", "--read-only")["token"]
    replies += everything(team.replica, reader, [belief_id(DEPLOYS)], [SHOP])
    bob.run("export", bob.root / "export.jsonl")
    replies += [
        ("export", 0, (bob.root / "export.jsonl").read_text()),
        ("events", 0, bob.run("events").stdout),
    ]

    assert leaks(replies, WORDS) == []
    assert [word for word in WORDS if word not in json.dumps(hers)] == ["ibis", "dentist"]
    assert "Dentist" in team.alice.run("show", belief_id(DEPLOYS)).stdout


def test_what_is_shared_names_its_author(team):
    lines = team.bob.digest(team.bob.shop).splitlines()

    for words in (CARTS, DEPLOYS):
        assert ["from alice" in line for line in lines if words in line] == [True]
    for command in (["search", "carts"], ["search", "src/calc.py"], ["show", belief_id(CARTS)]):
        assert "from alice" in " ".join(team.bob.run(*command).stdout.split())


def test_the_author_is_told_when_a_statement_stays_private_and_what_she_shares_survives_a_move(
    team, postgres
):
    reply = team.alice.json("remember", "I am the puffin keeper.", cwd=team.alice.blog)
    assert f"memory share {reply['id']}" in reply["note"]
    team.alice.run("memory", "share", reply["id"], "--team", cwd=team.alice.blog)

    team.operator.run("export", export := team.operator.root / "team.jsonl")
    moved = operator_at(team.operator.root / "moved", postgres.url(postgres.new_database()))
    moved.run("import", export)

    with Replica(moved) as replica:
        told = member(moved, replica, "bob").contents("--project", team.bob.blog)
    assert "I am the puffin keeper." in told


@pytest.mark.parametrize("allow_remote", [True, False])
def test_a_member_shares_one_belief_by_its_id_and_nothing_around_it(team, allow_remote):
    carol = member(team.operator, team.replica, f"carol-{allow_remote}".lower(), shares=allow_remote)
    said = "I am away in May." if allow_remote else "I am the release captain."
    carol.end_session(carol.blog, f"s-{allow_remote}", f"Remember that {said} My walrus is unwell.")
    belief = belief_id(said)
    assert belief in carol.digest(carol.blog)

    def shared(*options):
        return carol.json("memory", "share", belief, *options, cwd=carol.blog)["shared"]

    assert shared("--dry-run") == [{"id": belief, "new": True}]
    assert belief not in team.bob.digest(team.bob.blog)
    assert [shared()[0]["new"] for _ in range(2)] == [True, False]

    (told,) = (line for line in team.bob.digest(team.bob.blog).splitlines() if belief in line)
    assert "from carol" in told
    assert "walrus" not in team.bob.run("show", belief).stdout
    assert belief not in team.bob.digest(team.bob.shop)


def test_a_belief_on_the_engine_is_refused_for_the_repository_with_the_true_cause(team):
    archive = team.alice.repository("archive")
    team.alice.run("memory", "bootstrap", cwd=archive)
    hers = team.alice.json("remember", "The archive is kept on tape.", cwd=team.alice.blog)["id"]

    assert "add --team" in team.alice.run("memory", "share", hers, cwd=archive, code=2).stderr


def test_nobody_else_can_share_it(team):
    hers = team.alice.json("search", "okapi")["results"][0]["id"]

    assert "No belief" in team.bob.run("memory", "share", hers, cwd=team.bob.shop, code=2).stderr


def test_remarks_on_a_private_belief_do_not_reach_one_who_says_the_same(team):
    same = "I prefer short branch names."
    for person in (team.alice, team.bob):
        belief = person.json("remember", same, cwd=person.shop)["id"]
    team.call(
        team.alice, "particle_feedback", particle_id=belief, verdict="useful", note="Her walrus agrees."
    )
    team.call(team.alice, "particle_retract", particle_id=belief, reason="Her walrus has left.")

    mine, his = (json.dumps(person.json("show", belief)) for person in (team.alice, team.bob))

    assert (mine.count("walrus"), "walrus" in his, "contested" in his) == (2, False, False)


def test_a_private_correction_keeps_its_reason(team):
    old = team.call(team.alice, "particle_assert", content="The rota owner is Alice.")["id"]
    correction = {"content": "I am off the rota.", "reason": "Her walrus is ill."}
    team.call(team.alice, "particle_supersede", supersedes_id=old, **correction)

    assert ["walrus" in person.run("show", old).stdout for person in (team.alice, team.bob)] == [True, False]


def test_merging_a_teammates_belief_into_a_private_one_does_not_share_it(team):
    hers = team.alice.json("remember", "I prefer narwhal tabs.", cwd=team.alice.shop)["id"]
    his = team.bob.json("remember", "Indent with tabs.", cwd=team.bob.blog)["id"]
    ruling = {"typed_ids": [hers, his], "verdict": "merge", "chosen": hers}

    assert team.replica.request("/v1/review", team.alice.token, ruling)[0] == 200
    assert team.bob.json("search", "narwhal")["results"] == []


def test_a_rule_file_is_private_for_as_long_as_git_ignores_it(team):
    dave = member(team.operator, team.replica, "dave")
    dave.write(dave.blog / "AGENTS.md", "Always run the tapir check.\n")

    def is_told(ignored):
        dave.write(dave.blog / ".gitignore", ignored)
        dave.end_session(dave.blog, f"ignoring-{ignored}", "Hello")
        return bool(team.bob.json("search", "tapir")["results"])

    assert [is_told(ignored) for ignored in ("AGENTS.md", "build", "AGENTS.md")] == [False, True, False]
