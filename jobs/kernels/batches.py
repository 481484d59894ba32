"""Many lines in one record. A record costs microseconds to shuffle, however short it is.

A line goes to the batch that the hash of its key gives, so equal keys meet in one reducer call.
With `|` for the separator U+001E, a record is `17  ->  line | line | ...`.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, repeat
from operator import mod
from typing import Any
from zlib import crc32

from wordladder.jobs.kernels.records import Record

SEPARATOR = "\x1e"
# For a job that is run alone. It suits lists of up to some tens of millions of words.
BATCHES = 64
_MOST_LINES_AT_ONCE = 256


def in_batches(keys: Iterable[str], lines: Iterable[str], batches: int) -> Iterator[Record]:
    """A record for each batch that gets any of the lines."""
    lines_of: dict[int, list[str]] = defaultdict(list)
    numbers = map(mod, map(crc32, map(str.encode, keys)), repeat(batches))
    deque(map(list.append, map(lines_of.__getitem__, numbers), lines), maxlen=0)
    return as_records(lines_of)


def as_records(lines_of: Mapping[Any, list[str]]) -> Iterator[Record]:
    return zip(map(str, lines_of), map(SEPARATOR.join, lines_of.values()))


def lines_in(values: Iterable[str]) -> list[str]:
    return SEPARATOR.join(values).split(SEPARATOR)


def keys_of(lines: Iterable[str]) -> list[str]:
    return [line.partition("\t")[0] for line in lines]


def in_shares(lines: Iterable[str], characters: int) -> Iterator[list[str]]:
    """The lines in lists of about so many characters."""
    rest, share, held, count = iter(lines), list[str](), 0, 1
    while some := list(islice(rest, count)):
        share += some
        held += (size := sum(map(len, some)))
        # The shorter the lines are, the more of them are taken at a time.
        count = min(2 * count, count * characters // (16 * size + 1) + 1, _MOST_LINES_AT_ONCE)
        if held >= characters:
            yield share
            share, held = [], 0
    if share:
        yield share
