"""Streams a file of pairs in batches. A bad line is reported, and reading continues."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from wordladder.jobs.kernels.cleaning import WORD_LETTERS, content_of
from wordladder.jobs.kernels.quoting import cells_of, unquoted
from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers.passages import stream_passages
from wordladder.readers.source import Source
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
# The longest line. It is far more than a pair with extra columns needs, and still quick to cut up.
_PAIR_CHARACTERS = 10_000


class PairLine(NamedTuple):
    """One line: its two words as typed, or None and what is wrong with it."""

    number: int
    words: tuple[str, str] | None
    problem: str


def read_pair_batches(source: Source, encoding: str | None, size: int) -> Iterator[list[PairLine]]:
    """Batches of `size` lines. A batch ends early when a pipe or a terminal pauses.

    `encoding` was named for the word list. It is used here only if the pairs are not UTF-8.
    """
    reader = _PairReader(source)
    batch: list[PairLine] = []
    is_empty = True
    for first_line, text in stream_passages(source, encoding, is_fallback=True):
        if not text and batch:
            yield batch
            batch = []
        if not text.strip(PADDING):
            continue
        lines = text.split("\n")
        title = _title_lines(source, lines, first_line) if is_empty else 0
        is_empty = False
        for number, line in enumerate(lines[title:], first_line + title):
            if line and (pair := reader.read(number, line)):
                batch.append(pair)
                if len(batch) >= size:
                    yield batch
                    batch = []
    if batch:
        yield batch
    if is_empty and source.is_regular_file():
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
    for separator in _SEPARATORS if content_of(line) else ():
        cells = cells_of(line[:_PAIR_CHARACTERS], separator)
        # Simplify the names: `Start word` becomes `start`, and `word_1` becomes `1`.
        names = [re.sub(r"word|[\W_]", "", cell.lower()) for cell in cells]
        for start, end in _HEADERS:
            if start in names and end in names and not cells[names.index(start)].isdigit():
                return _Header(separator, names, (names.index(start), names.index(end)))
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
    """Reads lines in order, and remembers what a header said about the columns."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._header_may_come = True
        self._columns: tuple[int, int] | None = None
        self._separator = ""

    def read(self, number: int, line: str) -> PairLine | None:
        if not (self._header_may_come or self._columns) and len(line) <= WORD_LETTERS:
            plain = line.split()
            if len(plain) != 2 or not (plain[0].isalpha() and plain[1].isalpha()):
                usual = _USUAL_PAIR.fullmatch(line)
                plain = [usual[2], usual[3]] if usual else []
            if plain:
                return PairLine(number, (plain[0], plain[1]), "")
        content = content_of(line)
        if len(content) > _PAIR_CHARACTERS:
            return PairLine(number, None, f"too long for a pair of words: {excerpt(content)}")
        if self._header_may_come and self._takes_header(number, line):
            return None
        words = words_on(content)
        if not words:
            return None
        if self._columns and len(cells := cells_of(line, self._separator)) > 1:
            chosen = (unquoted(cells[at]) for at in self._columns if at < len(cells))
            words = list(filter(None, chosen))
        if len(words) != 2:
            problem = f"expected two words, found {len(words)}: {excerpt(content)}"
            return PairLine(number, None, problem)
        self._header_may_come = False
        if max(map(len, words)) > WORD_LETTERS:
            problem = f"a word is longer than {WORD_LETTERS} letters: {excerpt(content)}"
            return PairLine(number, None, problem)
        return PairLine(number, (words[0], words[1]), "")

    def _takes_header(self, number: int, line: str) -> bool:
        if re.fullmatch("sep=.?", line.strip(PADDING)):
            return True
        header = _header_on(line)
        if not header:
            return False
        if (header.columns, len(header.names)) != ((0, 1), 2):
            self._columns, self._separator = header.columns, header.separator
        if header.names != ["start", "end"]:
            self._source.note(
                f"took {excerpt(line)} for a header; to ask for that pair, put a space between"
                " the words",
                number,
            )
        self._header_may_come = False
        return True
