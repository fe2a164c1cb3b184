import pytest

from particles_mcp.domain.kinds import kind_of


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("Use pnpm.", "rule"),
        ("Commits must be signed.", "rule"),
        ("When a test flakes, report it.", "rule"),
        ("Never merge while a PR awaits review.", "rule"),
        ("We switched from npm to pnpm.", "decision"),
        ("The user prefers short answers.", "preference"),
        ("PR 12 awaits review.", "event"),
        ("The retry policy is documented in docs/retries.md.", "reference"),
        ("The build hung, and the fix was to pin the compiler.", "lesson"),
        ("The API listens on port 8443.", "fact"),
        ("Build output goes to dist.", "fact"),
        ("The flag is `--never-retry`.", "fact"),
        ("The queue is FIFO. Why: orders must not overtake.", "fact"),
        ("", "fact"),
    ],
)
def test_wording_suggests_a_kind(content, kind):
    assert kind_of(content) == kind
