"""Reads the words in one column of a table, with their counts or ranks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from wordladder.jobs.kernels.quoting import unquoted
from wordladder.jobs.kernels.word_runs import RUN_WORDS, is_run, run_in
from wordladder.readers.cells import Row, column_name
from wordladder.readers.cutting import rows_in
from wordladder.readers.entries import Sieve
from wordladder.readers.list_file import ListFile
from wordladder.readers.ratings import (
    Listing,
    is_alphabetical,
    looks_like_ranks,
    numbers_of,
    places_of,
)
from wordladder.readers.shapes import WordColumn
from wordladder.readers.source import LINES_A_PART, Source
from wordladder.text import excerpt


def read_word_column(file: ListFile, shape: WordColumn, sieve: Sieve) -> Listing:
    rows = _without_runs(file.source, rows_in(file, shape.rows), shape.column, shape.widest_row)
    if file.source.parts and shape.header:
        rows = _under_one_header(file.source, rows, list(shape.header))
    words, cells = _words_and_numbers(rows, shape, sieve)
    remarks = list(shape.remarks)
    rarity = None
    if rating := _rating(words, shape, cells):
        kind, rated, values = rating
        if kind == "counts" and _ends_in_total(words, values):
            remarks.append(f"left out the last row, {excerpt(words.pop())}")
        remarks.append(f"{kind} from {column_name(shape.header, rated)}")
        if unrated := values.count(None):
            remarks[-1] += f" (with no number, and so rarest: {unrated:,} of {len(values):,})"
        sign = -1 if kind == "counts" else 1
        pairs = zip(words, values, strict=False)
        rarity = places_of((word, sign * value) for word, value in pairs if value is not None)
    if remarks:
        file.source.note(", ".join(remarks) + "; --column chooses the column of words")
    return Listing(words, rarity)


def _without_runs(
    source: Source, rows: Iterable[Row], at: int, widest: int | None
) -> Iterator[Row]:
    """Passes the rows on, but refuses a run of words: one column would keep only a part of it."""
    for row in rows:
        is_wide = widest is not None and len(row.cells) > widest and is_run(row.cells)
        if is_wide or (len(entry := row.cell(at)) > RUN_WORDS and run_in(entry)):
            raise source.ambiguity(
                "has many words where the other rows have one; give each a row of its own, or"
                " take every cell with --column all",
                row.line,
            )
        yield row


def _under_one_header(source: Source, rows: Iterable[Row], header: list[str]) -> Iterator[Row]:
    """Passes the rows on, but refuses a part that does not begin with the first part's header.

    A repeated header has been blanked, so such a part's first row is not on line 1.
    """
    for row in rows:
        part, line = divmod(row.line, LINES_A_PART)
        is_permuted = len(row.cells) == len(header) and set(row.cells) == set(header)
        if part and row.cells != header and (line == 1 or is_permuted):
            raise source.error(
                "does not begin with the first part's header; give it with its own -d", row.line
            )
        yield row


def _words_and_numbers(
    rows: Iterable[Row], shape: WordColumn, sieve: Sieve
) -> tuple[list[str], list[list[str]]]:
    """The words, and for each column of numbers the cell beside each word."""
    clean = unquoted if shape.is_quoted else str
    at, header = shape.column, list(shape.header)
    words: list[str] = []
    columns: list[tuple[int, list[str]]] = [(numbers.column, []) for numbers in shape.numbers]
    for row in rows:
        # When several files were joined into one, the header comes again at the start of each.
        if row.cells == header and len(header) > 1:
            continue
        if not (entry := row.cell(at)):
            sieve.skip(" ".join(row.cells).strip())
        elif word := sieve.word_of(clean(entry), row.line):
            words.append(word)
            for column, cells in columns:
                cells.append(_number_at(row, column, len(header)))
    return words, [cells for _, cells in columns]


def _number_at(row: Row, column: int, width: int) -> str:
    """A number's text. In the last column, joins the cells that an unquoted 1,234 was cut into."""
    if column + 1 == width < len(row.cells):
        groups = row.cells[width:]
        if all(len(group) == 3 and group.isdigit() for group in groups):
            return row.cells[column] + "".join(groups)
    return row.cell(column)


def _rating(
    words: list[str], shape: WordColumn, columns: list[list[str]]
) -> tuple[str, int, list[float | None]] | None:
    """The numbers that best show how common words are: "counts" or "ranks", column and values.

    This is decided here and not in detection, because it needs every number in the column.
    """
    found = []
    for (column, kind, is_index), cells in zip(shape.numbers, columns, strict=True):
        values = numbers_of(cells)
        given = [value for value in values if value is not None]
        is_named = bool(kind)
        if not given:
            continue
        if not is_named:
            # Some numbers say nothing of commonness: one that never changes (such as the 1 beside
            # each key of a JSON object), the lengths of the words, and the numbering of the rows.
            is_blank = len(set(given)) == 1 or given == [len(word) for word in words]
            kind = "ranks" if looks_like_ranks(given, column < shape.column) else "counts"
            is_numbering = kind == "ranks" and given == sorted(given)
            if is_blank or (is_numbering and (is_index or is_alphabetical(words))):
                continue
        # Prefer a named column. Then prefer counts to ranks, because counts show ties.
        found.append(((not is_named, kind, column), (kind, column, values)))
    return min(found)[1] if found else None


def _ends_in_total(words: list[str], counts: list[float | None]) -> bool:
    is_named = len(words) > 2 and words[-1] in ("total", "totals", "sum")
    return is_named and counts[-1] == sum(filter(None, counts[:-1]))
