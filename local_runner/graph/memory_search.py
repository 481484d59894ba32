"""The search within this process. It serves `Graph`, the games and `-r memory`, and runs no job."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence, Set

from wordladder.graph.search import Apart, Found, Pair
from wordladder.graph.spec import GraphSpec
from wordladder.jobs.kernels.bfs import levels_from, shortest_ladders


class MemorySearch:
    def __init__(self, spec: GraphSpec) -> None:
        self.neighbours_of = spec.neighbours()

    def ladders(self, pairs: Sequence[Pair], avoid: Set[str]) -> Found:
        def allowed_neighbours_of(word: str) -> list[str]:
            return [near for near in self.neighbours_of(word) if near not in avoid]

        neighbours_of = allowed_neighbours_of if avoid else self.neighbours_of
        return {
            pair: shortest_ladders(neighbours_of, *pair)
            or Apart(next((word for word in pair if not neighbours_of(word)), None))
            # Taking one length at a time is a fifth faster: its words stay in the CPU's cache.
            for pair in sorted(pairs, key=lambda pair: len(pair[0]))
        }

    def levels(self, word: str) -> Iterator[Collection[str]]:
        return levels_from(self.neighbours_of, word)
