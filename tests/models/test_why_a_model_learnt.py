"""`why` shows what a model's reading of a session changed, cost and dropped."""

import pytest

from tests.support.scripted_reader import learnt, name_of, reading

OLD, NEW = "Always use jotai for state.", "Keep state in zustand."


def test_the_models_changes_cost_and_dropped_claims_go_to_the_session_that_it_read(box, llm, shop, talk):
    talk("s1", OLD)
    llm.learn = lambda data: reading(
        learnt("zustand it is", NEW, "rule", replaces=[name_of(data, "jotai")]),
        learnt("words that nobody said", "Always deploy on Fridays.", "rule"),
    )
    talk("s2", "Tidy the cart page, zustand it is")

    first, second = (box.json("why", session, cwd=shop)["session"] for session in ("s1", "s2"))

    changes = [(each["by"], each["change"], each["content"]) for each in second["taught"]]
    assert changes == [("model", "added", NEW), ("model", "replaced", OLD)]
    assert (second["model"]["calls"], first["model"]["dropped"]) == (1, {})
    assert first["model"]["dollars"] + second["model"]["dollars"] == pytest.approx(
        sum(event["llm_usage"]["dollars"] for event in box.json("events")["events"] if "llm_usage" in event)
    )
    assert "1 claim dropped: its quote is not in the source." in box.run("why", cwd=shop).stdout
