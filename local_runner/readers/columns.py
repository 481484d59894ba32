"""Finds a table's header, its column of words and its column of counts, from a sample of rows.

A table is refused if two columns could hold the words, or if its first row may be a header.
"""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable, Sequence
from statistics import mode
from typing import TypeVar

from wordladder.jobs.kernels.cleaning import WORD_LETTERS, unquoted
from wordladder.jobs.kernels.spelling import is_letters
from wordladder.readers.commonness import (
    NO_ACCIDENT,
    direction_of,
    is_alphabetical,
    is_number,
    numbers_of,
)
from wordladder.readers.entries import EVERY_COLUMN, Sieve
from wordladder.readers.rows import MAYBE_NAMES, NAMED, TOP_ROWS, Row, columns_named, meaning, plain
from wordladder.text import excerpt

T = TypeVar("T")

_SAMPLE_ROWS = 400
_MOST_COLUMNS = 200
MISSING = {"", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none", "unknown", "inf", "infinity"}


def thinned(items: Sequence[T]) -> Sequence[T]:
    """A few hundred of the items, evenly spread."""
    return items[:: len(items) // _SAMPLE_ROWS + 1]


def share(test: Callable[[T], object], items: Sequence[T]) -> float:
    return sum(bool(test(item)) for item in items) / max(1, len(items))


def is_word(cell: str) -> bool:
    return is_letters(cell[:WORD_LETTERS])


def case_of(text: str) -> tuple[bool, bool]:
    return text[:1].isupper(), text.isupper()


def tidied(cells: Sequence[str]) -> list[str]:
    """The cells without padding and quotes. Empty cells at the end are dropped."""
    tidy = list(map(unquoted, cells[:_MOST_COLUMNS]))
    while tidy and not tidy[-1]:
        tidy.pop()
    return tidy


def position_of(name: str | None, header: Sequence[str]) -> int | None:
    """Where a header has the name that an option gives."""
    if name is None or name.isdecimal():
        return None
    names = list(header) if name in header else list(map(plain, header))
    wanted = name if name in header else plain(name)
    return names.index(wanted) if wanted in names else None


def are_names(cells: Sequence[str]) -> bool:
    """Whether a row is a header by its names alone: that of the words, and another known one."""
    meanings = [meaning(cell) for cell in cells if cell]
    is_known = all(meanings) and any(plain(cell) in NAMED for cell in cells)
    is_known |= "word" in meanings and len(set(meanings) - {""}) > 1 and len(cells) < 20
    return is_known and len(meanings) > 1 and not any(map(is_number, cells))


class Sample:
    """Some rows of a table, as columns. `header` is empty if the table has none."""

    def __init__(self, rows: Sequence[Row], header: Sequence[str] = ()) -> None:
        self.header, self.line = header, rows[0][0] if rows else 0
        self.rows = [tidied(cells) for _, cells in thinned(rows)]
        self.width = len(header) or mode(map(len, self.rows or [[]]))
        widest = min(_MOST_COLUMNS, max([self.width, *map(len, self.rows)]))
        self.columns = [["".join(row[at : at + 1]) for row in self.rows] for at in range(widest)]
        self.numbers = [at for at, cells in enumerate(self.columns) if _are_numbers(cells)]

    def name(self, at: int) -> str:
        return "".join(self.header[at : at + 1])

    def label(self, at: int) -> str:
        return f"column {at + 1}" + (f" ({excerpt(self.name(at))})" if self.name(at) else "")

    def is_wrapped(self, separator: str) -> bool:
        """Whether the rows are no table, but one list with many words on each line."""
        cells = [cell for row in self.rows for cell in row if cell]
        if len(self.rows) == 1:
            return len(cells) > 2 * sum(map(is_number, cells)) or len(self.numbers) > 2
        if max(map(len, self.rows), default=0) < 3 or share(is_word, cells) < 0.9:
            return False
        is_wide = max(map(len, self.rows)) >= 6 and separator != " "
        is_one_list = len(set(map(len, cells))) == 1 or is_alphabetical(cells)
        return (is_one_list or is_wide) and len(set(cells)) > 0.9 * len(cells)


def header_row(rows: Sequence[Row], column: str | None) -> int | None:
    """Which of the first rows is the header. The rows above it are a title."""
    top = [tidied(cells) for _, cells in rows[: 2 * TOP_ROWS]]
    if len(top) == 1 and share(meaning, top[0]) < 0.6:
        return None  # one line of many words
    unnamed = None
    for at, cells in enumerate(top[:TOP_ROWS]):
        below = Sample(rows[at + 1 : at + TOP_ROWS])
        over_numbers = [cells[each] for each in below.numbers if each < len(cells)]
        heads_numbers = any(map(_is_name, over_numbers)) and not any(map(is_number, over_numbers))
        is_apart = rows[at][0] > rows[at - 1][0] + 1 or all(
            sum(map(bool, above)) < sum(map(bool, cells)) for above in top[:at]
        )
        has_words = bool(columns_named(cells, "word")) and not any(map(is_number, cells))
        is_first = not any(is_word(above[0]) for above in top[:at] if above) and is_apart
        is_first &= all(len(cell.split()) < 4 for cell in cells)  # a definition is no name
        if column != EVERY_COLUMN and position_of(column, cells) is not None:
            if is_apart or heads_numbers:
                return at
        elif (has_words and heads_numbers) or (is_apart and are_names(cells)):
            return at
        elif has_words and is_first and column != EVERY_COLUMN and not _is_grid(top):
            return None if column == "1" and max(map(len, top)) == 1 else at
        is_below_data = any(
            is_number(cell) for above in top[:at] for cell in above[:1] + above[-1:]
        )
        if (heads_numbers and (not is_below_data or (is_apart and len(over_numbers) > 1))) or (
            not at and _heads_codes(cells, below)
        ):
            unnamed = at if unnamed is None or len(cells) >= len(top[unnamed]) else unnamed
    return unnamed


def refuse_doubtful_header(sample: Sample, at: int, sieve: Sieve) -> None:
    """Refuses a table with no known header, if its first row is unlike the others."""
    first, *others = sample.columns[at]
    row, others = sample.rows[0], [cell for cell in others if is_word(cell)]
    if not others or not is_word(first):
        return
    is_sorted = len(others) >= NO_ACCIDENT and is_alphabetical(others)
    if not any(map(is_number, row)) and (
        (len(others) > 1 and case_of(first) not in map(case_of, others) and len(first) > 1)
        or (len(others) > 3 and len({*map(len, others)}) == 1 and len(first) != len(others[0]))
        or (is_sorted and first.lower() > sorted(others)[len(others) // 10].lower())
        or meaning(first) == "word"
        or re.fullmatch(MAYBE_NAMES, first.lower())
        or any(meaning(cell) == "text" for cell in row if cell != first)
        or any(_is_over_phrases(cells) for cells in sample.columns)
    ):
        raise sieve.source.doubt(
            f"{excerpt(first)} may be a header; if so, give --column {shlex.quote(first)}, and if"
            f" it is a word, give --column {at + 1}",
            sample.line,
        )


def word_column(sample: Sample, sieve: Sieve, column: str | None) -> int:
    """The column that `column` names, else one with a header such as `word`, else the only one."""
    if column is not None:
        return _stated_column(sample, sieve, "--column", column)
    if named := [at for at in columns_named(sample.header, "word") if at not in sample.numbers]:
        return next((at for at in named if any(sample.columns[at])), named[0])
    texts = [at for at, cells in enumerate(sample.columns) if any(cells)]
    texts = [at for at in texts if at not in sample.numbers] or texts
    texts = [at for at in texts if meaning(sample.name(at)) != "text"] or texts
    shares = {at: share(is_word, sample.columns[at]) for at in texts}
    best = [at for at in texts if shares[at] >= 0.5]
    # A column to the left may be the list itself, with many phrases in it.
    found = [at for at in texts if at in best or (best and at < best[0] and shares[at] > 0.2)]
    # With no column of words, the entries are refused later, and that message has the option.
    found = found or (texts if sieve.spelling.keep_symbols else texts[:1]) or [0]
    cells = sample.columns[found[0]] if sample.rows else []
    is_label = len(texts) > 1 and bool(best) and len(set(cells)) * 2 <= len(cells)
    if len(found) == 1 and not is_label:
        return found[0]
    found = texts if is_label else found
    first = sample.header or sample.rows[0]
    shown = [f"--column {at + 1} ({excerpt(''.join(first[at : at + 1]))})" for at in found[:4]]
    advice = "; --column all takes every cell"
    if not sample.header and all(map(is_word, first)):
        name = shlex.quote(first[min(found[0], len(first) - 1)])
        advice += f"; if this line is a header, give a name from it, as in --column {name}"
    if sieve.list_format == "counts":
        advice += "; --list-format definitions takes first words; --keep-symbols takes whole lines"
    cause = f"more than one column could hold the words; choose {' or '.join(shown)}{advice}"
    raise sieve.source.doubt(cause, sample.line)


def count_column(sample: Sample, sieve: Sieve, words_at: int) -> tuple[int, str] | None:
    """The column that may say how common the words are, and its rating as `Entries` has it."""
    reading, words = sieve.reading, sample.columns[words_at] if sample.rows else []
    meanings = {at: meaning(sample.name(at)) for at in range(len(sample.columns))}
    if reading.count_column == "none":
        return None
    if reading.count_column is not None:
        at = _stated_column(sample, sieve, "--count-column", reading.count_column)
        return at, meanings[at] if meanings[at] in ("counts", "ranks") else "either"
    values = {
        at: [value for value in numbers_of(sample.columns[at]) if value is not None]
        for at in sample.numbers
        if at != words_at
    }
    is_flat = {at: len(set(some)) < 2 or some == [*map(len, words)] for at, some in values.items()}
    # Counts are better than ranks, because they show ties.
    if named := [at for at in values if meanings[at] in ("counts", "ranks")]:
        at = min(named, key=lambda at: (is_flat[at], meanings[at]))
        return at, meanings[at]
    # Falling numbers, which are counts, come before rising ones. The whole column then decides.
    orders = {at: direction_of(values[at]) for at in values if not sample.header}
    in_order = sorted(filter(orders.get, orders), key=orders.__getitem__)
    if reading.role != "frequencies":
        # A row that the sample has cut wrongly, at the comma of 1,200, must not decide.
        in_order = in_order or [*orders] * (len(sample.columns) > sample.width)
        is_by_words = is_alphabetical([word.lower() for word in words])
        return (in_order[0], "unnamed") if in_order and not is_by_words else None
    found = [at for at in values if meanings[at] != "other number" and not is_flat[at]]
    if len(found := in_order[:1] or found) > 1:
        choices = " or ".join(f"--count-column {at + 1}" for at in found[:4])
        raise sieve.source.doubt(f"has several columns of numbers; choose {choices}", sample.line)
    return (found[0], "either") if found else None


def _stated_column(sample: Sample, sieve: Sieve, option: str, name: str) -> int:
    is_position = name.isdecimal() and len(name) < 10
    at = int(name) - 1 if is_position else position_of(name, sample.header)
    if at is None or not 0 <= at < max([len(sample.columns), len(sample.header)]):
        names = ", ".join(map(sample.label, range(min(10, len(sample.columns)))))
        cause = f"has no column {excerpt(name)} for {option}; it has {names or 'none'}"
        raise sieve.source.doubt(cause, sample.line)
    sample.columns += [[""] * len(sample.rows)] * (at + 1 - len(sample.columns))
    return at


def _are_numbers(cells: Sequence[str]) -> bool:
    given = [cell for cell in cells if cell.lower() not in MISSING]
    return share(is_number, given) > 0.5


def _is_name(cell: str) -> bool:
    """Whether a cell above numbers names them, and is not a number that is missing or mistyped."""
    has_letters = any(map(str.isalpha, cell)) and not cell.startswith("#")
    is_mistyped = any(map(is_number, cell.split())) and not meaning(cell)
    return (has_letters or cell == "#") and cell.lower() not in MISSING and not is_mistyped


def _heads_codes(cells: Sequence[str], below: Sample) -> bool:
    """Whether a row with no digits stands over ids or dates, or has no name for an index."""
    if len(cells) < 2 or len(below.rows) < 2 or any(map(str.isdigit, "".join(cells))):
        return False
    return any(
        (_is_name(name) or not (name or at)) and all(re.fullmatch(r"\S*\d.*", x) for x in column)
        for at, (name, column) in enumerate(zip(cells, below.columns, strict=False))
    )


def _is_over_phrases(cells: Sequence[str]) -> bool:
    """Whether only the first cell of a column has no space in it."""
    return len(cells) > 5 and is_word(cells[0]) and all(" " in cell for cell in cells[1:])


def _is_grid(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the rows are all words of one length, so that the first is like the others."""
    cells = [cell for row in rows for cell in row]
    return len(rows[0]) > 1 and all(map(is_word, cells)) and len(set(map(len, cells))) == 1
