"""The commands that make games: puzzle and calendar."""

import logging
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

import click

from wordladder.cli.declaring import NATURAL, POSITIVE, command, group_option, option
from wordladder.cli.options import AvoidOptions, EngineOptions, WordOptions, format_option
from wordladder.cli.output import Answers, Rows, write
from wordladder.engines import MEMORY
from wordladder.exports.answer_lines import Listing
from wordladder.games.puzzles import DEFAULT_STEPS
from wordladder.games.schedule import DEFAULT_DAYS, DEFAULT_PARS, CalendarRules, Day
from wordladder.library.graph import Graph
from wordladder.library.run import Run
from wordladder.text import counted

log = logging.getLogger("wordladder")

_DEFAULT_STEPS = f"{DEFAULT_STEPS[0]}-{DEFAULT_STEPS[-1]}"
_DEFAULT_PARS = ",".join(map(str, DEFAULT_PARS))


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


def _pars(_context: click.Context, _option: click.Parameter, text: str | None) -> list[int]:
    if text is None:
        return []
    if not re.fullmatch(r"\d{1,9}(, ?\d{1,9})*", text):
        raise click.BadParameter(f"give one par, or seven from Monday on, such as {_DEFAULT_PARS}")
    return list(map(int, text.split(",")))


@dataclass(eq=False, repr=False)
class PuzzleOptions:
    """Keywords of both `Graph.puzzles` and `Graph.calendar`."""

    seed: str = group_option(
        "--seed SEED", "Another seed gives other puzzles. Default: 0.", default="0"
    )
    unique: bool = group_option("--unique", "Only pairs with exactly one shortest ladder.")
    start: str | None = group_option("--start WORD", "Start every puzzle on this word.")
    end: str | None = group_option("--end WORD", "End every puzzle on this word.")
    common: bool | None = group_option(
        "--common/--no-common", "Only familiar words. Default: yes, unless --answers.", default=None
    )


@dataclass(eq=False, repr=False)
class GameOptions:
    """The words that puzzles and their page may show."""

    answers: str | None = group_option("--answers FILE", "The words that a puzzle may show.")
    allow_offensive: bool = group_option(
        "--allow-offensive", "Allow the words of the bundled offensive lists."
    )
    title: str | None = group_option("--title TEXT", "With --format html: the page's title.")
    avoiding: AvoidOptions = field(kw_only=True)
    words: WordOptions = field(kw_only=True)
    engine: EngineOptions = field(kw_only=True)

    def run(self, format: str) -> Run:
        if self.title is not None and format != "html":
            raise click.UsageError("--title goes with --format html")
        return replace(self.engine, runner=self.engine.runner or MEMORY).run()

    def open(self, run: Run, *other_inputs: str) -> tuple[Graph, dict[str, Any]]:
        """The graph, and the keywords that its puzzles and their page must share."""
        files = [] if self.answers is None else [self.answers]
        # Here --length is the length of a puzzle's ends. Its par must hold on the whole list.
        whole = replace(self.words, length=None)
        request = whole.request(*self.avoiding.avoid_file, *files, *other_inputs)
        graph = Graph(spec := run.inputs.graph(request))
        return graph, {
            "avoid": self.avoiding.rules(run, graph._solver, request.reading).avoid,
            "answers": run.inputs.listed_words(files[0], request.reading, spec) if files else None,
            "allow_offensive": self.allow_offensive,
        }


@command(
    option(
        "--steps N[-M]",
        f"The par. Default: {_DEFAULT_STEPS}.",
        default=_DEFAULT_STEPS,
        callback=_steps,
    ),
    option("-n --number N", "How many puzzles. Default: 1.", type=POSITIVE, default=1),
    format_option("html"),
)
def puzzle(steps: range, number: int, format: str, rules: PuzzleOptions, game: GameOptions) -> None:
    """Make puzzles of familiar words: pairs, each with its par and a solution.

    They are chosen in this process, and no job is run.

    \b
    Examples:
      wordladder puzzle --length 4 --steps 5
      wordladder puzzle --length 5 --steps 6 -n 365 --unique --no-common --format csv > year.csv
      wordladder puzzle --length 4 -n 9 --format html > worksheet.html
    """
    with game.run(format) as run:
        graph, shown = game.open(run)
        made = graph.puzzles(number, steps=steps, length=game.words.length, **vars(rules), **shown)
        if format == "html":
            write([graph.game_page(made, title=game.title, **shown)])
        else:
            Answers(format, Listing(count=True)).write(made)
    if len(made) < number:
        log.error("only %s can be made, of the %d asked for", counted(len(made), "puzzle"), number)


def _gap(names: str, help: str, default: int) -> Any:
    return group_option(names, f"{help} Default: {default}.", type=NATURAL, default=default)


@dataclass(eq=False, repr=False)
class CalendarOptions:
    """Keywords of `Graph.calendar`."""

    days: int | None = group_option(
        "--days N", f"How many. Default: up to the last kept, or {DEFAULT_DAYS}.", type=POSITIVE
    )
    par: Sequence[int] = group_option(
        "--par LIST",
        f"One par, or seven from Monday on. Default: as kept, or {_DEFAULT_PARS}.",
        callback=_pars,
    )
    solutions: range | None = group_option(
        "--solutions N[-M]", "Only pairs with so many shortest ladders.", callback=_span
    )
    detour: range | None = group_option(
        "--detour N[-M]",
        "Only pairs with so many more steps than differing letters.",
        callback=_span,
    )
    every_letter: bool = group_option("--every-letter", "Only pairs that differ in every letter.")
    allow_plurals: bool = group_option("--allow-plurals", "Allow a plural to a plural.")
    word_gap: int = _gap(
        "--word-gap DAYS", "No start or end word again within this.", CalendarRules.word_gap
    )
    move_gap: int = _gap("--move-gap DAYS", "How far --shared-moves looks.", CalendarRules.move_gap)
    shared_moves: int = _gap(
        "--shared-moves N",
        "The most moves in common with a nearby day.",
        CalendarRules.shared_moves,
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
    option("--keep FILE", "A published calendar, whose rows stay where they still hold."),
    option("--exclude FILE", "Pairs never to use, such as last year's; repeatable.", multiple=True),
    format_option("html"),
)
def calendar(
    first: datetime | None,
    keep: str | None,
    exclude: tuple[str, ...],
    format: str,
    dated: CalendarOptions,
    rules: PuzzleOptions,
    game: GameOptions,
) -> None:
    """Make a puzzle for each date, with familiar words and no near repeats.

    They are chosen in this process, and no job is run.

    \b
    Examples:
      wordladder calendar --from 2027-01-01 --length 4 --format csv > 2027.csv
      wordladder calendar --keep 2027.csv --format html > index.html
      wordladder calendar --from 2028-01-01 --days 366 --length 4 --exclude 2027.csv
    """
    with game.run(format) as run:
        graph, shown = game.open(run, keep or "", *exclude)
        made = graph.calendar(
            first,
            length=game.words.length,
            keep=() if keep is None else run.inputs.file(keep),
            exclude=map(run.inputs.file, exclude),
            encoding=game.words.text.encoding,
            **vars(dated),
            **vars(rules),
            **shown,
        )
        if format == "html":
            write([graph.game_page(made, title=game.title, **shown)])
        else:
            _print_days(made, format)


def _print_days(days: Sequence[Day], format: str) -> None:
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
