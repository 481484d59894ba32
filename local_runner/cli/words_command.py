"""The command that shows how a word list was read."""

import heapq
from dataclasses import replace

import click

from wordladder.cli.declaring import command, option
from wordladder.cli.options import EngineOptions, WordOptions, format_option
from wordladder.cli.output import Rows, write
from wordladder.readers.bundled import BUNDLED_PATH
from wordladder.text import printable

_ROWS_A_WRITE = 1000


@command(option("--skipped", "Print what was left out of the list, and why."), format_option())
def words(skipped: bool, format: str, listed: WordOptions, engine: EngineOptions) -> None:
    """Print the word list as it was read, in code-point order.

    \b
    Examples:
      wordladder words -d en_US.dic --affixes en_US.aff
      wordladder words -d list.csv --skipped
    """
    if skipped:
        _print_skipped(format, listed, engine)
        return
    request = listed.request()
    with engine.run() as run:
        lexicon = run.inputs.graph(request).words
        in_order = heapq.merge(*map(lexicon.of_length, lexicon.lengths))
        if format == "text":
            write(word + "\n" for word in in_order)
        else:
            Rows(format, ["word"], "{word}").write([word] for word in in_order)


def _print_skipped(format: str, listed: WordOptions, engine: EngineOptions) -> None:
    """If the list is refused, the rows so far are still printed. They may show the cause."""
    from wordladder.readers.entries import Skipped

    if listed.graph is not None:
        raise click.UsageError("a stored graph keeps only its words; give its list with -d")
    waiting: list[tuple[object, ...]] = []

    def take(row: Skipped) -> None:
        if format == "text":
            place = row.file if row.line is None else f"{row.file}:{row.line}"
            waiting.append((printable(place), row.reason, printable(row.text)))
        elif format == "csv":
            waiting.append((printable(row.file), row.line, printable(row.text), row.reason))
        else:
            waiting.append(row)
        if len(waiting) == _ROWS_A_WRITE:
            rows.write(waiting)
            waiting.clear()

    request = listed.request()
    reading = replace(request.reading, on_skip=take)
    request = replace(request, dictionaries=request.dictionaries or [BUNDLED_PATH], reading=reading)
    fields = ("place", "reason", "text") if format == "text" else Skipped._fields
    with engine.run() as run:
        rows = Rows(format, fields, "{place}: {reason}: {text}")
        try:
            run.inputs.graph(request)
        finally:
            rows.write(waiting)
