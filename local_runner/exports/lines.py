"""Rows of results as lines of CSV or of JSON, and printing them safely."""

from __future__ import annotations

import json
from collections.abc import Iterable
from itertools import islice
from typing import TextIO

from wordladder.jobs.kernels.csv_cells import csv_cell
from wordladder.text import digits, without_commands


def value_text(value: object) -> str:
    """For a value of a Parquet table that JSON has no type for, such as a date or bytes."""
    return value.hex() if isinstance(value, bytes) else str(value)


to_json = json.JSONEncoder(ensure_ascii=False, default=value_text).encode


def csv_row(values: Iterable[object]) -> str:
    return ",".join(map(_cell, values)) + "\n"


def _cell(value: object) -> str:
    if isinstance(value, str):
        return csv_cell(value)
    if type(value) is int:
        return digits(value)
    return "" if value is None else str(value).lower()


def print_pieces(stream: TextIO, pieces: Iterable[str], verbatim: bool = False) -> None:
    """Streams the pieces out, joined into larger writes, and flushes.

    Characters that could command a terminal are escaped, unless the pieces are `verbatim`.
    """
    waiting = iter(pieces)
    while some := list(islice(waiting, 256)):
        stream.write("".join(some) if verbatim else without_commands("".join(some)))
    stream.flush()
