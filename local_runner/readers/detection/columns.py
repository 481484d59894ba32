"""Finds a table's header, and the column that holds its words, from a sample of its rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from wordladder.jobs.kernels.quoting import unquoted
from wordladder.jobs.kernels.spelling import is_letters
from wordladder.readers.cells import Row
from wordladder.readers.detection import headings
from wordladder.readers.detection.headings import EVERY_COLUMN, named_column
from wordladder.readers.detection.sample import is_token, share, stands_out
from wordladder.readers.ratings import is_number
from wordladder.readers.source import Source
from wordladder.text import excerpt

_ROWS_ABOVE_DATA = 20
_MOST_COLUMNS = 200
# A row with this many words is part of a wrapped list, rather than a word with its translations.
_WRAPPED_WORDS = 5


def number_columns(rows: Sequence[Row]) -> list[int]:
    def is_numeric(column: int) -> bool:
        cells = [row.cell(column) for row in rows]
        given = [cell for cell in cells if cell.lower() not in headings.MISSING]
        return share(is_number, given) > 0.5 and len(given) * 4 >= len(cells)

    return list(filter(is_numeric, range(_width(rows))))


def letter_columns(rows: Sequence[Row]) -> list[int]:
    """The columns that are mostly single words."""

    def has_words(column: int) -> bool:
        cells = [unquoted(row.cell(column)) for row in rows if row.cell(column)]
        return share(is_letters, cells) > 0.6 and len(cells) * 2 >= len(rows)

    return list(filter(has_words, range(_width(rows))))


def find_header(rows: Sequence[Row], column: str | None, is_spreadsheet: bool) -> int | None:
    """The index of the header row, or None. Any rows above the header are a title."""
    for at, row in enumerate(rows[:_ROWS_ABOVE_DATA]):
        below = rows[at + 1 :]
        if named_column(row.cells, column) is not None:
            return at
        if not below:
            return at if names_words(row) and all(map(headings.meaning, row.cells)) else None
        width = usual_width(below)
        if len(row.cells) == 1 == width:
            is_named = is_spreadsheet and not column and headings.meaning(row.cells[0]) == "words"
            if is_named or is_token(row.cells[0]):
                return at if is_named else None
        elif _is_header(row, below):
            return at
        elif len(row.cells) >= width and not _is_title(row, below):
            break
    return None


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    if not 2 <= len(row.cells) <= _MOST_COLUMNS or any(map(is_number, row.cells)):
        return False
    if numbers := number_columns(below):
        names = [row.cell(column).lower() for column in numbers]
        is_named = any(name not in headings.MISSING for name in names)
        # If two rows of text stand above the numbers, the first row is a title and not the header.
        return is_named and (any(map(is_number, below[0].cells)) or names_words(row))
    if len(letter_columns(below)) >= _WRAPPED_WORDS:
        return False
    meanings = [headings.meaning(cell) for cell in row.cells]
    # Names in a header are short. `word, a unit of speech` is an entry with its definition.
    longest_name = 3 if names_words(row) else 1
    is_terse = all(len(cell.split()) <= longest_name for cell in row.cells)
    if "words" in meanings:
        return is_terse and (meanings[0] == "words" or "text" in meanings)
    return is_terse and "text" in meanings[1:] and stands_out(row.cells[0], _firsts(below))


def _is_title(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row is a title although it is as wide as the table, like `Exported, 3 May`."""
    is_unlike = not any(is_number(row.cell(column)) for column in number_columns(below))
    return is_unlike and any(map(names_words, below[:_ROWS_ABOVE_DATA]))


def names_words(row: Row) -> bool:
    """Whether a row has a name for the words, and a known name for some other kind of column."""
    meanings = [headings.meaning(cell) for cell in row.cells[:_MOST_COLUMNS]]
    return "words" in meanings and len(set(meanings) - {""}) > 1


def _firsts(rows: Sequence[Row]) -> list[str]:
    return [row.cells[0] for row in rows]


def word_column(
    source: Source, names: Sequence[str], rows: Sequence[Row], column: str | None
) -> int | None:
    """The column of words, or None if every cell is a word."""
    if column == EVERY_COLUMN:
        return None
    if column is not None:
        return _chosen_column(source, names, rows, column)
    folded = [headings.plain(name) for name in names]
    numbers = number_columns(rows)
    for name in headings.WORDS:
        if name in folded and folded.index(name) not in numbers:
            return folded.index(name)
    found = letter_columns(rows)
    if len(found) >= _WRAPPED_WORDS and not names and not numbers:
        return None
    found = [at for at in found if not _holds_tags(rows, at)] or found[:1]
    if len(found) > 1:
        first = Row(0, list(names)) if names else rows[0]
        choices = " or ".join(f"{at + 1} ({excerpt(first.cell(at))})" for at in found[:4])
        raise source.ambiguity(
            f"more than one column could hold the words; choose {choices} with --column,"
            " by number or by its name in a header, or take every cell with --column all",
            rows[0].line,
        )
    if found:
        return found[0]
    return max(range(_width(rows)), key=lambda at: share(is_token, (r.cell(at) for r in rows)))


def _holds_tags(rows: Sequence[Row], column: int) -> bool:
    """Whether a column only labels the words with a few categories, such as parts of speech."""
    cells = [row.cell(column).lower() for row in rows]
    return len(set(cells)) * 2 <= len(cells) or all(map(headings.TAGS.fullmatch, cells))


def _chosen_column(source: Source, names: Sequence[str], rows: Sequence[Row], column: str) -> int:
    width = max(len(names), *(len(row.cells) for row in rows))
    if column.isdecimal() and len(column) < 10 and 1 <= int(column) <= width:
        return int(column) - 1
    if (named := named_column(names, column)) is not None:
        return named
    known = f" or one of {', '.join(map(excerpt, names[:10]))}" if names else ""
    raise source.error(
        f"has no column {excerpt(column)}; give --column a number from 1 to {width}{known}"
    )


def usual_width(rows: Sequence[Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0]


def _width(rows: Sequence[Row]) -> int:
    return min(_MOST_COLUMNS, max((len(row.cells) for row in rows), default=0))
