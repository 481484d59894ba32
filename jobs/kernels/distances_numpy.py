"""The sums of `distances.py` for one large component, on a node that has NumPy 2.

It is the search of `bit_search.py`, with each mask as a row of 64-bit numbers.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy import bitwise_count

from wordladder.jobs.kernels.bit_search import BitSearch

# With more sources at once, the masks no longer fit the processor's cache.
_SOURCES_AT_ONCE = 1024


def sum_with_numpy(
    search: BitSearch, sources: Sequence[str], on_level: Callable[[int], None]
) -> tuple[list[int], list[int], list[int]]:
    columns = list(map(np.array, search.columns))
    numbers = np.array([search.number_of[source] for source in sources])
    pairs: list[int] = []
    totals, most = np.zeros((2, len(search.words)), np.int64)
    for first in range(0, len(sources), _SOURCES_AT_ONCE):
        on_level(first)
        depths = np.zeros_like(most)
        for steps, counts in enumerate(
            _counts_by_level(columns, numbers[first:][:_SOURCES_AT_ONCE])
        ):
            if steps == len(pairs):
                pairs.append(0)
            pairs[steps] += int(counts.sum())
            totals += counts
            depths += counts > 0
        np.maximum(most, depths, out=most)
    return pairs, totals.tolist(), most.tolist()


def _counts_by_level(columns: list[Any], sources: Any) -> Iterator[Any]:
    """For each level, how many of the sources have not reached each word."""
    bits = np.arange(len(sources))
    own = np.uint64(1) << (bits % 64).astype(np.uint64)
    masks = np.zeros((len(columns[0]), -(-len(sources) // 64)), np.uint64)
    np.bitwise_or.at(masks[0], bits // 64, own)
    masks[1:] = masks[0]
    masks[sources, bits // 64] ^= own
    following, gathered = np.empty_like(masks), np.empty_like(masks)
    for steps in count():
        counts = np.einsum("ij->i", bitwise_count(masks).astype(np.uint16))
        if not counts.any():
            return
        yield counts
        masks.take(columns[0], axis=0, out=following, mode="clip")
        for column in columns[1:]:
            rows = len(column)
            following[:rows] &= masks.take(column, axis=0, out=gathered[:rows], mode="clip")
        if not steps:
            following &= masks
        masks, following = following, masks
