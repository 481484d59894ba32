"""Reads a list that has one entry on each line."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from wordladder.readers.entries import Sieve
from wordladder.readers.list_file import ListFile
from wordladder.readers.passages import Passage
from wordladder.readers.ratings import Listing
from wordladder.readers.shapes import EntryPerLine


def read_entry_per_line(file: ListFile, shape: EntryPerLine, sieve: Sieve) -> Listing:
    """Removes each passage from the file as it reads, so that a large list is not held twice."""
    waiting, file.passages = list(reversed(file.passages)), []
    words = []
    for passage in from_line((waiting.pop() for _ in range(len(waiting))), shape.first_line):
        words += sieve.words_of(passage)
    return Listing(words)


def from_line(passages: Iterable[Passage], first_line: int) -> Iterator[Passage]:
    """The passages without the lines above `first_line`."""
    for number, text in passages:
        if number < first_line:
            *above, text = text.split("\n", first_line - number)
            number += len(above)
        yield Passage(number, text)
