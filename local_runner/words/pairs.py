"""Streams a file of pairs in batches. A line that is no pair is reported, and the rest go on."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from wordladder.words import limits
from wordladder.words.cells import cells_of, unquoted
from wordladder.words.echo import excerpt
from wordladder.words.source import Source
from wordladder.words.spelling import PADDING
from wordladder.words.text import content_of, stream_passages

_ARROWS = ("->", "→")
_SEPARATORS = ("\t", ",", ";", "|")
_SPACED_WORD = r"""("[^"]*"|“[^”“]*”|'[^']*'(?!\S)|\S+)"""
# The two names of each header differ in length or hold a digit, so none is a classic query.
_HEADERS = (
    ("start", "end"),
    ("from", "to"),
    ("begin", "end"),
    ("start", "goal"),
    ("start", "target"),
    ("first", "second"),
    ("1", "2"),
)
# The one header that could be a classic query. As a query it needs spaces or an arrow.
_SOURCE_TARGET = ("source", "target")
# Far longer than any pair with its extra columns, and short enough to cut up cheaply.
_PAIR_CHARACTERS = 10_000


class PairLine(NamedTuple):
    """One line: its two words as typed, or None and what is wrong with it."""

    number: int
    words: tuple[str, str] | None
    problem: str


def read_pair_batches(source: Source, encoding: str | None, size: int) -> Iterator[list[PairLine]]:
    """Batches of `size` lines. One is cut short when a pipe or a terminal pauses."""
    reader = _PairReader(source)
    batch: list[PairLine] = []
    is_empty = True
    for first_line, text in stream_passages(source, encoding):
        if not text and batch:
            yield batch
            batch = []
        if not text.strip(PADDING):
            continue
        is_empty = False
        for number, line in enumerate(text.split("\n"), first_line):
            if line and (pair := reader.read(number, line)):
                batch.append(pair)
                if len(batch) >= size:
                    yield batch
                    batch = []
    if batch:
        yield batch
    if is_empty and source.path is not None and os.path.isfile(source.path):
        raise source.error("is empty; write two words on each line")


def words_on(content: str) -> list[str]:
    """The words of a line, unquoted, between whichever separators it uses."""
    cells = _cells_on(content)
    if len(cells) == 1:
        cells = re.findall(_SPACED_WORD, cells[0])
    return [word for cell in cells if (word := unquoted(cell.strip(PADDING)))]


def _cells_on(content: str) -> list[str]:
    for separator in (*_ARROWS, *_SEPARATORS):
        if separator in content and (cells := cells_of(content, separator)) != [content]:
            return cells
    return [content]


class _PairReader:
    """Reads lines in order, and remembers what a header said about the columns."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._header_may_come = True
        self._columns: tuple[int, int] | None = None
        self._separator = ""

    def read(self, number: int, line: str) -> PairLine | None:
        if not (self._header_may_come or self._columns) and len(line) <= limits.WORD_LETTERS:
            plain = line.replace(",", " ").split()
            is_plain = len(plain) == 2 and plain[0].isalpha() and plain[1].isalpha()
            if is_plain:
                return PairLine(number, (plain[0], plain[1]), "")
        content = content_of(line)
        if len(content) > _PAIR_CHARACTERS:
            return PairLine(number, None, f"too long for a pair of words: {excerpt(content)}")
        if self._header_may_come and self._takes_header(number, line[:_PAIR_CHARACTERS]):
            return None
        words = words_on(content)
        if not words:
            return None
        if self._columns and len(cells := cells_of(line, self._separator)) > 1:
            words = [unquoted(cells[at]) for at in self._columns if at < len(cells) and cells[at]]
        if len(words) != 2:
            problem = f"expected two words, found {len(words)}: {excerpt(content)}"
            return PairLine(number, None, problem)
        self._header_may_come = False
        if max(map(len, words)) > limits.WORD_LETTERS:
            problem = f"a word is longer than {limits.WORD_LETTERS} letters: {excerpt(content)}"
            return PairLine(number, None, problem)
        return PairLine(number, (words[0], words[1]), "")

    def _takes_header(self, number: int, line: str) -> bool:
        if re.fullmatch("sep=.?", line.strip(PADDING)):
            return True
        for separator in _SEPARATORS if content_of(line) else ():
            cells = cells_of(line, separator)
            names = [re.sub(r"word|[\W_]", "", cell.lower()) for cell in cells]
            for start, end in (*_HEADERS, _SOURCE_TARGET):
                if start not in names or end not in names:
                    continue
                columns = names.index(start), names.index(end)
                if cells[columns[0]].isdigit():
                    continue
                if (columns, len(cells)) != ((0, 1), 2):
                    self._columns, self._separator = columns, separator
                if names != ["start", "end"]:
                    self._source.note(
                        f"took {excerpt(line)} for a header; to ask for that pair, put a space"
                        " between the words",
                        number,
                    )
                self._header_may_come = False
                return True
        return False
