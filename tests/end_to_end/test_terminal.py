"""The real Claude Code, run interactively in a terminal. Only the language model is scripted."""

import json

from tests.support.sandbox import wait_until
from tests.support.scripted_model import model_reply, streaming
from tests.support.terminal import claude_in_terminal

RULE = "Always run the schema linter before a commit."


def test_the_user_sees_a_receipt_only_for_news_and_the_model_never_does(box, shop, real_clients):
    box.run("init", "claude-code")
    with (
        streaming(lambda _: model_reply(None)) as (url, requests),
        claude_in_terminal(box, shop, url) as terminal,
    ):

        def turn(prompt):
            terminal.enter(prompt)
            wait_until(
                lambda: "Done." in terminal.text().partition(prompt)[2] and "esc to" not in terminal.text()
            )
            box.wait_for_worker()

        turn("What does the cart module do?")
        turn("Tidy the imports")
        assert "Particles" not in terminal.text()
        for prompt in (RULE, "Go on", "Thanks"):
            turn(prompt)
        assert terminal.wait_for(f'Particles: remembered "{RULE[:-1]}". Undo: ').count("Particles") == 1

    assert "Thanks" in json.dumps(requests) and "Particles: " not in json.dumps(requests)
    assert b"Particles: " not in box.stored_bytes()
