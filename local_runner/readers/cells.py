"""Cuts a word list that is CSV, or similar text, into rows of cells."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from wordladder.jobs.kernels.quoting import cells_of, cut_row
from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers.passages import Line
from wordladder.readers.rows import RowTexts
from wordladder.text import excerpt

# How many lines a quoted cell may take in. Lists often have stray quotes, so it is few.
_CELL_LINES = 50


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def column_name(header: Sequence[str], column: int) -> str:
    """A column as messages name it, such as `column 2 ("count")`."""
    name = f" ({excerpt(header[column])})" if column < len(header) and header[column] else ""
    return f"column {column + 1}{name}"


def rows_of(
    lines: Iterable[Line], separator: str, take_comment: Callable[[str, int], object] | None = None
) -> Iterator[Row]:
    """The rows, without blank lines and comments. A quoted cell may span several lines."""

    def is_comment(text: str) -> bool:
        return text.lstrip(PADDING).startswith("#") and not text.startswith("#" + separator)

    def stands_alone(text: str) -> bool:
        return is_comment(text) or not cut_row(text, separator)[1]

    for number, text in filter(None, RowTexts(lines, stands_alone, separator, _CELL_LINES)):
        if is_comment(text):
            if take_comment:
                take_comment(text, number)
        elif cells := cells_of(text, separator):
            yield Row(number, cells)
