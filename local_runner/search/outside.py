"""Starts that are outside the list, for `--any-start`.

Such a start never joins the graph, so it cannot be a step of another pair's ladder. The searches
begin at its neighbours in the list, and the step from the start is put in front afterwards.
"""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Sequence, Set
from itertools import compress, islice
from typing import Any

from wordladder.jobs.kernels.ladders import Ladders
from wordladder.search.neighbours import KeyIndex
from wordladder.search.search import Apart, Leg
from wordladder.search.spec import GraphSpec

_WORDS_PER_BATCH = 10_000


def first_steps(spec: GraphSpec, starts: Set[str], avoid: Set[str]) -> dict[str, set[str]]:
    """The neighbours of each start. One pass over the words of the near lengths finds them all."""
    near: dict[str, set[str]] = {start: set() for start in starts}
    length_of, leeway = spec.words.letters.length, int(not spec.moves.keep_length)
    for length in spec.words.lengths:
        close = (start for start in starts if abs(length_of(start) - length) <= leeway)
        index = KeyIndex(close, spec.moves)
        words = iter(spec.words.of_length(length) if index.sharing else ())
        while batch := list(islice(words, _WORDS_PER_BATCH)):
            for keys in spec.moves.keys_by_position(batch):
                for word in set(compress(batch, map(index.sharing.__contains__, keys))) - avoid:
                    for start in index.near(word):
                        near[start].add(word)
    return near


def leg_from(start: str, end: str, onward: Sequence[Leg], only_first: bool) -> Leg:
    """The ladders from a start, made of the shortest that lead from its neighbours to the end."""
    if not (legs := [leg for leg in onward if not isinstance(leg, Apart)]):
        return Apart(end if Apart(end) in onward else None if onward else start)
    if only_first:
        firsts = sorted(leg if isinstance(leg, list) else leg.first() for leg in legs)
        return [start, *min(firsts, key=len)]
    every: list[Any] = [leg.layers for leg in legs if isinstance(leg, Ladders)]
    fewest = min(map(len, every))
    # A word has the same next words in every leg that has it, since they all lead to one end.
    shortest = (layers for layers in every if len(layers) == fewest)
    layers = [dict(ChainMap(*same_step)) for same_step in zip(*shortest, strict=True)]
    return Ladders([{start: list(layers[0])}, *layers])
