"""Which graph is meant."""

from __future__ import annotations

from dataclasses import dataclass

from wordladder.jobs.kernels.bfs import NeighboursOf
from wordladder.jobs.kernels.moves import Moves
from wordladder.search.neighbours import Neighbours
from wordladder.search.words import Words


@dataclass(frozen=True)
class GraphSpec:
    """The words are the graph's vertices, and the moves decide its edges."""

    words: Words
    moves: Moves

    def neighbours(self) -> NeighboursOf:
        """A function that finds a word's neighbours in this process."""
        return Neighbours(self.words, self.moves).__getitem__
