"""Streams the rows of a table of questions: CSV with a header, JSON lines or Parquet.

A stream of rows has None wherever a pipe or a terminal paused, so that a command can answer what
it has read so far.
"""

from __future__ import annotations

import json
import re
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from functools import cache
from itertools import count
from typing import TypeVar

from wordladder.jobs.kernels.quoting import cut_row
from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers.passages import Passage
from wordladder.text import excerpt

T = TypeVar("T")
Cells = Mapping[str, object]  # by the name of the column
RowText = tuple[int, str]  # the number of a row's first line, and the row's text

ROW_CHARACTERS = 1_000_000
_JSON_OBJECT = re.compile(r'\s*\{\s*["}]')


class RowTexts:
    """The lines of a file that are not empty. Once `separator` is set, as it is after a header, a
    quoted cell may span several lines. A quote that is never closed is taken as text.
    """

    def __init__(self, passages: Iterable[Passage]) -> None:
        self.separator = ""
        self._lines = _lines_and_pauses(passages)
        self._to_read_again: deque[RowText] = deque()

    def __iter__(self) -> Iterator[RowText | None]:
        for line in self._lines:
            if not (line and self.separator and '"' in line[1]):
                if not line or line[1]:
                    yield line
                continue
            self._to_read_again.append(line)
            while self._to_read_again:
                row = yield from self._row_from(self._to_read_again.popleft())
                if row[1]:
                    yield row

    def _row_from(self, first: RowText) -> Generator[None, None, RowText]:
        """Yields each pause that comes while it waits for the rest of the row."""
        number, text = first
        ends_in_quotes = _ending_in_quotes(self.separator).fullmatch
        if text.lstrip(PADDING).startswith("# ") or not ends_in_quotes(text):
            return first
        held, size, again = list[RowText](), len(text), self._to_read_again
        while (
            size <= ROW_CHARACTERS
            and (line := again.popleft() if again else next(self._lines, ())) != ()
        ):
            if not line:
                yield None
                continue
            held.append(line)
            size += len(line[1]) + 1
            if not ends_in_quotes(continued := '"' + line[1]):
                if continued == '""' or not cut_row(continued, self.separator)[1]:
                    return number, "\n".join([text, *(more for _, more in held)])
                break
        again.extendleft(reversed(held))
        return first


def _lines_and_pauses(passages: Iterable[Passage]) -> Iterator[RowText | None]:
    for first_line, text in passages:
        yield from enumerate(text.split("\n")[:-1], first_line) if text else [None]


@cache
def _ending_in_quotes(separator: str) -> re.Pattern[str]:
    mark, opened = re.escape(separator), ' *"[^"]*(?:""[^"]*)*'
    return re.compile(f'(?:(?:{opened}" *|(?! *")[^{mark}]*){mark})*{opened}')


class Columns:
    """The columns that a header names. One with no name, or a repeated one, gets its number."""

    def __init__(self, header: str, separator: str) -> None:
        self.separator = separator
        self.names: list[str] = []
        names = [name.strip(PADDING) for name in cut_row(header, separator)[0]]
        while not names[-1]:
            names.pop()
        for name in names:
            self.names.append(self._unused(name, len(self.names)))

    def cells(self, text: str) -> dict[str, str]:
        """Each cell as it was written, without its quotes. A missing one is empty."""
        values = cut_row(text, self.separator)[0] if '"' in text else text.split(self.separator)
        cells = dict.fromkeys(self.names, "")
        cells.update(zip(self.names, values, strict=False))
        for at in range(len(self.names), len(values)):
            if values[at]:
                cells[self._unused("", at)] = values[at]
        return cells

    def _unused(self, name: str, at: int) -> str:
        if name and name not in self.names:
            return name
        numbered = (f"{name or 'column'}_{number}" for number in count(at + 1))
        return next(each for each in numbered if each not in self.names)


def is_json_row(text: str) -> bool:
    return bool(_JSON_OBJECT.match(text))


def json_cells(text: str) -> dict[str, object]:
    """Raises ValueError, with a cause that the user can read."""
    try:
        cells: dict[str, object] = json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError(f"is not a whole JSON object: {excerpt(text)}") from None
    return cells


def in_batches(rows: Iterable[T | None], size: int) -> Iterator[list[T]]:
    """Batches of `size` rows. A pause ends a batch early, and an empty batch follows it."""
    batch: list[T] = []
    has_paused = True
    for row in rows:
        if row is None:
            if not has_paused:
                yield from [batch, []] if batch else [[]]
            batch, has_paused = [], True
            continue
        batch.append(row)
        has_paused = False
        if len(batch) >= size:
            yield batch
            batch = []
    if batch:
        yield batch
