"""Reads the words in one column of a table, with their counts or ranks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from wordladder.jobs.kernels.quoting import unquoted
from wordladder.readers.cells import Row, column_name
from wordladder.readers.cutting import rows_in
from wordladder.readers.doubts import check_variety, checked_rows
from wordladder.readers.entries import Sieve
from wordladder.readers.list_file import ListFile
from wordladder.readers.rating_columns import choose_rating
from wordladder.readers.ratings import ListedWords, places_of
from wordladder.readers.shapes import Cut, WordColumn
from wordladder.readers.source import LINES_A_PART, Source
from wordladder.text import excerpt


def read_word_column(file: ListFile, shape: WordColumn, sieve: Sieve) -> ListedWords:
    rows = _data_rows(file.source, rows_in(file, shape, sieve), shape, sieve)
    if file.is_guessed:
        rows = checked_rows(file, shape, rows)
    words, lines, cells = _words_and_numbers(rows, shape, sieve)
    if isinstance(shape.rows, Cut):
        check_variety(file, words)
    remarks = list(shape.remarks)
    rarity, rated = None, None
    if rating := choose_rating(words, shape, cells):
        kind, rated, values = rating
        if kind == "counts" and _ends_in_total(words, values):
            sieve.leave_out(f"{words[-1]} {cells[rated][-1]}", lines[-1], "total")
            remarks.append(f"left out the last row, {excerpt(words.pop())}")
        remarks.append(f"{kind} from {column_name(shape.header, rated)}")
        if unrated := values.count(None):
            remarks[-1] += f" (with no number, and so rarest: {unrated:,} of {len(values):,})"
        sign = -1 if kind == "counts" else 1
        pairs = zip(words, values, strict=False)
        rarity = places_of((word, sign * value) for word, value in pairs if value is not None)
    for column in cells if sieve.is_watched else ():
        for at, cell in enumerate(cells[column]):
            if not rating or column != rated or values[at] is None:
                sieve.leave_out(cell, lines[at], "other_column")
    if remarks:
        file.source.note(", ".join(remarks) + "; --column chooses the column of words")
    return ListedWords(words, rarity)


def _data_rows(
    source: Source, rows: Iterable[Row], shape: WordColumn, sieve: Sieve
) -> Iterator[Row]:
    """The rows without repeats of the header. Refuses a part that has another header.

    A header at the top of a part has been blanked, so such a part's first row is not on line 1.
    """
    header, has_commas = list(shape.header), shape.rows == Cut("separator", ",")
    for row in rows:
        # When several files were joined into one, the header comes again at the start of each.
        if row.cells == header and len(header) > 1:
            sieve.leave_out(" ".join(header), row.line, "header")
            continue
        if row.line > LINES_A_PART and shape.top.header_line and row.cells != header:
            is_permuted = len(row.cells) == len(header) and set(row.cells) == set(header)
            if row.line % LINES_A_PART == 1 or is_permuted:
                raise source.error(
                    "does not begin with the first part's header; give it with its own -d", row.line
                )
        yield _rejoined(row, shape) if has_commas and len(row.cells) > shape.width > 0 else row


def _rejoined(row: Row, shape: WordColumn) -> Row:
    """A row with too many cells. Joins the ones that an unquoted 1,234 was cut into."""
    for start, _ in reversed(shape.numbers):
        end = start + len(row.cells) - shape.width + 1
        if re.fullmatch(r"\d+(,\d{3})+(\.\d+)?", number := ",".join(row.cells[start:end])):
            return Row(row.line, [*row.cells[:start], number.replace(",", ""), *row.cells[end:]])
    return row


def _words_and_numbers(
    rows: Iterable[Row], shape: WordColumn, sieve: Sieve
) -> tuple[list[str], list[int], dict[int, list[str]]]:
    """The words, their lines, and for each column of numbers the cell beside each word."""
    clean = unquoted if shape.is_quoted else str
    words, lines = [], []
    numbers: dict[int, list[str]] = {each.column: [] for each in shape.numbers}
    for row in rows:
        if not (entry := row.cell(shape.column)):
            line = row.line or (sieve.line_of(max(row.cells)) if sieve.is_watched else None)
            sieve.skip(" ".join(row.cells).strip(), line, "no_word")
            continue
        if word := sieve.word_of(clean(entry), row.line):
            words.append(word)
            lines.append(row.line)
            for column, cells in numbers.items():
                cells.append(row.cell(column))
        for column, cell in enumerate(row.cells) if sieve.is_watched else ():
            if column != shape.column and not (word and column in numbers):
                sieve.leave_out(cell, row.line, "other_column")
    return words, lines, numbers


def _ends_in_total(words: list[str], counts: list[float | None]) -> bool:
    is_named = len(words) > 2 and words[-1].lower() in ("total", "totals", "sum")
    return is_named and counts[-1] == sum(filter(None, counts[:-1]))
