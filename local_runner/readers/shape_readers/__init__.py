"""Reads the words of a list whose shape is known. There is one reader for each shape.

Nothing here guesses where the words are. A reader does what the shape states, and gives the sieve
whatever it leaves out.
"""

from __future__ import annotations

from itertools import takewhile

from wordladder.readers.entries import Sieve
from wordladder.readers.list_file import ListFile, is_ruled
from wordladder.readers.list_text import without_repeated_header
from wordladder.readers.passages import lines_of
from wordladder.readers.ratings import ListedWords
from wordladder.readers.shapes import (
    Definitions,
    EntryPerLine,
    EveryCell,
    Hunspell,
    Items,
    Sequences,
    Shape,
    WordColumn,
)


def read_shape(file: ListFile, shape: Shape, sieve: Sieve) -> ListedWords:
    """Gives the notes on the shape, and reads the words. A `ListFile` can be read only once."""
    file.give_notes()
    leave_out_surroundings(file, shape, sieve)
    if len(file.source.parts) > 1:
        first_line = shape.top.first_line
        file.passages = list(without_repeated_header(file.passages, first_line, sieve.leave_out))
    # Each reader is imported only when a file needs it, to keep start-up short.
    match shape:
        case EntryPerLine() | Sequences():
            from wordladder.readers.shape_readers.entry_per_line import read_entry_per_line

            return read_entry_per_line(file, shape, sieve)
        case Hunspell():
            from wordladder.readers.shape_readers.hunspell import read_hunspell

            return read_hunspell(file, sieve)
        case Definitions():
            from wordladder.readers.shape_readers.definitions import read_definitions

            return read_definitions(file, shape, sieve)
        case EveryCell():
            from wordladder.readers.shape_readers.every_cell import read_every_cell

            return read_every_cell(file, shape, sieve)
        case WordColumn():
            from wordladder.readers.shape_readers.word_column import read_word_column

            return read_word_column(file, shape, sieve)


def leave_out_surroundings(file: ListFile, shape: Shape, sieve: Sieve) -> None:
    """Leaves out what the shape puts outside the list, such as a title or another array."""
    rows = shape.rows if isinstance(shape, EveryCell | WordColumn) else None
    if isinstance(rows, Items):
        sieve.line_of = file.document.line_of
    if not file.reading.on_skip:
        return
    for unread in file.unread:
        file.reading.on_skip(unread)
    if isinstance(rows, Items):
        file.document.leave_out_all_but(rows, isinstance(shape, WordColumn), sieve.leave_out)
    first_line, header_line = shape.top
    for number, text in takewhile(lambda line: line.number < first_line, lines_of(file.passages)):
        is_header = header_line is not None and number >= header_line
        reason = "markup" if is_ruled(text) else "header" if is_header else "title"
        sieve.leave_out(sieve.content(text, number), number, reason)
