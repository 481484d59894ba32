"""Reads one sheet of an xlsx workbook as text with tabs. Each row of the sheet is a line."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

from wordladder.errors import InputError
from wordladder.forks import no_fork
from wordladder.readers.compression import check_expansion
from wordladder.readers.source import BLOCK_BYTES, Source

_MOST_ROWS = 1 << 20  # Excel's own limit
# A tab or a line end within a cell would end the cell, so it becomes a space.
_BREAKS = dict.fromkeys(map(ord, "\t\r\n"), " ")


def sheet_as_text(
    source: Source, archive: IO[bytes], size: int, choose: Callable[[Sequence[str]], str]
) -> Source:
    """`choose` picks one of the sheets that have any content, by name."""
    try:
        with no_fork:
            import openpyxl
    except ImportError:
        raise source.error(
            "is an xlsx workbook, which needs openpyxl: in the checkout, run pip install '.[xlsx]'"
        ) from None
    with _clear_errors(source):
        book = openpyxl.load_workbook(archive, read_only=True, data_only=True, keep_links=False)
        filled = [sheet for sheet in book.worksheets if any(map(str.strip, _lines(source, sheet)))]
        sheet = book[choose([sheet.title for sheet in filled])]

    def blocks() -> Iterator[bytes]:
        # The byte-order mark keeps `--encoding` from applying.
        block, given = bytearray("\ufeff".encode()), 0
        with _clear_errors(source):
            for line in _lines(source, sheet):
                block += line.encode(errors="replace")
                if len(block) > BLOCK_BYTES:
                    # Many cells may share one long string, so the text can far outgrow the XML.
                    check_expansion(source, size, given := given + len(block))
                    yield bytes(block)
                    block.clear()
        yield bytes(block)

    return Source(f"{source.name}/{sheet.title}.tsv", None, open_blocks=blocks)


def _lines(source: Source, sheet: Any) -> Iterator[str]:
    # Some programs record a wrong size for a sheet, and the rows beyond it would be lost.
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        if number > _MOST_ROWS:
            raise source.error(f"has more than {_MOST_ROWS:,} rows, which is the limit")
        yield "\t".join(map(_cell, row)).rstrip("\t") + "\n"


def _cell(value: object) -> str:
    # A spreadsheet turns the words `true` and `false` into truth values, shown in capitals.
    text = "" if value is None else str(value).upper() if isinstance(value, bool) else str(value)
    text = text.translate(_BREAKS)
    return '"' + text.replace('"', '""') + '"' if text.count('"') % 2 else text


@contextmanager
def _clear_errors(source: Source) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # they are about styles
            yield
    except (InputError, MemoryError):
        raise
    except Exception:  # openpyxl lets every kind of error out of a damaged file
        raise source.error("the xlsx data is damaged; save it again, or as CSV") from None
