"""What a command's output says about how it ended."""

from particles_mcp.domain import diagnostics
from particles_mcp.domain.diagnostics import CAUSE, HINT, MESSAGE, NOTHING, TEST
from particles_mcp.domain.intake import without_escapes
from particles_mcp.domain.tallies import verdict

# Tools report at the start or at the end, so the middle of a long output is not read.
_END_CHARS = 40_000
_END_LINES = 400
_MAX_LINE_CHARS = 300
_MAX_ERRORS = 3
_CHAINS = ("During handling of the above exception", "The above exception was the direct cause")
# Without these, the error before them could be any other.
_SEQUELS = (
    *("symbol:", "left:", "right:", "Expected:", "Received:", "expected:", "got:", "Actual:", "but was:"),
)
_SURE_TESTS = ("FAILED ", "--- FAIL", "FAIL ", "FAIL: ", "not ok ", "rspec ./")
_LABELS = (
    *("error:", "error[", "error response from", "error ts", "cmake error", "conflict ("),
    *("  | exceptiongroup:", "** (", "fatal:", "panic:", "npm err", "traceback (most recent call last)"),
)
_ABSENT_AT_END = ("command not found", ": not found")
_ABSENT = (": no module named", "no rule to make target")


def error_lines(output: str, *, guess: bool = True) -> list[str]:
    """Up to three lines that say what went wrong, most telling first. When none clearly does, a `guess`."""
    lines = _lines(output)
    weighed = _weighed(lines)
    best = max((weight for weight, _ in weighed), default=NOTHING)
    if best < TEST and not guess:
        return []
    if best == NOTHING:
        return [_tidy(line) for line in lines if not line.startswith("Exit code ")][-1:]
    floor = TEST if best >= TEST else best
    found = [(weight, _tidy(line)) for weight, line in weighed if weight >= floor]
    errors = [line for _, line in sorted(found, key=lambda each: -each[0])]
    # Which test failed says more than a third error does.
    tests = [line for weight, line in found if weight == TEST][:1]
    first = list(dict.fromkeys(errors))[: _MAX_ERRORS - 1]
    return list(dict.fromkeys(first + tests + errors))[: _MAX_ERRORS if best >= HINT else 1]


def looks_failed(output: str) -> bool:
    """For when the exit code is unknown. In doubt it says no."""
    lines = _lines(output)
    verdicts = {verdict(line.strip()) for line in lines}
    if "failed" in verdicts or any(map(_is_sure_failure, lines)):
        return True
    # Tests that pass may well log errors.
    return "passed" not in verdicts and any(map(_is_likely_failure, lines))


def summary_line(output: str) -> str:
    """The line in which the tool sums up, such as `12 passed in 0.3s`, or ""."""
    lines = [line.strip() for line in _lines(output)[-40:]]
    summaries = [line for line in lines if verdict(line)]
    # Some tools end on an empty group of tests, or on a bare "OK".
    counts = [line for line in summaries if "pass" in line and " 0 passed" not in line and line != "PASS"]
    failures = [line for line in summaries if verdict(line) == "failed"]
    return next((_tidy(line.strip("=# ℹ")) for line in reversed(failures or counts or summaries)), "")


def _lines(output: str) -> list[str]:
    if len(output) > 2 * _END_CHARS:
        output = f"{output[:_END_CHARS]}\n{output[-_END_CHARS:]}"
    output = without_escapes(output)
    # A progress bar rewrites its line after a carriage return.
    lines = [line.rstrip().rpartition("\r")[2][:_MAX_LINE_CHARS] for line in output.split("\n")]
    lines = [line for line in lines if line.strip()]
    return lines if len(lines) <= 2 * _END_LINES else lines[:_END_LINES] + lines[-_END_LINES:]


def _weighed(lines: list[str]) -> list[tuple[int, str]]:
    """Each line's weight, in the light of the lines around it."""
    weighed: list[tuple[int, str]] = []
    in_traceback = False
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        weight = diagnostics.weigh(line)
        text, following = line.strip(), after.strip()
        if text.startswith('File "') and ", line " in text:
            in_traceback = True
        elif in_traceback and line.startswith(" ") and not diagnostics.is_exception(text):
            weight = NOTHING
        elif in_traceback:
            weight, in_traceback = CAUSE if text.partition(":")[0].count(" ") == 0 else weight, False
        elif _opens_a_cause(before, line):
            weight = CAUSE
        elif following.startswith("--> ") and not text.startswith("warning"):
            weight, line = CAUSE, f"{following[4:]}: {text}"
        elif following.startswith("^") and not following.strip("^~ "):
            weight = NOTHING
        elif _heads_a_message(before.strip()) and weight < TEST:
            weight = MESSAGE
        elif text.startswith(_SEQUELS) and _extend_last_error(weighed, text):
            weight = NOTHING
        if weight >= MESSAGE and text.endswith(":") and following and not following.startswith("at "):
            line = f"{line} {following}"
        weighed.append((TEST if following.startswith(_CHAINS) else weight, line))
    return weighed


def _opens_a_cause(before: str, line: str) -> bool:
    """The first of a run of pytest's `E` lines, or the message of a Rust panic."""
    if line.startswith("E  "):
        return before.partition(" ")[0] != "E" and "File " not in line[:12]
    return "panicked at " in before and before.endswith(":")


def _heads_a_message(text: str) -> bool:
    """Gradle's heading, or Jest's for a test."""
    return text == "* What went wrong:" or (text.startswith("● ") and text != "● Console")


def _extend_last_error(weighed: list[tuple[int, str]], sequel: str) -> bool:
    for at in range(len(weighed) - 1, max(len(weighed) - 5, -1), -1):
        weight, line = weighed[at]
        if weight >= MESSAGE:
            weighed[at] = weight, line if sequel in line else f"{line} {sequel}"
            return True
    return False


def _is_sure_failure(line: str) -> bool:
    text = line.strip()
    if text.startswith(_SURE_TESTS):
        return "# TODO" not in text
    if "_test.go:" in text and line.startswith(" "):
        # Go prints what passing tests log in the same form.
        return False
    return line.startswith("E   ") or ("error" in text and ":" in text and diagnostics.weigh(line) == CAUSE)


def _is_likely_failure(line: str) -> bool:
    lower = line.lower()
    if lower.startswith(_LABELS) or lower.endswith(_ABSENT_AT_END) or any(each in lower for each in _ABSENT):
        return not lower.startswith("warn")
    if lower.startswith(("bash: ", "sh: ", "zsh: ", "/bin/bash: ", "/bin/sh: ")) and "denied" in lower:
        return True
    program, _, message = lower.partition(": ")
    if " " not in program and (message.startswith("error: ") or line.endswith("Stop.")):
        return True
    if ": " not in line or line.startswith(" "):
        return False
    is_compiled = line.partition(":")[0].endswith(".go")
    return is_compiled or diagnostics.is_exception(line) or diagnostics.weigh(line) == CAUSE


def _tidy(line: str) -> str:
    return " ".join(line.removeprefix("E  ").strip().removeprefix("| ").split())[:_MAX_LINE_CHARS]
