"""Reads a list that has one entry on each line."""

from __future__ import annotations

from wordladder.words.entries import Sieve
from wordladder.words.list_file import ListFile
from wordladder.words.passages import Passage
from wordladder.words.ratings import Listing
from wordladder.words.shapes import EntryPerLine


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
