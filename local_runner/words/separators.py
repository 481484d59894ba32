"""Finds what separates the columns of a list, if it has columns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from wordladder.words import spaced
from wordladder.words.cells import Row, cells_of, rows_of, unquoted
from wordladder.words.columns import (
    letter_columns,
    named_column,
    names_words,
    number_columns,
    usual_width,
)
from wordladder.words.passages import Line
from wordladder.words.sample import Sample, is_token, share

Cut = Callable[[Iterable[Line]], Iterator[Row]]

_SEPARATORS = (",", ";", "|", ":", " - ", " – ", " — ", "=")
_ROWS_ABOVE_DATA = 10


def find_cut(sample: Sample, body: list[str], column: str | None) -> Cut | None:
    """The way to cut lines into rows, or None if they are not a table."""
    # No entry has a tab in it, so a list that defines only some words is a table too.
    if share(lambda text: "\t" in text, body) >= (0.2 if len(body) >= 10 else 0.5):
        return _tab_cut(sample)
    # This comes before commas because of counts like 1,234.
    counted = [Row(0, spaced.counted_cells(text)) for text in body if spaced.is_counted(text)]
    if len(counted) * 2 >= len(body) and share(is_token, body) < 0.35:
        return partial(spaced.counted_rows, width=usual_width(counted), column=column)
    for separator in _SEPARATORS:
        if _is_in_header(separator, sample, column):
            return partial(rows_of, separator=separator)
    for separator in _SEPARATORS:
        if _is_in_rows(separator, body, column):
            return partial(rows_of, separator=separator)
    if share(lambda text: is_token(text) and unquoted(text) != text, body) > 0.5:
        return partial(rows_of, separator=",")
    return None


def _tab_cut(sample: Sample) -> Cut:
    def closed_up(lines: Iterable[Line]) -> Iterator[Row]:
        return (Row(row.line, list(filter(None, row.cells))) for row in rows_of(lines, "\t"))

    # Tabs that line the columns up come in runs of any length, and mark no empty cells.
    widths = {len(row.cells) for row in rows_of(sample.lines, "\t")} - {1}
    filled = {len(row.cells) for row in closed_up(sample.lines)} - {1}
    return closed_up if len(filled) == 1 < len(widths) else partial(rows_of, separator="\t")


def _is_in_header(separator: str, sample: Sample, column: str | None) -> bool:
    return any(
        len(row.cells) > 1
        and not any(mark in cell for cell in row.cells for mark in ",;|")
        and (names_words(row) or named_column(row.cells, column) is not None)
        for row in rows_of(sample.head[:_ROWS_ABOVE_DATA], separator)
    )


def _is_in_rows(separator: str, body: list[str], column: str | None) -> bool:
    """Whether a mark stands between columns, and not merely in numbers or in definitions."""
    cut = [cells_of(text, separator) for text in body if separator in text]
    rows = [Row(0, cells) for cells in cut if cells]
    if len(rows) * 2 <= len(body):
        return False
    numbers = number_columns(rows)
    firsts = [
        next((cell for at, cell in enumerate(row.cells) if cell and at not in numbers), "")
        for row in rows
    ]
    if share(is_token, firsts) >= 0.5:
        return True
    others = [mark for mark in _SEPARATORS if mark != separator]
    if share(lambda cell: any(mark in cell for mark in others), firsts) > 0.5:
        return False
    # The first column is phrases, so only a strict table with a likely column will do.
    width = usual_width(rows)
    is_even = share(lambda row: len(row.cells) == width, rows) > 0.9
    has_column = bool(letter_columns(rows) or numbers or column)
    return is_even and has_column and share(spaced.is_plainly_defined, body) < 0.5
