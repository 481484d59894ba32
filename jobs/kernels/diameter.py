"""Bounds on the diameter of a component, from a search of only its outlying words.

Two words that are both within d steps of a centre are at most 2d steps apart. So a ladder of more
than 2d steps has an end in the fringe, the words that are farther out than d, and only those need
to be searched from. This is iFUB, by Crescenzi, Grossi, Habib, Lanzi and Marino. In a very regular
graph most words are in the fringe, so the number of searches has a cap.
"""

from __future__ import annotations

from wordladder.jobs.kernels.distances import Distances, OnProgress, Sums

_FIRST_SEARCHES = 64


def search_fringe(
    distances: Distances, most_searches: int, on_progress: OnProgress
) -> tuple[list[str], Sums, int]:
    """For one component. Gives the sources that were searched from, the sums of their distances,
    and the most steps that there can be between two words which are not among them.
    """
    from_hub = _farthest_first(distances.levels_from_hub(distances.words))
    first = [word for _, word in from_hub[:_FIRST_SEARCHES]]
    _, totals, most = distances.measure(first, lambda _: on_progress(0))
    longest = max(most)

    # In a long and thin component, the word that is nearest to both ends is the better centre.
    _, _, middle = min(zip(most, totals, distances.words))
    fringes = (
        [(depth, word) for depth, word in words if 2 * depth > longest]
        for words in (from_hub, _farthest_first(distances.levels_from(middle)))
    )
    fringe = min(fringes, key=len)
    sources = list({*first, *(word for _, word in fringe[:most_searches])})
    at_most = 2 * fringe[most_searches][0] if len(fringe) > most_searches else longest
    return sources, distances.measure(sources, on_progress), at_most


def _farthest_first(levels: list[set[str]]) -> list[tuple[int, str]]:
    """Each word, with its steps from the centre."""
    depths = reversed(range(len(levels)))
    return [(depth, word) for depth in depths for word in sorted(levels[depth])]
