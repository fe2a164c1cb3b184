"""A decision from one session's chat arrives with a later prompt, in the real Claude Code and Codex."""

import json

import pytest

from tests.support.played import Played
from tests.support.sandbox import Sandbox
from tests.support.scripted_codex import codex_session
from tests.support.scripted_model import claude_session

pytestmark = pytest.mark.usefixtures("real_clients")

SESSIONS = {"claude-code": claude_session, "codex": codex_session}
FINDING = "WAL mode corrupts the data on our NFS volumes"
CHAT = f"I looked into last week's outage. It turns out that {FINDING}, so the journal went back to delete."
CHORES = ("Rename the cart module.", "Sort the imports.", "Fix the footer's year.")


@pytest.mark.parametrize("client", SESSIONS)
def test_a_decision_in_chat_arrives_with_a_later_prompt_through_the_server(tmp_path, client):
    box, session = Sandbox(tmp_path / "with a model", embeddings=True), SESSIONS[client]
    shop = box.repository("shop", "https://example.com/acme/shop.git")
    # Codex does not pass HF_HUB_CACHE on to its servers.
    (usual_cache := box.home / ".cache/huggingface").mkdir(parents=True)
    (usual_cache / "hub").symlink_to(box.env["HF_HUB_CACHE"])
    box.run("init", client)

    session(box, shop, CHAT)
    box.wait_for_worker()
    # The sessions in between take the first one's place in the digest.
    for number, prompt in enumerate(CHORES):
        between = Played(box, shop, f"between-{number}", "hooks")
        between.prompt(prompt)
        between.stop()
    (unrelated,) = session(box, shop, "Make the checkout button green.")
    (request,) = session(box, shop, "can we turn on WAL mode?")
    box.wait_for_worker()

    assert FINDING not in json.dumps(unrelated)
    assert json.dumps(request).count(FINDING) == 1
    last = {entry["event"]: entry for entry in box.json("hook", "log")["entries"]}
    assert last["user-prompt-submit"]["by_server"] == ["read", "recall", "news"]
    assert last["user-prompt-submit"]["context_bytes"]
    assert last["stop"]["by_server"] == ["news", "read", "harvest"]
    assert not list(box.state.glob("live/*"))
