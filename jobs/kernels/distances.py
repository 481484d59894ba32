"""Exact distances from a block of sources to every word, with all the searches run together.

Each word holds an integer with one bit for each source that is more than k steps from it. AND it
with its neighbours' integers, and the bits that become 0 are the sources exactly k + 1 steps away.
So a level costs one AND an edge, and no distance is ever stored: memory is words times sources, in
bits. Outlying sources, which are the last to be reached, have the low bits. An integer drops its
leading zeros, so the many late levels work on short ones.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import reduce
from itertools import compress
from operator import add, and_, itemgetter, not_
from typing import NamedTuple

from wordladder.jobs.kernels.bfs import levels_from

if sys.version_info >= (3, 10):
    _count_bits = int.bit_count
else:

    def _count_bits(mask: int) -> int:
        return bin(mask).count("1")


class Reach(NamedTuple):
    """How far one word is from the sources in its component."""

    word: str
    total_steps: int
    most_steps: int
    farthest: int  # the bits of the sources that are `most_steps` away


class Distances:
    """`histogram` has the (word, source) pairs at 1, 2, ... steps, and `reaches` each word's.

    Every word of the graph must have a neighbour. `on_level` is told of each level as it starts.
    """

    def __init__(
        self,
        graph: Mapping[str, Sequence[str]],
        sources: Collection[str],
        on_level: Callable[[int], None],
    ) -> None:
        self.histogram: list[int] = []
        self.reaches: list[Reach] = []
        self._sources: list[str] = []  # by bit
        words, unreached = self._number(graph, set(sources))
        place = {word: at for at, word in enumerate(words)}

        # These lists have one item for each word that some source has not reached yet.
        active = list(range(len(words)))
        around = [itemgetter(place[word], *map(place.__getitem__, graph[word])) for word in words]
        counts = totals = list(map(_count_bits, unreached))
        masks, before = unreached.copy(), unreached
        while True:
            steps = len(self.histogram)
            for at, total, last in compress(zip(active, totals, before), map(not_, counts)):
                self.reaches.append(Reach(words[at], total, steps, last))
            active, around = list(compress(active, counts)), list(compress(around, counts))
            totals, before = list(compress(totals, counts)), list(compress(masks, counts))
            if not active:
                return
            on_level(steps + 1)
            masks = [reduce(and_, masks_around(unreached)) for masks_around in around]
            for at, mask in zip(active, masks):
                unreached[at] = mask
            waiting, counts = sum(counts), list(map(_count_bits, masks))
            self.histogram.append(waiting - sum(counts))
            # A source d steps away is unreached for d levels, so the counts add up to distances.
            totals = list(map(add, totals, counts))

    def first_farthest(self, reach: Reach) -> str:
        bits = map(int, reversed(f"{reach.farthest:b}"))
        return min(compress(self._sources, bits), default=reach.word)

    def _number(
        self, graph: Mapping[str, Sequence[str]], sources: set[str]
    ) -> tuple[list[str], list[int]]:
        """Gives the words, each with the bits of the other sources in its component."""
        words: list[str] = []
        unreached: list[int] = []
        for component in _components(graph):
            first = len(self._sources)
            self._sources += [word for word in component if word in sources]
            bit_of = {word: 1 << bit for bit, word in enumerate(self._sources[first:], first)}
            all_bits = (1 << len(self._sources)) - (1 << first)
            words += component
            unreached += [all_bits ^ bit_of[w] if w in bit_of else all_bits for w in component]
        return words, unreached


def _components(graph: Mapping[str, Sequence[str]]) -> Iterator[list[str]]:
    """Each component's words, those farthest from its best-connected word first."""
    placed: set[str] = set()
    for hub in sorted(graph, key=lambda word: -len(graph[word])):
        if hub not in placed:
            component = [word for level in levels_from(graph.__getitem__, hub) for word in level]
            placed.update(component)
            yield component[::-1]
