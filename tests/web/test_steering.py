"""Seeing what changed and taking it back, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.played import Played
from tests.support.scripted_api import scripted_api
from tests.support.scripted_reader import ScriptedReader, learnt, name_of, reading, verdict
from tests.support.viewer import viewing

OLD, NEW = "The cart service listens on port 8001.", "The cart service listens on port 8002."
RULE = "Always use jotai for state."


@pytest.fixture(params=["sqlite", "postgresql"])
def either_database(box, request):
    if request.param == "postgresql":
        postgres, database = map(request.getfixturevalue, ("postgres", "database"))
        box.env["PARTICLES_DATABASE_URL"] = postgres.url(database)


def go(page, name):
    page.get_by_role("navigation", name="Pages").get_by_role("link", name=name).click()
    page.wait_for_url(lambda url: name == "Overview" or name.lower() in url)


def press(page, button, says, within=None):
    with page.expect_navigation():
        (within or page).get_by_role("button", name=button).first.click()
    expect(page.get_by_role("status")).to_contain_text(says)


def change(page, headline):
    return page.locator(".change", has_text=headline).first


def test_a_ruling_is_undone_after_going_back_and_after_a_restart(box, either_database, page):
    old, _ = (box.json("remember", text)["id"] for text in (OLD, NEW))
    with viewing(box) as viewer:
        page.goto(viewer.url("/review"))
        page.keyboard.press("2")
        expect(page.locator("output")).to_have_text(f"Kept: {NEW}")
        go(page, "Overview")
        page.go_back()
        expect(page.get_by_label("Earlier ruling")).to_contain_text(OLD)
        with page.expect_navigation():
            page.keyboard.press("u")
        assert box.contents("--flag", "contested") == {OLD, NEW}
        page.keyboard.press("b")
        expect(page.locator("output")).to_contain_text("Both stay")

    with viewing(box) as viewer:
        page.goto(viewer.url(f"/beliefs/{old}"))
        expect(page.locator(".ruling")).to_contain_text(["undone", f"You kept both. The other: {NEW}"])
        go(page, "Changes")
        press(page, "Undo", "Undone", change(page, "You kept both"))
        expect(page.locator(".undone b")).to_have_text(["You kept both", "You chose between two beliefs"])
    assert box.contents("--flag", "contested") == {OLD, NEW}


def test_an_agents_corrections_are_undone_last_first(box, agent, viewer, page):
    belief = agent.says(OLD)
    for text in (NEW, "The cart service listens on port 8003."):
        belief = agent.call("particle_supersede", supersedes_id=belief, content=text, reason="It moved.")[
            "id"
        ]
    page.goto(viewer.url("/changes"))
    expect(page.locator(".change").nth(1)).to_contain_text("changed since")
    expect(change(page, "An agent corrected a belief")).to_contain_text("It moved.")

    for left in ({NEW}, {OLD}, set()):
        press(page, "Undo", "Undone")
        assert box.contents() == left


def test_an_agents_request_leads_to_review_until_it_is_settled(box, shop, blog, agent, viewer, page):
    belief, _ = (box.json("remember", OLD, "--project", project)["id"] for project in (shop, blog))
    agent.call("particle_retract", particle_id=belief, reason="Nothing listens there.")
    page.goto(viewer.url("/changes"))

    change(page, "An agent asked").get_by_role("link", name="Review").click()
    expect(page.get_by_text("A ruling here can reach blog and shop.")).to_be_visible()
    page.get_by_role("button", name="Still true").click()
    expect(page.locator("output")).to_have_text(f"Kept: {OLD}")

    go(page, "Changes")
    expect(change(page, "An agent asked")).to_contain_text("settled")


def test_a_widening_and_a_forgetting_are_undone_and_a_purge_leaves_no_trace(box, shop, blog, viewer, page):
    old, new = (box.json("remember", text, "--project", shop)["id"] for text in (OLD, NEW))
    box.run("review", old, new, "--prefer", new)
    box.run("purge", old, "--yes")
    box.run("memory", "widen", new)
    box.run("forget", new, "--yes")
    page.goto(viewer.url("/changes"))
    assert "8001" not in page.content()

    for headline, seen in (("forgotten", {NEW}), ("which projects", set())):
        press(page, "Undo", "Undone", change(page, headline))
        assert box.contents("--project", blog) == seen


def test_correcting_takes_a_double_click_unchanged_text_and_an_undo(box, viewer, page):
    belief = box.json("remember", OLD)["id"]
    page.goto(viewer.url("/beliefs"))
    page.get_by_label("Search").fill(belief[2:10])
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(OLD)
    press(page, "Correct", "nothing changed")

    page.get_by_label("What is true now").fill(NEW)
    page.get_by_role("button", name="Correct").dblclick()
    expect(page.get_by_role("status")).to_contain_text("Corrected")
    assert (
        page.request.post(viewer.url("/do/correct"), form={"belief": belief, "content": NEW}).url == page.url
    )

    press(page, "Undo", "Undone")
    expect(page.locator("h1")).to_have_text(OLD)
    assert box.contents() == {OLD}


def test_a_date_is_retyped_whole_before_the_page_changes(viewer, page):
    page.goto(viewer.url("/", as_of="2020-01-01"))
    visited = []
    page.on("request", lambda request: request.is_navigation_request() and visited.append(request.url))

    page.get_by_label("As of").focus()
    page.keyboard.type("12122021\n", delay=20)

    expect(page.locator(".notice b")).to_have_text("2021-12-12")
    assert all("2021-12-12" in url for url in visited)


def test_a_belief_of_two_projects_is_shown_and_changed_in_the_chosen_one(box, shop, blog, viewer, page):
    belief, _ = (box.json("remember", OLD, "--project", project)["id"] for project in (shop, blog))
    page.goto(viewer.url(f"/beliefs/{belief}"))
    expect(page.get_by_text("A change reaches blog and shop.")).to_be_visible()

    def choose(project):
        with page.expect_navigation():
            page.get_by_label("Project").select_option(label=project)

    choose("shop")
    expect(page.get_by_text("The belief stays active in blog.")).to_be_visible()
    page.get_by_label("What is true now").fill(NEW)
    press(page, "Correct", "Corrected")
    page.get_by_role("link", name=OLD).first.click()
    expect(page.locator("h1 + p .tag").first).to_have_text("superseded")
    assert [box.contents("--project", project) for project in (shop, blog)] == [{NEW}, {OLD}]

    choose("blog")
    press(page, "Retract", "Retracted")
    choose("shop")
    press(page, "Restore", "Restored")
    assert [box.contents("--project", project) for project in (shop, blog)] == [{OLD, NEW}, set()]


def test_catching_up_reads_edited_new_and_deleted_notes(box, shop, viewer, page):
    folder = box.sessions_folder(shop) / "memory"
    box.write(folder / "cart.md", f"{OLD}\n")
    gone = box.write(folder / "mail.md", "Mail is slow on Mondays.\n")
    box.end_session(shop, "s1", "hello")
    box.write(folder / "cart.md", f"{NEW}\n")
    box.write(folder / "tax.md", "Prices are kept in cents.\n")
    gone.unlink()
    page.goto(viewer.address)

    press(page, "Catch up", "have been read")

    assert box.contents() == {NEW, "Prices are kept in cents."}
    page.get_by_role("link", name="See what changed").click()
    expect(change(page, "mail.md")).to_contain_text("Its memory file was deleted.")


def test_a_later_remark_waits_under_revisited(box, shop, viewer, page):
    box.run("remember", rule := "Never use lodash in this project.", "--project", shop)
    played = Played(box, shop, way="hooks")
    played.prompt("these helpers are a pain, so lodash is fine wherever it helps. start with the parser")
    played.stop()
    page.goto(viewer.url("/review"))
    expect(page.locator(".tabs [aria-current]")).to_have_text("Revisited 1")
    expect(page.locator(".sides")).to_contain_text("lodash is fine")

    page.keyboard.press("y")

    expect(page.locator("output")).to_have_text(f"Kept: {rule}")
    assert (box.contents(), box.contents("--flag", "revisited")) == ({rule}, set())


def test_what_a_model_did_is_shown_and_undone_and_the_viewer_calls_none(box, either_database, shop, page):
    tape, lost = "Nightly backups of the ledger are kept on tape.", "Nightly backups of the ledger get lost."
    said, taught = "the team voted, zustand it is", "State is kept in zustand."
    llm = ScriptedReader(box)
    llm.extract, llm.probe = lambda _: {"claims": []}, verdict("contradiction")
    plain, rich = "Customer invoice emails look plain.", "Customer invoice emails carry pictures."
    llm.verify = lambda pair: verdict("update" if "invoice" in pair["older"]["claim"] else "contradiction")(
        pair
    )
    llm.learn = lambda data: reading(learnt(said, taught, "decision", replaces=[name_of(data, "jotai")]))
    with scripted_api(llm.reply) as (llm.url, llm.calls):
        box.env["MODEL_KEY"] = "dummy-0123456789"
        llm.configure("learning: {enabled: true}")
        box.run("remember", RULE, "--project", shop)
        played = Played(box, shop)
        played.start()
        played.prompt(f"About the state library: {said}")
        played.end()
        for name, text in (("first", tape), ("second", lost)):
            box.write(f"memory/{name}.md", f"- {text}\n")
        box.run("audit", box.root / "memory")
        for text in (plain, rich):
            box.run("remember", text, "--project", shop)
        box.run("memory", "consolidate")
        # This waits for a model, so catching up could call one.
        box.run("deposit", box.write("notes.md", "- Mail is slow on Mondays.\n"))
        calls = len(llm.calls)

        with viewing(box) as viewer:
            page.goto(viewer.address)
            press(page, "Catch up", "have been read")
            go(page, "Sessions")
            page.get_by_role("link", name="zustand").click()
            expect(page.locator("#told")).to_contain_text(RULE)
            expect(page.locator("#taught .line")).to_contain_text([f"added{taught}", f"replaced{RULE}"])
            expect(page.locator("#taught")).to_contain_text("A model read the session in 1 call")

            go(page, "Changes")
            expect(change(page, "It reads as contradiction.")).to_contain_text("A model compared beliefs")
            expect(change(page, "It reads as update.").locator("a")).to_have_text([plain, rich])
            press(page, "Restore", "Restored", change(page, "It reads as update."))
            expect(change(page, "You changed your mind").locator("a")).to_have_text([RULE, taught])
            for headline in ("You changed your mind", "A model read a session"):
                press(page, "Undo", "Undone", change(page, headline))
            for path in ("/review", "/beliefs", "/graph"):
                assert viewer.request(viewer.target(path, q="state"))[0] == 200
        assert len(llm.calls) == calls
    assert box.contents() & {RULE, taught, plain} == {RULE, plain}
