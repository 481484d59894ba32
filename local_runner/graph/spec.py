"""Which graph is meant."""

from __future__ import annotations

from dataclasses import dataclass

from wordladder.graph.lexicon import Lexicon
from wordladder.graph.neighbours import Neighbours
from wordladder.jobs.kernels.bfs import NeighboursOf
from wordladder.jobs.kernels.moves import Moves


@dataclass(frozen=True)
class GraphSpec:
    """The words are the graph's vertices, and the moves decide its edges."""

    words: Lexicon
    moves: Moves

    def neighbours(self) -> NeighboursOf:
        """A function that finds a word's neighbours in this process."""
        return Neighbours(self.words, self.moves).__getitem__
