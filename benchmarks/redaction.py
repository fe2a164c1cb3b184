"""How much real text redaction masks, and how many made-up secrets it misses.

Usage: python -m benchmarks.redaction tests/domain/secrets/secret_forms.txt TURNS.jsonl FOLDER [--show]

A blind set of forms is run once, before it joins the tests' forms.
"""

import argparse
import base64
import json
import random
import string
import uuid
from pathlib import Path

from particles_mcp.domain.secrets.redact import redact

MAX_FILE_BYTES = 200_000
WORDS = ("maple", "river", "falcon", "tango", "winter", "copper", "orbit", "velvet")


def passwords(rng):
    first, second = rng.sample(WORDS, 2)
    number = rng.randrange(10, 100)
    return [
        f"{first.title()}20{number}!",
        f"{first}20{number}",
        f"{first}-{second.title()}-{number}",
        f"{first}-{second}-{number}",
        first.title().replace("e", "3").replace("o", "0").replace("a", "4") + second.title(),
        "".join(rng.choices(string.ascii_letters + string.digits, k=14)),
        "".join(rng.choices(string.ascii_letters + string.digits + "!@#%^&*", k=16)),
    ]


def keys(rng):
    return [
        rng.randbytes(16).hex(),
        str(uuid.UUID(bytes=rng.randbytes(16))),
        "".join(rng.choices(string.ascii_letters + string.digits, k=32)),
        base64.b64encode(rng.randbytes(32)).decode(),
    ]


def report_missed(path, show):
    """Each line is a form with `{password}` or `{key}` in it. Six characters of either end are a miss."""
    rng = random.Random(1)
    forms = [line.replace("\\n", "\n") for line in path.read_text(encoding="utf-8").splitlines()]
    tried = missed = 0
    for form in forms:
        hole, values = ("{password}", passwords(rng)) if "{password}" in form else ("{key}", keys(rng))
        for value in values:
            masked = redact(form.replace(hole, value))
            tried += 1
            if value[:6] in masked or value[-6:] in masked:
                missed += 1
                if show:
                    print(f"  {masked!r}")
    print(f"{path}: {missed} of {tried} secrets missed, in {len(forms)} forms")


def report_masked(path, pattern, show):
    """The texts are the `text` fields of a JSONL file, or the files in a folder."""
    if path.is_dir():
        files = (one for one in path.rglob(pattern) if one.is_file() and one.stat().st_size < MAX_FILE_BYTES)
        texts = [file.read_text(encoding="utf-8", errors="replace") for file in sorted(files)]
    else:
        texts = [json.loads(line)["text"] for line in path.read_text(encoding="utf-8").split("\n") if line]
    changed = [(text, masked) for text in texts if (masked := redact(text)) != text]
    pairs = (pair for both in changed for pair in zip(*(text.split("\n") for text in both), strict=True))
    lines = [after for before, after in pairs if before != after]
    for line in lines if show else ():
        at = max(0, line.find("[REDACTED]") - 60)
        print(f"  {line[at : at + 110].strip()}")
    total = sum(text.count("\n") + 1 for text in texts)
    print(f"{path}: {len(changed)} of {len(texts):,} texts and {len(lines)} of {total:,} lines masked")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="JSONL files, folders, or .txt files of forms")
    parser.add_argument("--glob", default="*", help="which files of a folder to read")
    parser.add_argument("--show", action="store_true", help="print each masked line and each miss")
    options = parser.parse_args()
    for path in options.paths:
        if path.suffix == ".txt":
            report_missed(path, options.show)
        else:
            report_masked(path, options.glob, options.show)


if __name__ == "__main__":
    main()
