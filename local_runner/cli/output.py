"""Standard output: results as text, JSON lines or CSV."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

import click

from wordladder.cli.messages import messages
from wordladder.jobs.kernels.csv_cells import csv_cell
from wordladder.pages.changes import marked
from wordladder.queries.answers import Answer
from wordladder.text import counted, digits

_to_json = json.JSONEncoder(ensure_ascii=False).encode


def write(pieces: Iterable[str]) -> None:
    """Streams the pieces out, joined into larger writes, and flushes."""
    messages.progress.hide()
    waiting = iter(pieces)
    while chunk := list(islice(waiting, 256)):
        sys.stdout.write("".join(chunk))
    sys.stdout.flush()


def csv_row(values: Iterable[object]) -> str:
    def cell(value: object) -> str:
        if isinstance(value, str):
            return csv_cell(value)
        if type(value) is int:
            return digits(value)
        return "" if value is None else str(value).lower()

    return ",".join(map(cell, values)) + "\n"


class Rows:
    """Prints flat results. `text` is the template of one as text."""

    def __init__(self, format: str, fields: Sequence[str], text: str) -> None:
        self._format, self._fields, self._text = format, fields, text
        if format == "csv":
            write([csv_row(fields)])

    def write(self, rows: Iterable[Sequence[object]]) -> None:
        write(map(csv_row if self._format == "csv" else self._line, rows))

    def _line(self, row: Sequence[object]) -> str:
        named = dict(zip(self._fields, row, strict=True))
        return (_to_json(named) if self._format == "json" else self._text.format_map(named)) + "\n"


@dataclass(frozen=True)
class Answers:
    """Prints answers. All the ladders of a pair may be billions, so they are never held."""

    format: str
    count: bool = False
    all: bool = False
    limit: int | None = None
    marking: bool = field(default_factory=lambda: sys.stdout.isatty() and not os.getenv("NO_COLOR"))

    def start(self) -> None:
        if self.format == "csv":
            count = ["count"] if self.count or self.all else []
            write([csv_row(["start", "end", "status", "steps", "ladder", *count, "message"])])

    def write(self, answers: Iterable[Answer]) -> None:
        pieces = {"text": self._text, "json": self._json, "csv": self._csv}[self.format]
        write(piece for answer in answers for piece in pieces(answer))

    def _listed(self, answer: Answer) -> Iterable[list[str]]:
        if self.all:
            return islice(answer.all_ladders(), self.limit)
        return [answer.ladder] if answer.ladder else []

    def _count(self, answer: Answer) -> Mapping[str, int | None]:
        if not (self.count or self.all):
            return {}
        return {"count": answer.count if answer.status in ("ok", "no_ladder") else None}

    def _text(self, answer: Answer) -> Iterator[str]:
        if answer.steps is None:
            asked = answer.status in ("length_mismatch", "unknown_word")
            yield (
                f"{answer.start} {answer.end}: {answer.message}\n"
                if asked
                else f"{answer.message}\n"
            )
            return
        figures = counted(answer.steps, "step")
        if self.count and not self.all:
            figures += f", {counted(answer.count, 'shortest ladder')}"
        for ladder in self._listed(answer):
            yield f"{' -> '.join(_with_marks(ladder) if self.marking else ladder)} ({figures})\n"
        if self.count and self.all:
            yield f"{answer.start} to {answer.end}: {counted(answer.count, 'shortest ladder')}\n"

    def _json(self, answer: Answer) -> Iterator[str]:
        listed = self._listed(answer) if self.all else ()
        fields = {
            "start": answer.start or None,
            "end": answer.end or None,
            "status": answer.status,
            "steps": answer.steps,
            "ladder": answer.ladder,
        }
        # The count is added as text, because it may be too long for the JSON encoder.
        text = _to_json(fields)[:-1]
        for count in self._count(answer).values():
            text += f', "count": {"null" if count is None else digits(count)}'
        if answer.message:
            text += f', "message": {_to_json(answer.message)}'
        if not self.all:
            yield text + "}\n"
        elif answer.status not in ("ok", "no_ladder"):
            yield text + ', "ladders": null}\n'
        else:
            yield text + ', "ladders": ['
            for at, ladder in enumerate(listed):
                yield (", " if at else "") + _to_json(ladder)
            yield "]}\n"

    def _csv(self, answer: Answer) -> Iterator[str]:
        before = answer.start, answer.end, answer.status, answer.steps
        after = *self._count(answer).values(), answer.message
        for ladder in self._listed(answer) if answer.ladder else [[]]:
            yield csv_row([*before, " -> ".join(ladder), *after])


def _with_marks(ladder: Sequence[str]) -> Iterator[str]:
    for before, word in zip([None, *ladder], ladder, strict=False):
        yield "".join(
            click.style(run, fg="yellow", bold=True, underline=True) if changed else run
            for run, changed in marked(before, word)
        )
