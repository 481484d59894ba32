"""What a query needs of an engine, and the engine that answers within this process."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence, Set
from typing import NamedTuple, Protocol

from wordladder.jobs.ladders import Ladders
from wordladder.jobs.search import NeighboursOf, levels_from, shortest_ladders
from wordladder.neighbours import Neighbours
from wordladder.spec import GraphSpec

Pair = tuple[str, str]


class Apart(NamedTuple):
    """No ladder joins a pair. `aloof` is the first of the two to have no neighbours, if any."""

    aloof: str | None = None


class Search(Protocol):
    def ladders(self, pairs: Sequence[Pair], avoid: Set[str]) -> dict[Pair, Ladders | Apart]:
        """Each pair is two different words of one family, both in the list and neither avoided."""

    def levels(self, word: str) -> Iterator[Collection[str]]:
        """The words at 0, 1, 2, ... steps from a word of the list."""


class MemorySearch:
    def __init__(self, spec: GraphSpec) -> None:
        self._neighbours = Neighbours(spec.words, spec.moves)
        self.neighbours_of: NeighboursOf = self._neighbours.__getitem__

    def ladders(self, pairs: Sequence[Pair], avoid: Set[str]) -> dict[Pair, Ladders | Apart]:
        def allowed_neighbours_of(word: str) -> list[str]:
            return [near for near in self.neighbours_of(word) if near not in avoid]

        neighbours_of = allowed_neighbours_of if avoid else self.neighbours_of
        return {
            pair: shortest_ladders(neighbours_of, *pair)
            or Apart(next((word for word in pair if not neighbours_of(word)), None))
            # One length at a time keeps its words in the processor's cache: a fifth faster.
            for pair in sorted(pairs, key=lambda pair: len(pair[0]))
        }

    def levels(self, word: str) -> Iterator[Collection[str]]:
        return levels_from(self.neighbours_of, word)
