"""Reads rows in which every cell is an entry, and arrays in which every item is one."""

from __future__ import annotations

from wordladder.jobs.kernels.quoting import unquoted
from wordladder.readers.cutting import rows_in
from wordladder.readers.entries import Sieve
from wordladder.readers.list_file import ListFile
from wordladder.readers.ratings import ListedWords
from wordladder.readers.shapes import EveryCell, Items


def read_every_cell(file: ListFile, shape: EveryCell, sieve: Sieve) -> ListedWords:
    if isinstance(shape.rows, Items):
        return _read_items(file, shape.rows, sieve)
    clean = unquoted if shape.is_quoted else str
    cells = ((clean(cell), row.line) for row in rows_in(file, shape, sieve) for cell in row.cells)
    return ListedWords([word for cell, line in cells for word in sieve.words_in(cell, line)])


def _read_items(file: ListFile, where: Items, sieve: Sieve) -> ListedWords:
    from wordladder.readers.documents import record_rows, texts_in

    words = []
    for item in file.document.items(where):
        if isinstance(item, str):
            words += sieve.words_in(item)
        elif isinstance(item, list | dict):
            (row,) = record_rows([item], where.fields)
            words += [word for cell in row.cells for word in sieve.words_in(cell)]
        else:
            # Skip any other value outright. As text, null and true would pass for words.
            sieve.skip(next(texts_in(item), "null"), None, "not_text")
    return ListedWords(words)
