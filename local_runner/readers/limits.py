"""Limits on input. All are far above what real files need, and docs/input.md states them.

The limit on a word's letters is in `jobs/kernels/cleaning.py`, because tasks apply it too.
"""

MIB = 1 << 20

# A whole list, or its JSON, may be on one line.
LINE_CHARACTERS = 32 * MIB
JSON_CHARACTERS = 64 * MIB
JSON_DEPTH = 64
# The syntax tree of a source file takes about a hundred times the memory of its text.
SCRIPT_CHARACTERS = 8 * MIB

# These apply to files that are held in memory. Pairs and ladders are streamed, with no limit.
FILE_BYTES = 256 * MIB
FILE_LINES = 20_000_000
# Hunspell's rules for some languages make billions of forms.
FORMS_A_STEM = 100_000
# With more text than this in all, lists with an entry on each line are cleaned by a job.
SMALL_LIST_BYTES = 7_000_000

# Real word lists compress 3 to 30 times. Only padding and repeated text compress much more.
EXPANSION_RATIO = 200
EXPANSION_FREE_BYTES = 16 * MIB
# Twice what `xz -9` needs.
XZ_MEMORY_BYTES = 128 * MIB


def too_many_bytes() -> str:
    return f"holds more than {FILE_BYTES // MIB} MiB, which is the limit"
