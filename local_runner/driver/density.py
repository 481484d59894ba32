"""Estimates a graph's size before it is built. Edges can grow as the square of the words."""

from __future__ import annotations

import logging
import math
import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from wordladder.errors import InputError
from wordladder.search.spec import GraphSpec
from wordladder.text import in_units

log = logging.getLogger("wordladder")

_DENSE_EDGES_A_WORD = 10
_DENSE_EDGES = 10_000_000
_HUGE_EDGES = 200_000_000
_MOST_SAMPLED = 15_000


@dataclass
class Estimate:
    words: int = 0
    edges: int = 0
    graph_bytes: int = 0
    key_bytes: int = 0

    @property
    def held_bytes_a_word(self) -> int:
        """The memory that a word and its edges take in a task that holds its component."""
        return 400 + 20 * self.edges // self.words


def estimate(spec: GraphSpec, length: int) -> Estimate:
    """Counts the edges within a sample of the words, and scales the count up to all of them.

    Insertions are left out because they are few: a word has at most one for each of its letters.
    """
    words, share, moves = spec.words.count(length), spec.words.share_of(length), spec.moves
    sample = random.Random(0).sample(share, min(len(share), 8 * math.isqrt(words), _MOST_SAMPLED))
    sharing = Counter(chain.from_iterable(moves.keys_by_position(sample)))
    edges = sum(math.comb(shared, 2) * keys for shared, keys in Counter(sharing.values()).items())
    if moves.names == ("insert",):
        edges = 0
    edges = edges * words**2 // len(sample) ** 2
    word_bytes = len("\t".join(sample).encode()) // len(sample) + 1
    return Estimate(
        words,
        edges,
        graph_bytes=(words + 2 * edges) * word_bytes,
        key_bytes=words * len(moves.keys(sample[0])) * 2 * word_bytes,
    )


def added_up(estimates: Iterable[Estimate]) -> Estimate:
    return Estimate(*map(sum, zip(*(vars(each).values() for each in estimates), strict=True)))


def check_size(name: str, size: Estimate, allow_huge: bool) -> None:
    """A list that is only long is not questioned: its owner knows that it is."""
    if size.edges <= _DENSE_EDGES_A_WORD * size.words:
        return
    news = f"{name} is dense: its graph will have about {size.edges:,} edges"
    news += f" and take about {in_units(size.graph_bytes)}"
    if size.edges > _HUGE_EDGES and not allow_huge:
        raise InputError(
            f"{news}. Use -r memory, which builds no graph, or --allow-huge to build it anyway"
        )
    if size.edges > _DENSE_EDGES:
        log.warning("%s", news)
