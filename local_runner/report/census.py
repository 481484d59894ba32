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
        self.largest, self.largest_size = "", 0
        for name, size in components:
            self.sizes[moves.family(name)][size] += 1
            self.components += 1
            self.words += size
            self.pairs += (pairs := size * (size - 1) // 2)
            self.pair_bytes += pairs * (len(name.encode()) + 1)
            if (-size, name) < (-self.largest_size, self.largest):
                self.largest, self.largest_size = name, size
