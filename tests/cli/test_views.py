"""Which project a command means, and what it says before a change reaches another."""

import pytest

SHOP, BLOG, BOTH = "Always deploy with Helm.", "Always deploy with rsync.", "Always deploy on a weekday."


@pytest.fixture
def rules(box, shop, blog):
    places = {SHOP: shop, BLOG: blog, BOTH: box.root}
    return {rule: box.json("remember", rule, cwd=place)["id"] for rule, place in places.items()}


@pytest.mark.parametrize("command", ["query deploy", "search deploy", "list", "digest"])
def test_inside_a_project_reading_means_that_project_and_says_so(box, shop, blog, rules, command):
    def seen(*options, cwd):
        run = box.run(*command.split(), *options, cwd=cwd)
        return {rule for rule in rules if rule in run.stdout}, (run.stdout + run.stderr).split("View: ")[1][
            :12
        ]

    (shop / "src").mkdir()

    assert seen(cwd=shop / "src") == ({SHOP, BOTH}, "the project ")
    assert seen("--project", blog, cwd=shop) == ({BLOG, BOTH}, "the project ")
    assert seen("--all-projects", cwd=shop) == seen(cwd=box.root) == (set(rules), "all projects")
    assert box.json(*command.split(), cwd=shop)["observer"] == {"scope": "project", "project": "shop"}
    box.run(*command.split(), "--all-projects", "--project", blog, code=2)


def test_upkeep_sees_every_project_and_says_how_to_narrow_it(box, shop):
    for command in ("lint", "curate", "review", "events", "sessions list"):
        assert "all projects. For shop alone, add: --project ." in box.run(*command.split(), cwd=shop).stdout


@pytest.mark.parametrize("change", [["retract"], ["forget"], ["review", "--retract"], ["supersede"]])
def test_a_change_that_reaches_another_project_says_so_first(box, shop, blog, change):
    def command(rule):
        belief = box.json("remember", rule, cwd=shop)["id"]
        return [*change, belief, *["Always deploy by hand."] * (change == ["supersede"])]

    box.run("remember", BLOG, cwd=blog)

    assert box.run(*command(SHOP), cwd=shop).stderr == ""
    assert "beyond shop, to blog." in box.at_a_terminal("n\n", *command(BLOG), cwd=shop)
    assert BLOG in box.contents("--project", blog)
    assert "beyond shop, to blog." in box.run(*command(BLOG), cwd=shop).stderr
    assert BLOG not in box.contents()


def test_forgetting_by_date_names_the_projects_that_it_reaches(box, shop, blog):
    box.run("remember", BLOG, cwd=blog)

    assert "to blog." in box.run("forget", "--since", "2000-01-01", "--dry-run", cwd=shop).stdout


def test_forget_lists_the_matches_of_words_and_takes_only_a_whole_text_unasked(box, shop, rules):
    for options in ([], ["--yes"]):
        offered = box.run("forget", "deploy", "with", "Helm", *options, cwd=shop, code=1).stdout
        assert f"particles forget {rules[SHOP]}" in offered and BLOG not in offered
    assert "Nothing matches" in box.run("forget", "okapi", code=1).stdout
    box.run("forget", rules[SHOP][:7], code=2)
    box.run("forget", "Helm", "--since", "2000-01-01", code=2)
    assert box.contents() == set(rules)

    box.run("forget", SHOP.lower(), "--yes", cwd=shop)
    assert box.contents() == {BLOG, BOTH}


def test_on_a_terminal_forget_asks_which_and_names_the_line_that_is_left(box, shop):
    file = box.write(shop / "AGENTS.md", f"- {SHOP}\n- Never use tabs.\n")
    box.run("rules", "sync", cwd=shop)
    assert "Nothing was forgotten" in box.at_a_terminal("\n", "forget", "Helm", cwd=shop)
    file.write_text("# Rules\n\n" + file.read_text())

    printed = box.at_a_terminal("9\n1\n", "forget", "Helm", cwd=shop)

    assert f"Delete line 3 of {file}." in printed
    assert box.contents() == {"Never use tabs."}
    tabs = box.json("search", "tabs")["results"][0]["id"]
    assert f"Delete line 4 of {file}." in box.run("retract", tabs).stdout
