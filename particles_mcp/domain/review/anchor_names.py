"""The paths, scripts, targets, symbols and versions that a belief names.

A name that was never in the repository is no anchor, so a wrong guess at one is usually harmless. The care
goes to prose that could match by accident.
"""

import re
from collections.abc import Iterator, Sequence

from particles_mcp.domain.review.anchors import Name, NameType
from particles_mcp.domain.review.versions import versions_in
from particles_mcp.domain.text.sentences import split_sentences

_SPAN = r"(?s)```.*?```|`[^`\n]+`"
_URL = r"\b[a-z]{2,10}://[^\s`)]+"
_TOKEN = r"(?:[\w.@~$*/+-]|(?<=/)\[[\w.]{1,40}\]|(?<=/)\(\w{1,40}\)(?=/))+"
_FILE = r".*\.[A-Za-z]\w{0,11}|(?:Make|Docker|Just|just|Gem|Rake|Proc|Jenkins|Vagrant|Pip)file"
_IDENTIFIER = r"(?a)[A-Za-z_]\w{2,79}"
_PLAINLY_CODE = r"\w*[A-Za-z0-9]_+[A-Za-z0-9]\w*|_+[a-z]\w+|\w*[a-z0-9][A-Z]\w*|[A-Z]{2,}[a-z]{2}\w*"

_VALUE = r"[^\s`]{1,200}"
_TARGET = r"(\w(?:[\w:./-]{0,80}\w)?)(?![\w=*<{-]|[:./][\w*<{])"
_SCRIPT = (
    r"(?<![\w-])(npm|pnpm|yarn|bun) +"
    rf"(?:(?:--filter|-F|-C|--dir|--cwd|--prefix|workspace) +{_VALUE} +|-{_VALUE} +){{0,4}}"
    rf"(run(?:-script)? +(?:-{_VALUE} +){{0,4}})?{_TARGET}"
)
_BUILT_IN = (
    "add|audit|bin|cache|ci|config|create|dedupe|dlx|exec|i|import|info|init|install|link|list|ls|outdated"
    "|pack|patch|prune|publish|rebuild|remove|run|store|uninstall|up|update|upgrade|version|why|workspaces?"
)
_RUNNERS: dict[str, NameType] = {"make": "make", "just": "just", "task": "task"}
_RUN = (
    r"(?<![\w./-])(make|just|task) +"
    rf"(?:-[Cf] +{_VALUE} +|-j *\d+ +|-{_VALUE} +|\w+={_VALUE} +){{0,4}}{_TARGET}"
)
# Outside a code span, "make release notes short" is English.
_LEADS_TO_COMMAND = (
    r"(?im)(?:\b(?:(?:re-?)?run(?:s|ning)?|ran|us(?:e|es|ing)|with|via|through|by|call|invoke|execute)"
    r"|command is|[:$&(\"']|^) *$"
)
_NAMED_TARGET = r"(?i)`([\w:./-]{1,80})` (?:make(?:file)? |npm |package )?(target|script)\b"

# An entry that opens with its day, after any headings, records that day and stays true.
_DATED_ENTRY = r"(?:^|: )\d{4}-\d\d-\d\d[ :]"
# Neither counts as part of a file's name, a colour or a longer id.
_DAY = r"(?a)(?<![\w/.-])\d{4}-\d\d-\d\d(?![\w/-]|\.\w)"
_COMMIT = r"(?a)(?<![\w#/.-])(?!ed25519)(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,12}(?![\w/-]|\.\w)"
# These speak of the present, though they say since when.
_STILL_HOLDS = r"(?i)(?:^|: )(?:always|never) |\b(?:as of|since|verified) \d{4}-"
_NEARBY = 48


def names_in(text: str, roots: Sequence[str] = ()) -> set[Name]:
    """Find the names that `text` relies on. An absolute path counts only under one of `roots`."""
    text = _without_records(re.sub(_URL, " ", text))
    for root in sorted(filter(None, roots), key=len, reverse=True):
        text = text.replace(f"{root}/", "./")
    code = {at for span in re.finditer(_SPAN, text) for at in range(*span.span())}
    return {*_commands(text, code), *_paths_and_symbols(text), *versions_in(text)}


def _without_records(text: str) -> str:
    """Leave out what tells of one day or one commit, since that stays true whatever becomes of its names.

    A day in a heading only says when the lines below were noted, and they may well speak of the present.
    """
    if re.search(_DATED_ENTRY, text):
        return ""
    if not (re.search(_DAY, text) or re.search(_COMMIT, text)):
        return text
    sentences = [sentence for _, sentence in split_sentences(text)]
    headings = "".join(sentences[:1]).rpartition(": ")[0]
    if re.search(_COMMIT, headings):
        return ""
    return "\n".join(map(_present_part, sentences))


def _present_part(sentence: str) -> str:
    if re.search(_STILL_HOLDS, sentence):
        return sentence
    if re.search(_COMMIT, sentence):
        return ""
    return ": ".join(part for part in sentence.split(": ") if not re.search(_DAY, part))


def _commands(text: str, code: set[int]) -> Iterator[Name]:
    """Find the scripts and targets that it runs. `code` holds the offsets that lie in code spans."""
    for match in re.finditer(_SCRIPT, text):
        tool, run, script = match.groups()
        if tool == "npm":
            run = run or script in ("test", "start", "stop", "restart")
        if run or (tool in ("pnpm", "yarn") and not re.fullmatch(_BUILT_IN, script)):
            yield Name("script", script)
    for match in re.finditer(_RUN, text):
        start = match.start()
        if start in code or re.compile(_LEADS_TO_COMMAND).search(text, max(0, start - _NEARBY), start):
            yield Name(_RUNNERS[match[1]], match[2])
    for match in re.finditer(_NAMED_TARGET, text):
        yield Name("make" if match[2].lower() == "target" else "script", match[1])


def _paths_and_symbols(text: str) -> Iterator[Name]:
    for match in re.finditer(_TOKEN, text):
        start, end = match.span()
        token = match[0].rstrip(".-")
        if token.startswith("**") and token.endswith("**"):
            token = token.strip("*")
        if len(token) > 240:
            continue
        if path := _path(token):
            yield Name("path", path)
        if "/" in token or "*" in token or _is_file_name(token):
            continue
        called = text.startswith("(", end) and not text.startswith("(s)", end)
        alone = text[start - 1 : start] == "`" and text[end : end + 1] in ("`", "(", ":", "<")
        for part in token.lstrip("@$").split("."):
            if not re.fullmatch(_IDENTIFIER, part):
                continue
            if alone or called or re.fullmatch(_PLAINLY_CODE, part):
                yield Name("word", part)


def _path(token: str) -> str:
    """Return the relative path that a token spells, or nothing."""
    path = re.sub(r"(?<=/)\*[*/.\w]*$", "", token.removeprefix("@").removeprefix("./"))
    parts = path.removesuffix("/").split("/")
    if {"", ".", ".."} & set(parts) or path[0] in "~$-" or "*" in path:
        return ""
    return path if "/" in path or re.fullmatch(_FILE, path) else ""


def _is_file_name(token: str) -> bool:
    """True of `test_cart.py`, whose stem is no symbol, and false of `Cart.total`."""
    return bool(re.search(r"\.(?:[a-z]{1,3}|json|ya?ml|toml|java|html|lock|scss|swift|proto)$", token))
