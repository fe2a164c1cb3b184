"""Codex's hooks, which use Claude Code's terms."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress

from particles_mcp.domain.activity.hook_events import Session, is_codex_exec
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients import codex, loaded_rules
from particles_mcp.host.clients.hook_clients import Adapter

_ROLLOUTS_CHECKED = 100


class Codex(Adapter):
    def in_claude_terms(self, payload: Json) -> Json:
        # A subagent's other hooks name its own rollout, and the harvest at its end must read that.
        own = payload.get("agent_transcript_path")
        return payload | {"transcript_path": own} if own else payload

    def loaded_files(self, session: Session) -> dict[str, int]:
        return loaded_rules.codex_at_start(session)

    def sessions_folder(self) -> str:
        return os.path.join(codex.codex_home(), "sessions")

    def nearby_transcripts(self, session: Session) -> Iterable[str]:
        return codex.latest_rollouts(_ROLLOUTS_CHECKED)

    def shows_notice(self, event: str, session: Session) -> bool:
        # Only a rollout's first line says that this is `codex exec`.
        if os.path.isfile(session.transcript):
            from particles_mcp.host.files.reading import read_head

            with suppress(Exception):
                opening = json.loads(read_head(session.transcript).partition(b"\n")[0])
                return not is_codex_exec(opening["payload"])
        return True


ADAPTER = Codex()
