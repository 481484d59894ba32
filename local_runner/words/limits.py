"""Bounds on input. All are far above real use, and docs/input.md states them."""

MIB = 1 << 20

# A word of n letters has n wildcard keys of n letters each.
WORD_LETTERS = 256
# A whole list, or its JSON, may be on one line.
LINE_CHARACTERS = 32 * MIB
JSON_CHARACTERS = 64 * MIB
JSON_DEPTH = 64

# For files that are held whole. A file of pairs streams, and may be of any size.
FILE_BYTES = 256 * MIB
FILE_LINES = 20_000_000

# Word lists shrink to between a third and a thirtieth; only padding and repeats do far better.
EXPANSION_RATIO = 200
EXPANSION_FREE_BYTES = 16 * MIB
# Twice what `xz -9` needs.
XZ_MEMORY_BYTES = 128 * MIB
