"""Reads rows in which every cell is an entry."""

from __future__ import annotations

from wordladder.jobs.kernels.quoting import unquoted
from wordladder.readers.cutting import rows_in
from wordladder.readers.entries import Sieve
from wordladder.readers.list_file import ListFile
from wordladder.readers.ratings import Listing
from wordladder.readers.shapes import EveryCell


def read_every_cell(file: ListFile, shape: EveryCell, sieve: Sieve) -> Listing:
    clean = unquoted if shape.is_quoted else str
    cells = ((clean(cell), row.line) for row in rows_in(file, shape.rows) for cell in row.cells)
    return Listing([word for cell, line in cells for word in sieve.words_in(cell, line)])
