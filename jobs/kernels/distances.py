"""Sums up the exact distances from a block of sources to every word, and stores none of them.

`bit_search.py` has the method. A source that is d steps from a word is in the word's mask for d
levels, so counting the masks' bits gives the sums and the histogram.
"""

from __future__ import annotations

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import chain
from operator import add, truth
from typing import NamedTuple

from wordladder.jobs.kernels.bfs import levels_from
from wordladder.jobs.kernels.bit_search import BitSearch

if sys.version_info >= (3, 10):
    _count_bits = int.bit_count
else:

    def _count_bits(mask: int) -> int:
        return bin(mask).count("1")


# For fewer pairs than this, importing NumPy takes longer than it saves.
_PAIRS_FOR_NUMPY = 5_000_000

Graph = Mapping[str, Sequence[str]]
# The (word, source) pairs at more than 0, 1, 2, ... steps; each word's total steps; its most steps.
Sums = tuple[list[int], list[int], list[int]]


class Reach(NamedTuple):
    """How far one word is from the sources in its component."""

    word: str
    total_steps: int
    most_steps: int


class Distances:
    """Measures one graph of whole components, from any of its words.

    Outlying sources, which are the last to be reached, get the low bits. An integer drops its
    leading zeros, so the many late levels work on short ones.
    """

    def __init__(self, graph: Graph, on_progress: Callable[[float], None]) -> None:
        self._on_progress = on_progress
        self._searches = [
            (BitSearch(chain.from_iterable(components), graph.__getitem__), components)
            for components in _components_by_depth(graph)
        ]

    def measure(self, sources: Collection[str]) -> tuple[list[int], list[Reach]]:
        """The number of (word, source) pairs at 1, 2, ... steps, and the reach of each word."""
        is_source, farther, reaches = set(sources).__contains__, Counter[int](), list[Reach]()
        for search, components in self._searches:
            pairs, totals, most = self._sum(
                search, [(each, list(filter(is_source, each))) for each in components]
            )
            reaches += map(Reach, search.words, totals, most)
            farther.update(dict(enumerate(pairs)))
        return [farther[steps] - farther[steps + 1] for steps in range(len(farther))], reaches

    def _sum(self, search: BitSearch, components: list[tuple[list[str], list[str]]]) -> Sums:
        words, sources = components[0]
        if len(components) == 1 and len(words) * len(sources) >= _PAIRS_FOR_NUMPY:
            try:
                from wordladder.jobs.kernels.distances_numpy import sum_with_numpy
            except ImportError:
                pass
            else:
                return sum_with_numpy(search, sources, self._on_progress)
        return self._sum_plainly(search.levels(search.first_masks(components)))

    def _sum_plainly(self, levels: Iterator[list[int]]) -> Sums:
        totals = list(map(_count_bits, next(levels)))
        pairs, most = [sum(totals)], list(map(int, map(truth, totals)))
        for masks in levels:
            counts = list(map(_count_bits, masks))
            pairs.append(sum(counts))
            self._on_progress(1 - pairs[-1] / pairs[0])
            totals, most = list(map(add, totals, counts)), list(map(add, most, map(truth, counts)))
        return pairs, totals, most


def _components_by_depth(graph: Graph) -> Collection[list[list[str]]]:
    """Components are searched together only if they need about as many levels.

    In a component, the words farthest from its best-connected word come first.
    """
    placed, by_depth = set[str](), defaultdict(list)
    for hub in sorted(graph, key=lambda word: -len(graph[word])):
        if hub not in placed:
            levels = list(levels_from(graph.__getitem__, hub))
            placed.update(*levels)
            component = [word for level in reversed(levels) for word in level]
            by_depth[len(levels).bit_length()].append(component)
    return by_depth.values()
