"""`--keep-columns`: the input's other columns come first in each row of results."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from wordladder.exports.lines import to_json, value_text
from wordladder.jobs.kernels.csv_cells import exact_cell
from wordladder.text import excerpt, printable

if TYPE_CHECKING:
    from wordladder.readers.rows import Cells

log = logging.getLogger("wordladder")


class KeptColumns:
    """`own` are the result's columns. A cell's text is never altered, so an id still joins."""

    def __init__(self, format: str, own: Sequence[str]) -> None:
        self._format, self._own = format, own
        self.names: dict[str, str] = {}  # from a name in the input to its name in the output
        self.from_header: list[str] = []  # so that a table with no rows has its columns too
        self._has_warned = False

    def settle(self, first_rows: Iterable[Cells | None]) -> None:
        """Fixes the columns, since a header must name them all before the first row."""
        rows = [self.from_header, *first_rows]
        self.names = self._renamed({name: 0 for row in rows for name in row or ()})

    def before_header(self, header: str) -> str:
        return ",".join([*map(exact_cell, self.names.values()), header])

    def before(self, line: str, cells: Cells | None) -> str:
        """The line, or its first piece, with the cells in front."""
        if self._format == "json":
            if not cells:
                return line
            names = self.names if self.names.keys() == cells.keys() else self._renamed(cells)
            kept = _strict_json({names[name]: cell for name, cell in cells.items()})
            return f"{kept[:-1]}, {line[1:]}"  # two objects become one
        texts = map(as_text, self.values(cells))
        if self._format == "csv":
            return ",".join([*map(exact_cell, texts), line])
        return "\t".join([*map(printable, texts), line])

    def values(self, cells: Cells | None) -> list[object]:
        cells = cells or {}
        if not (self._has_warned or cells.keys() <= self.names.keys()):
            self._has_warned = True
            log.warning(
                "the column %s is left out, because the first rows do not have it; "
                "--format json keeps every column",
                excerpt(min(cells.keys() - self.names.keys())),
            )
        return list(map(cells.get, self.names))

    def _renamed(self, cells: Cells) -> dict[str, str]:
        """A name that the result has too gets `input_` in front, as often as it takes."""
        names, taken = {}, {*self._own, *cells}
        for name in cells:
            new = name
            while name in self._own and new in taken:
                new = f"input_{new}"
            names[name] = new
            taken.add(new)
        return names


def _strict_json(value: object) -> str:
    """JSON has no NaN and no infinity, so they become null, however deep they lie."""
    text = to_json(value)
    if "NaN" in text or "Infinity" in text:
        return to_json(json.loads(text, parse_constant=lambda _: None))
    return text


def as_text(value: object) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return to_json(value) if isinstance(value, bool | list | dict) else value_text(value)
