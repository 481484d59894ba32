"""Cuts a list into rows of cells, in the way that its shape states."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from wordladder.jobs.kernels.cleaning import content_of
from wordladder.readers.cells import Row, rows_of
from wordladder.readers.list_file import ListFile
from wordladder.readers.passages import Line
from wordladder.readers.ratings import is_number
from wordladder.readers.shapes import Cut, JsonRows, TextRows

_BULLETS = ("-", "*", "•", "+")


def rows_in(file: ListFile, rows: TextRows | JsonRows) -> Iterator[Row]:
    """The rows of a whole file, without its title and its header."""
    if isinstance(rows, JsonRows):
        from wordladder.readers.json_document import record_rows

        return record_rows(file.json.items(rows.items), rows.fields)
    return islice(cut_lines(rows.cut, file.lines_from(rows.first_line)), rows.rows_above, None)


def cut_lines(cut: Cut, lines: Iterable[Line]) -> Iterator[Row]:
    """The rows on some lines. Blank lines and comments give no row."""
    match cut.at:
        case "separator":
            return rows_of(lines, cut.separator)
        case "tab runs":
            return (Row(row.line, list(filter(None, row.cells))) for row in rows_of(lines, "\t"))
        case "spaces":
            return (Row(at, cells) for at, text in lines if (cells := content_of(text).split()))
        case "numbers":
            return _counted_rows(lines, cut.header_lines)


def counted_cells(content: str) -> list[str]:
    """One cell for each number on a line, and one for each stretch of text between the numbers."""
    if not content.isascii():
        content = re.sub("(?<=[0-9])[\xa0\u202f](?=[0-9])", "", content)
    tokens = content.split()
    if len(tokens) > 1 and tokens[0] in _BULLETS and not is_number(tokens[1]):
        del tokens[0]
    if len(tokens) == 2 and (tokens[0].isdigit() or tokens[1].isdigit()):
        return tokens
    cells: list[str] = []
    for are_numbers, run in groupby(tokens, is_number):
        parts = list(run)
        cells += parts if are_numbers else [" ".join(parts)]
    return cells


def _counted_rows(lines: Iterable[Line], header_lines: frozenset[int]) -> Iterator[Row]:
    for number, text in lines:
        content = content_of(text)
        if cells := content.split() if number in header_lines else counted_cells(content):
            yield Row(number, cells)
