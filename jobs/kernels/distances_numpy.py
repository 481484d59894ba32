"""The sums of `distances.py` for one large component, on a node that has NumPy 2.

A word's mask is a row of 64-bit numbers. The rows are sorted by degree, highest first, so the words
that have a k-th neighbour are always the first rows. One gather and one AND then serve them all.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy import bitwise_count

from wordladder.jobs.kernels.bit_search import Neighbours

# With more sources at once, the masks no longer fit the processor's cache.
_SOURCES_AT_ONCE = 512


def sum_with_numpy(
    neighbours: Neighbours, sources: Sequence[int], on_level: Callable[[int], None]
) -> tuple[list[int], list[int], list[int]]:
    order = sorted(range(len(neighbours)), key=lambda word: -len(neighbours[word]))
    row_of = np.argsort(order)
    columns: list[list[int]] = [[] for _ in neighbours[order[0]]]
    for word in order:
        for column, near in zip(columns, neighbours[word]):
            column.append(near)
    gathers = [row_of[column] for column in columns]

    unreached: list[int] = []
    totals, most = np.zeros((2, len(order)), np.int64)
    for first in range(0, len(sources), _SOURCES_AT_ONCE):
        rows = row_of[sources[first : first + _SOURCES_AT_ONCE]]
        for steps, counts in enumerate(_counts_by_level(gathers, rows)):
            if not steps % 16:
                on_level(steps)
            if steps == len(unreached):
                unreached.append(0)
            unreached[steps] += int(counts.sum())
            totals += counts
            np.maximum(most, (counts > 0) * (steps + 1), out=most)
    return unreached, totals[row_of].tolist(), most[row_of].tolist()


def _counts_by_level(gathers: list[Any], sources: Any) -> Iterator[Any]:
    """For each level, how many of the sources have not reached each word."""
    bits = np.arange(len(sources))
    own = np.uint64(1) << (bits % 64).astype(np.uint64)
    masks = np.zeros((len(gathers[0]), -(-len(sources) // 64)), np.uint64)
    np.bitwise_or.at(masks[0], bits // 64, own)
    masks[1:] = masks[0]
    masks[sources, bits // 64] ^= own
    following, gathered = np.empty_like(masks), np.empty_like(masks)
    ones = np.ones(masks.shape[1], np.float32)
    for steps in count():
        counts = (bitwise_count(masks).astype(np.float32) @ ones).astype(np.int64)
        yield counts
        if not counts.any():
            return
        masks.take(gathers[0], axis=0, out=following, mode="clip")
        for gather in gathers[1:]:
            rows = len(gather)
            following[:rows] &= masks.take(gather, axis=0, out=gathered[:rows], mode="clip")
        if not steps:  # no neighbour knows yet that a source has reached itself
            following &= masks
        masks, following = following, masks
