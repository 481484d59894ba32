"""Which graph is meant."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from wordladder.jobs.kernels.batches import in_shares
from wordladder.jobs.kernels.bfs import NeighboursOf
from wordladder.jobs.kernels.linking import kinds_of, linked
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
        if stored := self.words.stored_edges:
            return lru_cache(_MOST_STORED_REMEMBERED)(stored.neighbours_of)
        return Neighbours(self.words, self.moves).__getitem__

    def lengths_of(self, words: Iterable[str]) -> list[int]:
        return sorted(set(map(self.words.letters.length, words)))

    def lines(self, lengths: Sequence[int], most_characters: int) -> list[str] | None:
        """Each word of a family with its neighbours. None if that is more text than is allowed."""

        def held(lines: Iterable[str]) -> list[str] | None:
            share = next(in_shares(lines, most_characters))
            return share if sum(map(len, share)) < most_characters else None

        if stored := self.words.stored_edges:
            return held(chain.from_iterable(map(stored.lines_of_length, lengths)))
        lines = held(chain.from_iterable(map(self.words.of_length, lengths)))
        for kind in kinds_of(self.moves):
            lines = lines and held(map("\t".join, linked(lines, kind, self.words.letters)))
        return lines

    def lengths_joined_to(self, lengths: Iterable[int]) -> list[int]:
        """The lengths that a ladder can reach from words of these lengths."""
        wanted = set(lengths)
        joined = self.words.lengths if wanted else []
        return sorted(wanted.intersection(joined)) if self.moves.keep_length else joined
