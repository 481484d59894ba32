"""Cuts CSV and similar text into rows of cells."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from wordladder.jobs.kernels.quoting import cells_of, cut_row
from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers.passages import Line
from wordladder.text import excerpt

# How many lines one quoted cell may span.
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
    rest = iter(lines)
    ahead: list[Line] = []
    while line := (ahead.pop(0) if ahead else next(rest, None)):
        number, text = line
        if text.lstrip(PADDING).startswith("#") and not text.startswith("#" + separator):
            if take_comment:
                take_comment(text, number)
            continue
        if '"' in text and cut_row(text, separator)[1]:
            ahead += islice(rest, _CELL_LINES - len(ahead))
            taken = _lines_to_close(text, ahead, separator)
            text = "\n".join(chain([text], (more.text for more in ahead[:taken])))
            del ahead[:taken]
        if cells := cells_of(text, separator):
            yield Row(number, cells)


def _lines_to_close(text: str, ahead: list[Line], separator: str) -> int:
    """How many more lines the row needs to close its quotes, or 0 if no lines close them."""
    quotes = text.count('"')
    for taken, line in enumerate(ahead, 1):
        text += "\n" + line.text
        quotes += line.text.count('"')
        if quotes % 2 == 0:
            return 0 if cut_row(text, separator)[1] else taken
    return 0
