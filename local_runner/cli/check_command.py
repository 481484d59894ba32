"""The command `check`, which grades one ladder or a file of them."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, fields
from typing import TYPE_CHECKING

import click

from wordladder.cli.declaring import command, option
from wordladder.cli.options import AvoidOptions, EngineOptions, WordOptions, format_option
from wordladder.cli.output import Rows, write
from wordladder.exports.kept_columns import KeptColumns
from wordladder.exports.lines import csv_row, to_json
from wordladder.queries.answers import Verdict
from wordladder.text import counted

if TYPE_CHECKING:
    from wordladder.games.grading import GradedRow

log = logging.getLogger("wordladder")

_VERDICT = [field.name for field in fields(Verdict)]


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
        raise click.UsageError("give the ladder's words, at least two")
    request = words.request(file or "", *avoiding.avoid_file)
    with engine.run() as run:
        solver = run.solver(run.open_graph(request))
        avoid = avoiding.rules(run, solver, request.reading).avoid
        if file is not None:
            graded = grade_file(solver, run.source(file), words.text.encoding, start, end, avoid)
            return _print_rows(graded, format, keep_columns)
        attempt = Attempt.of(ladder if ladder[1:] else ladder[0], start, end, solver)
        if len(attempt.ladder) < 2 and not end:
            raise click.UsageError("give the ladder's words, at least two")
        (verdict,) = grade(solver, [attempt], avoid, suggest=True)
        # CSV has the columns `reason` and `position` only with an option that came with them.
        is_plain = format == "csv" and not (start or end or avoiding.avoid or avoiding.avoid_file)
        width = 4 if is_plain else len(_VERDICT)
        Rows(format, _VERDICT[:width], "{message}").write([astuple(verdict)[:width]])
    return 0 if verdict.valid else 1


def _print_rows(batches: Iterable[Sequence["GradedRow"]], format: str, keep_columns: bool) -> int:
    columns = ["start", "end", "ladder", *_VERDICT]
    kept = KeptColumns(format, columns)
    tally: Counter[str] = Counter()

    def start(first_rows: Sequence["GradedRow"]) -> None:
        kept.settle(row.others for row in first_rows if keep_columns)
        write([kept.before_header(csv_row(columns))] if format == "csv" else [])

    def lines(batch: Sequence["GradedRow"]) -> Iterator[str]:
        for (ladder, start, end), verdict, others in batch:
            cells = list(vars(verdict).values())
            if format == "csv":
                line = csv_row([start, end, " -> ".join(ladder), *cells])
            elif format == "json":
                values = [start, end, ladder or None, *cells]
                line = to_json(dict(zip(columns, values, strict=True))) + "\n"
            else:
                line = verdict.message + "\n"
            yield kept.before(line, others) if keep_columns else line
            tally["legal"] += verdict.valid
            tally["shortest"] += verdict.valid and verdict.steps == verdict.shortest
            tally["endless"] += verdict.valid and not end
            tally["all"] += 1

    for batch in filter(None, batches):
        if not tally:
            start(batch)
        write(lines(batch))
    if not tally:
        start([])
    total, legal = counted(tally["all"], "ladder"), tally["legal"]
    log.warning("graded %s: %d legal, and %d of those shortest", total, legal, tally["shortest"])
    if endless := tally["endless"]:
        log.warning(
            "%d of the legal ones had no end to reach; give a column end, or --end", endless
        )
    return int(legal < tally["all"])
