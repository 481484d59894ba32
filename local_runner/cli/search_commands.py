"""The commands that search: solve, pairs, judge, neighbors and reach."""

import logging
from itertools import chain

import click

from wordladder.cli.declaring import NATURAL, command, option
from wordladder.cli.options import (
    AvoidOptions,
    EngineOptions,
    ListingOptions,
    RuleOptions,
    TextOptions,
    WordOptions,
    folder_name,
    format_option,
)
from wordladder.cli.output import Answers, Rows, write
from wordladder.exports.answer_lines import AnswerLines
from wordladder.search.answers import Answer
from wordladder.search.search import PLANS, Plan
from wordladder.text import counted, digits, printable

log = logging.getLogger("wordladder")

_FILE = click.Argument(["file"], default="-", required=False)
_PLAN = option(
    "--plan",
    "How jobs search. Default: rounds, or components for many pairs.",
    type=click.Choice(PLANS),
    default="auto",
)
_WORD = click.Argument(["word"])


@command(click.Argument(["start"]), click.Argument(["end"]), format_option("dot", "svg"), _PLAN)
def solve(
    start: str,
    end: str,
    format: str,
    plan: Plan,
    listing: ListingOptions,
    wishes: RuleOptions,
    words: WordOptions,
    engine: EngineOptions,
) -> int:
    """Find a shortest ladder from START to END.

    \b
    Examples:
      wordladder solve cat dog
      wordladder solve lead gold -d words.txt -v
      wordladder solve clash clown --all --avoid crash
      wordladder solve cold warm --format svg > ladders.svg
    """
    answers, request = listing.answers(format), words.request(*wishes.avoiding.avoid_file)
    with engine.run() as run:
        solver = run.solver(run.inputs.graph(request), plan)
        only_first = answers.listing.only_first and format not in ("dot", "svg")
        answer = solver.solve(start, end, wishes.rules(run, solver, request.reading, only_first))
        _print_solution(answer, answers, wishes.prefer_common)
    return {"ok": 0, "no_ladder": 1}.get(answer.status, 2)


def _print_solution(answer: Answer, answers: Answers, prefer_common: bool) -> None:
    format, limit = answers.format, answers.listing.limit
    if format in ("dot", "svg"):
        from wordladder.pages.picture import draw

        if answer.ladder:
            write([draw(answer._checked_ladders(), format, answer.ladder if prefer_common else ())])
    elif answer.ladder or format != "text":
        answers.write([answer])
    if answer.message:
        log.error("%s", answer.message)
    elif format == "text" and limit is not None and answer.count > limit:
        log.warning("listed %d of %s shortest ladders", limit, digits(answer.count))


@command(
    _FILE,
    option(
        "--format",
        "Default: text, or csv with -o.",
        type=click.Choice(["text", "json", "csv", "parquet"]),
    ),
    option("-o --output DIR", "Write the answers as a folder of parts.", callback=folder_name),
    option("--keep-columns", "Put the input's other columns first in each row."),
    _PLAN,
)
def pairs(
    file: str,
    format: str | None,
    output: str | None,
    keep_columns: bool,
    plan: Plan,
    listing: ListingOptions,
    wishes: RuleOptions,
    words: WordOptions,
    engine: EngineOptions,
) -> int:
    """Answer each pair of words in FILE, or in standard input.

    FILE has two words on each line, or is a table: CSV, JSON lines, Parquet, or a folder of those.

    \b
    Examples:
      wordladder pairs pairs.txt
      echo "cat dog" | wordladder pairs --format json --count
      wordladder pairs hdfs:///pairs -g hdfs:///graph -r hadoop --keep-columns -o hdfs:///answers
    """
    from wordladder.library.pair_table import PairTable

    format = format or ("csv" if output else "text")
    if format == ("text" if output else "parquet"):
        raise click.UsageError(f"--format {format} {'does not go' if output else 'goes'} with -o")
    answers, request = listing.answers(format), words.request(file, *wishes.avoiding.avoid_file)
    engine.check_outside(output)
    with engine.run() as run:
        solver = run.solver(run.inputs.graph(request), plan)
        rules = wishes.rules(run, solver, request.reading, answers.listing.only_first)
        lines = AnswerLines(format, answers.listing) if output else answers
        kept = lines.kept.from_header if keep_columns else None
        table = PairTable(run.inputs.table(file), words.text.encoding, kept)
        batches = table.answered(solver, rules)
        if output:
            run.write_answers(batches, lines, table.source, output)
            in_error = f"; {table.errors:,} in error" * bool(table.errors)
            log.warning("wrote %s to %s%s", counted(table.rows, "answer"), output, in_error)
        else:
            write([answers.header(first := next(batches, []))])
            for batch in chain([first], batches):
                write(answers.text(batch), answers.is_marking)
    return int(table.errors > 0)


@command(_FILE, format_option())
def judge(file: str, format: str, text: TextOptions, engine: EngineOptions) -> None:
    """Answer a Word Transformation (UVa 429) file, which holds its own words.

    Prints START END STEPS for each pair, with -1 where there is no ladder.

    \b
    Examples:
      wordladder judge judge.txt
      echo "cat cot cog dog * cat dog" | wordladder judge
    """
    from wordladder.library.judge import judge_steps
    from wordladder.readers.judge_files import read_judge_sets

    spelling, as_text = text.spelling(), format == "text"
    with engine.run() as run:
        sets = read_judge_sets(run.inputs.file(file), text.encoding, spelling)
        found = judge_steps(sets, spelling, run.search)
        rows = Rows(format, ["set", "start", "end", "steps"], "{start} {end} {steps}")
        for number, (each, distances) in enumerate(zip(sets, found, strict=True), start=1):
            write(["\n"] if as_text and number > 1 else [])
            rows.write(
                (number, printable(start), printable(end), -1 if steps is None else steps)
                for (start, end), steps in zip(each.pairs, distances, strict=True)
            )


@command(_WORD, format_option())
def neighbors(
    word: str, format: str, avoiding: AvoidOptions, words: WordOptions, engine: EngineOptions
) -> None:
    """List the words one move from WORD.

    \b
    Examples:
      wordladder neighbors cat
      wordladder neighbors cat --moves insert,anagram
    """
    request = words.request(*avoiding.avoid_file)
    with engine.run() as run:
        solver = run.solver(run.inputs.graph(request))
        near = solver.at_steps(word, 1, avoiding.rules(run, solver, request.reading).avoid)
        Rows(format, ["word"], "{word}").write([each] for each in near)


@command(
    _WORD,
    option("--steps N", "List only the words that are N steps away.", type=NATURAL),
    format_option(),
)
def reach(
    word: str,
    steps: int | None,
    format: str,
    avoiding: AvoidOptions,
    words: WordOptions,
    engine: EngineOptions,
) -> None:
    """List every word that a ladder from WORD can reach, with its steps.

    \b
    Examples:
      wordladder reach ladder
      wordladder reach cat --steps 3 --avoid cot
      wordladder reach cat --format csv > reach.csv
    """
    request = words.request(*avoiding.avoid_file)
    with engine.run() as run:
        solver = run.solver(run.inputs.graph(request))
        avoid = avoiding.rules(run, solver, request.reading).avoid
        levels = (
            solver.reach(word, avoid) if steps is None else [solver.at_steps(word, steps, avoid)]
        )
        rows = Rows(format, ["word", "steps"], "{word} {steps}")
        for distance, level in enumerate(levels, steps or 0):
            rows.write((each, distance) for each in level)


COMMANDS = solve, pairs, judge, neighbors, reach
