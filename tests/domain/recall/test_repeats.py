import pytest

from particles_mcp.domain.recall.repeats import Known, is_summed_up


def knows(first, second):
    known = Known()
    known.add(first)
    return known.has(second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Always sign commits.", "The user wants commits signed."),
        ("Never push to main, because CI deploys it.", "Don't push to main."),
        ("Run the linter first. Never skip hooks.", "Do not skip hooks. Why: They catch secrets."),
        ("提交前必须运行测试。", "提交前必须运行测试"),
    ],
)
def test_the_same_rule_in_nearly_the_same_words_is_known(first, second):
    assert knows(first, second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Always run migrations first.", "Never run migrations first."),
        ("Use pnpm, never npm.", "Use npm, never pnpm."),
        ("Never push to main on Fridays.", "Never push to main."),
        (
            "Keep functions short, under 40 lines of plain code.",
            "Keep functions short, under 60 lines of plain code.",
        ),
        (
            "Deploys to staging need two approvals from the platform team.",
            "Deploys to production need two approvals from the platform team.",
        ),
        ("Sign commits.", "Sign commits. Squash them before a merge."),
        ("Sign commits.", "Do it."),
    ],
)
def test_a_rule_that_differs_is_news(first, second):
    assert not knows(first, second)
    assert not knows(second, first) or first in second


@pytest.mark.parametrize(
    ("rule", "is_the_same"),
    [
        ("Squash the commits of a feature branch into 2 or fewer, before asking anyone to look.", True),
        ("Squash the commits of a feature branch into 5 or fewer, before asking anyone to look.", False),
        ("Never squash the commits of a feature branch before asking anyone to look closely.", False),
    ],
)
def test_an_index_line_that_was_left_behind_does_not_sum_up_its_rule(rule, is_the_same):
    assert is_summed_up(rule, "History — squash the commits of a branch into 2") == is_the_same
