"""An answer as a line of text, CSV or JSON. Both the tasks and the driver write such lines.

JSON is joined by hand, because `json` is slower, and refuses a count of over 4,300 digits.
"""

from __future__ import annotations

from collections.abc import Sequence
from json.encoder import encode_basestring as quoted

from wordladder.jobs.kernels.csv_cells import csv_cell

FORMATS = "text", "csv", "json"


def ladder_line(format: str, ladder: Sequence[str]) -> str:
    """The whole answer for a pair that has a ladder, without the line end."""
    if format == "text":
        return sentence(ladder)
    if format == "csv":
        return csv_cells(ladder[0], ladder[-1], "ok", ladder) + ","
    return json_fields(ladder[0], ladder[-1], "ok", ladder) + "}"


def sentence(ladder: Sequence[str], more: str = "") -> str:
    steps = len(ladder) - 1
    return f"{' -> '.join(ladder)} ({steps} step{'s' * (steps != 1)}{more})"


def csv_cells(start: str, end: str, status: str, ladder: Sequence[str] | None) -> str:
    """The cells up to the ladder."""
    found = f"{len(ladder) - 1},{csv_cell(' -> '.join(ladder))}" if ladder else ","
    return f"{csv_cell(start)},{csv_cell(end)},{status},{found}"


def json_fields(start: str, end: str, status: str, ladder: Sequence[str] | None) -> str:
    """The object up to the ladder. It is not closed."""
    start, end = quoted(start) if start else "null", quoted(end) if end else "null"
    steps, words = (len(ladder) - 1, json_words(ladder)) if ladder else ("null", "null")
    pair = f'"start": {start}, "end": {end}'
    return f'{{{pair}, "status": "{status}", "steps": {steps}, "ladder": {words}'


def json_words(words: Sequence[str]) -> str:
    return f"[{', '.join(map(quoted, words))}]"
