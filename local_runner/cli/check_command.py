"""The command `check`, which grades one ladder or a file of them."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import astuple, fields
from itertools import chain
from typing import TYPE_CHECKING

import click

from wordladder.cli.declaring import command, option
from wordladder.cli.options import AvoidOptions, EngineOptions, WordOptions, format_option
from wordladder.cli.output import Rows, write
from wordladder.exports.kept_columns import KeptColumns
from wordladder.exports.lines import csv_row, to_json
from wordladder.search.answers import Verdict
from wordladder.text import counted

if TYPE_CHECKING:
    from wordladder.games.grading import GradedRow

log = logging.getLogger("wordladder")

_VERDICT = [field.name for field in fields(Verdict)]
_GRADED_ROW = ["start", "end", "ladder", *_VERDICT]
_TOO_FEW_WORDS = "give the ladder's words, at least two"


@command(
    click.Argument(["ladder"], nargs=-1, metavar="[WORD WORD...]"),
    option("--file FILE", "Grade each row of a table or of JSON lines; - is standard input."),
    option("--start WORD", "The word on which the ladder must start."),
    option("--end WORD", "The word on which the ladder must end."),
    option("--keep-columns", "With --file: print the file's other columns first."),
    format_option(),
)
def check(
    ladder: tuple[str, ...],
    file: str | None,
    start: str | None,
    end: str | None,
    keep_columns: bool,
    format: str,
    avoiding: AvoidOptions,
    words: WordOptions,
    engine: EngineOptions,
) -> int:
    """Say whether a ladder is legal, and whether it is shortest.

    A row of --file has a ladder, and may have its own start and end.

    \b
    Examples:
      wordladder check cat cot cog dog
      wordladder check "cat -> cot -> cog" --start cat --end dog
      wordladder check --file replies.jsonl --keep-columns --format csv
    """
    from wordladder.games.grading import Attempt, grade, grade_file

    if file is not None and ladder:
        raise click.UsageError("give a ladder's words or --file, not both")
    if file is None and keep_columns:
        raise click.UsageError("--keep-columns goes with --file")
    if file is None and not ladder:
        raise click.UsageError(_TOO_FEW_WORDS)
    request = words.request(file or "", *avoiding.avoid_file)
    with engine.run() as run:
        solver = run.solver(run.inputs.graph(request))
        avoid = avoiding.rules(run, solver, request.reading).avoid
        if file is not None:
            source, kept = run.inputs.table(file), KeptColumns(format, _GRADED_ROW, True)
            names = kept.from_header if keep_columns else None
            batches = grade_file(solver, source, words.text.encoding, start, end, avoid, names)
            return _print_rows(filter(None, batches), format, kept)
        attempt = Attempt.of(ladder if ladder[1:] else ladder[0], start, end, solver)
        if len(attempt.ladder) < 2 and not end:
            raise click.UsageError(_TOO_FEW_WORDS)
        (verdict,) = grade(solver, [attempt], avoid, suggest=True)
        Rows(format, _VERDICT, "{message}").write([astuple(verdict)])
    return 0 if verdict.valid else 1


def _print_rows(batches: Iterator[Sequence["GradedRow"]], format: str, kept: KeptColumns) -> int:
    first = next(batches, [])
    kept.settle(row.others for row in first)
    write([kept.before_header(csv_row(_GRADED_ROW))] if format == "csv" else [])
    tally: Counter[str] = Counter()
    for batch in chain([first], batches):
        write(kept.before(_line(row, format), row.others) for row in batch)
        for attempt, verdict, _ in batch:
            tally["all"] += 1
            tally["legal"] += verdict.valid
            tally["shortest"] += verdict.valid and verdict.steps == verdict.shortest
            tally["endless"] += verdict.valid and not attempt.end
    total, legal = counted(tally["all"], "ladder"), tally["legal"]
    log.warning("graded %s: %d legal, and %d of those shortest", total, legal, tally["shortest"])
    if endless := tally["endless"]:
        log.warning(
            "%d of the legal ones had no end to reach; give a column end, or --end", endless
        )
    return int(legal < tally["all"])


def _line(row: "GradedRow", format: str) -> str:
    (ladder, start, end), cells = row.attempt, vars(row.verdict).values()
    if format == "csv":
        return csv_row([start, end, " -> ".join(ladder), *cells])
    if format == "json":
        values = [start, end, ladder or None, *cells]
        return to_json(dict(zip(_GRADED_ROW, values, strict=True))) + "\n"
    return row.verdict.message + "\n"
