"""Takes the puzzles that `Graph.calendar` is to keep or exclude, as files or as objects."""

from __future__ import annotations

import datetime
import os
from collections.abc import Iterable
from typing import TypeAlias

from wordladder.errors import InputError
from wordladder.games.schedule import Day
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.library.arguments import Path
from wordladder.readers.calendar_files import CalendarRow, date_in, read_excluded, read_kept
from wordladder.readers.source import Source
from wordladder.search.answers import Answer

_Puzzle: TypeAlias = Day | Answer | tuple[str, str]


def as_date(date: datetime.date | str) -> datetime.date:
    try:
        return (
            date_in(date) if isinstance(date, str) else datetime.date.fromordinal(date.toordinal())
        )
    except ValueError as cause:
        raise InputError(str(cause)) from None


def kept_rows(keep: Path | Iterable[Day], spelling: Spelling) -> list[CalendarRow]:
    if isinstance(keep, str | os.PathLike):
        return read_kept(Source.of(keep), None, spelling)
    rows = [_row(day, spelling) for day in keep]
    if len({row.date for row in rows} - {None}) < len(rows):
        raise InputError("each day to keep needs a date of its own")
    return rows


def excluded_rows(
    exclude: Path | Iterable[Path | _Puzzle], spelling: Spelling
) -> list[CalendarRow]:
    rows = []
    for each in [exclude] if isinstance(exclude, str | os.PathLike) else exclude:
        if isinstance(each, str | os.PathLike):
            rows += read_excluded(Source.of(each), None, spelling)
        else:
            rows.append(_row(each, spelling))
    return rows


def _row(puzzle: _Puzzle, spelling: Spelling) -> CalendarRow:
    start, end = (puzzle.start, puzzle.end) if isinstance(puzzle, Day | Answer) else puzzle
    pair = spelling.fold(start), spelling.fold(end)
    if not isinstance(puzzle, Day):
        return CalendarRow(pair)
    ladder = list(map(spelling.fold, puzzle.ladder))
    return CalendarRow(pair, puzzle.date, puzzle.steps, puzzle.count, ladder)
