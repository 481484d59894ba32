"""Streams a file of players' ladders in batches. A bad row is reported, and reading continues."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from wordladder.jobs.kernels.cleaning import content_of
from wordladder.jobs.kernels.quoting import cut_row, unquoted
from wordladder.jobs.kernels.spelling import PADDING, Spelling
from wordladder.readers.passages import Passage
from wordladder.readers.rows import Cells, Columns, RowText
from wordladder.readers.source import Source
from wordladder.readers.table_files import (
    CELL_SEPARATORS,
    TITLE_LINES,
    TableFile,
    header_separator,
    in_batches,
    is_json_row,
    is_separator_hint,
    json_cells,
    row_texts,
)
from wordladder.text import excerpt

_ARROW = r"[-–—=]{0,3}>|[→⟶⇒➔➜➡]\ufe0f?"
_LIST_MARK = r"[,;|\t\n]"
# What people and programs put around words: quotes, brackets, Markdown and a full stop.
_WRAPPING = "\"'“”‘’`*[]()." + PADDING
_EMPTY_CELLS = PADDING + "".join(CELL_SEPARATORS)
_FIELDS = "ladder", "start", "end"


class LadderRow(NamedTuple):
    """One row, with its words as they were typed. If it has no ladder, `problem` says why."""

    number: int
    ladder: Sequence[str] = ()
    start: str | None = None
    end: str | None = None
    problem: str = ""
    others: Cells | None = None  # the row's other cells, if they were asked for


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
    source: Source, encoding: str | None, spelling: Spelling, size: int, kept: list[str] | None
) -> Iterator[list[LadderRow]]:
    """The rows of a file or of a folder's files. `TableFile` and `in_batches` give the details."""
    files = (_LadderFile(source, part, kept, spelling) for part in range(len(source.files)))
    return in_batches(files, encoding, size)


def _fields_among(names: Iterable[str]) -> dict[str, str]:
    """For each of `_FIELDS` that is there, the first name that spells it in any letter case."""
    return {name.lower(): name for name in reversed([*names]) if name.lower() in _FIELDS}


def _has_ladder(names: Iterable[str]) -> bool:
    return "ladder" in _fields_among(names)


class _LadderFile(TableFile[LadderRow]):
    def __init__(
        self, table: Source, part: int, kept: list[str] | None, spelling: Spelling
    ) -> None:
        super().__init__(table, part, kept)
        self._spelling = spelling

    def _own_among(self, names: list[str]) -> list[str]:
        if not _has_ladder(names):
            raise self._source.error("has no column called ladder")
        return list(_fields_among(names).values())

    def _text_rows(self, passages: Iterable[Passage]) -> Iterator[LadderRow | None]:
        texts = row_texts(passages)
        rows = (row for row in texts if not row or self._is_row(row[1]))
        read_ahead = self._find_header(rows)
        if self._columns:
            texts.separator = self._columns.separator
        for row in chain(read_ahead, rows):
            yield row and self._read(self._lines_before + row[0], row[1])

    def _is_row(self, text: str) -> bool:
        """Under a header there are no comments, since an id or a reply may begin with `#`."""
        content = text if self._columns else content_of(text)
        return bool(content.strip(_EMPTY_CELLS) or header_separator(text, _has_ladder))

    def _find_header(self, rows: Iterable[RowText | None]) -> list[RowText | None]:
        """Looks among the first rows. If none is a header, gives back the rows that it read."""
        seen: list[RowText] = []
        for row in rows:
            if row and (separator := header_separator(row[1], _has_ladder)):
                if titles := [each for each in seen if not is_separator_hint(each[1])]:
                    self._source.note(f"took {excerpt(titles[0][1])} for a title", titles[0][0])
                self._columns = Columns(row[1], separator)
                self._take_names(self._columns.names)
                return []
            seen += [row] if row else []
            if seen and (not row or is_json_row(row[1]) or len(seen) > TITLE_LINES):
                break
        if not seen:
            self._refuse_empty("write a ladder on each line")
            return []
        number, text = seen[0]
        if not is_json_row(text) and re.search(_LIST_MARK, content_of(text)):
            cause = f"expected a header with a column called ladder, found {excerpt(text)}"
            raise self._source.error(cause, number)
        return [*seen] if row else [*seen, None]

    def _read(self, number: int, text: str) -> LadderRow:
        if self._columns:
            return self._in_table(number, text, self._columns)
        if not is_json_row(text):
            return self._named_row(number, {"ladder": content_of(text)})
        try:
            return self._named_row(number, json_cells(text))
        except ValueError as cause:
            return LadderRow(number, problem=str(cause))

    def _in_table(self, number: int, text: str, columns: Columns) -> LadderRow:
        """A ladder with commas and no quotes makes extra cells. The last column takes them back."""
        self._note_swallowed_row(number, text, columns)
        *names, last = columns.names
        found = columns.cells(text)
        cells: dict[str, object] = {name: found[name] for name in columns.names}
        if len(found) == len(cells):
            return self._named_row(number, cells)
        if last.lower() == "ladder":
            cells[last] = columns.separator.join(cut_row(text, columns.separator)[0][len(names) :])
            return self._named_row(number, cells)
        advice = f"put quotes around a cell that has a {columns.separator!r}"
        problem = f"has more cells than the header; {advice}"
        return self._named_row(number, cells)._replace(ladder=(), problem=problem)

    def _named_row(self, number: int, cells: dict[str, object]) -> LadderRow:
        own = {field: cells.pop(name) for field, name in _fields_among(cells).items()}
        ladder, *ends = map(own.get, _FIELDS)
        start, end = (None if it is None else str(it).strip(PADDING) or None for it in ends)
        try:
            if "ladder" not in own:
                raise ValueError("has no field called ladder")
            if not (words := ladder_in("" if ladder is None else ladder, self._spelling)):
                raise ValueError("the ladder has no words")
        except ValueError as cause:
            return LadderRow(number, (), start, end, str(cause), self._kept(cells))
        return LadderRow(number, words, start, end, "", self._kept(cells))
