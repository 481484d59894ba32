"""The CSV that we write. Joining cells by hand is many times faster than `csv` is."""

import re
from typing import IO, cast

_SPECIAL = re.compile('[,;"\r\n]')
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def spreadsheet_safe(cell: str) -> str:
    """A CSV cell that no spreadsheet takes for a formula."""
    return "'" + cell if cell.startswith(_FORMULA_STARTS) else cell


def exact_cell(text: str) -> str:
    """The text, quoted if it must be. It is for a cell that must join to the user's own data."""
    if text.isalpha() or not _SPECIAL.search(text):
        return text
    return '"' + text.replace('"', '""') + '"'


def csv_cell(text: str) -> str:
    """The text, quoted if it must be, and never a spreadsheet's formula."""
    return text if text.isalpha() else exact_cell(spreadsheet_safe(text))


def gzip_writer(stream: IO[bytes]) -> IO[bytes]:
    """It puts no name and no time in the header, so that the same rows are the same bytes."""
    from gzip import GzipFile

    return cast("IO[bytes]", GzipFile("", "wb", 1, stream, mtime=0))
