"""Standard output: results as text, JSON lines or CSV."""

from __future__ import annotations

import os
import sys
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING

import click

from wordladder.cli.messages import messages
from wordladder.exports.answer_lines import AnswerLines, Listing
from wordladder.exports.lines import csv_row, to_json
from wordladder.pages.changes import marked
from wordladder.search.answers import Answer
from wordladder.text import counted, without_commands

if TYPE_CHECKING:
    from wordladder.exports.answer_lines import Formatter
    from wordladder.readers.rows import Cells


def write(pieces: Iterable[str], verbatim: bool = False) -> None:
    """Streams the pieces out, joined into larger writes, and flushes.

    Characters that could command a terminal are escaped, unless the pieces are `verbatim`.
    """
    messages.progress.hide()
    waiting = iter(pieces)
    while chunk := list(islice(waiting, 256)):
        sys.stdout.write("".join(chunk) if verbatim else without_commands("".join(chunk)))
    sys.stdout.flush()


def write_aligned(
    headings: Sequence[str], rows: Iterable[Sequence[str]], left: Container[int] = ()
) -> None:
    """Prints aligned columns. Those whose numbers are not in `left` are aligned on the right."""
    lines = [headings, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    layout = "  ".join(f"{{:{'<' if at in left else '>'}{n}}}" for at, n in enumerate(widths))
    write(layout.format(*line).rstrip() + "\n" for line in lines)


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
        return (to_json(named) if self._format == "json" else self._text.format_map(named)) + "\n"


class Answers(AnswerLines):
    """Prints answers, which may also be text."""

    def __init__(self, format: str, listing: Listing) -> None:
        super().__init__(format, listing, is_printed=True)
        self.is_marking = format == "text" and sys.stdout.isatty() and not os.getenv("NO_COLOR")

    def write(self, answers: Iterable[Answer]) -> None:
        """Prints all of a command's answers, after the header."""
        write(
            chain([self.header([])], self.text((answer, None) for answer in answers)),
            self.is_marking,
        )

    def _formatter(self) -> Formatter:
        return self._text_lines if self.format == "text" else super()._formatter()

    def _text_lines(self, answer: Answer, others: Cells | None) -> Iterator[str]:
        lines = self._text(answer)
        return (self.kept.before(line, others) for line in lines) if self.kept.names else lines

    def _text(self, answer: Answer) -> Iterator[str]:
        if answer.steps is None:
            asked = answer.status in ("length_mismatch", "unknown_word")
            yield (
                f"{answer.start} {answer.end}: {answer.message}\n"
                if asked
                else f"{answer.message}\n"
            )
            return
        figures, listing = counted(answer.steps, "step"), self.listing
        if listing.count and not listing.all:
            figures += f", {counted(answer.count, 'shortest ladder')}"
        for ladder in listing.ladders_of(answer):
            words = _with_marks(ladder) if self.is_marking else ladder
            yield f"{' -> '.join(words)} ({figures})\n"
        if listing.count and listing.all:
            yield f"{answer.start} to {answer.end}: {counted(answer.count, 'shortest ladder')}\n"


def _with_marks(ladder: Sequence[str]) -> Iterator[str]:
    for before, word in zip([None, *ladder], ladder, strict=False):
        yield "".join(
            click.style(run, fg="yellow", bold=True, underline=True) if changed else run
            for run, changed in marked(before, word)
        )
