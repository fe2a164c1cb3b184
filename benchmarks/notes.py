"""Draw beliefs at random from memory folders, for a reader to judge each one alone.

python -m benchmarks.notes FOLDER... [--each 10] [--seed 0]

A belief, read up to 600 characters, is right if it makes sense, does not mislead, and is not a description
that was taken for a rule.
"""

import argparse
import random
from contextlib import suppress
from pathlib import Path

from particles_mcp.domain.core.errors import InputError
from particles_mcp.formats.markdown.document import read_markdown
from particles_mcp.service.sources.materials import MARKDOWN, files_under, read_file


def beliefs_in(folder):
    notes = []
    for path in files_under(str(folder), MARKDOWN):
        with suppress(InputError):  # A harvest too leaves out a file whose encoding cannot be told.
            notes.append(read_file(path, "memory_file"))
    documents = (read_markdown(note.text, note.details.indexed, note.source) for note in notes)
    return [statement for document in documents for statement in document.statements]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--each", type=int, default=10, help="how many to draw from each folder")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for folder in options.folders:
        beliefs = beliefs_in(folder)
        print(f"\n{folder.name}: {len(beliefs)} beliefs")
        for belief in random.Random(options.seed).sample(beliefs, min(options.each, len(beliefs))):
            print(f"- [{belief.kind}] {belief.content}")


if __name__ == "__main__":
    main()
