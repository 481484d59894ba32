"""Makes the bundled list again: `python input/make_list.py [SCOWL_FOLDER] > input/scowl-60.tsv`."""

import re
import sys
from pathlib import Path

LEVELS = (10, 20, 35, 40, 50, 55, 60)


def levels_of_words(folder: Path) -> dict[str, int]:
    """Each lower-case word of a to z, with the lowest level that has it."""
    levels: dict[str, int] = {}
    for level in LEVELS:
        for part in ("english-words", "american-words"):
            for entry in (folder / f"{part}.{level}").read_bytes().splitlines():
                if re.fullmatch(b"[a-z]+", entry):
                    levels.setdefault(entry.decode(), level)
    return levels


if __name__ == "__main__":
    scowl = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/dict/scowl")
    print("word\tlevel")
    for word, level in sorted(levels_of_words(scowl).items()):
        print(f"{word}\t{level}")
