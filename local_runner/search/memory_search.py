"""The search within this process. It serves `Graph`, the games and `-r memory`, and runs no job."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from itertools import groupby

from wordladder.jobs.kernels.bfs import NeighboursOf, levels_from, shortest_ladders
from wordladder.jobs.kernels.first_ladders import first_ladders
from wordladder.jobs.kernels.ladders import Pair
from wordladder.search.search import Apart, Found, Search
from wordladder.search.spec import GraphSpec


class MemorySearch(Search):
    def __init__(self, spec: GraphSpec) -> None:
        self.neighbours_of, self._family = spec.neighbours(), spec.moves.family

    def ladders_in_batches(
        self, batches: Iterable[Sequence[Pair]], avoid: Set[str], only_first: bool
    ) -> Iterator[Found]:
        return (self._search(pairs, avoid, only_first) for pairs in batches)

    def levels(self, seeds: Set[str], avoid: Set[str]) -> Iterator[Collection[str]]:
        return levels_from(self._avoiding(avoid), *seeds)

    def _avoiding(self, avoid: Set[str]) -> NeighboursOf:
        def allowed_neighbours_of(word: str) -> list[str]:
            return [near for near in self.neighbours_of(word) if near not in avoid]

        return allowed_neighbours_of if avoid else self.neighbours_of

    def _search(self, pairs: Sequence[Pair], avoid: Set[str], only_first: bool) -> Found:
        def family(pair: Pair) -> int:
            return self._family(pair[0])

        def apart(pair: Pair) -> Apart:
            return Apart(next((word for word in pair if not near(word)), None))

        near, found = self._avoiding(avoid), Found()
        # Taking one family at a time keeps its words in the processor's cache.
        for _, of_family in groupby(sorted(pairs, key=family), family):
            some = list(of_family)
            if only_first:
                found |= {
                    some[at]: each or apart(some[at]) for at, each in first_ladders(near, some)
                }
            else:
                found |= {pair: shortest_ladders(near, *pair) or apart(pair) for pair in some}
        return found
