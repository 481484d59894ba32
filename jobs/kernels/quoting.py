"""Cuts one row into cells, and removes quotes. A quote that is never closed is kept as text."""

from __future__ import annotations

import re
from functools import cache

from wordladder.jobs.kernels.spelling import PADDING

_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“", "«": "»"}


def unquoted(cell: str) -> str:
    """A cell without the quotes around it. They may be straight, curly or angled."""
    if len(cell) >= 2 and _QUOTES.get(cell[0]) == cell[-1]:
        return cell[1:-1].strip(PADDING)
    return cell


def cells_of(text: str, separator: str) -> list[str]:
    """The cells of one row, without their padding. Empty cells at the end are dropped."""
    pieces = cut_row(text, separator)[0] if '"' in text else text.split(separator)
    cells = [piece.strip(PADDING) for piece in pieces]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def cut_row(text: str, separator: str) -> tuple[list[str], bool]:
    """The cells, and whether any of them opens a quote without closing it."""
    cells = []
    is_open = False
    at = 0
    quoted_cell = _quoted_cell(separator)
    while at <= len(text):
        if quoted := quoted_cell.match(text, at):
            cells.append(quoted[1].replace('""', '"'))
            end = quoted.end()
        else:
            end = text.find(separator, at)
            end = len(text) if end < 0 else end
            cells.append(text[at:end])
            # A cell that is only a quote opens nothing. Frequency lists have it as an entry.
            is_open = is_open or (cells[-1].lstrip().startswith('"') and cells[-1] != '"')
        at = end + len(separator)
    return cells, is_open


@cache
def _quoted_cell(separator: str) -> re.Pattern[str]:
    # The limit on doubled quotes stops a line that is all quotes from taking quadratic time.
    inside = '[^"]*(?:""[^"]*){0,1000}'
    return re.compile(f'[ \xa0\ufeff]*"({inside})"[ \xa0]*(?={re.escape(separator)}|\\Z)')
