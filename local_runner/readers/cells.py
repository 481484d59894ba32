"""Cuts CSV and similar text into cells. A quote that is never closed is an ordinary character."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers.passages import Line
from wordladder.text import excerpt

_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“", "«": "»"}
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


def unquoted(cell: str) -> str:
    """A cell without the quotes around it. They may be straight, curly or angled."""
    if len(cell) >= 2 and _QUOTES.get(cell[0]) == cell[-1]:
        return cell[1:-1].strip(PADDING)
    return cell


def cells_of(text: str, separator: str) -> list[str]:
    """The cells of one row, without their padding. Empty cells at the end are dropped."""
    pieces = _cut(text, separator)[0] if '"' in text else text.split(separator)
    cells = [piece.strip(PADDING) for piece in pieces]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def rows_of(lines: Iterable[Line], separator: str) -> Iterator[Row]:
    """The rows, without blank lines and comments. A quoted cell may span several lines."""
    rest = iter(lines)
    ahead: list[Line] = []
    while line := (ahead.pop(0) if ahead else next(rest, None)):
        number, text = line
        if text.lstrip(PADDING).startswith("#") and not text.startswith("#" + separator):
            continue
        if '"' in text and _cut(text, separator)[1]:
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
            return 0 if _cut(text, separator)[1] else taken
    return 0


def _cut(text: str, separator: str) -> tuple[list[str], bool]:
    """The cells, and whether any of them opens a quote without closing it."""
    cells = []
    is_open = False
    at = 0
    quoted_cell = _quoted_cell(separator)
    while at <= len(text):
        if quoted := quoted_cell.match(text, at):
            cells.append(quoted[1].replace('""', '"'))
            end = quoted.end()
        else:
            end = text.find(separator, at)
            end = len(text) if end < 0 else end
            cells.append(text[at:end])
            # A cell that is only a quote opens nothing. Frequency lists have it as an entry.
            is_open = is_open or (cells[-1].lstrip().startswith('"') and cells[-1] != '"')
        at = end + len(separator)
    return cells, is_open


@cache
def _quoted_cell(separator: str) -> re.Pattern[str]:
    # The limit on doubled quotes stops a line that is all quotes from taking quadratic time.
    inside = '[^"]*(?:""[^"]*){0,1000}'
    return re.compile(f'[ \xa0\ufeff]*"({inside})"[ \xa0]*(?={re.escape(separator)}|\\Z)')
