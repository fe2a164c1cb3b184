"""What a belief names that a repository might hold.

A name that was never in the repository is no anchor, so a wrong guess here is usually harmless. The care
goes to prose that could match by accident, and to names that the belief itself says are gone.
"""

import re
from collections.abc import Iterator, Sequence

from particles_mcp.domain.anchors import Name, NameType

_SPAN = re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL)
_URL = re.compile(r"\b[a-z]{2,10}://[^\s`)]+")
_TOKEN = re.compile(r"(?:[\w.@~$*/+-]|(?<=/)\[[\w.]{1,40}\]|(?<=/)\(\w{1,40}\)(?=/))+")
_FILE = re.compile(r".*\.[A-Za-z]\w{0,11}|(?:Make|Docker|Just|just|Gem|Rake|Proc|Jenkins|Vagrant|Pip)file")
_IDENTIFIER = re.compile(r"[A-Za-z_]\w{2,79}", re.ASCII)
_PLAINLY_CODE = re.compile(r"_*[A-Za-z0-9]+_+[A-Za-z0-9]\w*|_+[a-z]\w+|[a-z]{2}[a-z0-9]*[A-Z][a-z]\w*")
_HUMPED = re.compile(r"\w*[a-z0-9][A-Z]\w*|[A-Z]{2,}[a-z]{2}\w*")

_VALUE = r"[^\s`]{1,200}"
_TARGET = r"(\w(?:[\w:./-]{0,80}\w)?)(?![\w=*<{-]|[:./][\w*<{])"
_SCRIPT = re.compile(
    rf"(?<![\w-])(npm|pnpm|yarn|bun) +"
    rf"(?:(?:--filter|-F|-C|--dir|--cwd|--prefix|workspace) +{_VALUE} +|-{_VALUE} +){{0,4}}"
    rf"(run(?:-script)? +(?:-{_VALUE} +){{0,4}})?{_TARGET}"
)
_BUILT_IN = re.compile(
    "add|audit|bin|cache|ci|config|create|dedupe|dlx|exec|i|import|info|init|install|link|list|ls|outdated"
    "|pack|patch|prune|publish|rebuild|remove|run|store|uninstall|up|update|upgrade|version|why|workspaces?"
)
_RUNNERS: dict[str, NameType] = {"make": "make", "just": "just", "task": "task"}
_RUN = re.compile(
    rf"(?<![\w./-])(make|just|task) +(?:-[Cf] +{_VALUE} +|-j *\d+ +|-{_VALUE} +|\w+={_VALUE} +){{0,4}}{_TARGET}"
)
# Outside a code span, "make release notes short" is English.
_LEADS_TO_COMMAND = re.compile(
    r"(?:\b(?:(?:re-?)?run(?:s|ning)?|ran|us(?:e|es|ing)|with|via|through|by|call|invoke|execute|is)"
    r"|[:$&(\"']|^) *$",
    re.IGNORECASE | re.MULTILINE,
)
_NAMED_TARGET = re.compile(r"`([\w:./-]{1,80})` (?:make(?:file)? )?(target|script)\b", re.IGNORECASE)

_CLAUSE_END = re.compile(r"[.!?;](?=\s)|\n| [—–] |, (?:so|but|because)\b")
_GONE = re.compile(
    r"\b(?:removed|deleted|renamed|moved|dropped|replaced|retired|superseded|gone|obsolete|defunct|became"
    r"|(?:merged|split|folded|inlined) into|(?:migrated|switched) (?:away )?from|got rid of|used to (?:be|live)"
    r"|no longer|any ?more|(?:not|n['’]t|never) exist|(?:removal|deletion|rename) of|is now (?:called|named))\b",
    re.IGNORECASE,
)
_BEFORE_SUCCESSOR = re.compile(
    r"(?:\b(?:to|into|by|with|for|became|called|named|now|favou?r of|(?<!longer )(?<!not )(?<!t )use)|->|→)"
    r"(?: (?:the|a|at|in|new))* *[`*]*$",
    re.IGNORECASE,
)
_BEFORE_FORMER = re.compile(
    r"(?:\b(?:instead of|rather than|replaces|replacing|supersedes|formerly|previously|former|old"
    r"|there is no|there['’]s no)|[(,] ?(?:was|not))(?: (?:the|a|at|in|called|named))*:? *[`*]*$",
    re.IGNORECASE,
)
_AFTER_FORMER = re.compile(r"(?:\(\))?[`*]* *(?:->|→|is now\b)")
_REFERS_BACK = re.compile(r"\W*(?:it|they|this|that|these|those|both|now|since)\b", re.IGNORECASE)
_NEARBY = 48

_Mention = tuple[Name, int, int]


def names_in(text: str, roots: Sequence[str] = ()) -> set[Name]:
    """The names that `text` relies on. An absolute path counts only under one of `roots`."""
    text = _URL.sub(lambda url: " " * len(url[0]), text)
    for root in sorted(filter(None, roots), key=len, reverse=True):
        text = text.replace(f"{root}/", "./")
    code = {at for span in _SPAN.finditer(text) for at in range(*span.span())}
    mentions = [*_commands(text, code), *_paths_and_symbols(text, code)]
    if not mentions:
        return set()
    gone = {name.text for name in _said_to_be_gone(text, mentions)}
    # "src/old.py" and "old.py" are one file.
    gone |= {one.rpartition("/")[2] for one in gone}
    return {name for name, _, _ in mentions if name.text not in gone}


def _commands(text: str, code: set[int]) -> Iterator[_Mention]:
    for match in _SCRIPT.finditer(text):
        tool, run, script = match.groups()
        if tool == "npm":
            run = run or script in ("test", "start", "stop", "restart")
        if run or (tool in ("pnpm", "yarn") and not _BUILT_IN.fullmatch(script)):
            yield Name("script", script), *match.span()
    for match in _RUN.finditer(text):
        start = match.start()
        if start in code or _LEADS_TO_COMMAND.search(text, max(0, start - _NEARBY), start):
            yield Name(_RUNNERS[match[1]], match[2]), *match.span()
    for match in _NAMED_TARGET.finditer(text):
        yield Name("make" if match[2].lower() == "target" else "script", match[1]), *match.span()


def _paths_and_symbols(text: str, code: set[int]) -> Iterator[_Mention]:
    for match in _TOKEN.finditer(text):
        start, end = match.span()
        token = match[0].rstrip(".-")
        if token.startswith("**") and token.endswith("**"):
            token = token.strip("*")
        if len(token) > 240:
            continue
        if path := _path(token):
            yield Name("path", path), start, end
        if "/" in token or "*" in token or _is_file_name(token):
            continue
        called = text.startswith("(", end) and not text.startswith("(s)", end)
        alone = text[start - 1 : start] == "`" and text[end : end + 1] in ("`", "(", ":", "<")
        for part in token.lstrip("@$").split("."):
            if not _IDENTIFIER.fullmatch(part):
                continue
            if _PLAINLY_CODE.fullmatch(part) or (start in code and _HUMPED.fullmatch(part)):
                yield Name("symbol", part), start, end
            elif alone or called or _HUMPED.fullmatch(part):
                yield Name("word", part), start, end


def _path(token: str) -> str:
    path = re.sub(r"(?<=/)\*[*/.\w]*$", "", token.removeprefix("@").removeprefix("./"))
    parts = path.removesuffix("/").split("/")
    if {"", ".", ".."} & set(parts) or path[0] in "~$-" or "*" in path:
        return ""
    return path if "/" in path or _FILE.fullmatch(path) else ""


def _is_file_name(token: str) -> bool:
    """As `test_cart.py` is, whose stem is no symbol. `Cart.total` is not."""
    return bool(re.search(r"\.(?:[a-z]{1,3}|json|ya?ml|toml|java|html|lock|scss|swift|proto)$", token))


def _said_to_be_gone(text: str, mentions: Sequence[_Mention]) -> Iterator[Name]:
    prose = list(text)
    for name, start, end in mentions:
        if name.type != "word":
            prose[start:end] = "_" * (end - start)
        if _AFTER_FORMER.match(text, end) or _BEFORE_FORMER.search(text, max(0, start - _NEARBY), start):
            yield name
    # With the names blanked, `deleted.py` says nothing about itself.
    blanked = "".join(prose)
    ends = [match.end() for match in _CLAUSE_END.finditer(blanked)]
    previous = 0
    for first, last in zip([0, *ends], [*ends, len(text)], strict=True):
        if marker := _GONE.search(blanked, first, last):
            since = previous if _REFERS_BACK.match(blanked, first) else first
            for name, start, _ in mentions:
                if since <= start < last and not _BEFORE_SUCCESSOR.search(text, marker.start(), start):
                    yield name
        previous = first
