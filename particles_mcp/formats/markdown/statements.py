"""Which parts of a section of Markdown are statements."""

import re

from particles_mcp.domain.core.vocabulary import Kind, word_set
from particles_mcp.domain.extraction.kinds import is_checklist, is_standing, outlasts_its_place
from particles_mcp.domain.extraction.subjects import names_a_topic
from particles_mcp.domain.text.phrases import code
from particles_mcp.domain.text.wording import (
    forbids_what_follows,
    governs,
    is_complete_lead_in,
    is_foreign,
    is_imperative,
    is_sentence,
    is_step,
    needs_earlier_text,
    opens_with_condition,
    opens_with_pointer,
    split_entry,
    word_count,
)
from particles_mcp.formats.markdown.blocks import Block, is_only_links, opens_struck_out, plain
from particles_mcp.formats.markdown.prose import (
    CHECKBOX,
    LABELLED,
    TARGET_CHARS,
    Outline,
    TextDraft,
    attach_riders,
    draft_paragraph,
    is_label,
    is_setting,
    opening_of,
    stands_alone,
)

DATE = re.compile(r"\d{4}[-/.年]\d\d?[-/.月]\d")
_LISTS = ("bullet_list", "ordered_list")
_NUMBERING = re.compile(r"^\W*(?:step )?\d+(?:\.\d+)*[.):]? +|^[^\w`.@/~❌🚫✗⛔]+", re.IGNORECASE)
_UNSPOKEN_COLUMN = re.compile(r"description|details|notes?|meaning|purpose|value|what.*|#|", re.IGNORECASE)
_EXAMPLE = re.compile(r"(?:[^:.]{1,80}: ){0,3}(?:[\w-]+ ){0,3}examples?(?: \w+| \(.*?\))?: ", re.IGNORECASE)
_RUNS_INTO_CODE = re.compile(r"(?:, run|, use|\b(?:with|via|like|as|e\.g\.))$")
_ANNOUNCES = re.compile(r"(?:[?:？：]|\bthe following(?: \w+){0,2}\.)$")
_SAYS_NOTHING = re.compile(
    r"(?i)(?:[\w ]*(?:ed|date|更新)[:：] ?)?\d{4}-\d\d-\d\d\W*|(?:none(?: \w+){,2}|n/a|tbd)\W*|\[[^\]]*\]"
)
_SERIAL = re.compile(r"\W*(?:[A-Za-z]{,4}-?\d{1,2}|\d{4}-\d\d-\d\d|[\da-f-]{7,})\W*")
_NO_STATEMENTS = re.compile(r"(?:table of )?contents|toc", re.IGNORECASE)


def draft_section(blocks: list[Block], headings: tuple[str, ...], memory_type: str) -> list[TextDraft]:
    """The statements in the `blocks` under `headings`.

    A file with a `memory_type` has one topic: its "Why:" explains its opening statement, however far above.
    """
    if headings and _NO_STATEMENTS.fullmatch(headings[-1]):
        return []
    titles = tuple(_NUMBERING.sub("", heading) for heading in headings)
    # "Step 2" does not say of what, but the heading above it does.
    tasks = [title for title, below in zip(titles, headings[1:], strict=False) if is_step(below)]
    outline = Outline(titles, task=tasks[0] if tasks else "", memory_type=memory_type)
    runs = _runs(blocks, outline, in_list=False)
    if memory_type not in ("", "feedback") and headings and any(block.kind in _LISTS for block in blocks):
        # A memory's closing advice is about all of it, and not about its last section's first item.
        drafts = [draft for run in runs for draft in attach_riders([run], one_topic=True)]
    else:
        drafts = attach_riders(runs, one_topic=bool(memory_type))
    return [draft for draft in drafts if _is_worth_keeping(draft)]


def _is_worth_keeping(draft: TextDraft) -> bool:
    if draft.rider:
        return draft.rider != "Why" and stands_alone(draft.content)
    lead = draft.content.partition(": ")[0]
    if draft.content.endswith((":", "：")):
        return False
    if lead.startswith(("This ", "That ", "It ")) and opens_with_pointer(lead) and not governs(lead, ""):
        return False
    return draft.kind == "playbook" or not _EXAMPLE.match(draft.content)


def _runs(blocks: list[Block], outline: Outline, in_list: bool) -> list[list[TextDraft]]:
    """The drafts of each paragraph, together with those of any block that it leads in to."""
    runs: list[list[TextDraft]] = []
    lead: TextDraft | None = None
    outer, heads = outline, False
    for previous, block, following in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        run: list[TextDraft] = []
        next_lead = None
        if block.kind == "paragraph":
            # A memory has one topic, so a long paragraph of it is one argument.
            is_argument = outline.memory_type and len(block.text) > TARGET_CHARS / 2
            groups = draft_paragraph(block, in_list, bool(is_argument) or outline.memory_type == "feedback")
            if groups and following and following.kind == "code":
                groups[-1] = groups[-1]._replace(content=_RUNS_INTO_CODE.sub(r"\g<0>:", groups[-1].content))
            if groups and following and _leads_in(groups[-1], block, following, in_list):
                next_lead = groups.pop()
            if lead and (heads or not groups) and governs(lead.content, ""):
                # "Never" over paragraphs, or over further lead-ins, holds until something takes its place.
                outline = outer.below(lead)
            elif next_lead and (is_label(block) or governs(next_lead.content, "")):
                outline = outer
            heads = is_label(block)
            # What points back at a whole list or table is not about its last item.
            before = runs[-1] if previous and previous.kind in ("paragraph", "code") else []
            run = _prose(groups, outline.below(lead), in_list or lead is not None, before, previous is None)
        elif block.kind in _LISTS:
            run = _list(block, outline, lead, nested=in_list)
        elif block.kind == "table":
            run = _table(block, outline.below(lead))
        elif block.kind == "code":
            run = _code(block, outline, lead, first=block is blocks[0] and not in_list)
        if lead:
            runs[-1] += _with_lead(lead, run, outline)
        if not lead or next_lead:
            runs.append([] if lead else run)
        lead = next_lead
    return runs


def _leads_in(last: TextDraft, paragraph: Block, following: Block, in_list: bool) -> bool:
    if last.content.endswith((":", "：")) or not last.content:
        return True
    if following.kind == "paragraph":
        return is_label(paragraph) and not is_sentence(last.content)
    if following.kind in _LISTS and forbids_what_follows(last.content):
        return True
    return in_list or is_label(paragraph) or not is_sentence(last.content)


def _with_lead(lead: TextDraft, run: list[TextDraft], outline: Outline) -> list[TextDraft]:
    """`run`, after its lead-in where that is a statement too and none of the run repeats it."""
    if lead.rider:
        run = [draft._replace(rider=lead.rider) for draft in run]
    content = lead.content.rstrip(":：")
    repeated = any(content.rstrip(".") in draft.content for draft in run)
    if repeated and not (content.endswith(".") and stands_alone(content) and not governs(content, "")):
        return run
    whole = is_sentence(content) if content == lead.content else is_complete_lead_in(content)
    own = lead._replace(content=content if content == lead.content else f"{content}.")
    return [*_prose([own], outline, False, [], True), *run] if whole else run


def _prose(
    groups: list[TextDraft], outline: Outline, listed: bool, before: list[TextDraft], first: bool
) -> list[TextDraft]:
    """The statements among `groups`, labelled as needed. One that points back joins the last of `before`.

    In the `first` paragraph under a heading, an opening "It" or "This" is what the heading names.
    """
    drafts: list[TextDraft] = []
    for group in groups:
        content = group.content
        if group.rider or (outline.memory_type == "feedback" and is_foreign(content) and not listed):
            drafts += [group.under("" if group.rider else outline.label(content, False))] if content else []
        elif _SAYS_NOTHING.fullmatch(content):
            continue
        elif _ANNOUNCES.search(content):
            if content.endswith(":") and is_complete_lead_in(content[:-1]):
                drafts += _prose([group._replace(content=f"{content[:-1]}.")], outline, listed, before, first)
        elif stands_alone(content) and not (outline.leads and is_setting(content)):
            # "No retries" may be true of only one thing, and a line with no stop may be no sentence.
            is_clipped = content.startswith("No ") or (is_foreign(content) and content[-1] not in ".!。！")
            drafts.append(group.under(outline.label(content, needed=is_clipped)))
        elif (
            not listed
            and needs_earlier_text(opening_of(content))
            and not (first and content.startswith(("It", "This")))
        ):
            earlier = drafts or before
            if earlier and len(earlier[-1].content) + len(content) <= 1.5 * TARGET_CHARS:
                earlier[-1] = earlier[-1].followed_by(group)
        elif (
            (listed and word_count(content) > 0)
            or is_sentence(content)
            or LABELLED.match(content)
            or word_count(content) > 7
        ):
            label = outline.label(content, needed=True)
            if label or (word_count(content) > 2 and not opens_with_pointer(content)):
                drafts.append(group.under(label))
    return drafts


def _list(block: Block, outline: Outline, lead: TextDraft | None, nested: bool) -> list[TextDraft]:
    inner = outline.below(lead)
    # Any lead-in may be a condition, in words that we do not know. A whole sentence is a statement instead.
    if lead and word_count(lead.content) < 25 and not lead.content.endswith((".", "。")):
        inner = inner._replace(parent=lead.content if nested or names_a_topic(lead.content) else "")
    label, items = inner.label("", needed=True), [_item_text(item) for item in block.children]
    whole, kind = _as_one(block, items, label, is_led=lead is not None)
    is_journal = len(items) > 2 and all(DATE.match(item) for item in items)
    if whole and not is_journal and all(items) and len(whole) <= _WHOLE_CHARS:
        start = lead.start if lead else block.children[0].children[0].start
        return [TextDraft(whole, start, block.end, kind).under(label)]
    runs = [attach_riders(_runs(item.children, inner, True), one_topic=True) for item in block.children]
    if kind == "playbook" or is_journal:
        # A day's entry, or a step of a procedure too long to keep whole, means little without the rest.
        runs = [
            [draft for draft in run if _has_code(item) or outlasts_its_place(draft.content)]
            for item, run in zip(block.children, runs, strict=True)
        ]
    return attach_riders(runs, one_topic=False)


def _table(table: Block, outline: Outline) -> list[TextDraft]:
    header, *rows = table.children
    columns = [plain(cell[:TARGET_CHARS]) for cell in header.cells]
    # Rows that are known by a serial number, a date or a hash are records to look up, not things to know.
    if len(rows) > 2 and columns[0] != "#" and all(_SERIAL.fullmatch(row.cells[0]) for row in rows):
        return []
    drafts = []
    for row in rows:
        if row.end - row.start > 3 * TARGET_CHARS:
            continue
        cells = [(column, plain(cell)) for column, cell in zip(columns, row.cells, strict=False)]
        said = [(column, cell) for column, cell in cells if cell.strip("-–— ") and column != "#"]
        struck = opens_struck_out(row.cells[0]) and not cells[0][1]
        if struck or len({cell for _, cell in said}) < 2 or all(map(is_only_links, row.cells)):
            continue
        first, *rest = (
            cell if _UNSPOKEN_COLUMN.fullmatch(column) else f"{column}: {cell}" for column, cell in said
        )
        draft = TextDraft(f"{first} — {'; '.join(rest)}", row.start, row.end)
        drafts.append(draft.under(outline.label(first, needed=True)))
    return drafts


def _code(block: Block, outline: Outline, lead: TextDraft | None, first: bool) -> list[TextDraft]:
    """TextDraft statements from code that has words to introduce it: a comment, a lead-in or a heading."""
    inner = outline.below(lead)
    if _is_shell(block) and (commands := _commented_commands(block)):
        return [
            command._replace(kind="playbook").under(inner.label(command.content, needed=True))
            for command in commands
        ]
    inline = _inline_code(block)
    if inline and lead:
        if word_count(lead.content) > 3 and needs_earlier_text(lead.content):
            return []
        needed = word_count(lead.content) < 4 or opens_with_pointer(lead.content)
        draft = TextDraft(inline, lead.start, block.end).under(lead.content)
        return [draft.under(outline.label(lead.content, needed))]
    if inline and first and _is_shell(block) and (label := outline.label(inline, needed=True)):
        return [TextDraft(inline, block.end - len(block.text.lstrip()), block.end, "playbook").under(label)]
    return []


_WHOLE_CHARS = 1_500
_PROCEDURE = re.compile(
    r"(?i)\b(?:steps?|order|\w*flow|process|procedure|how)\b|(?:^|: )(?:to|before|after) "
)
_RULES = re.compile(r"(?i)\b(?:rules|guidelines|conventions|principles|never|always)\b")


def _as_one(block: Block, items: list[str], label: str, is_led: bool) -> tuple[str, Kind | None]:
    """Word a list as one statement, if it is one thought: steps, a checklist or the parts of something."""
    # A step that introduces a command of its own stands alone, and must outlive an edit of the others.
    if len(items) < 2 or not label or all(map(_has_code, block.children)):
        return "", None
    title = label.rpartition(": ")[2]
    if is_checklist(title) or all(CHECKBOX.match(item) for item in items):
        if is_checklist(title) or opens_with_condition(title):
            return "; ".join(CHECKBOX.sub("", item).rstrip(".") for item in items), "rule"
        return "; ".join(item.rstrip(".") for item in items), "event"
    if block.kind == "ordered_list" and _is_procedure(title, items):
        return " ".join(f"({number}) {item}" for number, item in enumerate(items, 1)), "playbook"
    whole = "; ".join(item.rstrip(",;.。") for item in items)
    if len(whole) > 2 * TARGET_CHARS:
        return "", None
    if _is_thin_catalogue(items):
        return whole, "fact"
    fragments = [item for item in items if not (stands_alone(item) or is_setting(item) or is_standing(item))]
    are_names = all(word_count(item) < 5 and not LABELLED.match(item) for item in items)
    are_parts = (is_led and 2 * len(fragments) >= len(items)) or (are_names and fragments == items)
    return (whole if are_parts or all(item.endswith(",") for item in items[:-1]) else ""), None


def _has_code(item: Block) -> bool:
    return any(child.kind == "code" for child in item.children)


def _is_thin_catalogue(items: list[str]) -> bool:
    """Whether `items` are commands or names with a few words each, too little to be of use one by one."""
    entries = [entry for item in items if ": " not in item and (entry := split_entry(item))]
    thin = [
        name
        for name, description in entries
        # A path or a number makes an entry worth finding, and correcting, by itself.
        if not name[0].isupper()
        and word_count(description) < 9
        and not re.search(r"\w/|\d", name + description)
    ]
    return len(entries) == len(items) > 2 and len(thin) >= len(items) / 2


def _is_procedure(title: str, items: list[str]) -> bool:
    """Whether numbered items are steps. People also number rules and facts, which must stay apart."""
    facts = [item for item in items if is_sentence(item) and not (is_imperative(item) or is_foreign(item))]
    apart = {*facts, *filter(is_standing, items)}
    return not _RULES.search(title) and (bool(_PROCEDURE.search(title)) or 2 * len(apart) < len(items))


def _item_text(item: Block) -> str:
    """A list item on one line, with any command or list under it. Empty if it has anything else."""
    parts = []
    for child in item.children:
        if child.kind in _LISTS:
            inner = [_item_text(nested) for nested in child.children]
            parts.append(f"({'; '.join(inner)})" if all(inner) else "")
        elif child.kind == "paragraph":
            is_void = is_only_links(child.text) or opens_struck_out(child.text)
            parts.append("" if is_void else plain(child.text))
        else:
            parts.append(_inline_code(child) if child.kind == "code" else "")
    return " ".join(parts) if all(parts) else ""


_MAX_LINES = 5
_MAX_SNIPPET_CHARS = 160
_SHELLS = word_set("bash sh shell zsh fish console terminal powershell pwsh ps1 cmd bat")
_PROGRAM = re.compile(
    r"^\s*(?:\$ |\./|(?:npm|npx|pnpm|yarn|bun|deno|node|uv|uvx|pip|poetry|python3?|pytest|ruff|make|just"
    r"|task|cargo|go|git|gh|docker|kubectl|mvn|gradle|dotnet|bundle|rake|mix|composer|cmake|cd)\b(?![/.:]))",
    re.MULTILINE,
)
_DRAWING = re.compile(r"[─-╿]|\|--|`--")
_LINE = re.compile(r"\S(?:\\\n|.)*")
_TRAILING_COMMENT = re.compile(r"\s#\s(?=[^\"']*$|[A-Z])")


def _is_shell(block: Block) -> bool:
    """Whether `block` holds commands, going by its language or else by its first line."""
    unmarked = block.language in ("", "text", "txt")
    named = block.language in _SHELLS or (unmarked and _PROGRAM.search(block.text[:200]) is not None)
    return named and not _DRAWING.search(block.text)


def _inline_code(block: Block) -> str:
    """A short block as code spans on one line. Empty for a listing or a drawing."""
    if len(block.text) > TARGET_CHARS or _DRAWING.search(block.text):
        return ""
    lines = [_one_line(line) for line in _LINE.findall(block.text)]
    if len(lines) > _MAX_LINES or not lines:
        return ""
    if _is_shell(block):
        return ", then ".join(map(code, lines))
    return code(" ".join(lines)) if len(block.text) <= _MAX_SNIPPET_CHARS else ""


def _commented_commands(block: Block) -> list[TextDraft]:
    """One draft for each comment in a shell block, with the commands under it or beside it."""
    drafts: list[TextDraft] = []
    comment: TextDraft | None = None
    commands: list[str] = []
    end = 0

    def close() -> None:
        if comment and 0 < len(commands) <= _MAX_LINES:
            drafts.append(
                comment._replace(content="; ".join(commands), end=block.start + end).under(comment.content)
            )
        commands.clear()

    for line in _LINE.finditer(block.text):
        if block.text.count("\n", end, line.start()) > 1 or (commands and line[0].startswith("#")):
            close()
            comment = None
        end = line.end()
        here = TextDraft(_one_line(line[0][:TARGET_CHARS]), block.start + line.start(), block.start + end)
        if len(line[0]) > TARGET_CHARS or here.content.startswith("#!"):
            comment = None
        elif here.content.startswith("#"):
            words = here.content.strip("#=- ")
            comment = comment or here._replace(content="")
            if len(comment.content) < TARGET_CHARS:
                comment = comment._replace(content=f"{comment.content} {words}".strip())
        elif beside := _TRAILING_COMMENT.search(here.content):
            command = here._replace(content=code(here.content[: beside.start()]))
            drafts.append(
                command.under(here.content[beside.end() :]).under(comment.content if comment else "")
            )
        else:
            commands.append(code(here.content))
    close()
    return [draft for draft in drafts if word_count(draft.content) > 1]


def _one_line(command: str) -> str:
    return " ".join(command.replace("\\\n", " ").split()).removeprefix("$ ")
