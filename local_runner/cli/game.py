"""The commands for makers of games: puzzle and check."""

from __future__ import annotations

import logging
import re
from dataclasses import astuple

import click

from wordladder.cli import options
from wordladder.cli.options import (
    AVOID,
    ENGINE,
    POSITIVE,
    WORDS,
    Given,
    command,
    format_option,
    option,
)
from wordladder.cli.output import Answers, Rows
from wordladder.queries.answers import counted

log = logging.getLogger("wordladder")


def _steps(_context: click.Context, _option: click.Parameter, text: str) -> range:
    match = re.fullmatch(r"(\d{1,9})(?:(?:-|\.\.)(\d{1,9}))?", text)
    if not match or not 0 < int(match[1]) <= int(match[2] or match[1]):
        raise click.BadParameter("give a number from 1, such as 6, or a range such as 4-6")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


@command(
    option("--steps N[-M]", "The par. Default: 4-6.", default="4-6", callback=_steps),
    option("-n --number N", "How many puzzles. Default: 1.", type=POSITIVE, default=1),
    option("--seed SEED", "Another seed gives other puzzles. Default: 0.", default="0"),
    option("--unique", "Only pairs with exactly one shortest ladder."),
    option("--common", "Only pairs that a shortest ladder of familiar words joins."),
    option("--end WORD", "End every puzzle on this word."),
    format_option(),
    *AVOID,
    *WORDS,
    *ENGINE,
)
def puzzle(given: Given) -> None:
    """Make puzzles: pairs of words, each with its par and a solution.

    They are chosen in this process, and no job is run.

    \b
    Examples:
      wordladder puzzle --length 4 --steps 5 --common
      wordladder puzzle --length 5 --steps 6 -n 365 --unique --format csv > year.csv
    """
    from wordladder.library.graph import Graph

    # --length is for the ends. Par holds for the whole list, through words of any length.
    whole = {**given, "length": None, "runner": given["runner"] or "memory"}
    with options.solving(whole) as (_, solver, rules):
        graph = Graph(solver.spec)
    log.info("choosing puzzles")
    wishes = {name: given[name] for name in ("steps", "length", "seed", "unique", "common", "end")}
    made = graph.puzzles(given["number"], **wishes, avoid=rules.avoid)
    answers = Answers(given["format"], count=True)
    answers.start()
    answers.write(made)
    if len(made) < given["number"]:
        found = counted(len(made), "puzzle")
        log.error("only %s can be made, of the %d asked for", found, given["number"])


@command(
    click.Argument(["words"], nargs=-1, metavar="WORD WORD..."), format_option(), *WORDS, *ENGINE
)
def check(given: Given) -> int:
    """Say whether a ladder is legal, and whether it is shortest.

    \b
    Examples:
      wordladder check cat cot cog dog
      wordladder check cat coat goat --moves change,insert --format json
    """
    if len(given["words"]) < 2:
        raise click.UsageError("give the ladder's words, at least two")
    with options.solving(given) as (_, solver, _rules):
        verdict = solver.check(given["words"])
    fields = ["valid", "steps", "shortest", "message"]
    Rows(given["format"], fields, "{message}").write([astuple(verdict)])
    return 0 if verdict.valid else 1


COMMANDS = puzzle, check
