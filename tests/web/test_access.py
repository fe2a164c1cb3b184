"""Who the viewer answers, and what it says to a wrong request."""

import signal
import socket
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from tests.support.sandbox import wait_until
from tests.support.viewer import Viewer, viewing

FACT = "Carts expire after a day."


def test_only_its_own_token_host_and_origin_get_an_answer(box, viewer):
    belief = box.json("remember", FACT)["id"]
    with viewing(box) as other:
        earlier_token = other.token
    paths = [
        "/",
        "/beliefs",
        f"/beliefs/{belief}",
        "/review",
        "/changes",
        "/sessions",
        "/graph",
        "/static/viewer.js",
        "/shared/style.css",
    ]

    for path, form in [*((path, None) for path in paths), ("/do/retract", {"belief": belief})]:
        target = viewer.target(path)
        refused = [
            viewer.request(path, form),
            viewer.request(viewer.target(path, token=earlier_token), form),
            viewer.request(viewer.target(path, token="é"), form),
            viewer.request(target, form, Host=f"example.com:{viewer.port}"),
            viewer.request(target, form, Host="127.0.0.1"),
            viewer.request(target, form, Origin="http://example.com"),
            viewer.request(target, form, Origin=f"http://127.0.0.1:{viewer.port + 1}"),
            viewer.request(target, form, Origin="null"),
        ]
        assert {code for code, _ in refused} == {403}
        assert not any(FACT in text or viewer.token in text for _, text in refused)
        assert box.contents() == {FACT}
        own = {"Host": f"localhost:{viewer.port}", "Origin": f"http://localhost:{viewer.port}"}
        assert viewer.request(target, form, **own)[0] == (303 if form else 200)
    assert box.contents() == set()


def test_the_browsers_command_line_holds_an_address_that_works_once(box):
    browser = box.write(
        "browser", f'#!/bin/sh\necho "$1" > {box.root}/new && mv {box.root}/new {box.root}/seen\n'
    )
    browser.chmod(0o700)
    process = box.start("ui", env={"BROWSER": str(browser)})
    try:
        viewer = Viewer(process.stdout.readline().decode().strip())
        wait_until((box.root / "seen").exists)
        seen = (box.root / "seen").read_text().strip()

        assert viewer.token not in seen
        with urlopen(seen) as page:
            assert page.url == viewer.address
        with pytest.raises(HTTPError, match="403") as refusal:
            urlopen(seen)
        refusal.value.close()
    finally:
        process.send_signal(signal.SIGTERM)
        process.communicate(timeout=60)


def test_it_listens_on_one_loopback_address_and_names_a_port_that_is_taken(box, viewer):
    assert viewer.address.startswith("http://127.0.0.1:")
    # This would fail if the viewer had taken the port on every address.
    socket.create_server(("127.0.0.2", viewer.port)).close()

    taken = box.run("ui", "--no-open", "--port", viewer.port, code=2)
    assert (taken.stdout, "cannot be used" in taken.stderr) == ("", True)


def test_a_wrong_request_gets_a_page_that_names_the_cause(box, viewer):
    assert "Nothing is remembered yet" in viewer.request(viewer.target("/"))[1]
    belief = box.json("remember", FACT)

    for target, form, code, cause in [
        (viewer.target("/nowhere"), None, 404, "no such page"),
        (viewer.target("/beliefs/p-00000000"), None, 400, "No belief has the id"),
        (viewer.target(f"/beliefs/{belief['id']}", as_of="2020-01-01"), None, 400, "not known yet"),
        (viewer.target("/beliefs", kind="rumour"), None, 400, "kind must be one of"),
        (viewer.target("/beliefs", offset="-1"), None, 400, "whole number"),
        (viewer.target("/graph", hops=9), None, 400, "whole number up to 3"),
        (viewer.target("/", as_of="2020-01-01") + "&path=x", None, 200, "Back to today"),
        (viewer.target("/", project="j-1"), None, 400, "no such project"),
        (viewer.target("/do/rule"), {"ids": belief["id"], "ruling": "burn"}, 400, "A ruling is one of"),
        (viewer.target("/do/correct"), {"belief": belief["id"], "content": "x" * 70_000}, 400, "bytes"),
        (viewer.target("/do/purge"), {"belief": belief["id"]}, 400, "no such action"),
    ]:
        status, text = viewer.request(target, form)
        assert (status, cause in text) == (code, True), target
    assert box.contents() == {FACT}


def test_a_project_narrows_every_page(box, shop, blog):
    box.run("remember", FACT, "--project", shop)
    box.run("remember", "Drafts live in the notes folder.", "--project", blog)

    with viewing(box, "--project", shop) as viewer:
        query = viewer.address.partition("?")[2]
        for path in ("/", "/beliefs", "/changes", "/graph"):
            text = viewer.request(f"{path}?{query}")[1]
            assert (FACT in text, "Drafts live" in text) == (True, False)


def test_review_asks_about_a_belief_whose_own_end_has_passed(box, viewer):
    belief = box.json("remember", "The merge freeze lasts until March 1, 2024.")["id"]
    assert "as still to come" in viewer.request(viewer.target("/review"))[1]

    box.run("review", belief, "--defer")

    assert "Nothing to rule on" in viewer.request(viewer.target("/review"))[1]
