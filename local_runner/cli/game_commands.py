"""The commands that make games: puzzle and calendar."""

import logging
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TYPE_CHECKING

import click

from wordladder.cli.declaring import NATURAL, POSITIVE, command, group_option, option
from wordladder.cli.options import AvoidOptions, EngineOptions, WordOptions, format_option
from wordladder.cli.output import Answers, Rows, write
from wordladder.engines import MEMORY
from wordladder.exports.answer_lines import Listing
from wordladder.library.run import Run
from wordladder.search.memory_search import MemorySearch
from wordladder.search.solver import Solver
from wordladder.text import counted

if TYPE_CHECKING:
    from wordladder.games.schedule import Day

log = logging.getLogger("wordladder")


def _range_in(text: str) -> range:
    """Reads `4`, `4-6`, or `4-` for a range with no end. Any other text gives an empty range."""
    match = re.fullmatch(r"(\d{1,9})((?:-|\.\.)(\d{1,9})?)?", text)
    if not match:
        return range(0)
    low, is_range, high = match.groups()
    return range(int(low), sys.maxsize if is_range and not high else int(high or low) + 1)


def _steps(_context: click.Context, _option: click.Parameter, text: str) -> range:
    steps = _range_in(text)
    if not steps or steps.start == 0 or steps.stop == sys.maxsize:
        raise click.BadParameter("give a number from 1, such as 6, or a range such as 4-6")
    return steps


def _span(_context: click.Context, _option: click.Parameter, text: str | None) -> range | None:
    if text is None:
        return None
    if not (span := _range_in(text)):
        raise click.BadParameter("give a number, a range such as 1-3, or 2- for two or more")
    return span


def _pars(_context: click.Context, _option: click.Parameter, text: str) -> list[int]:
    if not re.fullmatch(r"\d{1,9}(, ?\d{1,9})*", text):
        raise click.BadParameter("give one par, or seven from Monday on, such as 3,4,4,5,5,6,7")
    return list(map(int, text.split(",")))


@dataclass(eq=False, repr=False)
class GameOptions:
    seed: str = group_option(
        "--seed SEED", "Another seed gives other puzzles. Default: 0.", default="0"
    )
    unique: bool = group_option("--unique", "Only pairs with exactly one shortest ladder.")
    start: str | None = group_option("--start WORD", "Start every puzzle on this word.")
    end: str | None = group_option("--end WORD", "End every puzzle on this word.")
    answers: str | None = group_option("--answers FILE", "The words that a puzzle may show.")
    title: str | None = group_option("--title TEXT", "With --format html: the page's title.")
    avoiding: AvoidOptions = field(kw_only=True)
    words: WordOptions = field(kw_only=True)
    engine: EngineOptions = field(kw_only=True)

    def run(self, format: str) -> Run:
        if self.title is not None and format != "html":
            raise click.UsageError("--title goes with --format html")
        return replace(self.engine, runner=self.engine.runner or MEMORY).run()

    def open(
        self, run: Run, *other_inputs: str
    ) -> tuple[Solver, MemorySearch, frozenset[str], frozenset[str] | None]:
        """The graph and its search, the words to avoid, and the answers."""
        answers = [] if self.answers is None else [self.answers]
        # Here --length is the length of a puzzle's ends. Its par must hold on the whole list.
        whole = replace(self.words, length=None)
        request = whole.request(*self.avoiding.avoid_file, *answers, *other_inputs)
        spec = run.inputs.graph(request)
        solver = Solver(spec, search := MemorySearch(spec))
        avoid = self.avoiding.rules(run, solver, request.reading).avoid
        listed = run.inputs.listed_words(answers[0], request.reading, spec) if answers else None
        return solver, search, avoid, listed


@command(
    option("--steps N[-M]", "The par. Default: 4-6.", default="4-6", callback=_steps),
    option("-n --number N", "How many puzzles. Default: 1.", type=POSITIVE, default=1),
    option("--common", "Only pairs that a shortest ladder of familiar words joins."),
    format_option("html"),
)
def puzzle(steps: range, number: int, common: bool, format: str, game: GameOptions) -> None:
    """Make puzzles: pairs of words, each with its par and a solution.

    They are chosen in this process, and no job is run.

    \b
    Examples:
      wordladder puzzle --length 4 --steps 5 --common
      wordladder puzzle --length 5 --steps 6 -n 365 --unique --format csv > year.csv
      wordladder puzzle --length 4 -n 9 --common --format html > worksheet.html
    """
    from wordladder.games.puzzles import Brief, make_puzzles

    with game.run(format) as run:
        solver, search, avoid, answers = game.open(run)
        log.info("choosing puzzles")
        length, ends = game.words.length, {"start": game.start, "end": game.end}
        brief = Brief(steps, length, game.seed, game.unique, common, avoid, answers, **ends)
        made = make_puzzles(solver.spec, search, brief, number)
        if format == "html":
            from wordladder.games.page import game_page
            from wordladder.games.vocabulary import Vocabulary, familiarity_of

            vocabulary = Vocabulary(familiarity_of(solver.words), avoid, answers=answers)
            write([game_page(solver.spec, search, made, vocabulary, game.title)])
        else:
            Answers(format, Listing(count=True)).write(made)
    if len(made) < number:
        log.error("only %s can be made, of the %d asked for", counted(len(made), "puzzle"), number)


@dataclass(eq=False, repr=False)
class SpacingOptions:
    word_gap: int = group_option(
        "--word-gap DAYS",
        "No start or end word again within this. Default: 30.",
        type=NATURAL,
        default=30,
    )
    move_gap: int = group_option(
        "--move-gap DAYS", "How far --shared-moves looks. Default: 90.", type=NATURAL, default=90
    )
    shared_moves: int = group_option(
        "--shared-moves N",
        "The most moves in common with a nearby day. Default: 2.",
        type=NATURAL,
        default=2,
    )
    pair_gap: int | None = group_option(
        "--pair-gap DAYS", "No pair again within this. Default: never again.", type=NATURAL
    )


@command(
    click.Option(
        ["--from", "first"],
        metavar="DATE",
        type=click.DateTime(["%Y-%m-%d"]),
        help="The first date, as 2027-01-31. Default: the first kept, or today.",
    ),
    option("--days N", "How many. Default: up to the last kept, or 365.", type=POSITIVE),
    option(
        "--par LIST",
        "One par, or seven from Monday on. Default: 3,4,4,5,5,6,7.",
        default="3,4,4,5,5,6,7",
        callback=_pars,
    ),
    option("--keep FILE", "A published calendar, whose rows stay where they still hold."),
    option("--exclude FILE", "Pairs never to use, such as last year's; repeatable.", multiple=True),
    option("--solutions N[-M]", "Only pairs with so many shortest ladders.", callback=_span),
    option(
        "--detour N[-M]",
        "Only pairs with so many more steps than differing letters.",
        callback=_span,
    ),
    option("--every-letter", "Only pairs that differ in every letter."),
    option(
        "--common/--no-common", "Only familiar words. Default: yes, unless --answers.", default=None
    ),
    option("--allow-offensive", "Allow the words of the bundled offensive list."),
    option("--allow-plurals", "Allow a plural to a plural."),
    format_option("html"),
)
def calendar(
    first: datetime | None,
    days: int | None,
    par: list[int],
    keep: str | None,
    exclude: tuple[str, ...],
    solutions: range | None,
    detour: range | None,
    every_letter: bool,
    common: bool | None,
    allow_offensive: bool,
    allow_plurals: bool,
    format: str,
    spacing: SpacingOptions,
    game: GameOptions,
) -> None:
    """Make a puzzle for each date, with familiar words and no near repeats.

    They are chosen in this process, and no job is run.

    \b
    Examples:
      wordladder calendar --from 2027-01-01 --length 4 --format csv > 2027.csv
      wordladder calendar --keep 2027.csv --length 4 --format html > index.html
      wordladder calendar --from 2028-01-01 --days 366 --length 4 --exclude 2027.csv
    """
    from wordladder.games.calendar_rules import CalendarRules
    from wordladder.games.calendars import calendar_vocabulary, make_calendar
    from wordladder.games.schedule import Spacing
    from wordladder.readers.calendar_files import read_excluded, read_kept

    rules = CalendarRules(
        pars=par,
        length=game.words.length,
        seed=game.seed,
        start=game.start,
        end=game.end,
        unique=game.unique,
        solutions=solutions,
        detour=detour,
        every_letter=every_letter,
        allow_plurals=allow_plurals,
        spacing=Spacing(**vars(spacing)),
    )
    with game.run(format) as run:
        solver, search, avoid, answers = game.open(run, keep or "", *exclude)
        reading = game.words.text.encoding, solver.words.spelling
        kept = [] if keep is None else read_kept(run.inputs.file(keep), *reading)
        excluded = [
            row for file in exclude for row in read_excluded(run.inputs.file(file), *reading)
        ]
        vocabulary = calendar_vocabulary(solver, avoid, answers, common, allow_offensive)
        dates = first.date() if first else None, days
        made = make_calendar(solver.spec, search, vocabulary, rules, *dates, kept, excluded)
        if format == "html":
            from wordladder.games.page import game_page

            write([game_page(solver.spec, search, made, vocabulary, game.title)])
        else:
            _print_days(made, format)


def _print_days(days: Sequence["Day"], format: str) -> None:
    if format == "text":
        write(
            f"{day.date} {day.date:%a}  {' -> '.join(day.ladder)} "
            f"({counted(day.steps, 'step')}, {counted(day.count, 'shortest ladder')})\n"
            for day in days
        )
        return
    joined = " -> ".join if format == "csv" else list
    Rows(format, ["date", "start", "end", "steps", "count", "detour", "ladder"], "").write(
        (str(day.date), day.start, day.end, day.steps, day.count, day.detour, joined(day.ladder))
        for day in days
    )


COMMANDS = puzzle, calendar
