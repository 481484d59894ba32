"""Reads the words of a list whose shape is known. There is one reader for each shape.

Nothing here guesses where the words are. A reader does what the shape states.
"""

from __future__ import annotations

from wordladder.readers.entries import Sieve
from wordladder.readers.list_file import ListFile
from wordladder.readers.list_text import without_repeated_header
from wordladder.readers.ratings import Listing
from wordladder.readers.shapes import (
    Definitions,
    EntryPerLine,
    EveryCell,
    Hunspell,
    JsonWords,
    NoEntries,
    Shape,
    TextRows,
    WordColumn,
)


def read_shape(file: ListFile, shape: Shape, sieve: Sieve) -> Listing:
    """Gives the shape's notes, and then reads the words. A `ListFile` can be read only once."""
    file.give_notes(shape.notes)
    if len(file.source.parts) > 1:
        file.passages = list(without_repeated_header(file.passages, _first_line(file, shape)))
    # Each reader is imported only when a file needs it, to keep start-up short.
    match shape:
        case NoEntries():
            return Listing([])
        case EntryPerLine():
            from wordladder.readers.shape_readers.entry_per_line import read_entry_per_line

            return read_entry_per_line(file, shape, sieve)
        case Hunspell():
            from wordladder.readers.shape_readers.hunspell import read_hunspell

            return read_hunspell(file, shape, sieve)
        case Definitions():
            from wordladder.readers.shape_readers.definitions import read_definitions

            return read_definitions(file, shape, sieve)
        case EveryCell():
            from wordladder.readers.shape_readers.every_cell import read_every_cell

            return read_every_cell(file, shape, sieve)
        case WordColumn():
            from wordladder.readers.shape_readers.word_column import read_word_column

            return read_word_column(file, shape, sieve)
        case JsonWords():
            from wordladder.readers.shape_readers.json_words import read_json_words

            return read_json_words(file, shape, sieve)


def _first_line(file: ListFile, shape: Shape) -> int:
    """The line of the first entry. The lines above it are a title or a header."""
    if isinstance(shape, EntryPerLine | Hunspell | Definitions):
        return shape.first_line
    if isinstance(shape, EveryCell | WordColumn) and isinstance(shape.rows, TextRows):
        from wordladder.readers.cutting import rows_in

        return next((row.line for row in rows_in(file, shape.rows)), 1)
    return 1
