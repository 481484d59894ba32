"""The sums of `distances.py` for one large component, on a node that has NumPy 2.

It is the search of `bit_search.py`, with each mask as a row of 64-bit numbers.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import count, takewhile
from typing import Any

import numpy as np
from numpy import bitwise_count

from wordladder.jobs.kernels.bit_search import BitSearch

# The rows that are being made then stay in the processor's cache.
_SOURCES_AT_ONCE, _ROWS_AT_ONCE = 2048, 1024
# A giant component is searched from fewer sources at once, so that a level has only so many bits.
_MOST_BITS = 500_000_000
# When a smaller share of the words still waits for a source, the others are dropped.
_LEAST_WAITING = 0.7


def sum_with_numpy(
    search: BitSearch, sources: Sequence[str], on_progress: Callable[[float], None]
) -> tuple[list[int], list[int], list[int]]:
    columns = list(map(np.array, search.columns))
    numbers = np.array([search.number_of[source] for source in sources])
    pairs: list[int] = []
    totals, most = np.zeros((2, len(search.words)), np.int64)
    at_once = min(_SOURCES_AT_ONCE, max(_MOST_BITS // len(totals) // 256, 1) * 256)
    for first in range(0, len(sources), at_once):
        some = numbers[first : first + at_once]
        for steps, (words, counts) in enumerate(_counts_by_level(columns, some)):
            if steps == len(pairs):
                pairs.append(0)
            pairs[steps] += int(counts.sum())
            totals[words] += counts
            most[words] = np.maximum(most[words], (counts > 0) * (steps + 1))
        on_progress((first + len(some)) / len(sources))
    return pairs, totals.tolist(), most.tolist()


def _counts_by_level(columns: list[Any], sources: Any) -> Iterator[tuple[Any, Any]]:
    """For each level: some words, and how many of the sources have not reached each of them.

    The words that are left out have been reached by all. One last row of 0 stands for them.
    """
    words, bits = np.arange(len(columns[0])), np.arange(len(sources))
    own = np.uint64(1) << (bits % 64).astype(np.uint64)
    masks = np.zeros((len(words) + 1, -(-len(sources) // 64)), np.uint64)
    np.bitwise_or.at(masks[0], bits // 64, own)
    masks[1:-1] = masks[0]
    masks[sources, bits // 64] ^= own
    following, gathered = np.zeros_like(masks), np.empty((_ROWS_AT_ONCE, masks.shape[1]), np.uint64)
    for steps in count():
        counts = np.einsum("ij->i", bitwise_count(masks[:-1]).astype(np.uint16))
        if not (waiting := np.count_nonzero(counts)):
            return
        yield words, counts
        if steps and waiting < _LEAST_WAITING * len(words):
            kept = np.flatnonzero(counts)
            row_of = np.full(len(masks), waiting)
            row_of[kept] = np.arange(waiting)
            columns = [row_of[column[kept[: kept.searchsorted(len(column))]]] for column in columns]
            words, masks = words[kept], masks[np.append(kept, -1)]
            following = np.zeros_like(masks)
        for first in range(0, len(words), _ROWS_AT_ONCE):
            near, *others = (column[first : first + _ROWS_AT_ONCE] for column in columns)
            rows = masks.take(near, 0, following[first : first + len(near)], "clip")
            for near in takewhile(len, others):
                rows[: len(near)] &= masks.take(near, 0, gathered[: len(near)], "clip")
        if not steps:
            following &= masks
        masks, following = following, masks
