"""Whether a text warns of a command that is being run.

It must name that very command, with no option or operand that the run lacks, and say something against it
or about it. A text that only says to run it is no news to an agent that is running it.
A ban may also name it in its own words, as "never force-push" does `git push --force`.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from particles_mcp.domain.activity.commands import Run, runs_in
from particles_mcp.domain.text.sentences import NEGATIVE, split_sentences

FORBIDS, PRECEDES, DESCRIBES = 3, 2, 1
_SPAN = re.compile(r"`([^`\n]{1,200})`")
_CODE = "\ufffc"
# Each looks at the words on one side of the command, in which other code is masked.
_AGAINST = rf"""(?ix)(?:\b(?:{NEGATIVE}|instead\sof|rather\sthan)\b|❌|禁止|不要)
    (?::|(?:\sever)?,[^.;:,{_CODE}]{{1,40}},)?
    (?P<gap>[^.;:,—–(){_CODE}]{{0,40}})(?:{_CODE}[\s,/]*(?:n?or\s|and\s)?)*$"""
_THEN_AGAINST = rf"(?ix)\s?(?:\w+\s){{0,2}}(?:{NEGATIVE})\b|\s?[はを][^。]{{0,12}}(?:禁止|ない)"
_BEFORE = r"(?ix)\bbefore\s(?:\w+\s){0,2}$"
_BAN = rf"(?ix)\b(?:{NEGATIVE})\b([^.;:,—–()]{{1,80}})"
_PLACEHOLDER = re.compile(r"[<>{}$*…\s]|\.\.\.|^[A-Z_:]{2,}$")
_LEAST_WORDS = 3
_VERB_WITHIN = 3
_TOWARDS = ("to", "on", "into", "onto", "against")


class Caution(NamedTuple):
    """A sentence that warns of a command. Of two, the greater is the more worth telling."""

    force: int
    precision: int
    """How many of the command's words it names."""
    text: str


def caution_in(text: str, runs: Sequence[Run]) -> Caution | None:
    """Return the strongest warning of one of the runs, with the sentence after it, which often says why."""
    prose = re.sub(r"(?s)```.*?(?:```|$)", "", text).replace("**", "")
    found = []
    for paragraph in re.split(r"\n\s*(?:\n|[-*+] |\d+\. )", prose):
        sentences = [sentence for _, sentence in split_sentences(paragraph)]
        for at, sentence in enumerate(sentences):
            spanned = _with_spans(sentence, runs)
            if weight := _weight(spanned, runs) or _weight_in_words(spanned, runs):
                found.append(Caution(*weight, " ".join(sentences[at : at + 2])))
    return max(found, key=lambda caution: caution[:2], default=None)


def _word_count(text: str) -> int:
    return len(re.findall(r"\w\S*", text))


def _with_spans(sentence: str, runs: Sequence[Run]) -> str:
    """Put backticks around a command that was typed without, where it cannot be ordinary words."""
    names = "|".join(re.escape(run.name) + ("" if " " in run.name else "(?= -)") for run in runs)
    bare = rf"`[^`]*`|(?<![\w/-])((?:{names})(?: --?[A-Za-z][\w=-]*)*)(?![\w-])"
    return re.sub(bare, lambda match: f"`{match[1]}`" if match[1] else match[0], sentence)


def _weight(sentence: str, runs: Sequence[Run]) -> tuple[int, int] | None:
    """Return the force and the precision with which a sentence warns, if it does."""
    weights, followed = [], 0
    for span, run in _naming(sentence, runs):
        before, after = (
            _SPAN.sub(_CODE, side) for side in (sentence[: span.start()], sentence[span.end() :])
        )
        words = span[1].split()
        if force := _force(before, after, words, run):
            weights.append((force, len(words)))
        elif all(word in run.words or _PLACEHOLDER.search(word) for word in words):
            followed = max(followed, len(words))
    # "Never a bare `pytest`: use `uv run pytest`" is not for one who does.
    return max((weight for weight in weights if weight[1] >= followed), default=None)


def _weight_in_words(sentence: str, runs: Sequence[Run]) -> tuple[int, int] | None:
    """Weigh a sentence that bans a run without spelling it out. It ranks below one that does."""
    # A command in backticks has been weighed already. A lone option or operand has not.
    if any(_naming(sentence, runs)):
        return None
    prose = _SPAN.sub(lambda span: "." if " " in span[1] else span[1], sentence).lower()
    bans = (re.findall(r"-{0,2}\w+(?:-\w+)*", ban) for ban in re.findall(_BAN, prose))
    return (
        (FORBIDS, 0) if any(_is_banned(run, ban, prose) for ban in bans for run in runs if run.role) else None
    )


def _is_banned(run: Run, ban: Sequence[str], sentence: str) -> bool:
    """Whether the words after a "never" give the run's option, or its verb with an option or a target.

    The verb alone is too common a word: "never add tests" is not about `git add tests`.
    """
    verb = run.name.rpartition(" ")[2]
    options = [word.partition("=")[0] for word in run.arguments if word.startswith("-")]
    for option in set(options).intersection(ban[:3]):
        # Many programs have a `--force`, and few a `--no-verify`.
        if option.startswith("--") and ("-" in option[2:] or verb in sentence):
            return True
    words = [part for word in ban for part in word.split("-") if part]
    forms = rf"{re.escape(verb)}(?:e?s|\w?ing)?"
    at = next((at for at, word in enumerate(words) if re.fullmatch(forms, word)), None)
    if at is None or " " not in run.name:
        return False
    # In "never amend a commit", the option is what is done.
    if f"--{words[0]}" in options:
        return True
    names = {option[2:].partition("-")[0] for option in options if option.startswith("--")}
    before, after = words[:at][-1:], words[at + 1 : at + 5]
    targets = {word.rpartition(":")[2] for word in run.arguments if not word.startswith("-")}
    return at <= _VERB_WITHIN and (
        any(word.removesuffix("ly") in names for word in before + after[:2])
        # A shorter word, such as "the", is no option's name.
        or any(len(word) > 3 and _has_word(options, f"--{word}") for word in before)
        or any(link in _TOWARDS and target in targets for link, target in pairwise(after))
    )


def _force(before: str, after: str, words: Sequence[str], run: Run) -> int:
    against = re.search(_AGAINST, before[-200:])
    if len(words) == 1 and "/" not in words[0]:
        # A program's name stands in all sorts of sentences, as in "never keep secrets in `git`".
        return FORBIDS if against and _word_count(against["gap"]) <= 2 else 0
    if against or (run.role and re.match(_THEN_AGAINST, after)):
        return FORBIDS
    if run.role in ("check", ""):
        return 0
    if re.search(_BEFORE, before[-40:]):
        return PRECEDES
    clause = re.split(r"[.;:—–]\s", before)[-1]
    goes_on = re.match(r" [^\W\d]", after) and _word_count(after) >= _LEAST_WORDS
    is_subject = goes_on and (not clause.strip(" -") or re.fullmatch(r"(?i)\W*(?:\w+ing|an? \w+) ", clause))
    # Every other note tells of a plain `git add` or `git push`, and few of `terraform apply`.
    is_notable = any(word.startswith("-") for word in words) or words[0] not in ("git", "gh")
    is_explained = re.match(r"(?::| [—–]) [a-z]", after) and _word_count(after) >= _LEAST_WORDS
    if is_subject or (is_notable and is_explained):
        return DESCRIBES
    if not is_notable or _word_count(clause) < _LEAST_WORDS:
        return 0
    # Imported here because its patterns take longer to compile than all the rest of a hook.
    from particles_mcp.domain.text.wording import is_imperative

    return 0 if is_imperative(clause) else DESCRIBES


def _naming(sentence: str, runs: Sequence[Run]) -> Iterator[tuple[re.Match[str], Run]]:
    """Yield each code span all of whose commands are being run, with the last of those runs."""
    for span in _SPAN.finditer(sentence):
        # `sleep()` is a function.
        named = () if re.match(r"[\w.]+\(", span[1]) else runs_in(span[1].removeprefix("$ "))
        found = [next((run for run in runs if _is_run_of(each, run)), None) for each in named]
        if found and all(found) and found[-1]:
            yield span, found[-1]


def _is_run_of(named: Run, run: Run) -> bool:
    if not (run.name == named.name or (run.name.startswith(f"{named.name} ") and not named.arguments)):
        return False
    needed = [*named.arguments, *(word for word in named.words[:1] if word == "sudo" or "=" in word)]
    return all(_PLACEHOLDER.search(word) or _has_word(run.words, word) for word in needed)


def _has_word(words: Sequence[str], wanted: str) -> bool:
    """Whether it is among the words. `-rf` is `-f -r`, and `-f` is `--force` but not `--force-with-lease`."""
    if not (wanted.startswith("-") and wanted.lstrip("-").isalpha()):
        return wanted.removeprefix("./").rstrip("/") in (
            word.removeprefix("./").rstrip("/") for word in words
        )
    short = {letter for word in words if re.fullmatch("-[A-Za-z]{1,4}", word) for letter in word[1:]}
    if wanted.startswith("--"):
        return wanted in (word.partition("=")[0] for word in words) or wanted[2] in short
    spelled_out = {word[2] for word in words if re.fullmatch("--[a-z]+", word)}
    return wanted in words or set(wanted[1:]) <= short | spelled_out
