"""Standard output: results as text, JSON lines or CSV."""

from __future__ import annotations

import io
import sys
from collections.abc import Container, Iterable, Sequence
from itertools import chain
from typing import TextIO, cast

from wordladder.cli.messages import messages
from wordladder.exports.lines import csv_row, print_pieces, to_json


class _StandardOutput(io.TextIOBase):
    """Takes the line of progress off the terminal before it writes. A dry run prints no results."""

    is_muted = False

    def write(self, text: str) -> int:
        messages.progress.hide()
        return 0 if self.is_muted else sys.stdout.write(text)

    def flush(self) -> None:
        sys.stdout.flush()

    def isatty(self) -> bool:
        return sys.stdout.isatty()

    def close(self) -> None:
        pass


standard_output = _StandardOutput()
STDOUT = cast(TextIO, standard_output)


def write(pieces: Iterable[str]) -> None:
    print_pieces(STDOUT, pieces)


def write_rows(
    format: str, fields: Sequence[str], rows: Iterable[Sequence[object]], text: str = ""
) -> None:
    """Prints flat results. `text` is the template of one row as text."""
    if format == "csv":
        write(map(csv_row, chain([fields], rows)))
        return
    named = (dict(zip(fields, row, strict=True)) for row in rows)
    write((to_json(row) if format == "json" else text.format_map(row)) + "\n" for row in named)


def write_aligned(
    headings: Sequence[str], rows: Iterable[Sequence[str]], left: Container[int] = ()
) -> None:
    """Prints aligned columns. Those whose numbers are not in `left` are aligned on the right."""
    lines = [headings, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    layout = "  ".join(f"{{:{'<' if at in left else '>'}{n}}}" for at, n in enumerate(widths))
    write(layout.format(*line).rstrip() + "\n" for line in lines)
