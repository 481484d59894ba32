"""Streams a file of pairs in batches. A bad line is reported, and reading continues."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from wordladder.jobs.kernels.cleaning import WORD_LETTERS, content_of
from wordladder.jobs.kernels.quoting import cells_of, unquoted
from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers.parquet_rows import is_parquet, parquet_rows
from wordladder.readers.passages import Passage, stream_passages
from wordladder.readers.rows import (
    ROW_CHARACTERS,
    Cells,
    Columns,
    RowTexts,
    in_batches,
    is_json_row,
    json_cells,
)
from wordladder.readers.source import LINES_A_PART, Source
from wordladder.text import excerpt

_ARROWS = ("->", "→")
_SEPARATORS = ("\t", ",", ";", "|")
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
_TITLE_LINES = 8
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
    """Batches as `in_batches` gives them. Each file of a folder may have its own header.

    `encoding` was named for the word list. It is used here only if the pairs are not UTF-8.
    With `kept`, rows have their other cells, and the first header's other names are put in `kept`.
    """

    def rows() -> Iterator[PairLine | None]:
        for part, file in enumerate(source.files):
            reader = _PairReader(file.silent if part else file, part * LINES_A_PART, kept)
            if is_parquet(file):
                yield from reader.read_parquet()
                continue
            passages = stream_passages(file, encoding, is_fallback=True)
            yield from reader.read_text(_after_title(file, passages, file is source))

    return in_batches(rows(), size)


def _after_title(source: Source, passages: Iterable[Passage], is_alone: bool) -> Iterator[Passage]:
    is_empty = True
    for first_line, text in passages:
        if is_empty and text.strip(PADDING):
            lines, is_empty = text.split("\n"), False
            title = _title_lines(source, lines, first_line)
            first_line, text = first_line + title, "\n".join(lines[title:])
        yield Passage(first_line, text)
    if is_empty and is_alone and source.is_regular_file():
        raise source.error("is empty; write two words on each line")


def words_on(content: str) -> list[str]:
    """The words of a line without their quotes, whichever separator the line uses."""
    outside = re.sub('"[^"]*"', "", content)
    separator = next((mark for mark in (*_ARROWS, *_SEPARATORS) if mark in outside), None)
    cells = cells_of(content, separator) if separator else [content]
    if len(cells) == 1:
        # A spreadsheet with both words in one cell may put quotes around the two.
        whole = cells[0][1:-1] if re.fullmatch('"[^"]*"', cells[0]) else cells[0]
        cells = re.findall(_SPACED_WORD, whole)
    return [word for cell in cells if (word := unquoted(cell.strip(PADDING)))]


class _Header(NamedTuple):
    separator: str
    names: list[str]
    columns: tuple[int, int]


def _header_on(line: str) -> _Header | None:
    for separator in _SEPARATORS if content_of(line) or line[1:2] in _SEPARATORS else ():
        names = tuple(cells_of(line[:_PAIR_CHARACTERS], separator))
        if columns := _pair_columns(names):
            return _Header(separator, list(map(_simplified, names)), columns)
    return None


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


def _title_lines(source: Source, lines: list[str], first_line: int) -> int:
    """How many lines are a title. A title has one cell a line, then a blank line, then a header."""
    for at, line in enumerate(lines[1:_TITLE_LINES], 1):
        if header := _header_on(line):
            above = [cells_of(content_of(text), header.separator) for text in lines[:at]]
            titles = [cells[0] for cells in above if cells]
            if titles and not above[-1] and max(map(len, above)) == 1:
                source.note(f"took {excerpt(titles[0])} for a title", first_line)
                return at
            break
    return 0


class _PairReader:
    """Reads one file in order, and remembers what its header said about the columns."""

    def __init__(self, source: Source, lines_before: int, kept: list[str] | None) -> None:
        self._source, self._lines_before, self._kept_names = source, lines_before, kept
        self._header_may_come, self._has_noted_quote = True, False
        self._columns: Columns | None = None  # if the header has more than a start and an end
        self._pair_names: list[str] = []

    def read_parquet(self) -> Iterator[PairLine]:
        def wanted(names: list[str]) -> list[str]:
            if not (columns := _pair_columns(tuple(names))):
                raise self._source.error("has no columns called start and end")
            self._take_names(names, columns)
            return self._pair_names if self._kept_names is None else names

        for number, cells in enumerate(parquet_rows(self._source, wanted), self._lines_before + 1):
            yield self._named_pair(number, cells)

    def _take_names(self, names: list[str], pair_columns: tuple[int, int]) -> None:
        self._pair_names = [names[at] for at in pair_columns]
        if self._kept_names == []:
            self._kept_names += [name for name in names if name not in self._pair_names]

    def read_text(self, passages: Iterable[Passage]) -> Iterator[PairLine | None]:
        rows = RowTexts(passages)
        for row in rows:
            if not row:
                yield None
            elif self._header_may_come and (separator := self._take_header(*row)) is not None:
                rows.separator = separator
            elif pair := self._read(self._lines_before + row[0], row[1]):
                yield pair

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
                return self._named_pair(number, json_cells(line))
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
            chosen = (unquoted(others.pop(name).strip(PADDING)) for name in self._pair_names)
            words = list(filter(None, chosen))
        elif not (words := words_on(content[:_PAIR_CHARACTERS])):
            return None
        elif self._columns:  # a row with one cell, which may still be a pair
            others = self._columns.cells("" if len(words) == 2 else line)
            others = {name: cell for name, cell in others.items() if name not in self._pair_names}
        return self._pair(number, words, content, others)

    def _has_id_like_comment(self, line: str) -> bool:
        """`#17,cat,dog` is a row if its id is to be kept. Otherwise it is a comment."""
        if not (self._columns and self._kept_names and re.match(r"#\S", line)):
            return False
        return line.count(self._columns.separator) + 1 >= len(self._columns.names)

    def _note_swallowed_row(self, number: int, text: str, columns: Columns) -> None:
        if "\n" in text and not self._has_noted_quote:
            cells = (line.count(columns.separator) + 1 for line in text.split("\n")[1:])
            if len(columns.names) in cells:
                self._has_noted_quote = True
                remark = "a quoted cell takes in a line that looks like a row; is a quote astray?"
                self._source.note(remark, number - self._lines_before)

    def _named_pair(self, number: int, cells: dict[str, object]) -> PairLine:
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

    def _kept(self, others: Cells | None) -> Cells | None:
        return None if self._kept_names is None else others

    def _take_header(self, number: int, line: str) -> str | None:
        """None unless the line is a header. Gives its separator if it has other columns."""
        if re.fullmatch("sep=.?", line.strip(PADDING)):
            return ""
        if len(line) > _PAIR_CHARACTERS or is_json_row(line) or not (header := _header_on(line)):
            return None
        if (header.columns, len(header.names)) != ((0, 1), 2):
            self._columns = Columns(line, header.separator)
            self._take_names(self._columns.names, header.columns)
        if [header.names[at] for at in header.columns] != ["start", "end"] or (
            header.names == ["end", "start"]
        ):
            self._source.note(
                f"took {excerpt(line)} for a header; to ask for that pair, put a space between"
                " the words",
                number,
            )
        self._header_may_come = False
        return header.separator if self._columns else ""
