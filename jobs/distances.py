"""Exact distances from a block of sources to every word, with all the searches run together.

Each word holds an integer with one bit for each source within k steps of it. ORing a word's
neighbours gives k + 1, and the bits gained are the sources at exactly that distance. So a level
costs one OR an edge, and no distance is ever stored: memory is words times sources, in bits.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from operator import itemgetter, or_
from typing import NamedTuple

if sys.version_info >= (3, 10):
    _count_bits = int.bit_count
else:

    def _count_bits(mask: int) -> int:
        return bin(mask).count("1")


class Reach(NamedTuple):
    """How far one word is from the sources in its component."""

    word: str
    total_steps: int
    most_steps: int
    farthest: str  # the first of the sources that are `most_steps` away


def measure(
    graph: Mapping[str, Sequence[str]],
    sources: Sequence[str],
    sources_in_reach: Callable[[str], int],
    on_level: Callable[[int], None],
) -> tuple[list[int], list[Reach]]:
    """Gives the (word, source) pairs at 1, 2, ... steps, and each word's reach.

    Every word of `graph` must have a neighbour. `sources_in_reach` says how many sources share a
    word's component, so that a word that has seen them all costs nothing more.
    """
    words = list(graph)
    place = {word: at for at, word in enumerate(words)}
    around = [itemgetter(place[word], *map(place.__getitem__, graph[word])) for word in words]
    wanted = [sources_in_reach(word) for word in words]
    seen, counts, totals = [0] * len(words), [0] * len(words), [0] * len(words)
    for bit, source in enumerate(sources):
        seen[place[source]], counts[place[source]] = 1 << bit, 1

    histogram: list[int] = []
    reaches = [Reach(word, 0, 0, word) for word in sources if sources_in_reach(word) == 1]
    active = [at for at in range(len(words)) if counts[at] < wanted[at]]
    while active:
        steps, pairs, still_active = len(histogram) + 1, 0, []
        on_level(steps)
        for at, mask in zip(active, [reduce(or_, around[at](seen)) for at in active]):
            count = _count_bits(mask)
            gained = count - counts[at]
            pairs += gained
            totals[at] += gained * steps
            if count < wanted[at]:
                still_active.append(at)
            else:
                last = mask ^ seen[at]
                farthest = sources[(last & -last).bit_length() - 1]
                reaches.append(Reach(words[at], totals[at], steps, farthest))
            seen[at], counts[at] = mask, count
        if not pairs:
            raise ValueError("the component labels do not belong to this graph")
        histogram.append(pairs)
        active = still_active
    return histogram, reaches
