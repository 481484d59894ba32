"""Streams a file of pairs in batches. A bad line is reported, and reading continues."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from wordladder.jobs.kernels.cleaning import WORD_LETTERS, content_of
from wordladder.jobs.kernels.quoting import cells_of, unquoted
from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers.passages import Passage
from wordladder.readers.rows import ROW_CHARACTERS, Cells, Columns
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

_ARROWS = ("->", "→")
# The usual form of a line. A line that matches this skips the slower, general parsing.
_USUAL_PAIR = re.compile(r'("?)(\w+)\1 ?(?:[,;\t]|->) ?\1(\w+)\1')
_SPACED_WORD = r"""("[^"]*"|“[^”“]*”|'[^']*'(?!\S)|\S+)"""
# Column names that make a header. They are an ordinary pair if a space or an arrow separates them,
# or if they come after the first pair.
_HEADERS = (
    ("start", "end"),
    ("from", "to"),
    ("begin", "end"),
    ("start", "goal"),
    ("start", "target"),
    ("first", "second"),
    ("source", "target"),
    ("1", "2"),
)
# The longest line without a header. It is far more than a pair needs, and still quick to cut up.
_PAIR_CHARACTERS = 10_000


class PairLine(NamedTuple):
    """One row: its two words as typed, or None and what is wrong with it."""

    number: int
    words: tuple[str, str] | None
    problem: str
    others: Cells | None = None  # the row's other cells, if they were asked for


def read_pair_batches(
    source: Source, encoding: str | None, size: int, kept: list[str] | None = None
) -> Iterator[list[PairLine]]:
    """The rows of a file or of a folder's files. `TableFile` and `in_batches` give the details."""
    files = (_PairFile(source, part, kept) for part in range(len(source.files)))
    return in_batches(files, encoding, size)


def words_on(content: str) -> list[str]:
    """The words of a line without their quotes, whichever separator the line uses."""
    outside = re.sub('"[^"]*"', "", content)
    separator = next((mark for mark in (*_ARROWS, *CELL_SEPARATORS) if mark in outside), None)
    cells = cells_of(content, separator) if separator else [content]
    if len(cells) == 1:
        # A spreadsheet with both words in one cell may put quotes around the two.
        whole = cells[0][1:-1] if re.fullmatch('"[^"]*"', cells[0]) else cells[0]
        cells = re.findall(_SPACED_WORD, whole)
    return [word for cell in cells if (word := unquoted(cell.strip(PADDING)))]


def _simplified(name: str) -> str:
    """`Start word` becomes `start`, and `word_1` becomes `1`."""
    return re.sub(r"word|[\W_]", "", name.lower())


@lru_cache(16)
def _pair_columns(names: tuple[str, ...]) -> tuple[int, int] | None:
    """Which of the columns have the start and the end."""
    simple = list(map(_simplified, names))
    for start, end in _HEADERS:
        if start in simple and end in simple and not names[simple.index(start)].isdigit():
            return simple.index(start), simple.index(end)
    return None


def _header_separator(line: str) -> str | None:
    if len(line) > _PAIR_CHARACTERS:
        return None
    return header_separator(line, lambda names: _pair_columns(tuple(names)))


class _PairFile(TableFile[PairLine]):
    """It has `_columns` only under a header that is more than a start and an end, in that order."""

    def __init__(self, table: Source, part: int, kept: list[str] | None) -> None:
        super().__init__(table, part, kept)
        self._header_may_come = True

    def _own_among(self, names: list[str]) -> list[str]:
        if not (columns := _pair_columns(tuple(names))):
            raise self._source.error("has no columns called start and end")
        return [names[at] for at in columns]

    def _text_rows(self, passages: Iterable[Passage]) -> Iterator[PairLine | None]:
        rows = row_texts(self._after_title(passages))
        for row in rows:
            if not row:
                yield None
            elif self._header_may_come and self._take_header(*row):
                rows.separator = self._columns.separator if self._columns else ""
            elif pair := self._read(self._lines_before + row[0], row[1]):
                yield pair

    def _after_title(self, passages: Iterable[Passage]) -> Iterator[Passage]:
        is_empty = True
        for first_line, text in passages:
            if is_empty and text.strip(PADDING):
                lines, is_empty = text.split("\n"), False
                title = self._title_lines(lines, first_line)
                first_line, text = first_line + title, "\n".join(lines[title:])
            yield Passage(first_line, text)
        if is_empty:
            self._refuse_empty("write two words on each line")

    def _title_lines(self, lines: list[str], first_line: int) -> int:
        """A title has one cell on each line, and then come a blank line and a header."""
        for at, line in enumerate(lines[1:TITLE_LINES], 1):
            if separator := _header_separator(line):
                above = [cells_of(content_of(text), separator) for text in lines[:at]]
                titles = [cells[0] for cells in above if cells]
                if titles and not above[-1] and max(map(len, above)) == 1:
                    self._source.note(f"took {excerpt(titles[0])} for a title", first_line)
                    return at
                break
        return 0

    def _take_header(self, number: int, line: str) -> bool:
        """Whether the line is a header, or a hint of the separator."""
        if is_separator_hint(line):
            return True
        if not (separator := _header_separator(line)):
            return False
        columns = Columns(line, separator)
        own = self._own_among(columns.names)
        if own != columns.names:
            self._columns = columns
            self._take_names(columns.names)
        is_reversed = own[::-1] == columns.names
        is_usual = list(map(_simplified, own)) == ["start", "end"] and not is_reversed
        if not (is_usual or self._lines_before):  # one note serves all the parts of a table
            self._source.note(
                f"took {excerpt(line)} for a header; to ask for that pair, put a space between"
                " the words",
                number,
            )
        self._header_may_come = False
        return True

    def _read(self, number: int, line: str) -> PairLine | None:
        if not (self._header_may_come or self._columns) and len(line) <= WORD_LETTERS:
            plain = line.split()
            if len(plain) != 2 or not (plain[0].isalpha() and plain[1].isalpha()):
                usual = _USUAL_PAIR.fullmatch(line)
                plain = [usual[2], usual[3]] if usual else []
            if plain:
                return PairLine(number, (plain[0], plain[1]), "")
        if not self._columns and is_json_row(line):
            self._header_may_come = False
            try:
                return self._named_row(number, json_cells(line))
            except ValueError as cause:
                return PairLine(number, None, str(cause))
        content = line if self._has_id_like_comment(line) else content_of(line)
        if len(content) > (ROW_CHARACTERS if self._columns else _PAIR_CHARACTERS):
            return PairLine(number, None, f"too long for a pair of words: {excerpt(content)}")
        others = None
        if self._columns and content and self._columns.separator in line:
            others = self._columns.cells(line)
            self._note_swallowed_row(number, line, self._columns)
            if not "".join(others.values()).strip(PADDING):
                return None
            chosen = (unquoted(others.pop(name).strip(PADDING)) for name in self._own_names)
            words = list(filter(None, chosen))
        elif not (words := words_on(content[:_PAIR_CHARACTERS])):
            return None
        elif self._columns:  # a row with one cell, which may still be a pair
            others = self._columns.cells("" if len(words) == 2 else line)
            others = {name: cell for name, cell in others.items() if name not in self._own_names}
        return self._pair(number, words, content, others)

    def _has_id_like_comment(self, line: str) -> bool:
        """`#17,cat,dog` is a row if its id is to be kept. Otherwise it is a comment."""
        if not (self._columns and self._kept_names and re.match(r"#\S", line)):
            return False
        return line.count(self._columns.separator) + 1 >= len(self._columns.names)

    def _named_row(self, number: int, cells: dict[str, object]) -> PairLine:
        if not (columns := _pair_columns(names := tuple(cells))):
            return PairLine(number, None, "has no fields called start and end", self._kept(cells))
        values = [cells.pop(names[at]) for at in columns]
        words = [word for each in values if isinstance(each, str) and (word := each.strip(PADDING))]
        return self._pair(number, words, ", ".join(map(str, values)), cells)

    def _pair(self, number: int, words: list[str], shown: str, others: Cells | None) -> PairLine:
        if len(words) != 2:
            problem = f"expected two words, found {len(words)}: {excerpt(shown)}"
            return PairLine(number, None, problem, self._kept(others))
        self._header_may_come = False
        if max(map(len, words)) > WORD_LETTERS:
            problem = f"a word is longer than {WORD_LETTERS} letters: {excerpt(shown)}"
            return PairLine(number, None, problem, self._kept(others))
        return PairLine(number, (words[0], words[1]), "", self._kept(others))
