"""The sample from which a shape is guessed: the first lines, and lines spread over the rest.

The first lines alone could mislead, because a sorted list may begin with many phrases or symbols.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from wordladder.jobs.kernels.cleaning import content_of
from wordladder.jobs.kernels.quoting import unquoted
from wordladder.jobs.kernels.spelling import PADDING
from wordladder.jobs.kernels.word_runs import SEPARATORS, run_in
from wordladder.readers.list_file import is_ruled
from wordladder.readers.passages import Line, Passage, lines_of

T = TypeVar("T")

_HEAD_LINES = 100
_SPREAD_LINES = 200
TITLE_LINES = 10
_LINE_CHARACTERS = 2000


class Sample:
    """The sampled lines, without blank lines and comments.

    `head` has the first lines of the file, `spread` has the later ones, and `lines` has both.
    `texts` is the content of `head`. `body` is that of `lines`, without what could be a title.
    """

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.head: list[Line] = []
        # The number of lines above the first blank or ruled line, which may be a title. It is 0 if
        # there are too many for a title.
        self.opening = 0
        self.is_underlined = False
        has_gap = False
        for number, text in lines_of(passage for passage in passages if not passage.text.isspace()):
            if len(self.head) == _HEAD_LINES:
                break
            is_rule = is_ruled(text)
            if content_of(text) and not is_rule:
                if has_gap and not self.opening and len(self.head) <= TITLE_LINES:
                    self.opening = len(self.head)
                self.head.append(Line(number, _start_of(text)))
            elif self.head and (is_rule or not text.strip(PADDING)):
                self.is_underlined |= is_rule and not has_gap and len(self.head) == 1
                has_gap = True
        self.texts = [content_of(line.text) for line in self.head]
        if any(map(run_in, self.texts[: self.opening])):
            self.opening, self.is_underlined = 0, False
        self.spread: list[Line] = []
        if len(self.head) == _HEAD_LINES:
            self.spread = [line for line in _spread(passages) if line.number > self.head[-1].number]
        self.lines = self.head + self.spread
        texts = [content_of(line.text) for line in self.lines]
        opening, rest = texts[: self.opening], texts[self.opening :]
        could_be_title = self.is_underlined or all(len(text.split()) > 1 for text in opening)
        self.body = rest if could_be_title or (len(opening) == 1 and len(rest) > 1) else texts


def share(test: Callable[[T], object], items: Iterable[T]) -> float:
    """The fraction of the items that pass a test."""
    results = [bool(test(item)) for item in items]
    return sum(results) / max(1, len(results))


def is_token(cell: str) -> bool:
    """Whether a cell is one entry: it has a letter, and nothing that separates entries."""
    return any(map(str.isalpha, cell)) and not re.search(rf"[\s:={SEPARATORS}]", cell)


def are_quoted(cells: Iterable[str]) -> bool:
    """Whether the file puts quotes around its entries. If only a few have quotes, it does not."""
    return share(lambda cell: unquoted(cell) != cell, filter(None, cells)) > 0.5


def stands_out(text: str, others: Sequence[str]) -> bool:
    """Whether the first word differs in letter case from nearly all the others, as in a title."""
    cases = [case for case in map(_case_of, others) if case]
    usual = max(sorted(set(cases)), key=cases.count, default="")
    return cases.count(usual) >= 0.9 * len(cases) > 0 and _case_of(text) not in (usual, "")


def _start_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(PADDING)) + _LINE_CHARACTERS]


def _case_of(text: str) -> str:
    first = re.search(r"[^\W\d_]+", unquoted(text))
    if not first or first[0].lower() == first[0].upper():
        return ""
    if first[0].islower():
        return "lower"
    # A single capital letter could belong to a list in capitals or to a capitalised list.
    return "" if len(first[0]) == 1 else "upper" if first[0].isupper() else "capitalised"


def _spread(passages: Sequence[Passage]) -> Iterator[Line]:
    """Lines from evenly spaced places in the text.

    Each is the line after a place. Taking the line at the place would favour long lines.
    """
    step = sum(len(passage.text) for passage in passages) // _SPREAD_LINES + 1
    place = 0
    for number, text in passages:
        counted = 0
        while place < len(text):
            start = text.find("\n", place) + 1
            place += step
            if counted < start < len(text):
                number += text.count("\n", counted, start)
                counted = start
                line = text[start : text.find("\n", start)][:_LINE_CHARACTERS]
                if content_of(line):
                    yield Line(number, line)
        place -= len(text)
