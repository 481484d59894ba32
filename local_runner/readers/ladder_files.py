"""Streams a file of players' ladders in batches. A bad row is reported, and reading continues."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from wordladder.jobs.kernels.cleaning import content_of
from wordladder.jobs.kernels.quoting import cells_of, cut_row, unquoted
from wordladder.jobs.kernels.spelling import PADDING, Spelling
from wordladder.readers.parquet_rows import is_parquet, parquet_rows
from wordladder.readers.passages import stream_passages
from wordladder.readers.rows import (
    Cells,
    Columns,
    RowText,
    RowTexts,
    in_batches,
    is_json_row,
    json_cells,
)
from wordladder.readers.source import Source
from wordladder.text import excerpt

_ARROW = r"[-–—=]{0,3}>|[→⟶⇒➔➜➡]\ufe0f?"
_LIST_MARK = r"[,;|\t\n]"
# What people and programs put around words: quotes, brackets, Markdown and a full stop.
_WRAPPING = "\"'“”‘’`*[]()." + PADDING
_SEPARATORS = "\t,;|"
_MOST_TITLE_ROWS = 8
_FIELDS = "ladder", "start", "end"


class LadderRow(NamedTuple):
    """One row, with its words as they were typed. If it has no ladder, `problem` says why."""

    number: int
    ladder: Sequence[str] = ()
    start: str | None = None
    end: str | None = None
    problem: str = ""
    others: Cells | None = None


def ladder_in(cell: object, spelling: Spelling) -> list[str]:
    """The words of a list, or of a text with spaces, commas or arrows. Raises ValueError."""
    if isinstance(cell, list) and all(isinstance(word, str) for word in cell):
        return cell
    if not isinstance(cell, str):
        raise ValueError(f"the ladder is neither text nor a list of words: {excerpt(str(cell))}")
    if not spelling.keep_symbols:
        pieces = re.split(rf"{_ARROW}|{_LIST_MARK}|\s", cell)
        return [word for piece in pieces if (word := piece.strip(_WRAPPING))]
    # A word may hold spaces and symbols, so only the clearest kind of separator is taken as one.
    mark = next((each for each in (_ARROW, _LIST_MARK) if re.search(each, cell)), r"\s")
    return [word for piece in re.split(mark, cell) if (word := unquoted(piece.strip(PADDING)))]


def read_ladder_batches(
    source: Source, encoding: str | None, spelling: Spelling, size: int
) -> Iterator[list[LadderRow]]:
    """Batches as `in_batches` gives them, from a table, JSON lines, or a ladder on each line."""
    reader = _LadderReader(source, spelling)
    if is_parquet(source):
        return in_batches(reader.read_parquet(), size)
    texts = RowTexts(stream_passages(source, encoding, is_fallback=True))
    return in_batches(reader.read_text(texts), size)


class _LadderReader:
    def __init__(self, source: Source, spelling: Spelling) -> None:
        self._source, self._spelling = source, spelling
        self._columns: Columns | None = None

    def read_parquet(self) -> Iterator[LadderRow]:
        for number, cells in enumerate(parquet_rows(self._source), 1):
            if "ladder" not in map(str.lower, cells):
                raise self._source.error("has no column called ladder")
            yield self._named(number, cells)

    def read_text(self, texts: RowTexts) -> Iterator[LadderRow | None]:
        rows = (row for row in texts if not row or self._has_content(row[1]))
        read_ahead = self._find_header(rows)
        if self._columns:
            texts.separator = self._columns.separator
        for row in chain(read_ahead, rows):
            yield row and self._read(*row)

    def _has_content(self, text: str) -> bool:
        """Under a header, a row that begins with `#` is no comment: that may be its id."""
        return bool((text if self._columns else content_of(text)).strip(PADDING + _SEPARATORS))

    def _find_header(self, rows: Iterable[RowText | None]) -> list[RowText | None]:
        """Looks among the first rows. If none is a header, gives back the rows that it read."""
        seen: list[RowText] = []
        for row in rows:
            if row and not is_json_row(row[1]) and (columns := _columns_in(row[1])):
                if titles := [each for each in seen if not each[1].startswith("sep=")]:
                    self._source.note(f"took {excerpt(titles[0][1])} for a title", titles[0][0])
                self._columns = columns
                return []
            seen += [row] if row else []
            if seen and (not row or is_json_row(row[1]) or len(seen) > _MOST_TITLE_ROWS):
                break
        if not seen and self._source.is_regular_file():
            raise self._source.error("is empty; write a ladder on each line")
        for number, text in seen[:1]:
            if not is_json_row(text) and re.search(_LIST_MARK, text.strip(PADDING)):
                cause = f"expected a header with a column called ladder, found {excerpt(text)}"
                raise self._source.error(cause, number)
        return [*seen, None] if seen and not row else [*seen]

    def _read(self, number: int, text: str) -> LadderRow:
        if self._columns:
            return self._in_table(number, text, self._columns)
        try:
            return self._named(number, json_cells(text) if is_json_row(text) else {"ladder": text})
        except ValueError as cause:
            return LadderRow(number, problem=str(cause))

    def _in_table(self, number: int, text: str, columns: Columns) -> LadderRow:
        """A ladder with commas and no quotes runs on past its column. That is clear in the last."""
        *names, last = columns.names
        cells: dict[str, object] = dict(columns.cells(text))
        row = self._named(number, {name: cells[name] for name in columns.names})
        if len(cells) == len(columns.names):
            return row
        if last.lower() != "ladder":
            problem = "has more cells than the header; put quotes around a cell that has a "
            return row._replace(ladder=(), problem=problem + repr(columns.separator))
        cells[last] = columns.separator.join(cut_row(text, columns.separator)[0][len(names) :])
        return self._named(number, {name: cells[name] for name in columns.names})

    def _named(self, number: int, cells: dict[str, object]) -> LadderRow:
        spelled = {name.lower(): name for name in reversed(cells)}
        ladder, *ends = (cells.pop(spelled[name]) if name in spelled else None for name in _FIELDS)
        start, end = (None if it is None else str(it).strip(PADDING) or None for it in ends)
        try:
            if "ladder" not in spelled:
                raise ValueError("has no field called ladder")
            if not (words := ladder_in("" if ladder is None else ladder, self._spelling)):
                raise ValueError("the ladder has no words")
        except ValueError as cause:
            return LadderRow(number, (), start, end, str(cause), cells)
        return LadderRow(number, words, start, end, "", cells)


def _columns_in(text: str) -> Columns | None:
    for separator in sorted(_SEPARATORS, key=lambda mark: mark not in text):
        if "ladder" in map(str.lower, cells_of(text, separator)):
            return Columns(text, separator)
    return None
