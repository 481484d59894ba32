"""Decides which of a table's numbers say how common its words are. That takes every row."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from wordladder.readers.detection import headings
from wordladder.readers.ratings import NO_ACCIDENT, is_alphabetical, numbers_of
from wordladder.readers.shapes import WordColumn


def choose_rating(
    words: list[str], shape: WordColumn, cells: dict[int, list[str]]
) -> tuple[str, int, list[float | None]] | None:
    """Gives "counts" or "ranks", the column and its values. `cells` has the columns of numbers."""
    found = []
    for column, kind in shape.numbers:
        values, is_named = numbers_of(cells[column]), kind in ("counts", "ranks")
        given = [value for value in values if value is not None]
        if kind == "unrelated" or not given:
            continue
        are_lengths = given == [len(word) for word in words]
        if not is_named:
            kind = "ranks" if _are_ranks(given, column < shape.column) else "counts"
            # A number that never changes, such as the 1 beside each key of a JSON object, says
            # nothing of commonness. Nor does the numbering of the rows.
            has_blank_name = not all(map(headings.plain, shape.header[column : column + 1]))
            is_rising = given == sorted(given if kind == "ranks" else set(given))
            is_index = (kind == "ranks" and has_blank_name) or _are_dice(cells[column])
            is_numbering = is_rising and (is_index or is_alphabetical(words))
            if len(set(given)) == 1 or are_lengths or is_numbering:
                continue
        # Prefer a named column. Then prefer counts to ranks, because counts show ties.
        found.append(((not is_named, are_lengths, kind, column), (kind, column, values)))
    return min(found)[1] if found else None


def _are_dice(cells: Sequence[str]) -> bool:
    """Whether these are the rolls that pick the words of a passphrase, such as 11111 and 11112."""
    dice = len(cells[0])
    are_rolls = all(len(cell) == dice and not cell.strip("123456") for cell in cells)
    return are_rolls and (dice > 3 or cells[0] in ("11", "111"))


def _are_ranks(numbers: Sequence[float], before_word: bool) -> bool:
    """Whether a column with no name holds ranks. Counts repeat, leave gaps, or decrease."""
    if min(numbers) > 1:
        return len(numbers) >= NO_ACCIDENT and all(b == a + 1 for a, b in pairwise(numbers))
    steps = enumerate(pairwise(numbers), 2)
    if all(b in (a + 1, place) or (b == a and before_word) for place, (a, b) in steps):
        # If there are many ties, these are counts in increasing order, as `sort -n` gives them.
        return len(set(numbers)) * 2 > len(numbers)
    is_dense = len(set(numbers)) == len(numbers) and max(numbers) < 1.2 * len(numbers)
    is_falling = all(a > b for a, b in pairwise(numbers))
    is_whole = all(number.is_integer() for number in numbers)
    return is_dense and is_whole and not is_falling and len(numbers) >= NO_ACCIDENT
