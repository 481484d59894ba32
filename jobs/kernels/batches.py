"""Many lines in one record. A record costs microseconds to shuffle, however short it is.

A line goes to the batch that the hash of its key gives, so equal keys meet in one reducer call.
With `|` for the separator U+001E, a record is `17  ->  line | line | ...`.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import repeat
from operator import mod
from zlib import crc32

SEPARATOR = "\x1e"
# For a job that is run alone. It suits lists of up to some tens of millions of words.
BATCHES = 64


def in_batches(
    keys: Iterable[str], lines: Iterable[str], batches: int, separator: str = SEPARATOR
) -> Iterator[tuple[int, str]]:
    """The number of each batch that gets any of the lines, with those lines joined."""
    lines_of: dict[int, list[str]] = defaultdict(list)
    numbers = map(mod, map(crc32, map(str.encode, keys)), repeat(batches))
    deque(map(list.append, map(lines_of.__getitem__, numbers), lines), maxlen=0)
    return zip(lines_of, map(separator.join, lines_of.values()))


def lines_in(values: Iterable[str]) -> list[str]:
    return SEPARATOR.join(values).split(SEPARATOR)


def keys_of(lines: Iterable[str]) -> list[str]:
    return [line.partition("\t")[0] for line in lines]


def in_shares(lines: Iterable[str], characters: int) -> Iterator[list[str]]:
    """The lines in lists of about so many characters."""
    share, held = list[str](), 0
    for line in lines:
        share.append(line)
        held += len(line)
        if held >= characters:
            yield share
            share, held = [], 0
    if share:
        yield share
