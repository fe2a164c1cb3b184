"""The graph around a subject, a question or a belief."""

import json

import pytest


def edges_of(graph):
    names = {node["id"]: node.get("content") or node["name"] for node in graph["nodes"]}
    return {(names[edge["source"]], edge["type"], names[edge["target"]]) for edge in graph["edges"]}


def port(number):
    return f"The cart service listens on port {number}."


def test_it_has_subjects_and_the_three_edges_between_beliefs(box, shop, agent):
    first = agent.says(port(1001), subject_names=["cart"])
    second = agent.call("particle_supersede", supersedes_id=first, content=port(1002))["id"]
    box.run(
        "deposit", box.write("notes.md", f"- {port(1003)}\n- Mail goes out at noon.\n"), "--project", shop
    )

    near, far = (edges_of(agent.call("graph_view", particle_id=second, hops=hops)) for hops in (1, 2))

    assert {(port(1002), "supersedes", port(1001)), (port(1002), "about", "cart")} <= near
    assert [{one, other} for one, how, other in near if how == "contradicts"] == [{port(1002), port(1003)}]
    assert [{one, other} for one, how, other in far - near if how == "same_source"] == [
        {port(1003), "Mail goes out at noon."}
    ]
    for start in ({"subject": "CART"}, {"question": "which port does the cart use"}, {}):
        assert (port(1002), "supersedes", port(1001)) in edges_of(agent.call("graph_view", **start))


def test_another_projects_belief_shows_only_with_all_projects(agent, agent_in, blog):
    agent.says(port(1001), subject_names=["cart"])
    theirs = agent_in(blog).says(port(2002), subject_names=["cart", "zebra"])

    own, whole = (
        agent.call("graph_view", subject="cart", hops=3, all_projects=wide) for wide in (False, True)
    )

    assert not any(word in json.dumps(own) for word in (theirs, "port 2002", "zebra"))
    assert (own["observer"]["project"], whole["observer"]) == ("shop", {"scope": "store"})
    assert "contradicts" in {edge["type"] for edge in whole["edges"]}
    assert "not in view" in agent.error("graph_view", particle_id=theirs)
    assert agent.call("graph_view", subject="zebra")["nodes"] == []


@pytest.mark.parametrize(("sentences", "shown"), [(1, 24), (100, 14)])
def test_it_is_bounded_and_says_so(box, agent, sentences, shown):
    claims = [
        {"content": f"Shelf {n} feeds bay B{n % 7}x. " + "It is long. " * sentences, "subject": "stock"}
        for n in range(60)
    ]
    box.run("import", box.write_jsonl("claims.jsonl", claims))

    graph = agent.call("graph_view", subject="stock", hops=3)

    assert sum(node["type"] == "belief" for node in graph["nodes"]) == shown
    assert f"nearest {shown}" in graph["note"]
    assert len(json.dumps(graph)) < 30_000
    assert "hops" in agent.error("graph_view", hops=4)
