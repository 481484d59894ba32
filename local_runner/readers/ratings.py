"""Reads counts and ranks as people write them, and works out how common each word is."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from wordladder.search.words import Commonness

_FAMILIAR_WORDS = 10_000
# A list shorter than this may be in alphabetical order, or numbered 1 to n, by accident.
NO_ACCIDENT = 10
_GROUPING = " \xa0\u202f\u2009'’_"
_NUMBER = re.compile(
    rf"[(#]?([-+−]?[.,]?\d(?:[.,{_GROUPING}]?\d){{0,40}}(?:[eE][-+]?\d{{1,3}})?) ?[%.):]?"
)


class ListedWords(NamedTuple):
    """One file's words, in the file's order.

    If the file has counts or ranks, `rarity` gives each word's place. The commonest has place 1.
    """

    words: list[str]
    rarity: dict[str, int] | None = None


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def numbers_of(cells: Sequence[str]) -> list[float | None]:
    """The values of a column of numbers, with None for a cell that is not a number.

    `1.234` alone could be a thousand or a fraction, so the whole column decides what a point and a
    comma mean.
    """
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


def is_alphabetical(words: Sequence[str]) -> bool:
    """Whether words are sorted, perhaps by length first or by the rules of another language."""
    rising = sum(a <= b for a, b in pairwise(words))
    # In a list ordered by commonness, about half of the neighbouring words are in alphabetical
    # order. But words with equal counts may be sorted, and they can be most of a long list. So also
    # check the start of the list, where equal counts are rare.
    start = sum(a <= b for a, b in pairwise(words[:200]))
    return (
        len(words) >= NO_ACCIDENT
        and rising >= 0.9 * (len(words) - 1)
        and start >= 0.8 * (len(words[:200]) - 1)
    )


def places_of(scores: Iterable[tuple[str, float]]) -> dict[str, int]:
    """Each word's place, from 1, in order of its lowest score. Equal scores share a place."""
    best: dict[str, float] = {}
    for word, score in scores:
        if word not in best or score < best[word]:
            best[word] = score
    ordered = sorted(best.values())
    place = dict(zip(reversed(ordered), range(len(ordered), 0, -1), strict=True))
    return {word: place[score] for word, score in best.items()}


def commonness_of(rarity: Mapping[str, int]) -> Commonness:
    """Marks the commonest 10,000 words as familiar, or the commonest third if that is fewer.

    Equally common words stay together. The boundary moves to the nearer end of their group.
    """
    ordered = sorted(rarity.values())
    wanted = max(1, min(_FAMILIAR_WORDS, len(ordered) // 3))
    last = ordered[wanted - 1]
    without_tie, with_tie = bisect_left(ordered, last), bisect_right(ordered, last)
    if without_tie and wanted - without_tie < with_tie - wanted:
        last = ordered[without_tie - 1]
    return Commonness(rarity, last)
