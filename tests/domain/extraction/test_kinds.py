import pytest

from particles_mcp.domain.extraction.kinds import kind_of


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


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("Billing: TODO: Replace the mailer", "event"),
        ("Symptom: blank page — Cause: stale bundle; Fix: Clear the cache", "lesson"),
        ("Tools: archive — Move old orders to cold storage", "fact"),
        ("Dates — use UTC everywhere", "rule"),
        ("Reset the database: `make reset`", "playbook"),
        ("The importer never touches archived rows.", "fact"),
        ("Jobs that don't finish in an hour get killed.", "fact"),
        ("The API listens on port 8080. See https://example.com/api for more.", "fact"),
        ("Carts expire after a day; see docs/carts.md.", "fact"),
        ("Run the migrations first. See docs/db.md.", "rule"),
        ("The cache is shared. See docs/cache.md. Clear it before a release.", "rule"),
        ("Log files in the spool are rotated daily.", "fact"),
        ("Orders expire after a day; the reasons are described in the wiki.", "fact"),
    ],
)
def test_only_an_order_is_a_rule(content, kind):
    assert kind_of(content) == kind


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("Every commit needs a sign-off.", "rule"),
        ("Each PR gets two approvals.", "rule"),
        ("Type hints required for all code", "rule"),
        ("Tabs, not spaces.", "preference"),
        ("Use\xa0pnpm.", "rule"),
        ("All jobs get killed at midnight.", "fact"),
        ("Each `Worker` gets a temporary directory.", "fact"),
        ("No API key required", "fact"),
        ("Port 5433, not 5432.", "fact"),
    ],
)
def test_a_requirement_needs_no_imperative(content, kind):
    assert kind_of(content) == kind


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("생성된 파일은 직접 수정하지 마세요.", "rule"),
        ("커밋 전에 테스트를 실행해야 합니다.", "rule"),
        ("금지어 목록은 `words.txt`에 있습니다.", "fact"),
        ("이 모듈은 곧 제거할 것입니다.", "fact"),
    ],
)
def test_korean_gives_an_order_by_its_ending(content, kind):
    assert kind_of(content) == kind
