"""Picks out of a user's turn what they plainly meant to last. A miss is better than junk.

Pasted text can give orders in the user's voice, so in doubt it is left out.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from particles_mcp.domain.core.statements import Statement
from particles_mcp.domain.core.vocabulary import Kind
from particles_mcp.domain.extraction import lasting_markers
from particles_mcp.domain.extraction.kinds import kind_of
from particles_mcp.domain.extraction.subjects import subjects_of
from particles_mcp.domain.text.sentences import plain_spaces, split_sentences

# More prose than this is a task's specification, or a document pasted without any mark.
_TYPED_CHARS = 1_500
_MAX_PARAGRAPH_CHARS = 5_000
_MAX_SENTENCE_CHARS = 500
_REMARK_CHARS = 80

_QUOTED = r"""`[^`]*`|"[^"]*"|“[^”]*”"""


class _Clause(NamedTuple):
    """Words less their lead-in. The flags say what that lead-in announced."""

    text: str
    to_remember: bool = False
    informing: bool = False
    is_rule: bool = False


def lasting_statements(text: str) -> list[Statement]:
    """Return the standing instructions, corrections, preferences and decisions in a turn of the user's.

    `quote` is the user's sentence, and `content` is that sentence less its filler.
    """
    paragraphs = own_paragraphs(text)
    if paragraphs and _points_at_a_paste(paragraphs[-1]) and text.rstrip().endswith(paragraphs[-1][-20:]):
        paragraphs = paragraphs[-1:]
    explicit_only = sum(map(len, paragraphs)) > _TYPED_CHARS
    if explicit_only:
        # Around a paste, the user's own words come first or last.
        paragraphs = [edge for edge in (paragraphs[0], paragraphs[-1]) if len(edge) <= _MAX_PARAGRAPH_CHARS]
    found: dict[str, Statement] = {}
    spaced = plain_spaces(text)
    for statement in _statements(paragraphs, explicit_only):
        at = spaced.find(statement.quote)
        quote = text[at : at + len(statement.quote)] if at >= 0 else statement.quote
        found.setdefault(statement.content.casefold(), statement._replace(quote=quote))
    return list(found.values())


def opens_with_a_request_to_remember(text: str) -> bool:
    """Whether a prompt begins like "Remember that" or "From now on", as even a script's may."""
    opening = _without_lead_in(text[:_MAX_SENTENCE_CHARS], _Clause(""))
    return opening.to_remember or any(map(lasting_markers.HENCEFORTH.starts, (text, opening.text)))


def _statements(paragraphs: list[str], explicit_only: bool) -> Iterator[Statement]:
    lead = list_lead = _Clause("")
    has_asked = has_commission = False
    has_request = any(_is_request(text) for each in paragraphs for _, text in split_sentences(each))
    for paragraph in paragraphs:
        if isinstance(paragraph, ListItem):
            lead = list_lead
        sentences = [
            (at, text) for at, text in split_sentences(paragraph) if len(text) <= _MAX_SENTENCE_CHARS
        ]
        has_commission = has_commission and isinstance(paragraph, ListItem)
        for index, (start, sentence) in enumerate(sentences):
            clause = _without_lead_in(sentence, lead)
            # A bare "No." or "Remember this:" speaks for the next sentence.
            lead = _Clause("") if clause.text else clause
            list_lead = list_lead if isinstance(paragraph, ListItem) else lead
            if not (has_request or explicit_only) and lasting_markers.GENERAL_ORDER.starts(clause.text):
                clause = clause._replace(is_rule=True)
            # What stands under a question is usually its subject, unless a lead-in shows the user's voice.
            may_be_pasted = has_asked or _is_in_another_hand(paragraph, paragraphs[0])
            may_be_a_term = has_commission and not lasting_markers.WAY_OF_WORKING.within(sentence)
            is_in_doubt = (may_be_pasted or may_be_a_term) and clause.text == sentence
            found = _lasting_part(clause, explicit_only or is_in_doubt)
            explicit_only = explicit_only or lasting_markers.BRIEF.starts(clause.text)
            if not found:
                has_commission = has_commission or lasting_markers.COMMISSION.starts(clause.text)
                continue
            content, kind = found
            quote = sentence
            for at, following in sentences[index + 1 : index + 2]:
                if at <= start + len(sentence) + 2 and _is_reason(following):
                    content, quote = f"{content} {following}", paragraph[start : at + len(following)]
            yield Statement(content, kind, quote=quote, subjects=subjects_of(content))
        has_asked = has_asked or _asks_about_a_text(paragraph)


def _asks_about_a_text(paragraph: str) -> bool:
    """Whether this is a question, other than a polite request that points at nothing."""
    return paragraph.endswith(("?", "？")) and (not _is_request(paragraph) or " this" in paragraph)


def _is_in_another_hand(paragraph: str, opening: str) -> bool:
    """Whether this is written properly, under a remark that was typed with no capital and no full stop."""
    is_casual = opening[0].islower() and opening[-1].isalpha() and len(opening) <= _REMARK_CHARS
    if not (is_casual and paragraph[0].isupper() and paragraph.endswith(".")):
        return False
    # A bare "ok", a request or a rule introduces nothing.
    remark = _without_lead_in(f"{opening}, ", _Clause(""))
    return (
        bool(remark.text)
        and not _is_request(opening)
        and not _lasting_part(_without_lead_in(opening, _Clause("")), False)
    )


def _is_request(sentence: str) -> bool:
    return lasting_markers.REQUEST.starts(_without_lead_in(sentence[:_MAX_SENTENCE_CHARS], _Clause("")).text)


def _without_lead_in(sentence: str, lead: _Clause) -> _Clause:
    _, to_remember, informing, is_rule = lead
    text = re.sub(r"^\*\*([^*]+)\*\*", r"\1", sentence)
    if afterthought := lasting_markers.REMEMBER_AFTER.pattern.search(text):
        text, to_remember = text[: afterthought.start()], True
    while True:
        if match := lasting_markers.RULES_AHEAD.pattern.match(text):
            is_rule = True
        elif match := lasting_markers.REMEMBER.pattern.match(text):
            to_remember = True
        elif match := lasting_markers.INFORMING.pattern.match(text):
            informing = True
        elif not (match := lasting_markers.FILLER.pattern.match(text)):
            return _Clause(text, to_remember, informing, is_rule)
        # "Could you always ...?" is an instruction, whatever its punctuation.
        if re.match(r"(?i)(?:can|could|would) you ", match[0]):
            text = text.removesuffix("?")
        text = text[match.end() :].lstrip()


def _lasting_part(clause: _Clause, explicit_only: bool) -> tuple[str, Kind] | None:
    """Return the lasting text and its kind: the whole sentence, or its end after a one-off request."""
    candidates = [clause]
    bare = _blank_quotations(clause.text)
    cut = lasting_markers.CLAUSE_BREAK.pattern.search(bare)
    if (
        cut
        and not lasting_markers.DOUBTFUL.within(bare)
        and not lasting_markers.NOT_ASSERTED.within(bare[: cut.start()])
    ):
        candidates.append(_without_lead_in(clause.text[cut.end() :], _Clause("")))
    for candidate in candidates:
        text = _without_request(candidate.text)
        if kind := _lasting_kind(candidate._replace(text=text), explicit_only):
            return _capitalised(text), kind
    return None


def _without_request(text: str) -> str:
    bare = _blank_quotations(text)
    if statement := lasting_markers.STATEMENT_THEN_TASK.pattern.match(bare):
        return text[: statement.end()]
    tail = lasting_markers.REQUEST_TAIL.pattern.search(bare)
    return text[: tail.start()] if tail else text


def _lasting_kind(clause: _Clause, explicit_only: bool) -> Kind | None:
    text = _blank_quotations(clause.text).replace("**", "")
    kind = _marked_kind(clause._replace(text=text), explicit_only)
    return kind if kind and _stands_alone(text, min_words=2 if clause.is_rule else 3) else None


def _marked_kind(clause: _Clause, explicit_only: bool) -> Kind | None:
    text = clause.text
    if not clause.to_remember and lasting_markers.FEATURE.within(text):
        return None
    if lasting_markers.EXPLICIT_RULE.starts(text):
        return "rule"
    if lasting_markers.CHORE.starts(text):
        return None
    if clause.is_rule and not explicit_only:
        return "preference" if lasting_markers.PREFERENCE.starts(text) else "rule"
    if explicit_only and not clause.to_remember:
        return None
    if lasting_markers.RULE.starts(text) or (
        clause.informing and lasting_markers.CORRECTED_TOOL.starts(text)
    ):
        return "rule"
    if lasting_markers.LIFTED.starts(text) and not lasting_markers.STORY.within(text):
        return "rule"
    if not clause.to_remember and lasting_markers.STORY.within(_without_reason(text)):
        return None
    if lasting_markers.PREFERENCE.starts(text):
        return "preference"
    if lasting_markers.DECISION.starts(text):
        return "decision"
    is_setup = lasting_markers.PRACTICE.starts(text) or (
        clause.informing and lasting_markers.SETUP.starts(text)
    )
    if not is_setup and not clause.to_remember:
        return None
    # What was meant to last must not fade in days, as an event does.
    kind = kind_of(text)
    return "fact" if kind == "event" else kind


def _stands_alone(text: str, min_words: int) -> bool:
    """Whether this is a whole assertion, true beyond the moment, that needs nothing said before it."""
    assertion = _without_reason(text)
    is_whole = len(text.split()) >= min_words or (not text.isascii() and len(text) >= 6)
    return (
        is_whole
        and not re.search(r"[?？]|[:：]\W*$|, (?:right\W*$|(?:is|are|does) (?:it|that|this|they) )", text)
        and not lasting_markers.DOUBTFUL.within(assertion)
        and not lasting_markers.TAKEN_BACK.within(text)
        and not lasting_markers.PASSING.within(assertion)
        and not lasting_markers.DEPENDENT.starts(assertion)
    )


def _without_reason(text: str) -> str:
    """Cut off the reason, which may well be about today, or point back at its rule."""
    return re.split(r"(?i),? (?:because|since|otherwise) |, (?:it|they|we|that|i)\b", text, maxsplit=1)[0]


def _is_reason(sentence: str) -> bool:
    return lasting_markers.REASON.starts(sentence) and not sentence.endswith(("?", ":"))


def _blank_quotations(text: str) -> str:
    """Overwrite quoted text, keeping its length, so that it cannot pass for the user's wording."""
    return re.sub(_QUOTED, lambda quoted: "X" * len(quoted[0]), text)


def _capitalised(text: str) -> str:
    """Capitalise the first word, but only if it cannot be a name: `pnpm` must stay as it is."""
    is_common = re.match(
        r"(?:we|i|the|our|my|you|always|never|use|do|don|from|in|when\w*|all|make)\b(?![-./])", text
    )
    return text[0].upper() + text[1:] if is_common else text


_BLOCK = r"""(?xs)
      (?P<fence>`{3,}+|~{3,}+|"{3}|'{3}) .*? (?:(?P=fence)|\Z)
    | (?m:^) [ \t]*+ <(?P<tag>[A-Za-z][\w-]{0,40}+) (?:[ ][^<>\n]{0,200})? > .*? (?:</(?P=tag)>|\Z)
    | <!-- .*? (?:-->|\Z)
"""
_GAP = "\x00"

# Nothing marks where such a paste ends, so it takes the rest of the turn.
_PASTE_START = r"""(?xi)
      \#{1,6}[ ] | [-=_*]{3} | diff[ ]--git | @@[ ] | \+\+\+[ ] | Traceback[ ]\( | [⏺●⎿]
    | (?:from|to|subject|fwd?|sent|user|human|assistant|system|claude):[ ] | begin[ ]forwarded
    | \[pasted | \[?\d{1,2}:\d\d | [\w .]{1,30}[ ]\[?\d{1,2}:\d\d[ ]?(?:[ap]m)?\]?$
"""

_REPORTED = rf"""(?xi)
    \b (?: {lasting_markers.SAYS}|reads|sent(?:[ ]me)?(?:[ ]this)?|states?|quote
         | (?:summari[sz]e|translate|proofread|rewrite|rephrase|here(?:'s|[ ]is)|pasted|copied|forwarded
             |e-?mail|message|comment|review|text|page|article|readme|docs?|prompt|ticket|issue|output)
           \b[^.:!?]{{0,40}}
       ) :[ ]
"""

# A line that ends by pointing at someone's words, with no colon: "Ana wrote this, any thoughts?"
_POINTING = r"""(?xi)
    \b (?: (?:says|said|wrote|sent(?:[ ]me)?|posted|pasted|copied)[ ]th(?:is|ese) | this[ ](?:is[ ])?from )
    \b [^.!?]{0,60} [.?]? (?:[ ]\w+\?)? $
"""

# A remark that makes a quotation of all that stands before it: an arrow, or "that's what their doc claims".
_POINTING_BACK = rf"""(?xim)
    (?: ^ | (?<=[.!][ ]) )
    (?: (?:<-+|←|\^+)[ ](?!remember)
      | th(?:at|is)(?:['’]?s|[ ]is)[ ]
        (?: from | what[ ](?!i\b|we\b)[^.!?\n]{{1,40}}[ ]{lasting_markers.SAYS} )\b )
"""

# A line that presents a text, with no colon: "Here is the bot's prompt".
_PRESENTING = r"(?i)(?:here|below)(?:['’]?s| is| are) [^.!?:]{1,60}(?:\.(?= |$)|$)"

_AHEAD = r"\b (?: th(?:is|ese) | following | below | from\b[^.:!?]{0,60} ) :[ ]$"

_MACHINE_LINE = r"""(?x)
      (?:[ ]{4}|\t) (?!\s*[-*][ ])
    | \s* (?: [>|$+{}\#] | -[^\s] | // | /\* | \[?\d{4}-\d\d-\d\d | \d+\s*[|→\t] | \S+:\d+
            | npm[ ](?:ERR|WARN) | \[?(?:ERROR|WARN(?:ING)?|INFO|DEBUG|FATAL)[\] ]
            | (?:error|warning|hint|help|remote): )
    | .{0,200}? (?: [ ](?:ERROR|WARN(?:ING)?|INFO|DEBUG)[ ][-|] | [a-z](?:Error|Warning):[ ] )
"""

# After a colon, only a list of the user's own points is still their voice.
_OWN_LIST = r"(?i)\b(?:few|some|two|three|couple(?: of)?|more) (?:things?|rules?|notes|reminders)\W{0,3}:\W*$"

_BULLET = r"\s*(?:[-*•]|\d{1,2}[.)])\s+"


class ListItem(str):
    """A paragraph that had a bullet or a number in front."""

    __slots__ = ()


def own_paragraphs(text: str) -> list[str]:
    """Return the paragraphs and list items that the user wrote, without code, logs or quotations."""
    paragraphs: list[list[str]] = [[]]
    for line in _own_lines(plain_spaces(text)):
        current = paragraphs[-1]
        if current and _is_wrapped(current[-1], line):
            current.append(line)
        else:
            paragraphs.append([line])
    return [_without_bullet(joined) for lines in paragraphs if (joined := " ".join(lines).strip())]


def typed_and_pasted(text: str) -> tuple[str, str]:
    """Split a turn into what the user may have typed, and what they surely pasted. For a model to read.

    It can tell what follows a plain colon, so that counts as typed, unless it is long or said to be quoted.
    """
    lines, typed, pasted = iter(plain_spaces(text).split("\n")), [], []
    own = list(filter(None, _own_lines(plain_spaces(text), trusts_colons=len(text) <= _TYPED_CHARS)))
    if own and _points_at_a_paste(own[-1]) and text.rstrip().endswith(own[-1][-20:]):
        own = own[-1:]
    for words in own:
        for line in lines:
            before, found, after = line.partition(words)
            pasted += [before, after]
            if found:
                break
        typed.append(words)
    return "\n".join(typed), "\n".join(filter(str.strip, [*pasted, *lines]))


def _without_bullet(paragraph: str) -> str:
    bullet = re.match(_BULLET, paragraph)
    return ListItem(paragraph[bullet.end() :]) if bullet else paragraph


def _is_wrapped(line: str, following: str) -> bool:
    return len(line) > 60 and line[-1] not in ".!?:" and following[:1].islower()


def _own_lines(text: str, *, trusts_colons: bool = False) -> Iterator[str]:
    introduced = in_output = False
    for raw in _after_quotation(re.sub(_BLOCK, f"\n{_GAP}\n", text)).split("\n"):
        line = raw.strip().removesuffix("\\").rstrip()
        if not line:
            in_output = False
            yield ""
        elif re.match(_PASTE_START, line):
            return
        elif line == _GAP or line.startswith(">"):
            introduced = False
            yield ""
        elif introduced:
            return
        elif in_output or re.match(_MACHINE_LINE, raw):
            in_output = True
            yield ""
        elif (paste := _paste_within(line)) is not None:
            yield line[:paste]
            return
        else:
            is_quoting = not trusts_colons or re.search(f"{_REPORTED}|{_AHEAD}", f"{line[-200:]} ")
            announces = (line.endswith((":", "：")) and is_quoting) or _points_at_a_paste(line)
            introduced = (announces and not _opens_own_list(line[-100:])) or _presents_a_text(line)
            yield line


def _after_quotation(text: str) -> str:
    remark = re.search(_POINTING_BACK, text)
    return text[remark.start() :] if remark else text


def _points_at_a_paste(line: str) -> bool:
    return bool(re.search(_POINTING, line[-200:]))


def _presents_a_text(line: str) -> bool:
    return bool(re.fullmatch(_PRESENTING, line)) and not _opens_own_list(f"{line.rstrip('.')}:")


def _opens_own_list(line: str) -> bool:
    is_lead_in = not _without_lead_in(line.rpartition(". ")[2].replace("**", ""), _Clause("")).text
    return is_lead_in or bool(re.search(_OWN_LIST, line))


def _paste_within(line: str) -> int | None:
    """Return where a quotation starts that runs on past this line, or that has no closing mark."""
    if reported := re.search(_REPORTED, line):
        return reported.end()
    if (opening := re.match(_PRESENTING, line)) and opening[0] != line and _presents_a_text(opening[0]):
        return opening.end()
    if line.count('"') % 2:
        return line.rindex('"')
    return line.rindex("“") if line.count("“") > line.count("”") else None
