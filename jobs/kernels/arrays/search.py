"""Finds the first ladders of many pairs at once, in a large graph. The twin is `../bfs.py`.

Pair number i has two searches: 2i from its start, and 2i + 1 from its end. A search that stands on
a word is one integer, `word << bits | search`, so the levels of all the searches are one array.
Flipping the last bit gives the pair's other search on the same word.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence, Set

import numpy as np
from numpy.typing import NDArray

from wordladder.jobs.kernels.arrays.graph import ArrayGraph
from wordladder.jobs.kernels.arrays.numbering import Numbers, distinct, spans
from wordladder.jobs.kernels.ladders import Pair

# The searches that run together, times the words and edge ends of the graph. It bounds the memory.
_MOST_WORK_AT_ONCE = 250_000_000
_MOST_SEARCH_BITS = 8


class ArraySearch:
    """`lines` has each word with its neighbours. No ladder enters a word of `avoid`."""

    def __init__(self, lines: Sequence[str], avoid: Set[str]) -> None:
        graph = ArrayGraph(lines)
        self._words = graph.words()
        if avoid:
            is_open = np.array([word not in avoid for word in self._words])[graph.targets]
            graph.sources, graph.targets = graph.sources[is_open], graph.targets[is_open]
        self._degrees, self._neighbours = graph.neighbours()
        self._firsts = np.cumsum(self._degrees) - self._degrees
        searches = _MOST_WORK_AT_ONCE // (len(self._words) + len(self._neighbours))
        self._bits = max(1, min(_MOST_SEARCH_BITS, searches.bit_length() - 1))
        self._search = (1 << self._bits) - 1  # the mask that takes the search from an integer
        self._seen = np.zeros(len(self._words) << self._bits, bool)

    def neighbours_of(self, word: str) -> list[str]:
        first = self._firsts[number := bisect_left(self._words, word)]
        return [self._words[near] for near in self._neighbours[first:][: self._degrees[number]]]

    def first_ladders(self, pairs: Sequence[Pair]) -> Iterator[list[str] | None]:
        """One for each pair, in order. A pair's words differ, and each has a line."""
        for first in range(0, len(pairs), at_once := 1 << self._bits - 1):
            some = pairs[first : first + at_once]
            words = np.array([bisect_left(self._words, word) for pair in some for word in pair])
            seeds = words << self._bits | np.arange(len(words))
            ladders: list[list[str]] = [[] for _ in some]
            for step in self._first_steps(*self._meet(seeds)):
                numbers = (step & self._search) >> 1
                for pair, word in zip(numbers.tolist(), (step >> self._bits).tolist()):
                    ladders[pair].append(self._words[word])
            yield from (ladder or None for ladder in ladders)

    def _meet(self, seeds: Numbers) -> tuple[Numbers, list[Numbers]]:
        """In each round, the search of a pair that has the smaller frontier takes a step.

        Gives the words where two searches met, and the sorted level that each round left behind.
        """
        seen, frontier, middles, levels, visited = self._seen, seeds, [], [], [seeds]
        seen[seeds] = True
        is_open = np.ones(len(seeds) // 2, bool)
        while len(frontier):
            searches = frontier & self._search
            sizes = np.bincount(searches, minlength=len(seeds)).reshape(-1, 2)
            is_open &= sizes.all(axis=1)
            is_moving = np.eye(2, dtype=bool)[sizes.argmin(axis=1)]
            level = np.sort(frontier[(is_moving & is_open[:, None]).ravel()[searches]])
            waiting = frontier[(~is_moving & is_open[:, None]).ravel()[searches]]
            reached = self._around(level)
            reached = distinct(reached[~seen[reached]])
            seen[reached] = True
            middles.append(middle := reached[seen[reached ^ 1]])
            is_open[(middle & self._search) >> 1] = False
            levels.append(level)
            visited.append(reached)
            frontier = np.concatenate([waiting, reached])
        for reached in visited:
            seen[reached] = False
        return np.concatenate(middles), levels

    def _first_steps(self, middle: Numbers, levels: list[Numbers]) -> Iterator[Numbers]:
        """Each array takes some ladders one word further. A pair with no ladder is in none."""
        behind = middle & ~1
        on_ladders = [np.sort(behind)]
        for level in reversed(levels):
            around = self._around(behind[self._are_in_searches_of(behind, level)])
            on_ladders.append(distinct(around[_are_in(around, level)]))
            behind = np.append(behind[~self._are_in_searches_of(behind, level)], on_ladders[-1])
        # `behind` now has just the starts. From there a ladder takes its first allowed neighbour.
        here = behind
        yield here
        for side, allowed_levels in (0, reversed(on_ladders)), (1, reversed(levels)):
            here = here & ~1 | side
            for allowed in allowed_levels:
                around = self._around(here[self._are_in_searches_of(here, allowed)])
                around = around[_are_in(around, allowed)]
                step = around[np.unique(around & self._search, return_index=True)[1]]
                here = np.append(here[~self._are_in_searches_of(here, step)], step)
                yield step

    def _around(self, level: Numbers) -> Numbers:
        """Moves each search to all the neighbours of its word, in code-point order."""
        words = level >> self._bits
        degrees = self._degrees[words]
        neighbours = self._neighbours[spans(self._firsts[words], degrees)]
        moved: Numbers = neighbours << self._bits | np.repeat(level & self._search, degrees)
        return moved

    def _are_in_searches_of(self, values: Numbers, level: Numbers) -> NDArray[np.bool_]:
        has_search = np.zeros(self._search + 1, bool)
        has_search[level & self._search] = True
        return np.take(has_search, values & self._search)


def _are_in(values: Numbers, level: Numbers) -> NDArray[np.bool_]:
    """`level` is sorted."""
    return np.searchsorted(level, values, "right") > np.searchsorted(level, values)
