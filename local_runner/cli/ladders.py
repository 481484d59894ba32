"""The commands that search: solve, pairs, judge, neighbors and reach."""

from __future__ import annotations

import gc
import logging

import click

from wordladder.cli import options
from wordladder.cli.options import ENGINE, RULES, SPELLING, WORDS, Given, command, format_option
from wordladder.cli.output import Answers, Rows, write
from wordladder.queries.answers import Answer, digits
from wordladder.queries.solver import BATCH_SIZE
from wordladder.words.echo import printable

log = logging.getLogger("wordladder")

_FILE = click.Argument(["file"], default="-", required=False)
_WORD = click.Argument(["word"])


def _answers(given: Given) -> Answers:
    if given["limit"] is not None and not given["all"]:
        raise click.UsageError("--limit goes with --all")
    return Answers(given["format"], given["count"], given["all"], given["limit"])


@command(
    click.Argument(["start"]),
    click.Argument(["end"]),
    format_option("dot", "svg"),
    *RULES,
    *WORDS,
    *ENGINE,
)
def solve(given: Given) -> int:
    """Find a shortest ladder from START to END.

    \b
    Examples:
      wordladder solve cat dog
      wordladder solve lead gold -d words.txt -v
      wordladder solve clash clown --all --avoid crash
      wordladder solve cold warm --format svg > ladders.svg
    """
    answers = _answers(given)
    with options.solving(given) as (_, solver, rules):
        answer = solver.solve(given["start"], given["end"], rules)
    if given["format"] in ("dot", "svg"):
        from wordladder.queries.picture import draw

        write([draw(answer._checked_ladders(), given["format"])] if answer.ladder else [])
    elif answer.ladder or given["format"] != "text":
        answers.start()
        answers.write([answer])
    if answer.message:
        log.error("%s", answer.message)
    elif given["format"] == "text" and answers.limit is not None and answer.count > answers.limit:
        log.warning("listed %d of %s shortest ladders", answers.limit, digits(answer.count))
    return {"ok": 0, "no_ladder": 1}.get(answer.status, 2)


@command(_FILE, format_option(), *RULES, *WORDS, *ENGINE)
def pairs(given: Given) -> int:
    """Answer each line of two words in FILE, or in standard input.

    \b
    Examples:
      wordladder pairs pairs.txt
      echo "cat dog" | wordladder pairs --format json --count
      wordladder pairs pairs.txt -g graph -r hadoop
    """
    from wordladder.words.pair_files import read_pair_batches

    answers, done, in_error = _answers(given), 0, False
    with options.solving(given) as (run, solver, rules):
        source = run.source(given["file"])
        for lines in read_pair_batches(source, given["encoding"], BATCH_SIZE):
            log.info("pairs %s to %s", f"{done + 1:,}", f"{done + len(lines):,}")
            found = iter(solver.answer([line.words for line in lines if line.words], rules))
            batch = [
                next(found)
                if line.words
                else Answer(
                    "", "", "bad_line", message=str(source.error(line.problem, line.number))
                )
                for line in lines
            ]
            if done:
                gc.collect()  # mrjob leaves cycles, which would pile up over a long stream
            else:
                answers.start()
            answers.write(batch)
            done += len(lines)
            in_error |= any(answer.status not in ("ok", "no_ladder") for answer in batch)
    if not done:
        answers.start()
    return int(in_error)


@command(_FILE, format_option(), *SPELLING, *ENGINE)
def judge(given: Given) -> None:
    """Answer a Word Transformation (UVa 429) file, which holds its own words.

    Prints START END STEPS for each pair, with -1 where there is no ladder.

    \b
    Examples:
      wordladder judge judge.txt
      echo "cat cot cog dog * cat dog" | wordladder judge
    """
    from wordladder.queries.judge import judge_steps
    from wordladder.words.judge_files import read_judge_sets

    spelling, as_text = options.spelling(given), given["format"] == "text"
    with options.run(given) as run:
        sets = read_judge_sets(run.source(given["file"]), given["encoding"], spelling)
        found = judge_steps(sets, spelling, run.search)
    rows = Rows(given["format"], ["set", "start", "end", "steps"], "{start} {end} {steps}")
    for number, (each, distances) in enumerate(zip(sets, found, strict=True), start=1):
        write(["\n"] if as_text and number > 1 else [])
        rows.write(
            (number, printable(start), printable(end), -1 if steps is None else steps)
            for (start, end), steps in zip(each.pairs, distances, strict=True)
        )


@command(_WORD, format_option(), *WORDS, *ENGINE)
def neighbors(given: Given) -> None:
    """List the words one move from WORD.

    \b
    Examples:
      wordladder neighbors cat
      wordladder neighbors cat --moves insert,anagram
    """
    with options.solving(given) as (_, solver, _rules):
        words = solver.neighbours(given["word"])
    Rows(given["format"], ["word"], "{word}").write([word] for word in words)


@command(_WORD, format_option(), *WORDS, *ENGINE)
def reach(given: Given) -> None:
    """List every word that a ladder from WORD can reach, with its steps.

    \b
    Examples:
      wordladder reach ladder
      wordladder reach cat --format csv > reach.csv
    """
    with options.solving(given) as (_, solver, _rules):
        levels = solver.reach(given["word"])
        rows = Rows(given["format"], ["word", "steps"], "{word} {steps}")
        for steps, level in enumerate(levels):
            rows.write((word, steps) for word in level)


COMMANDS = solve, pairs, judge, neighbors, reach
