"""Sums up the exact distances from a block of sources to every word, and stores none of them.

`bit_search.py` has the method. A source that is d steps from a word is in the word's mask for d
levels, so counting the masks' bits gives the sums and the histogram.
"""

from __future__ import annotations

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import chain
from operator import add, sub, truth
from typing import NamedTuple

from wordladder.jobs.kernels.arrays import use_arrays
from wordladder.jobs.kernels.bfs import NeighboursOf, levels_from
from wordladder.jobs.kernels.bit_search import BitSearch

if sys.version_info >= (3, 10):
    _count_bits = int.bit_count
else:

    def _count_bits(mask: int) -> int:
        return bin(mask).count("1")


# The plain search's time for a word, and for a word and a source.
_MICROSECONDS_PER_WORD, _MICROSECONDS_PER_PAIR = 10, 0.015

OnProgress = Callable[[float], None]


class Sums(NamedTuple):
    """A word is measured only from the sources in its component."""

    farther: list[int]  # the (word, source) pairs at more than 0, 1, 2, ... steps
    totals: list[int]  # each word's steps to all the sources together
    most: list[int]  # each word's steps to the farthest of them

    @property
    def histogram(self) -> list[int]:
        """The (word, source) pairs at 1, 2, ... steps."""
        return list(map(sub, self.farther, [*self.farther[1:], 0]))


class Distances:
    """Measures whole components, from any of their words. Its twin is `arrays/distances.py`."""

    def __init__(self, neighbours_of: NeighboursOf, components: Sequence[list[str]]) -> None:
        self.neighbours_of, self.components = neighbours_of, components
        self.words = list(chain.from_iterable(components))  # in the order of the sums

    @staticmethod
    def of(neighbours_of: NeighboursOf, components: Sequence[list[str]], sources: int) -> Distances:
        """The twin that is faster for so many sources."""
        pairs = sum(len(words) * min(len(words), sources) for words in components)
        words = sum(map(len, components))
        if use_arrays(words * _MICROSECONDS_PER_WORD + pairs * _MICROSECONDS_PER_PAIR):
            from wordladder.jobs.kernels.arrays.distances import ArrayDistances

            return ArrayDistances(neighbours_of, components)
        return Distances(neighbours_of, components)

    def levels_from(self, word: str) -> list[set[str]]:
        return list(levels_from(self.neighbours_of, word))

    def levels_from_hub(self, component: list[str]) -> list[set[str]]:
        """The hub is the first of the words that have the most neighbours."""
        return self.levels_from(max(component, key=lambda word: len(self.neighbours_of(word))))

    def measure(self, sources: Collection[str], on_progress: OnProgress) -> Sums:
        is_source, farther = set(sources).__contains__, Counter[int]()
        sums_of: dict[str, tuple[int, int]] = {}
        for components in self._components_by_depth():
            search = BitSearch(chain.from_iterable(components), self.neighbours_of)
            first = search.first_masks((each, list(filter(is_source, each))) for each in components)
            totals = most = [0] * len(first)
            for steps, masks in enumerate(search.levels(first)):
                counts = list(map(_count_bits, masks))
                farther[steps] += sum(counts)
                on_progress(1 - farther[steps] / farther[0])
                totals = list(map(add, totals, counts))
                most = list(map(add, most, map(truth, counts)))
            sums_of.update(zip(search.words, zip(totals, most)))
        return Sums(list(farther.values()), *map(list, zip(*map(sums_of.__getitem__, self.words))))

    def _components_by_depth(self) -> Collection[list[list[str]]]:
        """Components are searched together only if they need about as many levels.

        In a component, the words farthest from its hub come first. As sources they are the last to
        be reached, and they get the low bits. An integer drops its leading zeros, so the many late
        levels work on short ones.
        """
        by_depth = defaultdict(list)
        for levels in map(self.levels_from_hub, self.components):
            by_depth[len(levels).bit_length()].append(list(chain.from_iterable(reversed(levels))))
        return by_depth.values()
