"""Sums up the exact distances from a block of sources to every word, and stores none of them.

`bit_search.py` has the method. A source that is d steps from a word is in the word's mask for d
levels, so counting the masks' bits gives the sums and the histogram.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import compress
from operator import add, not_, sub
from typing import NamedTuple

from wordladder.jobs.kernels.bfs import levels_from
from wordladder.jobs.kernels.bit_search import Neighbours, first_masks, levels, numbered

if sys.version_info >= (3, 10):
    _count_bits = int.bit_count
else:

    def _count_bits(mask: int) -> int:
        return bin(mask).count("1")


# For fewer pairs than this, importing NumPy takes longer than it saves.
_PAIRS_FOR_NUMPY = 5_000_000


class Sums(NamedTuple):
    unreached: list[int]  # the (word, source) pairs that are more than 0, 1, 2, ... steps apart
    total_steps: list[int]  # by word, to the sources in its component
    most_steps: list[int]

    @property
    def histogram(self) -> list[int]:
        """The (word, source) pairs at 1, 2, ... steps."""
        return list(map(sub, self.unreached, self.unreached[1:]))


def measure(
    graph: Mapping[str, Sequence[str]], sources: Collection[str], on_level: Callable[[int], None]
) -> tuple[list[str], Sums]:
    """Gives the words in the order of the sums. `on_level` is told of each level.

    Outlying sources, which are the last to be reached, get the low bits. An integer drops its
    leading zeros, so the many late levels work on short ones.
    """
    components, is_source = list(components_of(graph)), set(sources).__contains__
    words = [word for component in components for word in component]
    neighbours = numbered(words, graph.__getitem__)
    chosen = [list(compress(range(len(each)), map(is_source, each))) for each in components]
    if len(components) == 1 and len(words) * len(sources) >= _PAIRS_FOR_NUMPY:
        try:
            from wordladder.jobs.kernels.distances_numpy import sum_with_numpy
        except ImportError:
            pass
        else:
            return words, Sums(*sum_with_numpy(neighbours, chosen[0], on_level))
    # Components never meet, so they can all use the same bits.
    masks = [mask for each in zip(map(len, components), chosen) for mask in first_masks(*each)]
    return words, _sum_plainly(neighbours, masks, on_level)


def _sum_plainly(neighbours: Neighbours, first: list[int], on_level: Callable[[int], None]) -> Sums:
    sums = Sums([], [0] * len(first), [0] * len(first))
    totals = [0] * len(first)
    for steps, (words, masks) in enumerate(levels(neighbours, first)):
        on_level(steps)
        counts = list(map(_count_bits, masks))
        sums.unreached.append(sum(counts))
        for word, total in compress(zip(words, totals), map(not_, counts)):
            sums.total_steps[word], sums.most_steps[word] = total, steps
        totals = list(compress(map(add, totals, counts), counts))
    return sums


def components_of(graph: Mapping[str, Sequence[str]]) -> Iterator[list[str]]:
    """Each component's words, those farthest from its best-connected word first."""
    placed: set[str] = set()
    for hub in sorted(graph, key=lambda word: -len(graph[word])):
        if hub not in placed:
            component = [word for level in levels_from(graph.__getitem__, hub) for word in level]
            placed.update(component)
            yield component[::-1]
