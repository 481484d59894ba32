"""Reads a list that has one entry on each line."""

from __future__ import annotations

from wordladder.readers.entries import Sieve
from wordladder.readers.list_file import ListFile
from wordladder.readers.passages import Passage
from wordladder.readers.ratings import Listing
from wordladder.readers.shapes import EntryPerLine


def read_entry_per_line(file: ListFile, shape: EntryPerLine, sieve: Sieve) -> Listing:
    """Removes each passage from the file as it reads, so that a large list is not held twice."""
    words = []
    file.passages.reverse()
    while file.passages:
        number, text = file.passages.pop()
        if number < shape.first_line:
            *above, text = text.split("\n", shape.first_line - number)
            number += len(above)
        words += sieve.words_of(Passage(number, text))
    return Listing(words)
