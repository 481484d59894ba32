"""What files of pairs and files of ladders share. Each is text, JSON lines or Parquet.

A stream of rows has None wherever a pipe or a terminal paused, so that a command can answer what
it has read so far.
"""

from __future__ import annotations

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import chain, starmap
from typing import Any, Generic, TypeVar

from wordladder.forks import no_fork
from wordladder.jobs.kernels.cleaning import content_of
from wordladder.jobs.kernels.quoting import cells_of
from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers.compression import PARQUET
from wordladder.readers.passages import Passage, stream_passages
from wordladder.readers.rows import Cells, Columns, RowText, RowTexts
from wordladder.readers.source import LINES_A_PART, Source
from wordladder.text import excerpt

T = TypeVar("T")

CELL_SEPARATORS = ("\t", ",", ";", "|")
TITLE_LINES = 8
_JSON_OBJECT = re.compile(r'\s*\{\s*["}]')
_PARQUET_ROWS_AT_ONCE = 4096


class TableFile(ABC, Generic[T]):
    """Reads the file `table.files[part]` as rows of type T. Each file has its own header.

    With `kept`, rows have their other cells, and the first header's other names are put in `kept`.
    """

    def __init__(self, table: Source, part: int, kept: list[str] | None) -> None:
        self._table, self._source = table, table.files[part]
        self._lines_before, self._kept_names = part * LINES_A_PART, kept
        self._columns: Columns | None = None
        self._own_names: list[str] = []  # the columns that hold the pair or the ladder
        self._has_noted_quote = False

    def rows(self, encoding: str | None) -> Iterator[T | None]:
        """`encoding` was named for the word list. It is used only if this file is not UTF-8."""
        if _is_parquet(self._source):
            return starmap(self._named_row, enumerate(self._parquet_rows(), self._lines_before + 1))
        return self._text_rows(stream_passages(self._source, encoding, is_fallback=True))

    @abstractmethod
    def _text_rows(self, passages: Iterable[Passage]) -> Iterator[T | None]: ...

    @abstractmethod
    def _named_row(self, number: int, cells: dict[str, object]) -> T:
        """The row that has these cells, which it may alter."""

    @abstractmethod
    def _own_among(self, names: list[str]) -> list[str]:
        """The names of the columns that hold the pair or the ladder. Raises if there are none."""

    def _take_names(self, names: list[str]) -> None:
        self._own_names = self._own_among(names)
        if self._kept_names == []:
            self._kept_names += [name for name in names if name not in self._own_names]

    def _kept(self, others: Cells | None) -> Cells | None:
        return None if self._kept_names is None else others

    def _refuse_empty(self, advice: str) -> None:
        """A pipe, or a part of a table, may be empty."""
        if self._table.is_regular_file():
            raise self._source.error(f"is empty; {advice}")

    def _note_swallowed_row(self, number: int, text: str, columns: Columns) -> None:
        if "\n" in text and not self._has_noted_quote and len(columns.names) > 1:
            widths = (line.count(columns.separator) + 1 for line in text.split("\n")[1:])
            if len(columns.names) in widths:
                self._has_noted_quote = True
                remark = "a quoted cell takes in a line that looks like a row; is a quote astray?"
                self._table.note(remark, number)

    def _parquet_rows(self) -> Iterator[dict[str, object]]:
        with _opened_parquet(self._source) as file:
            self._take_names(names := file.schema_arrow.names)
            read = self._own_names if self._kept_names is None else names
            for batch in file.iter_batches(_PARQUET_ROWS_AT_ONCE, columns=read, use_threads=False):
                try:
                    rows = batch.to_pylist()
                except (ValueError, OverflowError) as error:
                    cause = f"has a value that Python cannot hold: {error}"
                    raise self._source.error(cause) from None
                yield from rows


def in_batches(files: Iterable[TableFile[T]], encoding: str | None, size: int) -> Iterator[list[T]]:
    """Batches of `size` rows. A pause ends a batch early, and an empty batch follows it."""
    batch: list[T] = []
    has_paused = True
    for row in chain.from_iterable(file.rows(encoding) for file in files):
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


def row_texts(passages: Iterable[Passage]) -> RowTexts:
    def lines_and_pauses() -> Iterator[RowText | None]:
        for first_line, text in passages:
            yield from enumerate(text.split("\n")[:-1], first_line) if text else [None]

    return RowTexts(lines_and_pauses(), lambda text: text.lstrip(PADDING).startswith("# "))


def header_separator(line: str, are_names: Callable[[list[str]], object]) -> str | None:
    """The separator that cuts a line into the names of a header, if there is one."""
    # A header may begin with a column called `#`.
    is_comment = not content_of(line) and line[1:2] not in CELL_SEPARATORS
    if is_comment or is_json_row(line):
        return None
    present = [mark for mark in CELL_SEPARATORS if mark in line] or CELL_SEPARATORS
    return next((mark for mark in present if are_names(cells_of(line, mark))), None)


def is_separator_hint(line: str) -> bool:
    """Excel reads a first line such as `sep=;`, and so some programs write one."""
    return bool(re.fullmatch("sep=.?", line.strip(PADDING)))


def is_json_row(text: str) -> bool:
    return bool(_JSON_OBJECT.match(text))


def json_cells(text: str) -> dict[str, object]:
    """Raises ValueError, with a cause that the user can read."""
    try:
        cells: dict[str, object] = json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError(f"is not a whole JSON object: {excerpt(text)}") from None
    return cells


def column_types(source: Source) -> dict[str, Any]:
    """The Arrow type of each column of one file, if it is Parquet."""
    if not _is_parquet(source):
        return {}
    with _opened_parquet(source) as file:
        return {field.name: field.type for field in file.schema_arrow}


def _is_parquet(source: Source) -> bool:
    """Only a regular file is looked into, because any other can be read just once."""
    if source.is_regular_file():
        return next(source.blocks(), b"").startswith(PARQUET)
    return source.suffix == ".parquet"


def _opened_parquet(source: Source) -> AbstractContextManager[Any]:
    with no_fork:
        from wordladder.readers.parquet import opened_parquet
    return opened_parquet(source, source.blocks())
