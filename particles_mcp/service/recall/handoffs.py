"""The handoff: what the last sessions achieved, what remains, and on which branch."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

from particles_mcp.domain.core.dates import day
from particles_mcp.domain.core.projects import GLOBAL, UNBOUND
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import DAY, Instant
from particles_mcp.domain.intake.wrapper import as_text
from particles_mcp.domain.recall.bearing import prompt_terms
from particles_mcp.domain.recall.captions import Round, caption_of, main_round
from particles_mcp.domain.recall.digest import HANDOFF, Entry, session_name
from particles_mcp.domain.recall.handoffs import LEAST_CHARS, abridged, paragraphs_of
from particles_mcp.domain.recall.repeats import share_in
from particles_mcp.domain.search.passages import GAP
from particles_mcp.domain.text.phrases import code
from particles_mcp.domain.text.terms import terms_of
from particles_mcp.service.search.captions import last_rounds
from particles_mcp.store.db.database import Connection
from particles_mcp.store.facts import evidence, sessions

_RECENT_DAYS = 30
_RECENT_PROMPTS = 500
_QUESTIONS = 5
"""How many further sessions that changed no file are passed over, to find one that did."""
_LATEST_BYTES, _EARLIER_BYTES = 850, 380
"""For the assistant's words, of the last session that has any, and of each one before it."""
_DIGEST_SHARE = 0.2
_LATER_SHARE, _CHORE_SHARE, _LATER_ROUNDS = 0.4, 0.25, 6
_ECHO = 0.5


class _PastSession(NamedTuple):
    id: str
    date: Instant
    first_ask: str
    rounds: list[Round]


async def latest_handoffs(db: Connection, view: View, count: int, digest_bytes: int) -> list[Entry]:
    """Return a handoff for each of the last sessions, newest first.

    A few quick questions must not hide the work before them, so that takes the last place.
    """
    if view.scopes is not None:
        # A transcript that was deposited for every project is not where any of them stopped.
        view = view._replace(scopes=tuple(set(view.scopes) - {GLOBAL, UNBOUND}))
    found: list[Entry] = []
    room = min(_LATEST_BYTES, int(digest_bytes * _DIGEST_SHARE))
    for past in await _last_sessions(db, view, count):
        lines = await _handoff(db, view, past, room)
        found[count - 1 :] = [Entry(HANDOFF, "\n".join(lines))]
        room = min(room, _EARLIER_BYTES) if lines[1:] else room
    return found


async def _last_sessions(db: Connection, view: View, count: int) -> list[_PastSession]:
    """Choose the last `count` that did anything and, if none changed a file, one before them that did.

    Those of weeks ago are left out.
    """
    chosen: list[_PastSession] = []
    recent = await sessions.lately_prompted(db, view, _RECENT_PROMPTS) if count else {}
    has_work, passed = False, 0
    for session, date in recent.items():
        is_full = len(chosen) >= count
        if (is_full and (has_work or passed == _QUESTIONS)) or date < view.now - _RECENT_DAYS * DAY:
            break
        rounds = await last_rounds(db, view, session)
        has_work |= any(done.edits for done in rounds)
        if is_full and not has_work:
            passed += 1
        elif caption_of(first_ask := await sessions.first_ask(db, view, session), rounds):
            chosen.append(_PastSession(session, date, first_ask, rounds))
    return chosen


async def _handoff(db: Connection, view: View, past: _PastSession, room: int) -> list[str]:
    """Word a session's caption, and then what was said of it in `room` bytes."""
    session, date, first_ask, rounds = past
    is_latest = room > _EARLIER_BYTES
    caption = caption_of(first_ask, rounds, in_full=is_latest)
    if branch := await sessions.last_branch(db, view, session):
        caption = f"On branch {code(branch)}. {caption}"
    lines = [f"- {as_text(caption)} [session {session_name(session)}, {day(date)}]"]
    if summary := await sessions.models_handoff(db, view, session, date):
        return [*lines, f"  {as_text(abridged(paragraphs_of(summary), room))}"]
    if not (main := main_round(rounds)):
        return lines
    prompts = [done.prompt.passage for done in rounds if done.prompt and done.prompt.passage]
    rules = [stored.content for stored in await evidence.found_in(db, view, prompts)]
    closing_words = partial(_closing_words, db, view, rules)
    later = await _later_words(closing_words, rounds[rounds.index(main) + 1 :], room)
    # Of an earlier session there is room for one account, and not for scraps of two.
    later = [(question, words) for question, words in later if is_latest or GAP not in words]
    work = f"{main.ask} {await closing_words(main, room)}"
    later = [(question, words) for question, words in later if not _is_aside(question, words, work)]
    outcome = await closing_words(main, room - sum(len(words.encode()) for _, words in later))
    lines += [f"  The assistant reported: {as_text(outcome)}"] if outcome else []
    if main.edits and main.ask and not (outcome or later):
        # A last small change, which got a bare "Done.", must not hide the work before it.
        before = main_round([done for done in rounds[: rounds.index(main)] if done.edits])
        if before and (words := await closing_words(before, room - len(main.ask.encode()))):
            lines.append(f'  Before it was asked "{as_text(main.ask)}", it said: {as_text(words)}')
    for question, words in later:
        occasion = f'Later, asked "{as_text(question)}",' if question else "Later"
        lines.append(f"  {occasion} it said: {as_text(words)}")
    last = next((done for done in reversed(rounds) if done.results), main)
    if last is not main and last.edits and not last.reply:
        task = f'"{last.ask}"' if last.ask else "further changes"
        lines.append(f"  It was cut off while working on {as_text(task)}.")
    return lines


def _is_aside(question: str, answer: str, work: str) -> bool:
    """Whether a question had nothing to do with the work, and its answer left nothing open."""
    is_settled = question.endswith("?") and not answer.endswith("?")
    return is_settled and set(prompt_terms(question)).isdisjoint(terms_of(work))


async def _later_words(
    closing_words: Callable[[Round, int], Awaitable[str]], rounds: Sequence[Round], room: int
) -> list[tuple[str, str]]:
    """Return the last reply of any substance and, if a chore followed that, a few words on how it went.

    A reply that reports no work comes with the question that it answers.
    """
    chore, work_follows = "", False
    for done in reversed(rounds[-_LATER_ROUNDS:]):
        if done.is_chore:
            chore = chore or await closing_words(done, int(room * _CHORE_SHARE))
        # Mere talk says where a session stopped only if no work followed it.
        elif done.results or not work_follows:
            words = await closing_words(done, int(room * _LATER_SHARE))
            if len(words) >= LEAST_CHARS:
                return [("" if done.results else done.ask, words), *([("", chore)] if chore else [])]
        work_follows |= bool(done.results)
    return [("", chore)] if chore else []


async def _closing_words(db: Connection, view: View, rules: Sequence[str], done: Round, room: int) -> str:
    """Abridge a round's last reply, less any echo of the session's `rules`, which may be retired by now."""
    if not (done.reply and done.reply.passage):
        return ""
    paragraphs = [
        [sentence for sentence in paragraph if all(share_in(rule, sentence) < _ECHO for rule in rules)]
        for paragraph in paragraphs_of(await evidence.whole_turn(db, view, done.reply.passage))
    ]
    return abridged([paragraph for paragraph in paragraphs if paragraph], room)
