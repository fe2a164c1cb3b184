"""What the graph gains from living in the store."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.graph import connect, entity, relation, swap
from tests.support.sandbox import wait_until

KEY = "sk-ant-" + "a1B2c3D4" * 5


@pytest.fixture
def graph(box, shop):
    with connect(shop) as client:
        yield client


def id_of(agent, content):
    listed = agent.call("particles_list", status="all")["results"]
    return next(one["id"] for one in listed if one["content"] == content)


def test_observations_and_relations_are_beliefs_that_make_sense_alone(graph, agent):
    graph.create(
        entity("Ada", "Prefers short reviews", "Ada owns billing"), entity("Bo", "Prefers short reviews")
    )
    graph.call("create_relations", relations=[relation("Ada", "reports_to", "Bo")])

    assert agent.sees(subject="bo") == {"Bo: Prefers short reviews", "Ada reports to Bo"}
    assert len(agent.sees()) == 4
    assert agent.finds("Who owns billing?")[0] == "Ada owns billing"
    assert "Ada: Prefers short reviews" in agent.digest()
    shown = agent.show(id_of(agent, "Bo: Prefers short reviews"))
    assert (shown["kind"], shown["confidence"]["origin"]) == ("preference", "agent")
    assert shown["evidence"][0]["client"] == "mcp"
    where = {"source_id": shown["source"]["id"], "line": shown["source"]["line"], "lines": 1}
    assert agent.call("source_read", **where)["text"] == shown["content"]


def test_a_delete_is_a_retraction_that_can_be_undone(box, graph, agent):
    graph.create(entity("Ada", "Likes tea", "Owns billing", kind="person"))
    belief = id_of(agent, "Ada: Likes tea")

    graph.call("delete_entities", entityNames=["Ada"])

    last = agent.show(belief)["history"][-1]
    assert (last["status"], last["by"]) == ("RETRACTED", "agent") and "delete_entities" in last["reason"]
    assert agent.finds("Ada") == []
    box.run("restore", belief)
    assert graph.call("read_graph")["entities"] == [entity("Ada", "Likes tea", kind="person")]


def test_what_is_retired_by_another_route_leaves_the_graph(box, graph, agent):
    graph.create(entity("Ada", "Likes tea", "likes tea.", "Owns billing", "Lives in Oslo", "Plays chess"))
    graph.call("create_relations", relations=[relation("Ada", "knows", "Bo")])

    agent.call("particle_retract", particle_id=id_of(agent, "Ada: Likes tea"), reason="Wrong.")
    agent.call(
        "particle_supersede", supersedes_id=id_of(agent, "Ada: Owns billing"), content="Ada owns search"
    )
    box.run("supersede", id_of(agent, "Ada: Lives in Oslo"), "Ada lives in Rome")
    agent.call("particle_retract", particle_id=id_of(agent, "Ada knows Bo"), reason="Wrong.")

    assert graph.call("read_graph") == {"entities": [entity("Ada", "Plays chess")], "relations": []}


def test_a_delete_leaves_the_users_own_evidence_standing(box, graph, agent):
    box.run("remember", "Ada owns billing.")
    graph.create(entity("Ada", "Ada owns billing"))

    assert graph.delete("Ada", "Ada owns billing")["success"]

    assert graph.holds() == {"Ada": []}
    assert agent.sees() == {"Ada owns billing."}


def test_deleting_what_the_user_kept_goes_to_review(box, graph, agent):
    graph.create(entity("Ada", "Owns billing", "Likes tea"))
    box.run("review", id_of(agent, "Ada: Owns billing"), "--keep")

    reply = graph.call("delete_entities", entityNames=["Ada"])

    assert not reply["success"] and "1 of 3" in reply["message"]
    assert graph.holds() == {"Ada": ["Owns billing"]}
    assert agent.sees(flag="contested") == {"Ada: Owns billing"}


def test_what_the_user_withdrew_returns_only_through_review(box, graph, agent):
    graph.create(entity("Ada", "Likes tea"))
    box.run("retract", belief := id_of(agent, "Ada: Likes tea"), "--reason", "She does not.")

    assert graph.add("Ada", "Likes tea", "Plays chess") == ["Plays chess"]
    again = {"observations": [{"entityName": "Ada", "contents": ["Likes tea"]}]}
    assert "withdrew" in graph.request("call_tool", "add_observations", again).content[1].text

    assert graph.holds() == {"Ada": ["Plays chess"]}
    box.run("review", belief, "--keep")
    assert sorted(graph.holds()["Ada"]) == ["Likes tea", "Plays chess"]


def test_observations_that_disagree_are_flagged_and_both_stay(graph, agent):
    graph.create(entity("billing", "Listens on port 80"), entity("search", "Listens on port 90"))
    graph.add("billing", "Listens on port 81")

    wait_until(lambda: agent.sees(flag="contested"))

    assert agent.sees(flag="contested") == {"billing: Listens on port 80", "billing: Listens on port 81"}
    assert len(graph.holds()["billing"]) == 2


def test_secrets_and_control_characters_never_reach_the_store(box, graph):
    created = graph.create(
        entity(KEY, f"Uses {KEY}", "a\0\x1bb", kind=KEY), entity("db password", "hunter2x9Q")
    )
    graph.call("create_relations", relations=[relation(KEY, KEY, KEY)])

    assert created == [
        entity("[REDACTED]", "Uses [REDACTED]", "ab", kind="[REDACTED]"),
        entity("db password", "[REDACTED]"),
    ]
    assert graph.call("read_graph")["entities"] == created
    assert KEY.encode() not in box.stored_bytes() and b"hunter2" not in box.stored_bytes()
    graph.delete(KEY, f"Uses {KEY}")
    assert graph.holds()["[REDACTED]"] == ["ab"]


def test_each_project_has_its_own_graph_and_shares_the_unbound_one(graph, blog):
    with connect(blog) as other, connect() as unbound:
        unbound.create(entity("Ada", "Likes tea"))
        graph.add("Ada", "Owns billing")
        for client, port in ((graph, "Port 80"), (other, "Port 90")):
            client.create(entity("api", port, "Has logs"))

        assert other.holds() == {"Ada": ["Likes tea"], "api": ["Port 90", "Has logs"]}
        assert unbound.holds()["api"] == ["Port 80", "Has logs", "Port 90"]
        assert not unbound.delete("api", "Port 80")["success"]
        assert other.call("delete_entities", entityNames=["api", "Ada"])["success"]
        assert graph.holds() == {"Ada": ["Owns billing"], "api": ["Port 80", "Has logs"]}


def test_processes_that_share_a_store_lose_no_write(box):
    def write(number):
        with swap(box) as server:
            created = server.call("create_entities", entities=[entity("log")])["entities"]
            for line in range(15):
                contents = [f"Writer {number}, line {line}", f"Shared line {line}"]
                server.call("add_observations", observations=[{"entityName": "log", "contents": contents}])
        return len(created)

    with ThreadPoolExecutor() as pool:
        assert sum(pool.map(write, range(3))) == 1

    with connect() as reader:
        observations = reader.holds()["log"]
    assert len(observations) == len(set(observations)) == 3 * 15 + 15


def test_calls_that_are_sent_together_take_effect_in_order(box, shop):
    calls = [("create_entities", {"entities": [entity("log")]})] + [
        ("add_observations", {"observations": [{"entityName": "log", "contents": [f"Line {n}"]}]})
        for n in range(20)
    ]
    with swap(box, "--store", "work", "--project-observer", shop) as server:
        for number, (tool, arguments) in enumerate(calls, 100):
            server.send(
                {"id": number, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
            )

        assert server.call("read_graph")["entities"] == [entity("log", *(f"Line {n}" for n in range(20)))]
    assert len(box.contents("--store", "work", "--project", shop)) == 20
    assert box.contents() == set()


def test_a_read_only_server_offers_only_the_three_reads(box, graph):
    graph.create(entity("Ada"))

    with swap(box, "--read-only") as server:
        names = [tool["name"] for tool in server.request("tools/list")["tools"]]
        assert names == ["read_graph", "search_nodes", "open_nodes"]
        assert "read-only" in server.error("delete_entities", entityNames=["Ada"])
        assert server.call("read_graph")["entities"] == [entity("Ada")]


def test_what_is_forgotten_leaves_the_graph(box, graph, agent):
    graph.create(entity("Ada", "Likes tea"), entity("Bo", "Likes tea"))
    graph.call("create_relations", relations=[relation("Bo", "knows", "Ada")])

    box.run("forget", id_of(agent, "Ada: Likes tea"), id_of(agent, "Bo knows Ada"))

    assert graph.call("read_graph") == {
        "entities": [entity("Ada"), entity("Bo", "Likes tea")],
        "relations": [],
    }


@pytest.mark.parametrize("by_id", [True, False])
def test_what_is_purged_leaves_the_graph_and_cannot_return(box, shop, graph, agent, by_id):
    ada = entity("Ada", "Likes tea", "Lives at 12 Quince Lane", "Rows")
    path = box.write_jsonl("memory.jsonl", [{"type": "entity"} | ada])
    box.run("import", path, "--project", shop)
    target = [id_of(agent, "Ada: Lives at 12 Quince Lane")] if by_id else ["--text", "-"]

    box.run("purge", *target, "--yes", stdin="12 Quince Lane")

    assert graph.add("Ada", "Lives at 12 Quince Lane", "Sings") == ["Sings"]
    assert box.json("import", path, "--project", shop)["not_carried"][0]["what"] == "purged texts"
    assert graph.holds() == {"Ada": ["Likes tea", "Rows", "Sings"]}
    assert b"quince" not in box.stored_bytes().lower()


def test_purging_one_entitys_observation_spares_the_same_words_on_another(box, graph, agent):
    graph.create(entity("Ada", "Rows"), entity("Bo", "Rows", "Throws darts"))

    box.run("purge", id_of(agent, "Ada: Rows"), "--yes")

    assert graph.add("Ada", "Rows") == []
    assert graph.holds() == {"Ada": [], "Bo": ["Rows", "Throws darts"]}


def test_the_graph_survives_an_export(box, graph):
    graph.create(entity("Bo", "b", "", "a", "b"), entity("Ada", "Likes tea."), entity("Bo", "likes  tea"))
    graph.call("create_relations", relations=[relation("Bo", "knows", "Cy")] * 2)
    graph.delete("Bo", "a")
    before = graph.call("read_graph")
    box.run("export", box.root / "all.jsonl")

    box.run("import", box.root / "all.jsonl", "--store", "other")

    with swap(box, "--store", "other") as server:
        assert server.call("read_graph") == before


def test_vectors_are_made_without_being_asked_for(box, model):
    with swap(box) as server:
        server.call("create_entities", entities=[entity("Ada", "Is allergic to peanuts")])

        wait_until(lambda: box.json("status")["pending"]["vectors"] == 0)

    assert box.json("query", "nut allergy")["results"][0]["content"].endswith("peanuts")
