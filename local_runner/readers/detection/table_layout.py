"""Decides the layout of a table: its title, its header, and its columns of words and numbers."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from wordladder.jobs.kernels.quoting import unquoted
from wordladder.jobs.kernels.word_runs import is_run, run_in
from wordladder.readers.cells import Row, column_name
from wordladder.readers.cutting import cut_lines
from wordladder.readers.detection import headings
from wordladder.readers.detection.columns import (
    find_header,
    number_columns,
    usual_width,
    word_column,
)
from wordladder.readers.detection.sample import (
    Sample,
    are_quoted,
    heading_doubt,
    is_unlike_column,
    stands_out,
)
from wordladder.readers.list_file import ListFile
from wordladder.readers.ratings import is_number
from wordladder.readers.shapes import (
    Cut,
    EveryCell,
    JsonRows,
    NoEntries,
    Note,
    NumberColumn,
    Shape,
    TextRows,
    WordColumn,
)
from wordladder.readers.source import LINES_A_PART, Source
from wordladder.text import excerpt

_TITLE_ROWS = 10


def detect_table(
    file: ListFile, sample: Sample, cut: Cut, column: str | None, spread: list[Row] | None = None
) -> Shape:
    """The shape of a table in text. `spread` has the rows of `sample.spread`, if already cut."""
    # A quoted cell may span lines, and the sample omits some lines. So cut the file's own lines.
    last = sample.head[-1].number
    head = list(takewhile(lambda row: row.line <= last, cut_lines(cut, file.lines_from(1))))
    if spread is None:
        spread = [row for line in sample.spread for row in cut_lines(cut, [line])]
    rows = head + spread
    opening = sum(row.line < sample.head[sample.opening].number for row in head)
    header = find_header(rows, column, file.source.is_spreadsheet)
    titles = _title_rows(rows, opening) if header is None else header
    # A run of words is data, so it is never dropped as a title.
    if any(is_run(row.cells) or run_in(row.cells[0]) for row in rows[:titles]):
        header, titles = None, 0
    remarks = [f"took {excerpt(' '.join(rows[0].cells))} for a title"] if titles else []
    names = []
    if header is not None:
        names = rows[header].cells
        remarks.append(f"took line {rows[header].line % LINES_A_PART} for a header")
    above = titles + (header is not None)
    where = TextRows(cut, rows_above=above)
    return detect_columns(file.source, where, rows[above:], names, column, remarks)


def detect_columns(
    source: Source,
    where: TextRows | JsonRows,
    sample: Sequence[Row],
    names: Sequence[str],
    column: str | None,
    remarks: Sequence[str] = (),
) -> Shape:
    """The shape of a table in text or JSON, from its header's names and a sample of its data."""
    if not sample:
        return NoEntries()
    at = word_column(source, names, sample, column)
    if at is None:
        note = Note(", ".join([*remarks, "read every cell as a word; --column picks one column"]))
        is_quoted = are_quoted(cell for row in sample for cell in row.cells)
        return EveryCell(where, is_quoted, notes=(note,))
    if not any(row.cell(at) for row in sample):
        raise source.error(f"{column_name(names, at)} is empty; choose another with --column")
    notes = []
    if source.is_spreadsheet and not (names or column) and usual_width(sample) == 1:
        first, *below = (unquoted(row.cell(at)) for row in sample)
        if first.isalpha() and below and is_unlike_column(first, below):
            notes.append(heading_doubt(first, sample[0].line))
    if names or any(len(row.cells) > 1 for row in sample):
        remarks = [*remarks, f"read the words from {column_name(names, at)}"]
    return WordColumn(
        where,
        column=at,
        header=tuple(names),
        numbers=_rating_columns(sample, names, at),
        is_quoted=are_quoted(row.cell(at) for row in sample),
        # A long row may be a word with its synonyms. Allow it if the user chose the column.
        widest_row=max(len(names), usual_width(sample)) * 2 if column is None else None,
        remarks=tuple(remarks),
        notes=tuple(notes),
    )


def _rating_columns(
    sample: Sequence[Row], names: Sequence[str], words_at: int
) -> tuple[NumberColumn, ...]:
    """The columns of numbers that may be counts or ranks."""
    found = []
    for column in number_columns(sample):
        name = names[column] if column < len(names) else ""
        meaning = headings.meaning(name)
        if column != words_at and meaning != "unrelated":
            kind = meaning if meaning in ("counts", "ranks") else ""
            found.append(NumberColumn(column, kind, bool(names) and not headings.plain(name)))
    return tuple(found)


def _title_rows(rows: Sequence[Row], opening: int) -> int:
    """How many rows are a title, in a table with no header.

    A title differs from the other rows in letter case, and in width or content. `opening` is the
    number of rows above the first blank or ruled line.
    """
    firsts = [" ".join(row.cells) for row in rows]
    if 0 < opening < len(firsts) - 1 and stands_out(firsts[0], firsts[opening:]):
        rest = rows[opening:]
        first = rows[0]
        has_numbers = any(is_number(first.cell(column)) for column in number_columns(rest))
        if (opening == 1 and not has_numbers) or len(first.cells) != usual_width(rest):
            return opening if usual_width(rest) > 1 or " " in firsts[0] else 0
    for at, row in enumerate(rows[:_TITLE_ROWS]):
        below = rows[at + 1 :]
        fits = not below or len(row.cells) == usual_width(below)
        if fits or not stands_out(firsts[at], firsts[at + 1 :]):
            return at
    return 0
