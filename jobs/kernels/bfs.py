"""Breadth-first search within one process. It knows only "the neighbours of this word"."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from wordladder.jobs.kernels.ladders import Ladders, Layer

NeighboursOf = Callable[[str], Sequence[str]]


def levels_from(neighbours_of: NeighboursOf, *starts: str) -> Iterator[set[str]]:
    """The words at 0, 1, 2, ... steps from the nearest of `starts`, until none is left."""
    levels = [set(), set(starts)]
    while levels[-1]:
        yield levels[-1]
        levels = [levels[-1], _unvisited(_around(neighbours_of, levels[-1]), levels)]


def shortest_ladders(neighbours_of: NeighboursOf, start: str, end: str) -> Ladders | None:
    if not (met := _meet(neighbours_of, start, end)):
        return None
    middle, *sides = met
    to_start, to_end = (walk_back(neighbours_of, middle, levels) for levels in sides)
    return Ladders.from_middle(end, to_start, to_end)


def first_ladder(neighbours_of: NeighboursOf, start: str, end: str) -> list[str] | None:
    """The first shortest ladder in code-point order. The others are not built."""
    met = _meet(neighbours_of, start, end)
    return met and first_through(neighbours_of, *met)


def first_through(
    neighbours_of: NeighboursOf,
    middle: set[str],
    from_start: Sequence[set[str]],
    from_end: Sequence[set[str]] = (),
) -> list[str]:
    """The first ladder through `middle`, which is one step past the last level of each side."""
    on_ladders = [middle]
    for level in reversed(from_start):
        on_ladders.append(level & _around(neighbours_of, on_ladders[-1]))
    ladder = [min(on_ladders.pop())]
    for allowed in [*reversed(on_ladders), *reversed(from_end)]:
        ladder.append(min(allowed.intersection(neighbours_of(ladder[-1]))))
    return ladder


def _meet(
    neighbours_of: NeighboursOf, start: str, end: str
) -> tuple[set[str], list[set[str]], list[set[str]]] | None:
    """Searches from both ends, always on the side with the smaller frontier.

    Gives the words where the sides meet, and each side's levels before those words.
    """
    sides = [set(), {start}], [set(), {end}]
    middle = {start} & {end}
    while not middle:
        near, far = sides if len(sides[0][-1]) <= len(sides[1][-1]) else sides[::-1]
        reached = _around(neighbours_of, near[-1])
        middle = reached & far[-1]
        # Once the sides meet, only the words where they meet are needed from the last level.
        near.append(middle or _unvisited(reached, near))
        if not near[-1]:
            return None
    return middle, sides[0][1:-1], sides[1][1:-1]


def _around(neighbours_of: NeighboursOf, words: set[str]) -> set[str]:
    return set().union(*map(neighbours_of, words))


def _unvisited(reached: set[str], levels: Sequence[set[str]]) -> set[str]:
    """Edges run both ways, so a word that was visited is in one of the last two levels."""
    reached -= levels[-1]
    reached -= levels[-2]
    return reached


def walk_back(
    neighbours_of: NeighboursOf, words: set[str], levels: Sequence[set[str]]
) -> list[Layer]:
    """The ways back to the first level from `words`, which are one step past the last level."""
    layers: list[Layer] = []
    for level in reversed(levels):
        layers.append({word: level.intersection(neighbours_of(word)) for word in words})
        words = set().union(*layers[-1].values())
    return layers
