"""Decides the layout of a table: its title, its header, and its columns of words and numbers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from wordladder.jobs.kernels.cleaning import content_of
from wordladder.jobs.kernels.quoting import unquoted
from wordladder.jobs.kernels.spelling import is_letters
from wordladder.jobs.kernels.word_runs import is_run, run_in
from wordladder.readers.cells import Row, column_name
from wordladder.readers.cutting import cut_lines
from wordladder.readers.detection import headings
from wordladder.readers.detection.headings import EVERY_COLUMN, meaning, named_column, names_words
from wordladder.readers.detection.sample import Sample, are_quoted, is_token, share, stands_out
from wordladder.readers.detection.titles import doubt_heading, is_unlike_column, title_lines, top_of
from wordladder.readers.list_file import ListFile
from wordladder.readers.passages import Line
from wordladder.readers.ratings import is_number
from wordladder.readers.shapes import (
    Cut,
    EntryPerLine,
    EveryCell,
    Items,
    NumberColumn,
    Shape,
    Top,
    WordColumn,
)
from wordladder.readers.source import LINES_A_PART
from wordladder.text import excerpt

_ROWS_ABOVE_DATA = 20
_MOST_COLUMNS = 200
# A row with this many words is part of a wrapped list, rather than a word with its translations.
_WRAPPED_WORDS = 5
_WORD_LIST = r"[^\W\d]+(, ?[^\W\d]+){2,}"


def detect_table(file: ListFile, sample: Sample, cut: Cut) -> Shape:
    # A quoted cell may span lines, and the sample omits some lines. So cut the file's own lines.
    last = sample.head[-1].number
    rows = list(takewhile(lambda row: row.line <= last, cut_lines(cut, file.lines_from(1))))
    if not (rows := rows + [row for line in sample.spread for row in cut_lines(cut, [line])]):
        return EntryPerLine()
    width, numbers = usual_width(rows[1:] or rows), number_columns(rows)
    for index, (line, cells) in enumerate(takewhile(lambda row: len(row.cells) == 1, rows)):
        # A header over counts has no number to be cut at.
        if cut.at == "numbers" and len(names := content_of(cells[0]).split()) == width:
            is_known = {"words", "counts", "ranks"}.intersection(map(meaning, names))
            if is_known or named_column(names, file.reading.column) is not None:
                rows[index] = Row(line, names)

    def fits(text: str) -> bool:
        row = next(cut_lines(cut, [Line(0, text)]), Row(0, []))
        is_common = share(lambda other: len(other.cells) == len(row.cells), rows[1:]) > 0.3
        has_numbers = not numbers or any(is_number(row.cell(each)) for each in numbers)
        is_bare = is_common and is_token(text) and not stands_out(text, sample.texts[1:])
        return is_bare or (len(row.cells) >= width > 0 and has_numbers)

    if (at := _find_header(file, rows)) is None:
        top, names = top_of(file, sample, title_lines(file, sample, fits)), []
    else:
        above = sum(line.number < rows[at].line for line in sample.head)
        # This call only notes or refuses the title. The header's row gives the lines.
        top_of(file, sample, min(above, len(sample.head) - 1), has_header=True)
        names, line = rows[at].cells, rows[at].line
        top = Top(line + 1 + "".join(names).count("\n"), line)
    data = [row for row in rows if row.line >= top.first_line]
    if not data:
        return EntryPerLine(top)
    return detect_columns(file, cut, data, names, top, file.reading.column)


def detect_columns(
    file: ListFile,
    cut: Cut | Items,
    rows: Sequence[Row],
    names: Sequence[str],
    top: Top,
    column: str | None,
) -> Shape:
    """The shape of a table in text or JSON, from its header's names and a sample of its data."""
    remarks = (
        [f"took line {top.header_line % LINES_A_PART} for a header"] if top.header_line else []
    )
    if (at := _word_column(file, names, rows, column)) is None:
        file.note(", ".join([*remarks, "read every cell as a word; --column picks one column"]))
        return EveryCell(cut, are_quoted(cell for row in rows for cell in row.cells), top)
    cells = [row.cell(at) for row in rows]
    first, *below = map(unquoted, cells)
    if not any(cells):
        raise file.source.error(f"{column_name(names, at)} is empty; choose another with --column")
    if names or any(len(row.cells) > 1 for row in rows):
        remarks.append(f"read the words from {column_name(names, at)}")
    elif file.is_spreadsheet and not column and first.isalpha() and is_unlike_column(first, below):
        doubt_heading(file, first, rows[0].line)
    if cut == Cut("spaces") and any(len(row.cells) == at + 1 > 1 for row in rows):
        cut = Cut("spaces", width=at + 1)  # the last column may hold phrases
    width, columns = _width_and_numbers(cut, rows, len(names), at)
    numbers = tuple(NumberColumn(each, meaning(Row(0, [*names]).cell(each))) for each in columns)
    return WordColumn(cut, at, tuple(names), numbers, are_quoted(cells), width, tuple(remarks), top)


def _width_and_numbers(
    cut: Cut | Items, rows: Sequence[Row], named: int, at: int
) -> tuple[int, list[int]]:
    """A row's width, and the columns of numbers. The header has `named` cells; `at` has words."""
    numbers = [column for column in number_columns(rows) if column != at]
    # Unquoted commas cut a count such as 1,200 into cells of three digits.
    end = named or next((column + 1 for column in numbers if column > at), 0)
    tails = [",".join(row.cells[end - 1 :]) for row in rows if len(row.cells) > end > 0]
    is_grouped = share(lambda tail: re.fullmatch(r"\d{1,3}(,\d{3})+", tail), tails) == 1
    could_be_columns = not named and len(tails) == len(rows) and ",0" not in "".join(tails)
    if cut == Cut("separator", ",") and is_grouped and not could_be_columns:
        return end, [column for column in numbers if column < end]
    prose = [
        each
        for each in _columns(rows)
        if sum(" " in row.cell(each) for row in rows) * 10 > len(rows)
    ]
    return max(named, usual_width(rows), *(each + 1 for each in [at, *numbers, *prose])), numbers


def number_columns(rows: Sequence[Row]) -> list[int]:
    def is_numeric(column: int) -> bool:
        given = [cell for row in rows if (cell := row.cell(column)).lower() not in headings.MISSING]
        return share(is_number, given) > 0.5 and len(given) * 4 >= len(rows)

    return list(filter(is_numeric, _columns(rows)))


def letter_columns(rows: Sequence[Row]) -> list[int]:
    """The columns that are mostly single words."""

    def has_words(column: int) -> bool:
        cells = [unquoted(row.cell(column)) for row in rows if row.cell(column)]
        return share(is_letters, cells) > 0.6 and len(cells) * 2 >= len(rows)

    return list(filter(has_words, _columns(rows)))


def usual_width(rows: Sequence[Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0]


def _columns(rows: Sequence[Row]) -> range:
    return range(min(_MOST_COLUMNS, max((len(row.cells) for row in rows), default=0)))


def _find_header(file: ListFile, rows: Sequence[Row]) -> int | None:
    """The index of the header row, or None. Any rows above the header are a title."""
    column = file.reading.column
    for at, row in enumerate(rows[: _ROWS_ABOVE_DATA if file.is_guessed or column else 1]):
        below = rows[at + 1 :]
        if named_column(row.cells, column) is not None:
            return at
        if not below:
            return at if headings.are_only_names(row.cells) else None
        if len(row.cells) == 1 == usual_width(below) and is_token(row.cells[0]):
            is_named = file.is_spreadsheet and not column and meaning(row.cells[0]) == "words"
            return at if is_named else None
        if _is_header(file, row, below):
            return at
        # A title may be as wide as the table, like `Exported, 3 May`, if a plain header follows it.
        is_unlike = not any(is_number(row.cell(each)) for each in number_columns(below))
        is_title = is_unlike and any(names_words(each.cells) for each in below[:_ROWS_ABOVE_DATA])
        is_wide = len(row.cells) >= max(2, usual_width(below))
        if (is_wide and not is_title) or is_run(row.cells) or run_in(row.cell(0)):
            break
    return None


def _is_header(file: ListFile, row: Row, below: Sequence[Row]) -> bool:
    cells, column = row.cells, file.reading.column
    if not 2 <= len(cells) <= _MOST_COLUMNS or any(map(is_number, cells)):
        return False
    if headings.is_name_of_list(" ".join(cells)) and not names_words(cells):
        return False
    letters, numbers = letter_columns(below), number_columns(below)
    meanings = list(map(meaning, cells))
    is_unlike = stands_out(cells[0], [" ".join(each.cells) for each in below])
    if numbers:
        is_named = any(row.cell(each).lower() not in headings.MISSING for each in numbers)
        # If two rows of text stand above the numbers, the first row is a title and not the header.
        is_header = is_named and (any(map(is_number, below[0].cells)) or names_words(cells))
    else:
        # Names in a header are short. `word, a unit of speech` is an entry with its definition.
        is_terse = all(len(cell.split()) <= (3 if names_words(cells) else 1) for cell in cells)
        is_named = meanings[0] == "words" or (
            "text" in meanings and ("words" in meanings or is_unlike)
        )
        is_header = is_terse and is_named and len(letters) < _WRAPPED_WORDS
    # A row of words may pass for a header, over numbers or because its first word is `term`.
    lengths = {len(cell) for each in (row, *below) for cell in each.cells if not is_number(cell)}
    is_like = len(lengths) == 1 or len(letters) == len(cells) > 2
    could_be_words = is_like and all(map(is_letters, cells)) and not is_unlike
    if not (is_header and could_be_words) or any(meanings[1:]):
        return is_header
    if column is None:
        raise file.source.doubt(
            f"{excerpt(', '.join(cells))} could be a header or words; take every cell with --column"
            f" all, or if it is a header, say --column {cells[min(letters, default=0)]}",
            row.line,
        )
    return column != EVERY_COLUMN and len(lengths) > 1


def _word_column(
    file: ListFile, names: Sequence[str], rows: Sequence[Row], column: str | None
) -> int | None:
    """The column of words, or None if every cell is a word."""
    if column == EVERY_COLUMN:
        return None
    if column is not None:
        width = max(len(names), *(len(row.cells) for row in rows))
        if column.isdecimal() and len(column) < 10 and 1 <= int(column) <= width:
            return int(column) - 1
        if (named := named_column(names, column)) is not None:
            return named
        known = f" or one of {', '.join(map(excerpt, names[:10]))}" if names else ""
        raise file.source.error(
            f"has no column {excerpt(column)}; give --column a number from 1 to {width}{known}"
        )
    folded, numbers = list(map(headings.plain, names)), number_columns(rows)
    for name in headings.WORDS:
        if name in folded and folded.index(name) not in numbers:
            return folded.index(name)
    found = letter_columns(rows)
    if len(found) >= _WRAPPED_WORDS and not names and not numbers:
        return None
    is_listing = share(lambda row: re.fullmatch(_WORD_LIST, row.cell(1)), rows) > 0.6
    if is_listing and not names and rows[0].line:
        raise file.source.doubt(
            f"{excerpt(rows[0].cell(1))} could be a definition or more words; take the first word"
            " of each line with --column 1, or every word with --list-format words",
            rows[0].line,
        )

    def holds_tags(at: int) -> bool:
        """A column with few values labels the words. But the first may repeat for each meaning."""
        cells = [row.cell(at).lower() for row in rows]
        is_few = len(set(cells)) * (2 if at != found[0] else 10) <= len(cells)
        return is_few or len(set(cells)) == 1 < len(cells) or all(map(headings.is_tag, cells))

    if len(found := [at for at in found if not holds_tags(at)] or found[:1]) > 1:
        first = Row(0, list(names)) if names else rows[0]
        choices = " or ".join(f"--column {at + 1} ({excerpt(first.cell(at))})" for at in found[:4])
        raise file.source.ambiguity(
            f"more than one column could hold the words; choose {choices}, or take every cell"
            " with --column all",
            rows[0].line or file.document.line_of(rows[0].cell(found[0])),
        )
    return max(found or _columns(rows), key=lambda at: share(is_token, (r.cell(at) for r in rows)))
