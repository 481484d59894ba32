"""Prints `naughty-words.txt`, from the unpacked npm package `naughty-words`. See README.md."""

import json
import sys
import textwrap
from pathlib import Path

HEADER = """\
# From the List of Dirty, Naughty, Obscene, and Otherwise Bad Words, © 2012–2020 Shutterstock, Inc.
# Licence: CC BY 4.0, in NAUGHTY-WORDS-LICENSE.txt. README.md says what was changed."""
# English words on the list whose usual meaning is harmless.
HARMLESS = {"domination", "escort", "hardcore", "scat", "skeet", "snatch", "suck", "sucks"}


def main(folder: Path) -> None:
    print(HEADER)
    for path in sorted(folder.glob("*.json")):
        entries = json.loads(path.read_text("utf-8"))
        if isinstance(entries, list):
            words = {entry.lower() for entry in entries if " " not in entry} - HARMLESS
            print(f"[{path.stem.partition('-')[0]}]")
            print(textwrap.fill(" ".join(sorted(words)), 100, break_on_hyphens=False))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
