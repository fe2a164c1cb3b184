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
