"""Reads the words of a table, with their counts or ranks, however its rows were cut."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from wordladder.words import headings
from wordladder.words.cells import Row, unquoted
from wordladder.words.columns import find_header, number_columns, usual_width, word_column
from wordladder.words.echo import excerpt
from wordladder.words.entries import Sieve
from wordladder.words.ratings import (
    Listing,
    is_alphabetical,
    is_number,
    looks_like_ranks,
    numbers_of,
    places_of,
)
from wordladder.words.sample import heading_doubt, is_unlike_column, share, stands_out
from wordladder.words.source import Source
from wordladder.words.word_runs import RUN_WORDS, is_run, run_in

_TITLE_ROWS = 10


@dataclass(frozen=True)
class Table:
    """Rows, and a sample that begins with the same ones. `opening` rows stand above a gap."""

    sample: Sequence[Row]
    rows: Iterable[Row]
    opening: int = 0
    # JSON names its fields outright, so that no row is a header or a title.
    names: Sequence[str] | None = None


def read_table(source: Source, table: Table, sieve: Sieve, column: str | None) -> Listing:
    names, above = list(table.names or ()), 0
    remarks = []
    is_spreadsheet = source.suffix in (".csv", ".tsv")
    if table.names is None:
        header = find_header(table.sample, column, is_spreadsheet)
        titles = _title_rows(table) if header is None else header
        if titles:
            remarks.append(f"took {excerpt(' '.join(table.sample[0].cells))} for a title")
        if header is not None:
            names = table.sample[header].cells
            remarks.append(f"took line {table.sample[header].line} for a header")
        above = titles + (header is not None)
        if any(is_run(row.cells) or run_in(row.cells[0]) for row in table.sample[:titles]):
            names, above, remarks = [], 0, []
    sample, rows = table.sample[above:], islice(table.rows, above, None)
    if not sample:
        return Listing([])
    at = word_column(source, names, sample, column)
    if at is None:
        source.note(", ".join([*remarks, "read every cell as a word; --column picks one column"]))
        return read_cells(sample, rows, sieve)
    if not any(row.cell(at) for row in sample):
        raise source.error(f"{_column_name(names, at)} is empty; choose another with --column")
    if is_spreadsheet and not (names or column) and usual_width(sample) == 1:
        first, *below = (unquoted(row.cell(at)) for row in sample)
        if first.isalpha() and below and is_unlike_column(first, below):
            source.note(heading_doubt(first), sample[0].line)
    # A long row may be a word with its synonyms, so it passes where the column was asked for.
    widest = max(len(names), usual_width(sample)) * 2
    checked = _without_runs(source, rows, at, widest if column is None else None)
    numbers = [other for other in number_columns(sample) if other != at]
    words, cells = _words_and_numbers(sample, checked, names, at, numbers, sieve)
    if names or any(len(row.cells) > 1 for row in sample):
        remarks.append(f"read the words from {_column_name(names, at)}")
    rarity = None
    if rating := _rating(words, names, at, dict(zip(numbers, cells, strict=True))):
        kind, rated, values = rating
        if kind == "counts" and _ends_in_total(words, values):
            remarks.append(f"left out the last row, {excerpt(words.pop())}")
        remarks.append(f"{kind} from {_column_name(names, rated)}")
        if unrated := values.count(None):
            remarks[-1] += f" (with no number, and so rarest: {unrated:,} of {len(values):,})"
        sign = -1 if kind == "counts" else 1
        pairs = zip(words, values, strict=False)
        rarity = places_of((word, sign * value) for word, value in pairs if value is not None)
    if remarks:
        source.note(", ".join(remarks) + "; --column chooses the column of words")
    return Listing(words, rarity)


def read_cells(sample: Sequence[Row], rows: Iterable[Row], sieve: Sieve) -> Listing:
    """Every cell as a word."""
    clean = unquoted if _are_quoted(cell for row in sample for cell in row.cells) else str
    cells = ((clean(cell), row.line) for row in rows for cell in row.cells)
    return Listing([word for cell, line in cells for word in sieve.words_in(cell, line)])


def _without_runs(
    source: Source, rows: Iterable[Row], at: int, widest: int | None
) -> Iterator[Row]:
    """The rows. One that is a list in itself is refused, since one cell is only a part of it."""
    for row in rows:
        is_wide = widest is not None and len(row.cells) > widest and is_run(row.cells)
        if is_wide or (len(entry := row.cell(at)) > RUN_WORDS and run_in(entry)):
            raise source.ambiguity(
                "has many words where the other rows have one; give each a row of its own, or"
                " take every cell with --column all",
                row.line,
            )
        yield row


def _title_rows(table: Table) -> int:
    """How many rows of a table with no header are a title: unlike the rest in case and shape."""
    firsts = [" ".join(row.cells) for row in table.sample]
    if 0 < table.opening < len(firsts) - 1 and stands_out(firsts[0], firsts[table.opening :]):
        rest = table.sample[table.opening :]
        first = table.sample[0]
        has_numbers = any(is_number(first.cell(column)) for column in number_columns(rest))
        if (table.opening == 1 and not has_numbers) or len(first.cells) != usual_width(rest):
            return table.opening if usual_width(rest) > 1 or " " in firsts[0] else 0
    for at, row in enumerate(table.sample[:_TITLE_ROWS]):
        below = table.sample[at + 1 :]
        fits = not below or len(row.cells) == usual_width(below)
        if fits or not stands_out(firsts[at], firsts[at + 1 :]):
            return at
    return 0


def _are_quoted(cells: Iterable[str]) -> bool:
    """Quotes around most entries are the file's own; around a few they are part of the entry."""
    return share(lambda cell: unquoted(cell) != cell, filter(None, cells)) > 0.5


def _words_and_numbers(
    sample: Sequence[Row],
    rows: Iterable[Row],
    names: list[str],
    at: int,
    numbers: list[int],
    sieve: Sieve,
) -> tuple[list[str], list[list[str]]]:
    """The words, and beside them the cells of each column of numbers."""
    clean = unquoted if _are_quoted(row.cell(at) for row in sample) else str
    words: list[str] = []
    columns: list[tuple[int, list[str]]] = [(number, []) for number in numbers]
    for row in rows:
        # Files that were joined together each bring their header.
        if row.cells == names and len(names) > 1:
            continue
        if not (entry := row.cell(at)):
            sieve.skip(" ".join(row.cells).strip())
        elif word := sieve.word_of(clean(entry), row.line):
            words.append(word)
            for number, cells in columns:
                cells.append(_number_at(row, number, len(names)))
    return words, [cells for _, cells in columns]


def _number_at(row: Row, column: int, width: int) -> str:
    """A cell of numbers. In the last column, an unquoted 1,234 runs past the header's width."""
    if column + 1 == width < len(row.cells):
        groups = row.cells[width:]
        if all(len(group) == 3 and group.isdigit() for group in groups):
            return row.cells[column] + "".join(groups)
    return row.cell(column)


def _rating(
    words: list[str], names: list[str], at: int, columns: dict[int, list[str]]
) -> tuple[str, int, list[float | None]] | None:
    """The numbers that best tell commonness: "counts" or "ranks", their column and their values."""
    found = []
    for column, cells in columns.items():
        name = names[column] if column < len(names) else ""
        kind = headings.meaning(name)
        values = numbers_of(cells)
        given = [value for value in values if value is not None]
        is_named = kind in ("counts", "ranks")
        if kind == "unrelated" or not given:
            continue
        if not is_named:
            # A list's own numbering, the lengths, or the 1 beside each key of a JSON object.
            is_blank = len(set(given)) == 1 or given == [len(word) for word in words]
            kind = "ranks" if looks_like_ranks(given, column < at) else "counts"
            is_index = bool(names) and not headings.plain(name)
            is_numbering = kind == "ranks" and given == sorted(given)
            if is_blank or (is_numbering and (is_index or is_alphabetical(words))):
                continue
        # Counts come before ranks because they show ties.
        found.append(((not is_named, kind, column), (kind, column, values)))
    return min(found)[1] if found else None


def _ends_in_total(words: list[str], counts: list[float | None]) -> bool:
    is_named = len(words) > 2 and words[-1] in ("total", "totals", "sum")
    return is_named and counts[-1] == sum(filter(None, counts[:-1]))


def _column_name(names: list[str], column: int) -> str:
    name = f" ({excerpt(names[column])})" if column < len(names) and names[column] else ""
    return f"column {column + 1}{name}"
