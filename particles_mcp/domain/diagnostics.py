"""How much one line of a command's output tells of a failure."""

from particles_mcp.domain.tallies import verdict

NOTHING, SUMMARY, HINT, TEST, MESSAGE, CAUSE = range(6)
"""From least to most: a count, a line that sounds bad, a failed test's name, an error, a diagnostic."""

_EXCEPTIONS = ("Error", "Exception", "Failure", "Exit", "Interrupt", "NotFound", "DoesNotExist", "Violation")
_LEADS = ("Caused by: ", "Uncaught ", "Unhandled exception. ", "PHP ", "** (", "[ERROR] ", "[error] ", "e: ")
_LABELS = (
    *("error:", "error[", "error ", "fatal:", "fatal error", "panic:", "parse error:", "e: ", "err!"),
    *("npm err! ", "npm error ", "conflict (", "! [rejected]", "! [remote rejected]", "cmake error"),
    *("err_pnpm", "✘ [error]", "× ", "╰─▶ ", "[error] ", "segmentation fault", "would reformat"),
)
_TESTS = (
    *("FAILED ", "FAIL: ", "FAIL ", "--- FAIL", "● ", "not ok ", "rspec ./", "✖ ", "✕ ", "✗ ", "✘ "),
    "Failed ",
)
_COMPARISONS = (
    *("Expected:", "Received:", "expected:", "got:", "Actual:", "left:", "right:", "Expected ", "expected "),
    *("Failed asserting", "Assert.", "Assertion with", "assertion ", "undefined method", "expect(received)"),
)
_SYSTEM_ERRORS = (
    *("command not found", ": not found", "no such file or directory", "permission denied"),
    *("undefined reference to", "no rule to make target", "missing separator", "address already in use"),
    *("cannot connect to", "connection refused", "no module named", "syntax error", "is not recognized as"),
    *("no space left", "could not resolve host", "unbound variable", "port is already allocated"),
)
_TROUBLE = (
    *("error", "fail", "cannot", "can't", "could not", "couldn't", "unable to", "not found", "denied"),
    *("invalid", "missing", "refused", "timed out", "unknown", "unexpected", "no such", "no files"),
    *("not set", "killed", "undefined", "unrecognized", "conflict", "abort", "must ", "required"),
    *("not installed", "mismatch"),
)
_BOILERPLATE = (
    *("a complete log of this run", "for more information", "exit code ", "exit status ", "traceback (most"),
    *("during handling of", "the above exception", "error: failed to push", "collect2:", "failing tests"),
    *("error: subprocess-exited", "linker command failed", "failed to execute goal", "compilation error"),
    *("test suite failed to run", "re-run maven", "to see the full stack", "[help 1]", "error during build"),
    *("error: recipe", "error: script", "error collecting", "error: usage:", "error: |-", "errors during"),
    "error during collection",
)
_NPM_DETAILS = ("code", "errno", "syscall", "path", "command", "location", "workspace", "to", "npm", "did")
_ASIDES = ("warning", "warn", "note:", "hint:", "help:", "info", "debug", "npm warn", "npm notice", "[warn")
_QUOTES = (
    *("at ", 'File "', "raise ", "throw ", "except ", "return ", "assert ", "def ", "if ", "from "),
    *("import ", ">", "|", "^", "= ", "-->", "//", "✓", "✔", "√", "PASS", "ok ", "+ ", "- ", "___", "==="),
    *("⎯", "❯ "),
)


def weigh(line: str) -> int:
    """`line` still has its indentation."""
    text = line.strip()
    lower = text.lower()
    if not text or lower.startswith(_ASIDES):
        return NOTHING
    if verdict(text) == "failed":
        return SUMMARY
    if text.startswith("| ") and ": " in text and is_exception(text[2:]):
        # A member of one of Python's exception groups.
        return CAUSE
    if _is_quoted(text) or verdict(text):
        return NOTHING
    if any(phrase in lower for phrase in _BOILERPLATE) or _is_npm_detail(lower):
        return NOTHING
    if line.startswith("E  "):
        return CAUSE if line[:5].rstrip() != "E" and not line.startswith("E   File") else _detail(text[1:])
    if (message := _after_place(text)) is not None:
        return _weigh_placed(line, message)
    if _names_a_test(text):
        return TEST
    if is_exception(text) or (lower.startswith(_LABELS) and not line.startswith("    ")):
        return MESSAGE
    if any(phrase in lower for phrase in _SYSTEM_ERRORS) or _is_labelled(lower):
        return MESSAGE if ": " in text and not line.startswith("    ") else HINT
    if text.startswith(_COMPARISONS):
        return MESSAGE
    return HINT if any(word in lower for word in _TROUBLE) and not text.endswith((";", "{")) else NOTHING


def is_exception(text: str) -> bool:
    """As in `KeyError: 'id'`, `java.io.IOException` or `Error [ERR_X]: why`."""
    if text.startswith('Exception in thread "'):
        return True
    for lead in _LEADS:
        text = text.removeprefix(lead)
    head, _, rest = text.partition(" ")
    is_marked = head.endswith((":", ")")) or not rest or rest.startswith("[")
    name = head.rstrip(":)").replace("::", ".").replace("\\", ".")
    return is_marked and name.endswith(_EXCEPTIONS) and name.replace(".", "").isidentifier()


def _after_place(text: str) -> str | None:
    """What follows a position such as `a.c:3:5:`, `a.ts(3,5):` or ESLint's `3:5`, if the line has one."""
    for lead in _LEADS:
        text = text.removeprefix(lead)
    head, _, rest = text.partition(" ")
    file = head.rstrip("0123456789:,()[]")
    position = head[len(file) :]
    if not position.strip(":,()[]") or not rest.strip():
        return None
    if file:
        is_file = "." in file.replace("\\", "/").rpartition("/")[2] or file.endswith("file")
        is_position = position[0] in ":(" and not file.startswith("http")
        return rest.strip().removeprefix("- ") if is_file and is_position else None
    return rest.strip() if position.count(":") == 1 and rest.split()[0] in ("error", "warning") else None


def _is_rule_code(word: str) -> bool:
    """As in `F401` or `PLR0913`."""
    letters = word.rstrip(":").rstrip("0123456789")
    return letters.isalpha() and letters.isupper() and 3 <= len(word.rstrip(":")) - len(letters) <= 4


def _weigh_placed(line: str, message: str) -> int:
    lower = message.lower()
    if lower.startswith(("in ", "note", "info", "+0x")) or "Warning: " in message:
        return NOTHING
    if lower.startswith("warn") or " " not in message:
        return SUMMARY
    is_error = lower.startswith(("error", "fatal error")) or _is_rule_code(message.split()[0])
    return CAUSE if is_error or line.startswith(("e: ", "[ERROR] ")) else MESSAGE


def _detail(text: str) -> int:
    """Pytest indents the explanation of an assertion, but at times the exception too."""
    return (
        CAUSE if is_exception(text.strip()) or text.strip().startswith(("assert ", "fixture ")) else NOTHING
    )


def _is_quoted(text: str) -> bool:
    number, _, rest = text.partition(" ")
    is_numbered = number.rstrip("|").isdigit() and (number.endswith("|") or rest.lstrip().startswith("|"))
    return is_numbered or text.startswith(_QUOTES) or " PASSED" in text or text.endswith(" ... ok")


def _is_npm_detail(lower: str) -> bool:
    words = lower.split(maxsplit=3)
    return lower.startswith(("npm err!", "npm error")) and (len(words) < 3 or words[2] in _NPM_DETAILS)


def _names_a_test(text: str) -> bool:
    is_error = text.startswith("ERROR ") and ".py" in text.split()[1]
    is_unittest = text.startswith("ERROR: test") and text.endswith(")")
    is_listed = text.startswith(_TESTS) and not text.startswith(
        ("● Console", "Failed to", "Failed asserting")
    )
    return (
        is_error
        or is_unittest
        or is_listed
        or (text.startswith("× ") and text.endswith("ms"))
        or text.endswith((" FAILED", "...Failed"))
    )


def _is_labelled(lower: str) -> bool:
    """As in `psql: error: why`."""
    return lower.partition(": ")[2].startswith(("error", "fatal"))
