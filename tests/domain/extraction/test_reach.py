import pytest

from particles_mcp.domain.core.dates import day, parse_date
from particles_mcp.domain.extraction.lasting import lasting_statements
from particles_mcp.domain.extraction.reach import end_of, is_for_every_project

WEDNESDAY = parse_date("2026-05-27T10:00:00Z")


@pytest.mark.parametrize(
    ("rule", "end"),
    [
        ("Never deploy for two days", "2026-05-29"),
        ("For the next week, keep PRs small", "2026-06-03"),
        ("Never deploy until Friday", "2026-05-30"),
        ("Never deploy until 2026-07-01", "2026-07-01"),
        ("Never deploy until June 3rd", "2026-06-03"),
        ("Never deploy before 5 Jan, we have a freeze", "2027-01-05"),
        ("Don't merge till Friday", "2026-05-30"),
        ("Never deploy before Tuesday", None),
        ("Never merge before 2 approvals", None),
        ("Always renew the domain before May 1", None),
        ("Always keep logs for 30 days", None),
        ("If a PR is idle for two days, close it", None),
        ("Never deploy from Friday until Monday", None),
    ],
)
def test_a_rule_ends_when_it_says_so(rule, end):
    instant = end_of(rule, WEDNESDAY)
    assert (instant and day(instant)) == end


@pytest.mark.parametrize(
    ("turn", "everywhere"),
    [
        ("In every project, use tabs.", [True]),
        ("From now on, in all my projects, use tabs.", [True]),
        ("Remember for all my projects: commits are signed.", [True]),
        ("Never add a co-author line in any repo.", [True]),
        ("Always bump the version in all projects.", [False]),
        ("Always pin Node in all repos that deploy.", [False]),
        ("In all my repos, update the licence year.", []),
    ],
)
def test_a_rule_holds_everywhere_when_it_says_so(turn, everywhere):
    assert [is_for_every_project(found.content) for found in lasting_statements(turn)] == everywhere
