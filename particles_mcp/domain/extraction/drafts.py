"""From what a source says to the evidence that records it. The caller sets each draft's scope."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence

from particles_mcp.domain.core.belief import USUAL_CONFIDENCE
from particles_mcp.domain.core.evidence import (
    Draft,
    Evidence,
    Label,
    StoredEvidence,
    branch_labels,
    labels_of,
)
from particles_mcp.domain.core.ids import PASSAGE, belief_id, derive_id, fold
from particles_mcp.domain.core.sources import Details, Source
from particles_mcp.domain.core.statements import DIALOG, MAX_PASSAGE_CHARS, SCRIPT, Document, Statement, Turn
from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.domain.extraction.lasting import lasting_statements, opens_with_a_request_to_remember
from particles_mcp.domain.extraction.reach import end_of
from particles_mcp.domain.search.passages import GAP
from particles_mcp.domain.search.question import names_in
from particles_mcp.domain.secrets.redact import redact
from particles_mcp.domain.text.sentences import split_text

INSTRUCTIONS = ("rule", "preference", "playbook")
_NOT_NAMES = ("tool", "system", "agent", "developer", "function", "bot", SCRIPT, DIALOG)


def belief_draft(source: Source, statement: Statement, date: Instant, tags: Iterable[str] = ()) -> Draft:
    date = date if statement.date is None else statement.date
    # A rule file is its author's to edit, and a list of claims has a field for the end.
    may_end = statement.kind in INSTRUCTIONS and source.type not in ("rule_file", "claims")
    evidence = Evidence(
        item=belief_id(statement.content),
        source=source.id,
        scope="",
        line=statement.line,
        date=date,
        origin=source.origin,
        author="web" if source.type == "web_page" else source.origin,
        kind=statement.kind,
        confidence=USUAL_CONFIDENCE if statement.confidence is None else statement.confidence,
        quote=statement.quote or statement.content,
        context=statement.context,
        valid_until=statement.valid_until or (end_of(statement.content, date) if may_end else None),
    )
    labels = labels_of("subject", statement.subjects) + labels_of("tag", [*statement.tags, *tags])
    return Draft(statement.content, evidence, labels)


def document_drafts(source: Source, document: Document, details: Details, date: Instant) -> Iterator[Draft]:
    """Yield a passage for each chunk of a document, then a belief for each statement."""
    date = date if document.date is None else document.date
    passages = [derive_id(PASSAGE, source.id, chunk.text) for chunk in document.chunks]
    for item, chunk in zip(passages, document.chunks, strict=True):
        context = _under(details.title, chunk.context)
        evidence = Evidence(
            item, source.id, "", chunk.line, date, source.origin, source.origin, context=context
        )
        yield Draft(chunk.text, evidence, labels_of("tag", details.tags))

    starts = [chunk.line for chunk in document.chunks]
    for statement in () if source.type == "code" else document.statements:
        if not _may_state(source, statement):
            continue
        # Joining a heading to a fragment can make a secret recognisable that was not before.
        if redact(statement.content) != statement.content:
            continue
        titled = statement._replace(context=_under(details.title, statement.context))
        draft = belief_draft(source, titled, date, details.tags)
        index = bisect_right(starts, statement.line) - 1
        yield draft._replace(
            evidence=draft.evidence._replace(passage=passages[index] if index >= 0 else None)
        )


def turn_drafts(source: Source, turns: Sequence[Turn], details: Details, date: Instant) -> Iterator[Draft]:
    """Yield a passage for each turn, or several for a long one, then the beliefs in the user's words."""
    for turn in turns:
        said = date if turn.date is None else turn.date
        named = turn.role == "other" and turn.speaker.casefold() not in _NOT_NAMES
        speaker = tuple(Label("speaker", name, turn.speaker) for name in names_in(turn.speaker) if named)
        # A fork copies turns into a new transcript. Elsewhere, equal words in two files are two turns.
        origin = "" if source.type == "transcript" else source.id
        pieces = {
            derive_id(PASSAGE, origin, turn.key, str(offset), text): text
            for offset, text in split_text(turn.text, MAX_PASSAGE_CHARS)
        }
        branch = branch_labels(turn.branch) if turn.role == "user" else ()
        for item, text in pieces.items():
            evidence = Evidence(
                item, source.id, "", turn.line, said, source.origin, turn.speaker, session=turn.session
            )
            yield Draft(text, evidence, speaker + branch + labels_of("tag", details.tags))

        is_meant = may_give_beliefs(turn) if source.type == "transcript" else turn.role == "user"
        for statement in lasting_statements(turn.text) if is_meant else ():
            if not _may_state(source, statement):
                continue
            draft = belief_draft(source, statement._replace(line=turn.line), said, details.tags)
            passage = next(
                (item for item, text in pieces.items() if statement.quote[:40] in text), next(iter(pieces))
            )
            evidence = draft.evidence._replace(passage=passage, session=turn.session)
            yield Draft(draft.content, evidence, draft.labels + branch)


def may_give_beliefs(turn: Turn) -> bool:
    """Whether a turn is the user's, or a script's request to remember something."""
    return turn.role == "user" or (turn.speaker == SCRIPT and opens_with_a_request_to_remember(turn.text))


def ending_as_before(drafts: Sequence[Draft], own: Sequence[StoredEvidence]) -> list[Draft]:
    """Keep the end that a line's own words gave it, however often the rest of its file is edited."""
    ends = {
        stored.evidence.item: stored.evidence.valid_until for stored in own if stored.evidence.valid_until
    }
    last_text = [stored.content for stored in own if stored.status == "ACTIVE" and not stored.evidence.kind]

    def changed(draft: Draft) -> Draft:
        said = draft.evidence
        is_unchanged = said.item in ends and any(said.quote in passage for passage in last_text)
        if is_unchanged and said.valid_until and said.valid_until == end_of(draft.content, said.date):
            return draft._replace(evidence=said._replace(valid_until=ends[said.item]))
        return draft

    return list(map(changed, drafts))


def _may_state(source: Source, statement: Statement) -> bool:
    """A page, or any text that an agent deposits, may inform. Only the user and their files instruct."""
    is_handed_in = source.origin == "agent" and source.uri.startswith("particles://text/")
    return statement.kind not in INSTRUCTIONS or not (source.type == "web_page" or is_handed_in)


def without_forgotten(
    drafts: Sequence[Draft], forgotten: Collection[str], stored: Collection[str]
) -> list[Draft]:
    """Cut each `forgotten` belief's quote out of a document's passages, except the `stored` ones."""
    texts = {draft.evidence.item: draft.content for draft in drafts if draft.evidence.item not in stored}
    cut: dict[str | None, str] = {}
    for stated in (draft.evidence for draft in drafts if draft.evidence.item in forgotten):
        if stated.passage in texts and stated.quote:
            # A purge finds a passage's lines by counting them.
            gap = GAP + "\n" * stated.quote.count("\n")
            cut[stated.passage] = cut.get(stated.passage, texts[stated.passage]).replace(stated.quote, gap)

    def changed(draft: Draft) -> Draft:
        stated = draft.evidence
        if (text := cut.get(stated.passage if stated.kind else stated.item)) is None:
            return draft
        passage = derive_id(PASSAGE, stated.source, text)
        if stated.kind:
            return draft._replace(evidence=stated._replace(passage=passage))
        return draft._replace(content=text, evidence=stated._replace(item=passage))

    return list(map(changed, drafts))


def slot_of(subjects: Iterable[str], attribute: str) -> Label:
    """Return the label of one attribute of exactly these subjects. A new value in a slot retires the old."""
    return Label("slot", "\n".join([fold(attribute), *sorted(set(map(fold, subjects)))]), attribute)


def _under(title: str, context: str) -> str:
    return " > ".join(part for part in (title, context) if part)
