"""Breadth-first search within one process. It knows only "the neighbours of this word"."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence

from wordladder.jobs.ladders import Ladders, Layer

NeighboursOf = Callable[[str], Collection[str]]


def levels_from(neighbours_of: NeighboursOf, start: str) -> Iterator[set[str]]:
    """The words at 0, 1, 2, ... steps from `start`, until none is left."""
    previous: set[str] = set()
    frontier = {start}
    while frontier:
        yield frontier
        reached: set[str] = set().union(*map(neighbours_of, frontier))
        reached -= frontier
        reached -= previous
        previous, frontier = frontier, reached


def shortest_ladders(neighbours_of: NeighboursOf, start: str, end: str) -> Ladders | None:
    """Searches from both ends, always on the side with the smaller frontier."""
    searches = levels_from(neighbours_of, start), levels_from(neighbours_of, end)
    levels = [next(searches[0])], [next(searches[1])]
    while not (middle := levels[0][-1] & levels[1][-1]):
        side = len(levels[1][-1]) < len(levels[0][-1])
        if (level := next(searches[side], None)) is None:
            return None
        levels[side].append(level)
    to_start, to_end = (walk_back(neighbours_of, middle, passed[:-1]) for passed in levels)
    return Ladders.from_middle(end, to_start, to_end)


def walk_back(
    neighbours_of: NeighboursOf, words: set[str], levels: Sequence[set[str]]
) -> list[Layer]:
    """The ways from `words`, which lie just past the last of `levels`, back to the first."""
    layers: list[Layer] = []
    for level in reversed(levels):
        layers.append({word: level.intersection(neighbours_of(word)) for word in words})
        words = set().union(*layers[-1].values())
    return layers
