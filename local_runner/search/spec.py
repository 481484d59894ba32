"""Which graph is meant."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from wordladder.jobs.kernels.bfs import NeighboursOf
from wordladder.jobs.kernels.moves import Moves
from wordladder.search.neighbours import Neighbours
from wordladder.search.words import Words

_MOST_STORED_REMEMBERED = 75_000


@dataclass(frozen=True)
class GraphSpec:
    """The words are the vertices. The moves, which are given their letters, decide the edges."""

    words: Words
    moves: Moves

    def __post_init__(self) -> None:
        object.__setattr__(self, "moves", Moves(str(self.moves), self.words.letters))

    def neighbours(self) -> NeighboursOf:
        """A function that finds a word's neighbours in this process."""
        if stored := self.words.stored_neighbours:
            return lru_cache(_MOST_STORED_REMEMBERED)(stored)
        return Neighbours(self.words, self.moves).__getitem__

    def lengths_of(self, words: Iterable[str]) -> list[int]:
        return sorted(set(map(self.words.letters.length, words)))

    def lengths_joined_to(self, lengths: Iterable[int]) -> list[int]:
        """The lengths that a ladder can reach from words of these lengths."""
        wanted = set(lengths)
        joined = self.words.lengths if wanted else []
        return sorted(wanted.intersection(joined)) if self.moves.keep_length else joined
