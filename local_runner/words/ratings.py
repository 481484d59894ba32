"""Counts and ranks, as people write them, and the commonness that follows from them."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from wordladder.words.word_list import Commonness

_FAMILIAR_WORDS = 10_000
# Fewer words than this can be in alphabetical order, or numbered 1 to n, by accident.
NO_ACCIDENT = 10
_GROUPING = " \xa0\u202f\u2009'’_"
_NUMBER = re.compile(
    rf"[(#]?([-+−]?[.,]?\d(?:[.,{_GROUPING}]?\d){{0,40}}(?:[eE][-+]?\d{{1,3}})?) ?[%.):]?"
)


class Listing(NamedTuple):
    """One file's words in its own order, and their places from the commonest if it tells."""

    words: list[str]
    rarity: dict[str, int] | None = None


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def numbers_of(cells: Sequence[str]) -> list[float | None]:
    """A column's values. It is judged whole, since `1.234` alone could be read in two ways."""
    odd = {cell for cell in cells if not (cell.isascii() and cell.isdigit())}
    bare = {cell: found[1] for cell in odd if (found := _NUMBER.fullmatch(cell))}
    spelling: dict[str, str | int | None] = dict.fromkeys(_GROUPING) | {"−": "-"}
    for mark in ".,":
        grouped = re.compile(rf"[-+]?(?!0)\d\d{{0,2}}(\{mark}\d{{2,3}})*\{mark}\d{{3}}\b")
        is_grouping = all(grouped.match(text) for text in bare.values() if mark in text)
        spelling[mark] = None if is_grouping else "."
    table = str.maketrans(spelling)
    values = {cell: _value(text.translate(table)) for cell, text in bare.items()}
    return [values.get(cell) if cell in odd else float(cell) for cell in cells]


def _value(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        return None


def looks_like_ranks(numbers: Sequence[float], before_word: bool) -> bool:
    """Whether unnamed numbers are ranks. Counts repeat, leave gaps, or fall down the list."""
    if min(numbers) > 1:
        return len(numbers) >= NO_ACCIDENT and all(b == a + 1 for a, b in pairwise(numbers))
    if all(b in (a + 1, place) or (b == a and before_word) for place, (a, b) in _steps(numbers)):
        # With many ties these are counts in rising order, as `sort -n` leaves them.
        return len(set(numbers)) * 2 > len(numbers)
    is_dense = len(set(numbers)) == len(numbers) and max(numbers) < 1.2 * len(numbers)
    is_falling = all(a > b for a, b in pairwise(numbers))
    is_whole = all(number.is_integer() for number in numbers)
    return is_dense and is_whole and not is_falling and len(numbers) >= NO_ACCIDENT


def _steps(numbers: Sequence[float]) -> Iterable[tuple[int, tuple[float, float]]]:
    return enumerate(pairwise(numbers), 2)


def is_alphabetical(words: Sequence[str]) -> bool:
    """Whether words are sorted, perhaps by length first or by the rules of another language."""
    rising = sum(a <= b for a, b in pairwise(words))
    # In order of commonness about half of all steps rise, but ties may be sorted, so long lists
    # are also judged by their start, where ties are few.
    start = sum(a <= b for a, b in pairwise(words[:200]))
    return (
        len(words) >= NO_ACCIDENT
        and rising >= 0.9 * (len(words) - 1)
        and start >= 0.8 * (len(words[:200]) - 1)
    )


def places_of(scores: Iterable[tuple[str, float]]) -> dict[str, int]:
    """Each word's place by its lowest score, from 1. Equal scores share a place."""
    best: dict[str, float] = {}
    for word, score in scores:
        if word not in best or score < best[word]:
            best[word] = score
    ordered = sorted(best.values())
    place = dict(zip(reversed(ordered), range(len(ordered), 0, -1), strict=True))
    return {word: place[score] for word, score in best.items()}


def commonness_of(rarity: Mapping[str, int]) -> Commonness:
    """The commonest 10,000 words or third are familiar, to the nearer end of any tie."""
    ordered = sorted(rarity.values())
    wanted = max(1, min(_FAMILIAR_WORDS, len(ordered) // 3))
    last = ordered[wanted - 1]
    without_tie, with_tie = bisect_left(ordered, last), bisect_right(ordered, last)
    if without_tie and wanted - without_tie < with_tie - wanted:
        last = ordered[without_tie - 1]
    return Commonness(rarity, last)
