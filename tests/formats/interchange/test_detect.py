import pytest

from particles_mcp.formats.interchange.detect import detect
from particles_mcp.formats.transcripts.codex import is_rollout


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"type": "user", "message": {"role": "user", "content": "Hi"}}', "transcript"),
        ('{"type": "summary", "summary": "A fix"}', "transcript"),
        ('{"type": "file-history-snapshot", "snapshot": {}}', "transcript"),
        ('{"type": "queue-operation", "content": "Hi"}', "transcript"),
        ('{"type": "brand-new", "sessionId": "s"}', "transcript"),
        ('{"cut off\n{"type": "assistant", "message": {}}', "transcript"),
        ('\ufeff\n{"Speaker": "Ana", "Text": "Hi"}', "conversation"),
        ('{"role": "user", "content": "Hi", "type": "message", "sessionId": "s"}', "conversation"),
        ('{"content": "The port is 8443"}', "claims"),
        ('{"type": "session_meta", "payload": {}}', "transcript"),
        ('{"type": "order_placed", "payload": {}}', None),
        ('{"record_type": "state"}\n{"type": "message", "role": "user", "content": []}', None),
        ('# Notes\n\n{"content": "an example"}', None),
        ('{"type": ["odd"]}', None),
        ("", None),
    ],
)
def test_the_format_is_known_by_content(text, expected):
    assert detect(text) == expected


def test_a_rollout_is_told_from_a_claude_code_transcript():
    assert is_rollout({"type": "session_meta", "payload": {"id": "s"}})
    assert not is_rollout({"type": "user", "message": {}, "payload": {}})
    assert not is_rollout({"type": ["odd"]})
