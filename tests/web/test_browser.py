"""The viewer and the audit's page, in Chromium."""

from datetime import UTC, datetime, timedelta
from string import ascii_lowercase

from playwright.sync_api import expect

OLD, NEW = "The cart service listens on port 8001.", "The cart service listens on port 8002."
MARKUP = '<img src=x onerror="alert(1)"> </textarea></title><script>alert(2)</script> {{ 7*7 }}'


def test_a_search_leads_to_the_belief_and_on_to_its_quote_in_the_source(box, viewer, page):
    filler = "".join(f"- Note {n} is about shelf {n}.\n" for n in range(200))
    box.run("deposit", box.write("notes.md", f"{filler}\nMail is slow. Refunds need **two** approvals.\n"))
    page.goto(viewer.address)

    page.get_by_role("navigation").get_by_role("link", name="Beliefs").click()
    page.wait_for_load_state()
    page.keyboard.press("/")
    page.keyboard.type("refund approvals\n")
    page.get_by_role("link", name="Refunds need two approvals.").first.click()

    expect(page.locator("mark")).to_contain_text("Refunds need **two** approvals.")
    expect(page.get_by_text("It is your own word")).to_be_visible()
    page.get_by_role("link", name="notes.md:202").first.click()
    expect(page.locator("#quote")).to_be_in_viewport()
    expect(page.locator("#quote > span").first).to_have_text("202")
    page.get_by_role("link", name="Earlier lines").click()
    expect(page.get_by_text("Note 100 is about")).to_be_visible()


def test_a_key_rules_on_a_conflict_the_digest_changes_and_a_key_undoes_it(box, shop, viewer, page):
    for text in (OLD, NEW):
        box.run("remember", text, "--project", shop)
    overview = page.context.new_page()
    overview.goto(viewer.address)
    before = overview.locator("#digest").text_content()
    assert before == box.digest(shop)
    assert OLD in before

    page.goto(viewer.url("/review"))
    expect(page.locator(".sides mark")).to_have_text(["8001.", "8002."])
    page.keyboard.press("2")
    expect(page.locator("output")).to_have_text(f"Kept: {NEW}")
    overview.reload()
    after = overview.locator("#digest").text_content()
    assert (after, NEW in after, OLD in after, "contested" in after) == (box.digest(shop), True, False, False)

    page.keyboard.press("u")
    expect(page.locator(".sides")).to_be_visible()
    overview.reload()
    assert overview.locator("#digest").text_content() == before


def test_quick_keys_are_each_taken_once_and_in_order(box, viewer, page):
    claims = [
        {"content": f"The {name} is in the old office.", "date": "2020-01-01"}
        for name in ("mug", "fern", "rug")
    ]
    box.run("import", box.write_jsonl("claims.jsonl", claims))
    page.goto(viewer.url("/review"))
    first, second, third = page.locator(".finding a.plain").all_text_contents()

    page.keyboard.type("ryrud")

    expect(page.locator("#more")).to_be_visible()
    expect(page.locator("output")).to_have_text(
        [f"Retracted: {first}", f"Kept: {second}", f"Put off: {third}"]
    )
    assert box.contents() == {second, third}
    page.get_by_role("link", name="See what else waits").click()
    expect(page.get_by_text("Nothing to rule on")).to_be_visible()


def test_a_ruling_clears_the_other_findings_about_the_loser_and_its_undoing_returns_them(box, viewer, page):
    for port in (8001, 8002, 8003):
        box.run("remember", f"The cart service listens on port {port}.")
    page.goto(viewer.url("/review"))
    waiting, count = page.locator(".sides:visible"), page.locator(".tabs [aria-current] .tag")

    page.keyboard.type("2")
    expect(count).to_have_text("1")
    expect(waiting).to_have_count(1)
    page.keyboard.type("u")
    expect(waiting).to_have_count(3)
    page.keyboard.type("22")

    expect(page.locator("#more")).to_be_visible()
    assert box.contents() == {"The cart service listens on port 8003."}


def test_review_goes_on_past_a_belief_retired_elsewhere_and_past_the_first_page(box, viewer, page):
    claims = [
        {"content": f"The {c}{c}{c} crate is heavy.", "date": "2020-01-01"} for c in ascii_lowercase[:22]
    ]
    box.run("import", box.write_jsonl("claims.jsonl", claims))
    for text in (OLD, NEW):
        box.run("remember", text)
    page.goto(viewer.url("/review", queue="aged"))
    box.run("retract", page.locator("[name=ids]").first.input_value())

    page.keyboard.type("d" * 20)

    expect(page.get_by_role("alert").first).to_contain_text("nothing to rule on")
    page.get_by_role("link", name="See the next ones").click()
    expect(page.locator(".tabs [aria-current]")).to_have_text("Aged 2")
    plain = {"ids": page.locator("[name=ids]").first.input_value(), "ruling": "keep", "queue": "aged"}
    assert "queue=aged" in page.request.post(viewer.url("/do/rule"), form=plain).url


def test_a_restored_line_is_marked_in_the_version_that_had_it(box, viewer, page):
    box.run("deposit", box.write("notes.md", "- Carts expire after a day.\n- Mail is slow on Mondays.\n"))
    belief = next(one["id"] for one in box.json("list")["results"] if "Carts" in one["content"])
    box.run("deposit", box.write("notes.md", "- Mail is slow on Mondays.\n"))
    box.run("restore", belief)

    page.goto(viewer.url(f"/beliefs/{belief}"))

    expect(page.locator("mark")).to_contain_text("Carts expire after a day.")
    expect(page.get_by_text("The source has changed since.")).to_be_visible()


def test_an_earlier_dates_count_leads_to_that_dates_review_which_changes_nothing(box, viewer, page):
    belief, _ = (box.json("remember", text)["id"] for text in (OLD, NEW))
    then = datetime.now(UTC).isoformat()
    box.run("retract", belief)
    page.goto(viewer.url("/", as_of=then))

    page.get_by_role("link", name="1 Conflicts").click()

    expect(page.locator(".sides a.plain")).to_have_text([OLD, NEW])
    expect(page.get_by_role("button")).to_have_count(0)
    page.keyboard.type("1u")
    assert viewer.request(viewer.target("/do/restore", as_of=then), {"belief": belief})[0] == 400
    assert box.contents() == {NEW}


def test_an_earlier_date_shows_what_was_believed_then(box, agent, clock, viewer, page):
    clock.days_ahead = -10
    old = agent.says(OLD)
    clock.days_ahead = 0
    box.run("supersede", old, NEW, "--reason", "It was moved.")
    page.goto(viewer.url("/beliefs"))
    expect(page.locator("li a.plain")).to_have_text([NEW])

    page.get_by_label("As of").fill(str((datetime.now(UTC) - timedelta(days=5)).date()))

    expect(page.locator("li a.plain")).to_have_text([OLD])
    page.get_by_role("link", name=OLD).click()
    expect(page.locator(".timeline .tag")).to_have_text(["active"])
    expect(page.get_by_role("button", name="Retract")).to_have_count(0)
    page.get_by_role("link", name="Back to today").click()
    expect(page.locator(".timeline .tag")).to_have_text(["active", "active", "superseded"])
    expect(page.get_by_text("It was moved.")).to_be_visible()


def test_a_belief_is_corrected_widened_and_retracted_without_any_script(box, shop, blog, viewer, browser):
    belief = box.json("remember", OLD, "--project", shop)["id"]
    with browser.new_context(java_script_enabled=False) as context:
        (page := context.new_page()).goto(viewer.url(f"/beliefs/{belief}"))

        page.get_by_label("What is true now").fill(NEW)
        page.get_by_role("button", name="Correct").click()
        expect(page.locator("h1")).to_have_text(NEW)
        for button, done, seen in [
            ("Widen", "Every project", {NEW}),
            ("Retract", "Retracted", set()),
            ("Undo", "Undone", {NEW}),
        ]:
            page.get_by_role("button", name=button).click()
            expect(page.get_by_role("status")).to_contain_text(done)
            assert box.contents("--project", blog) == seen


def test_the_graph_draws_its_cards_apart_and_each_leads_on(box, viewer, page):
    claims = [
        {"content": f"The cart feeds shelf {name} nightly.", "subject": "cart"}
        for name in "abcdefghijklmnopqrstuvwxyz"
    ]
    box.run("import", box.write_jsonl("claims.jsonl", claims))
    for text in (OLD, NEW):
        box.run("remember", text, "--subject", "cart")

    page.goto(viewer.url("/graph", subject="Cart"))

    places = [(one["x"], one["y"]) for one in (node.bounding_box() for node in page.locator(".node").all())]
    assert len(set(places)) == len(places) > 16
    assert page.locator("[data-source].contradicts").count() >= 1
    page.get_by_role("link", name=NEW).click()
    expect(page.locator("h1")).to_have_text(NEW)


def test_markup_shows_as_text_on_every_page_and_in_the_audit(box, viewer, page):
    project = box.repository("<b onclick=alert(3)>shop")
    for port in (8001, 8002):
        text = f"The `<i>` gateway {MARKUP} listens on port {port}."
        belief = box.json("remember", text, "--subject", MARKUP, "--tag", "<hr>", "--project", project)["id"]
    source = box.json("show", belief)["source"]["id"]
    box.run("audit", "--output", report := box.root / "report.html")
    box.end_session(project, "s1", f"Fix the gateway {MARKUP}")

    paths = ("/", "/beliefs", f"/beliefs/{belief}", f"/sources/{source}", "/review", "/graph", "/changes")
    paths += ("/sessions", "/sessions/s1")
    asked = [viewer.url("/beliefs", q=MARKUP), viewer.url("/graph", subject=MARKUP), report.as_uri()]
    for url in (*map(viewer.url, paths), *asked):
        page.goto(url)
        expect(page.locator("main")).to_contain_text(MARKUP[:30] if "/sessions" in url else MARKUP)
        assert page.locator("main :is(img, script, hr, i), [onclick]").count() == 0
    page.goto(viewer.url("/beliefs", as_of=MARKUP[:28]))
    expect(page.get_by_role("alert")).to_contain_text("is not a date")


def test_the_audits_page_stands_alone_and_has_each_finding_with_its_place(box, shop, page):
    folder = box.sessions_folder(shop) / "memory"
    secret = "ghp_" + "a1B2" * 9
    box.write(folder / "MEMORY.md", f"- [Gone](gone.md)\n- {OLD}\n- The deploy token is {secret} for now.\n")
    box.write(folder / "cart.md", f"{NEW}\n")

    report = box.root / "report.html"
    assert "Audited" in box.run("audit", folder, "--output", report).stdout
    requests = []
    page.on("request", requests.append)
    page.goto(report.as_uri())

    expect(page.locator("#contradiction .sunk")).to_contain_text(["MEMORY.md:2", "cart.md:1"])
    expect(page.locator("#broken_link")).to_contain_text("gone.md")
    expect(page.locator("#secret")).to_contain_text("MEMORY.md:3")
    assert secret not in report.read_text()
    assert len(requests) == 1
