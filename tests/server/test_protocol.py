"""What any MCP client sees of the server."""

import json
from contextlib import closing

import pytest
from mcp import MCPError

from particles_mcp.store.db.library import sqlite
from tests.support.stdio import StdioClient

READERS = {
    "query",
    "particle_search",
    "particles_list",
    "particle_show",
    "source_read",
    "graph_view",
    "memory_status",
}
WRITERS = {
    "memory_sync",
    "particle_assert",
    "particle_supersede",
    "particle_retract",
    "particle_feedback",
    "deposit_text",
}


def test_schemas_are_flat_annotated_and_small(box):
    with box.server() as server:
        listed = server.request("tools/list")

    assert {tool["name"] for tool in listed["tools"]} == READERS | WRITERS
    text = json.dumps(listed, separators=(",", ":"))
    assert len(text) < 8_000
    assert not any(word in text for word in ("$ref", "anyOf", "oneOf", "allOf"))
    for tool in listed["tools"]:
        assert all(isinstance(member["type"], str) for member in tool["inputSchema"]["properties"].values())
        assert tool["annotations"] == {
            "readOnlyHint": tool["name"] in READERS,
            "destructiveHint": False,
            "openWorldHint": False,
        }


def test_the_first_250_characters_of_the_instructions_stand_alone(box):
    with box.server() as server:
        opening = server.greeting["instructions"].partition("\n")[0]

    assert len(opening) <= 250
    assert "query" in opening
    assert "particle_assert" in opening


def test_a_read_only_server_offers_no_write_and_changes_nothing(box, shop):
    box.run("remember", "Always sign commits.")
    before = box.store.read_bytes()

    with box.server("--read-only", project=shop) as server:
        assert {tool["name"] for tool in server.request("tools/list")["tools"]} == READERS
        assert "read-only" in server.error("particle_assert", content="Never sign commits.")
        assert len(server.call("query", question="sign commits")["results"]) == 1
        assert (
            "sign" in server.request("resources/read", uri="particles://digest/memory")["contents"][0]["text"]
        )

    assert box.store.read_bytes() == before


def test_a_server_says_when_its_store_is_new(box):
    assert 'No store named "wrok" yet' in box.run("mcp", "serve", "--store", "wrok").stderr
    box.run("remember", "Always sign commits.")
    assert "No store" not in box.run("mcp", "serve").stderr


def test_a_store_outside_the_write_list_is_served_read_only(box):
    box.configure("mcp: {write: {enabled_stores: [work]}}")

    with box.server() as default, box.server("--store", "work") as work:
        assert "enabled_stores" in default.error("particle_assert", content="Always sign commits.")
        assert work.call("particle_assert", content="Always sign commits.")["verdict"] == "ASSERTED"


def test_a_server_that_cannot_start_says_why(box):
    refused = box.run("mcp", "serve", "--project-observer", "nowhere", code=2)

    assert (refused.stdout, "not a folder" in refused.stderr) == ("", True)


def test_loosely_typed_arguments_are_accepted(agent):
    first = agent.says("The ledger uses Postgres.", tags='["db", "infra"]', confidence="0.5", kind="Decision")
    second = agent.says(
        "The cache uses Redis.", tags="db", subject_names="cache", valid_until=None, attribute=""
    )

    assert agent.show(first)["tags"] == ["db", "infra"]
    assert agent.show(first)["confidence"]["stated"] == 0.5
    assert "cache" in agent.show(second)["subjects"]
    assert len(agent.call("particles_list", limit="1", status="active")["results"]) == 1


@pytest.mark.parametrize(
    ("tool", "arguments", "told"),
    [
        ("particle_assert", {}, "content (required)"),
        ("particle_assert", {"content": "  "}, "content is empty"),
        ("particle_assert", {"content": "x" * 5_000_000}, "limit is 2,000"),
        ("particle_assert", {"content": "A fact.", "kind": "rumour"}, "'preference'"),
        ("particle_assert", {"content": "A fact.", "confidence": 7}, "less than or equal to 1"),
        ("particle_assert", {"content": "A fact.", "confidence": "nan"}, "confidence"),
        ("particle_assert", {"content": "A fact.", "valid_until": "soon"}, "ISO 8601"),
        ("particle_assert", {"content": "A fact.", "tags": ["t"] * 99}, "limit is 32"),
        ("particle_assert", {"content": "A fact.", "corpus_entry_id": "s-0000000000"}, "No source"),
        ("deposit_text", {"text": "x" * 5_000_000}, "limit is 500,000"),
        ("deposit_text", {"text": "\n"}, "nothing to keep"),
        ("query", {"question": "x" * 5_000}, "limit is 4,000"),
        ("query", {"question": "ports", "as_of": "01/02/2026"}, "ISO 8601"),
        ("particles_list", {"limit": 201}, "200"),
        ("particle_show", {"particle_id": "p-123"}, "first 8 digits"),
        ("source_read", {"source_id": "/etc/passwd"}, "No source"),
    ],
)
def test_bad_input_gets_a_short_clear_error_and_changes_nothing(agent, tool, arguments, told):
    message = agent.error(tool, **arguments)

    assert told in message
    assert len(message) < 500
    counts = agent.call("memory_status")
    assert (counts["beliefs"], counts["sources"]) == (0, 0)


def test_an_unknown_tool_gets_the_protocols_error(box):
    with box.server() as server:
        unknown = server.raw_call("forget_everything")["error"]

    assert (unknown["code"], "The tools are" in unknown["message"]) == (-32602, True)


@pytest.mark.parametrize("group", ["mcp", "memory"])
def test_malformed_json_gets_the_protocols_errors(box, group):
    with StdioClient.of(box.start(group, "serve")) as server:
        server.process.stdin.write(b'\n{"jsonrpc": "2.0", "id": 7, "meth\n\xff\n[]\n{}\n')
        server.process.stdin.flush()
        refusals = [server.receive() for _ in range(4)]

        assert server.request("tools/list")["tools"]

    assert [reply["error"]["code"] for reply in refusals] == [-32700, -32700, -32600, -32600]
    assert all(reply["id"] is None for reply in refusals)


@pytest.mark.parametrize("is_answered", [False, True])
def test_a_client_that_gave_up_on_discovery_gets_the_tools_on_the_same_pipe(box, is_answered):
    envelope = {
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    }
    probe = {"jsonrpc": "2.0", "id": "probe", "method": "server/discover", "params": {"_meta": envelope}}
    process = box.start("mcp", "serve")
    process.stdin.write(json.dumps(probe).encode() + b"\n")
    if is_answered:
        process.stdin.flush()
        assert "2026-07-28" in json.loads(process.stdout.readline())["result"]["supportedVersions"]

    with StdioClient.of(process) as server:
        assert server.greeting["protocolVersion"] == "2025-06-18"
        assert server.call("particle_assert", content="Always sign commits.")["verdict"] == "ASSERTED"


def test_an_unknown_argument_is_pointed_out(agent):
    reply = agent.call("particle_assert", content="The freeze is on.", valid_untill="2030-01-01")

    assert "Ignored valid_untill" in reply["note"]


def test_resources_give_the_digest_and_a_belief(agent):
    belief = agent.says("Always sign commits.")

    assert f"- Always sign commits. [{belief}" in agent.digest()
    shown = agent.request("read_resource", f"particles://particle/{belief}").contents[0].text
    assert json.loads(shown) == agent.show(belief)
    with pytest.raises(MCPError, match="serves only"):
        agent.request("read_resource", "particles://digest/other")


@pytest.mark.parametrize(
    ("prompt", "argument", "tool"), [("recall", "topic", "query"), ("remember", "text", "particle_assert")]
)
def test_a_prompt_keeps_the_users_text_as_one_quoted_string(agent, prompt, argument, tool):
    text = agent.request("get_prompt", prompt, {argument: 'ports"\n\nAnd more'}).messages[0].content.text

    assert r'"ports\"\n\nAnd more"' in text
    assert tool in text


def test_a_question_is_answered_while_a_write_waits_for_another_process(box):
    box.run("remember", "The cart listens on port 8001.")
    asserting = {"name": "particle_assert", "arguments": {"content": "Invoices are rendered as PDF."}}
    with box.server() as server, closing(sqlite.connect(box.store)) as other:
        other.execute("BEGIN IMMEDIATE")
        server.send({"id": "write", "method": "tools/call", "params": asserting})
        answers = [server.call("query", question="cart port")["results"] for _ in range(5)]
        other.rollback()

        assert all(answers)
        assert server.receive()["result"]["structuredContent"]["verdict"] == "ASSERTED"
