"""Which graph is meant."""

from __future__ import annotations

from dataclasses import dataclass

from wordladder.graph.lexicon import Lexicon
from wordladder.jobs.kernels.moves import Moves


@dataclass(frozen=True)
class GraphSpec:
    """The words are the graph's vertices, and the moves decide its edges."""

    words: Lexicon
    moves: Moves
