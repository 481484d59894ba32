"""Bounds on the diameter of a component, from a search of only its outlying words.

Two words that are both within d steps of a centre are at most 2d steps apart. So a ladder of more
than 2d steps has an end in the fringe, the words that are farther out than d, and only those need
to be searched from. This is iFUB, by Crescenzi, Grossi, Habib, Lanzi and Marino. In a very regular
graph most words are in the fringe, so the number of searches has a cap.
"""

from __future__ import annotations

from collections.abc import Callable

from wordladder.jobs.kernels.bfs import levels_from
from wordladder.jobs.kernels.distances import Distances, Graph, Reach

_FIRST_SEARCHES = 64


def search_fringe(
    graph: Graph, most_searches: int, on_progress: Callable[[float], None]
) -> tuple[list[str], list[Reach], int]:
    """Gives the sources that were searched from, each word's reach to them, and the most steps
    between any two words that are not among them. The graph is one component, in code-point order.
    """
    distances = Distances(graph, on_progress)
    from_hub = _farthest_first(graph, max(graph, key=lambda word: len(graph[word])))
    first = [word for _, word in from_hub[:_FIRST_SEARCHES]]
    reaches = distances.measure(first)[1]
    longest = max(reach.most_steps for reach in reaches)

    # In a long and thin component, the word that is nearest to both ends is the better centre.
    middle = min(reaches, key=lambda reach: (reach.most_steps, reach.total_steps, reach.word))
    fringes = (
        [(depth, word) for depth, word in words if 2 * depth > longest]
        for words in (from_hub, _farthest_first(graph, middle.word))
    )
    fringe = min(fringes, key=len)
    sources = [*first, *(word for _, word in fringe[:most_searches])]
    at_most = 2 * fringe[most_searches][0] if len(fringe) > most_searches else longest
    return sources, distances.measure(sources)[1], at_most


def _farthest_first(graph: Graph, centre: str) -> list[tuple[int, str]]:
    """Each word, with its steps from the centre."""
    levels = reversed(list(enumerate(levels_from(graph.__getitem__, centre))))
    return [(depth, word) for depth, level in levels for word in sorted(level)]
