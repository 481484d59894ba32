"""Counts a graph's components by size, without holding them. It tells how large a report is."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable

from wordladder.jobs.kernels.moves import Moves


class Census:
    """`components` has the first word and the size of each component that has an edge."""

    def __init__(self, components: Iterable[tuple[str, int]], moves: Moves) -> None:
        self.sizes: dict[int, Counter[int]] = defaultdict(Counter)  # family -> size -> components
        self.components = self.words = self.pairs = 0
        self.pair_bytes = 0  # of one word for each pair
        # Each family's largest component, as minus its size and its name, so that the least is it.
        self._largest: dict[int, tuple[int, str]] = {}
        for name, size in components:
            self.sizes[family := moves.family(name)][size] += 1
            self.components += 1
            self.words += size
            self.pairs += (pairs := size * (size - 1) // 2)
            self.pair_bytes += pairs * (len(name.encode()) + 1)
            self._largest[family] = min((-size, name), self._largest.get(family, (0, "")))
        least, self.largest = min(self._largest.values(), default=(0, ""))
        self.largest_size = -least

    def largest_in(self, family: int) -> str:
        """The name of a family's largest component, or "" if the family has no edge."""
        return self._largest.get(family, (0, ""))[1]

    def words_in(self, family: int) -> int:
        """How many words of a family have a neighbour."""
        return sum(size * components for size, components in self.sizes[family].items())
