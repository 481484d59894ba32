"""Reads the puzzles that a calendar is to keep or to exclude. They are pairs, with more columns."""

from __future__ import annotations

import datetime
import re
from contextlib import suppress
from typing import NamedTuple

from wordladder.jobs.kernels.ladders import Pair
from wordladder.jobs.kernels.spelling import PADDING, Spelling
from wordladder.readers.ladder_files import ladder_in
from wordladder.readers.pair_files import PairLine, read_pair_batches
from wordladder.readers.source import Source
from wordladder.text import excerpt

# A spreadsheet may add midnight to a date, and `.0` to a whole number.
_DATE = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[ T]00:00(?::00)?)?")
_NUMBER = re.compile(r"(\d{1,4000})(?:[.,]0{1,2})?")


class CalendarRow(NamedTuple):
    """A puzzle as it was published, in the list's spelling. What a row leaves out is None."""

    pair: Pair
    date: datetime.date | None = None
    steps: int | None = None
    solutions: int | None = None
    ladder: list[str] | None = None


def read_kept(source: Source, encoding: str | None, spelling: Spelling) -> list[CalendarRow]:
    """Every row needs a date of its own."""
    rows: list[CalendarRow] = []
    lines_of: dict[datetime.date, int] = {}
    is_emptied = source.is_regular_file() and not any(source.blocks())
    if is_emptied or not (lines := _lines(source, encoding)):
        raise source.error("has no days to keep; mind that > empties a file before it is read")
    for line in lines:
        try:
            row = _row(line, spelling)
            if not row.date:
                raise ValueError("has no date; give the CSV or JSON that `calendar` wrote")
            if (earlier := lines_of.setdefault(row.date, line.number)) != line.number:
                raise ValueError(f"{row.date} has a puzzle already, on line {earlier}")
        except ValueError as cause:
            raise source.error(str(cause), line.number) from None
        rows.append(row)
    return rows


def read_excluded(source: Source, encoding: str | None, spelling: Spelling) -> list[CalendarRow]:
    """Any file of pairs will do. Dates and ladders are taken from the rows that have them."""
    rows, has_noted = [], False
    for line in _lines(source, encoding):
        try:
            rows.append(_row(line, spelling))
        except ValueError as cause:
            rows.append(_row(line._replace(others=None), spelling))
            if not has_noted:
                source.note(f"took only the pair from rows like this one: {cause}", line.number)
            has_noted = True
    return rows


def _lines(source: Source, encoding: str | None) -> list[PairLine]:
    batches = read_pair_batches(source, encoding, 10_000, kept=[])
    lines = [line for batch in batches for line in batch]
    for line in lines:
        if not line.words:
            advice = "give the CSV or JSON that `calendar` wrote"
            raise source.error(f"{line.problem}; {advice}", line.number)
    return lines


def _row(line: PairLine, spelling: Spelling) -> CalendarRow:
    """Raises ValueError, with a cause that the user can read."""
    assert line.words
    cells = {name.lower(): cell for name, cell in (line.others or {}).items() if cell is not None}
    date, steps, count = (str(cells.get(n, "")).strip(PADDING) for n in ("date", "steps", "count"))
    return CalendarRow(
        (spelling.fold(line.words[0]), spelling.fold(line.words[1])),
        date_in(date) if date else None,
        _number_in(steps, "steps"),
        _number_in(count, "count"),
        list(map(spelling.fold, ladder_in(cells.get("ladder", ""), spelling))) or None,
    )


def date_in(text: str) -> datetime.date:
    """Only a date that begins with its year is taken, since 1/2/2027 can be read in two ways."""
    if found := _DATE.fullmatch(text):
        with suppress(ValueError):
            return datetime.date(*map(int, found.groups()))
    raise ValueError(f"{excerpt(text)} is not a date of the form 2027-01-31")


def _number_in(text: str, column: str) -> int | None:
    if found := _NUMBER.fullmatch(text):
        return int(found[1])
    if text:
        raise ValueError(f"{column} is not a whole number: {excerpt(text)}")
    return None
