"""Detects a table by finding what separates its columns."""

from __future__ import annotations

from collections.abc import Iterable

from wordladder.jobs.kernels.cleaning import content_of
from wordladder.jobs.kernels.quoting import cells_of, unquoted
from wordladder.readers.cells import Row, rows_of
from wordladder.readers.cutting import counted_cells, cut_lines
from wordladder.readers.detection import headings
from wordladder.readers.detection.columns import (
    letter_columns,
    names_words,
    number_columns,
    usual_width,
)
from wordladder.readers.detection.headings import named_column
from wordladder.readers.detection.sample import Sample, is_token, share
from wordladder.readers.detection.spaced_lists import is_plainly_defined
from wordladder.readers.detection.table_layout import detect_table
from wordladder.readers.list_file import ListFile
from wordladder.readers.passages import Line
from wordladder.readers.ratings import is_number
from wordladder.readers.shapes import Cut, Shape

_SEPARATORS = (",", ";", "|", ":", " - ", " – ", " — ", "=")
_ROWS_ABOVE_DATA = 10


def detect_separated(
    file: ListFile, sample: Sample, body: list[str], column: str | None
) -> Shape | None:
    """The shape of the table, or None if no tab, number or mark divides the lines into columns."""
    # An entry never has a tab in it, so tabs on a small share of the lines are enough. A list
    # may define only some of its words.
    if share(lambda text: "\t" in text, body) >= (0.2 if len(body) >= 10 else 0.5):
        return detect_table(file, sample, _tab_cut(sample), column)
    # Look for counts before commas, because a count such as 1,234 has a comma in it.
    counted = [Row(0, counted_cells(text)) for text in body if _is_counted(text)]
    if len(counted) * 2 >= len(body) and share(is_token, body) < 0.35:
        return _detect_counted(file, sample, usual_width(counted), column)
    if separator := _separator(sample, body, column):
        return detect_table(file, sample, Cut("separator", separator), column)
    return None


def _tab_cut(sample: Sample) -> Cut:
    # Some files line their columns up with several tabs in a row. Those tabs mark no empty cells.
    each_tab, tab_runs = Cut("separator", "\t"), Cut("tab runs")
    widths = {len(row.cells) for row in cut_lines(each_tab, sample.lines)} - {1}
    filled = {len(row.cells) for row in cut_lines(tab_runs, sample.lines)} - {1}
    return tab_runs if len(filled) == 1 < len(widths) else each_tab


def _is_counted(content: str) -> bool:
    """Whether a line is one entry with a number or a bullet beside it."""
    texts = [cell for cell in counted_cells(content) if not is_number(cell)]
    return len(content.split()) > 1 and len(texts) == 1 and is_token(texts[0])


def _detect_counted(file: ListFile, sample: Sample, width: int, column: str | None) -> Shape:
    """The shape of a list such as `cat 950`. A header has no number, so it is cut at spaces."""

    def is_header(content: str) -> bool:
        names = content.split()
        if not len(counted_cells(content)) == 1 < width == len(names):
            return False
        is_known = any(headings.meaning(name) in ("words", "counts", "ranks") for name in names)
        return is_known or named_column(names, column) is not None

    def cut_for(lines: Iterable[Line]) -> Cut:
        headers = set()
        for number, text in lines:
            if is_header(content := content_of(text)):
                headers.add(number)
            if _is_counted(content):
                break
        return Cut("numbers", header_lines=frozenset(headers))

    spread = [row for line in sample.spread for row in cut_lines(cut_for([line]), [line])]
    return detect_table(file, sample, cut_for(file.lines_from(1)), column, spread)


def _separator(sample: Sample, body: list[str], column: str | None) -> str | None:
    for separator in _SEPARATORS:
        if _is_in_header(separator, sample, column):
            return separator
    for separator in _SEPARATORS:
        if _is_in_rows(separator, body, column):
            return separator
    # A quoted word on each line is a CSV file with one column.
    is_quoted = share(lambda text: is_token(text) and unquoted(text) != text, body) > 0.5
    return "," if is_quoted else None


def _is_in_header(separator: str, sample: Sample, column: str | None) -> bool:
    return any(
        len(row.cells) > 1
        and not any(mark in cell for cell in row.cells for mark in ",;|")
        and (names_words(row) or named_column(row.cells, column) is not None)
        for row in rows_of(sample.head[:_ROWS_ABOVE_DATA], separator)
    )


def _is_in_rows(separator: str, body: list[str], column: str | None) -> bool:
    """Whether a mark separates columns, rather than only appearing in numbers or definitions."""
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
    # The first column holds phrases, so the lines may be prose. Take them for a table only if
    # their width is even, and a column has words or numbers or was named with `--column`.
    width = usual_width(rows)
    is_even = share(lambda row: len(row.cells) == width, rows) > 0.9
    has_column = bool(letter_columns(rows) or numbers or column)
    return is_even and has_column and share(is_plainly_defined, body) < 0.5
