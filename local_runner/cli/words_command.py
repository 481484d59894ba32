"""The command that shows how a word list was read."""

from typing import Any

import click

from wordladder.cli.declaring import command, option
from wordladder.cli.opening import open_pipeline
from wordladder.cli.options import ENGINE, LIST, format_option
from wordladder.cli.output import write, write_rows
from wordladder.jobs.kernels.spool import Spool
from wordladder.readers.bundled import BUNDLED_PATH
from wordladder.readers.entries import Skipped
from wordladder.text import printable

_ROWS_HELD = 10_000


@command(
    option("--skipped", "Print what was left out of the list, and why."),
    format_option(),
    *LIST,
    *ENGINE,
)
def words(skipped: bool, format: str, **options: Any) -> None:
    """Print the word list as it was read, in code-point order.

    \b
    Examples:
      wordladder words -d en_US.dic --affixes en_US.aff
      wordladder words -d list.csv --skipped
    """
    if skipped:
        _print_skipped(format, **options)
        return
    with open_pipeline(**options) as pipeline:
        if format == "text":
            write(word + "\n" for word in pipeline.words())
        else:
            write_rows(format, ["word"], zip(pipeline.words()))


def _print_skipped(format: str, dictionary: tuple[str, ...], **options: Any) -> None:
    """If the list is refused, the rows so far are still printed. They may show the cause."""
    if options["graph"] is not None:
        raise click.UsageError("a stored graph keeps only its words; give its list with -d")
    rows = Spool[Skipped](_ROWS_HELD)
    try:
        with open_pipeline(dictionary or [BUNDLED_PATH], on_skip=rows.append, **options):
            pass
    finally:
        if format == "json":
            write_rows(format, Skipped._fields, rows)
        elif format == "csv":
            shown = (
                (printable(row.file), row.line, printable(row.text), row.reason) for row in rows
            )
            write_rows(format, Skipped._fields, shown)
        else:
            places = (
                (row.file if row.line is None else f"{row.file}:{row.line}", row) for row in rows
            )
            write(printable(f"{place}: {row.reason}: {row.text}") + "\n" for place, row in places)
