"""The commands for makers of games: puzzle and check."""

import logging
import re
from dataclasses import astuple, replace

import click

from wordladder.cli.declaring import POSITIVE, command, option
from wordladder.cli.options import AvoidOptions, EngineOptions, WordOptions, format_option
from wordladder.cli.output import Answers, Rows
from wordladder.engines import MEMORY
from wordladder.exports.answer_lines import Listing
from wordladder.graph.memory_search import MemorySearch
from wordladder.text import counted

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
)
def puzzle(
    steps: range,
    number: int,
    seed: str,
    unique: bool,
    common: bool,
    end: str | None,
    format: str,
    avoiding: AvoidOptions,
    words: WordOptions,
    engine: EngineOptions,
) -> None:
    """Make puzzles: pairs of words, each with its par and a solution.

    They are chosen in this process, and no job is run.

    \b
    Examples:
      wordladder puzzle --length 4 --steps 5 --common
      wordladder puzzle --length 5 --steps 6 -n 365 --unique --format csv > year.csv
    """
    from wordladder.games.puzzles import Brief, make_puzzles

    # Here --length is the length of a puzzle's ends. Its par must hold on the whole list.
    request = replace(words, length=None).request(*avoiding.avoid_file)
    with replace(engine, runner=engine.runner or MEMORY).run() as run:
        spec = run.open_graph(request)
        avoid = avoiding.rules(run, run.solver(spec), request.reading).avoid
        log.info("choosing puzzles")
        brief = Brief(steps, words.length, seed, unique, common, end, avoid)
        made = make_puzzles(spec, MemorySearch(spec), brief, number)
        answers = Answers(format, Listing(count=True))
        answers.write(made)
    if len(made) < number:
        log.error("only %s can be made, of the %d asked for", counted(len(made), "puzzle"), number)


@command(click.Argument(["ladder"], nargs=-1, metavar="WORD WORD..."), format_option())
def check(ladder: tuple[str, ...], format: str, words: WordOptions, engine: EngineOptions) -> int:
    """Say whether a ladder is legal, and whether it is shortest.

    \b
    Examples:
      wordladder check cat cot cog dog
      wordladder check cat coat goat --moves change,insert --format json
    """
    if len(ladder) < 2:
        raise click.UsageError("give the ladder's words, at least two")
    request = words.request()
    with engine.run() as run:
        verdict = run.solver(run.open_graph(request)).check(ladder)
        fields = ["valid", "steps", "shortest", "message"]
        Rows(format, fields, "{message}").write([astuple(verdict)])
    return 0 if verdict.valid else 1


COMMANDS = puzzle, check
