"""Joins the lines of CSV and similar text into rows, and names a row's cells by the header."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from functools import cache
from itertools import count

from wordladder.jobs.kernels.quoting import cut_row
from wordladder.jobs.kernels.spelling import PADDING

Cells = Mapping[str, object]  # by the name of the column
RowText = tuple[int, str]  # the number of a row's first line, and the row's text

ROW_CHARACTERS = 1_000_000


class RowTexts:
    """The text of each row that is not empty. A None among the lines is a pause, and is passed on.

    Once `separator` is set, a quoted cell may go on for `most_lines` more lines, unless its first
    line `stands_alone`, as a comment does. A quote that is not closed by then is taken as text.
    """

    def __init__(
        self,
        lines: Iterable[RowText | None],
        stands_alone: Callable[[str], bool],
        separator: str = "",
        most_lines: int = ROW_CHARACTERS,
    ) -> None:
        self.separator = separator
        self._lines, self._stands_alone, self._most_lines = iter(lines), stands_alone, most_lines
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
        if not ends_in_quotes(text) or self._stands_alone(text):
            return first
        held, size, again = list[RowText](), len(text), self._to_read_again
        while (
            size <= ROW_CHARACTERS
            and len(held) < self._most_lines
            and (line := again.popleft() if again else next(self._lines, ())) != ()
        ):
            if not line:
                yield None
                continue
            held.append(line)
            size += len(line[1]) + 1
            # The line begins within quotes, so it reads as if it had the opening quote itself.
            if not ends_in_quotes(continued := '"' + line[1]):
                if not cut_row(continued, self.separator)[1]:
                    return number, "\n".join([text, *(more for _, more in held)])
                break
        again.extendleft(reversed(held))
        return first


@cache
def _ending_in_quotes(separator: str) -> re.Pattern[str]:
    """Matches whole cells, and then one whose quote is still open."""
    mark, first = re.escape(separator), re.escape(separator[0])
    opened = '[ \xa0]*"[^"]*(?:""[^"]*)*'
    plain = f'(?![ \xa0]*")[^{first}]*(?:(?!{mark}){first}[^{first}]*)*'
    return re.compile(f'(?:(?:{opened}"[ \xa0]*|{plain}){mark})*{opened}')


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
