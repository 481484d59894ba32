"""The commands that make games: puzzle and calendar."""

import logging
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from wordladder.cli.opening import open_search
from wordladder.cli.options import (
    AVOID,
    ENGINE,
    LIST,
    NATURAL,
    POSITIVE,
    Option,
    command,
    format_option,
    option,
    under,
)
from wordladder.cli.output import print_answers, write, write_rows
from wordladder.engines import MEMORY
from wordladder.exports.answer_lines import Listing
from wordladder.games.puzzles import DEFAULT_STEPS
from wordladder.games.schedule import DEFAULT_DAYS, DEFAULT_PARS, CalendarRules, Day
from wordladder.library.graph import Graph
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


def _gap(names: str, help: str, default: int) -> Option:
    return option(names, f"{help} Default: {default}.", type=NATURAL, default=default)


# Keywords of both `Graph.puzzles` and `Graph.calendar`.
_PUZZLES = under(
    "Choosing puzzles",
    option("--seed SEED", "Another seed gives other puzzles. Default: 0.", default="0"),
    option("--unique", "Only pairs with exactly one shortest ladder."),
    option("--start WORD", "Start every puzzle on this word."),
    option("--end WORD", "End every puzzle on this word."),
    option(
        "--common/--no-common", "Only familiar words. Default: yes, unless --answers.", default=None
    ),
)
# Keywords of `Graph.calendar`.
_DAYS = under(
    "The calendar",
    Option(
        ["--from", "first"],
        metavar="DATE",
        type=click.DateTime(["%Y-%m-%d"]),
        help="The first date, as 2027-01-31. Default: the first kept, or today.",
    ),
    option(
        "--days N", f"How many. Default: up to the last kept, or {DEFAULT_DAYS}.", type=POSITIVE
    ),
    option(
        "--par LIST",
        f"One par, or seven from Monday on. Default: as kept, or {_DEFAULT_PARS}.",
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
    option("--allow-plurals", "Allow a plural to a plural."),
    _gap("--word-gap DAYS", "No start or end word again within this.", CalendarRules.word_gap),
    _gap("--move-gap DAYS", "How far --shared-moves looks.", CalendarRules.move_gap),
    _gap(
        "--shared-moves N",
        "The most moves in common with a nearby day.",
        CalendarRules.shared_moves,
    ),
    option("--pair-gap DAYS", "No pair again within this. Default: never again.", type=NATURAL),
)
_SHOWN = under(
    "What a puzzle may show",
    option("--answers FILE", "The words that a puzzle may show."),
    option("--allow-offensive", "Allow the words of the bundled offensive lists."),
    option("--title TEXT", "With --format html: the page's title."),
)
_GAME = format_option("html"), *_PUZZLES, *_SHOWN, *AVOID, *LIST, *ENGINE


@contextmanager
def _open_game(
    answers: str | None, allow_offensive: bool, runner: str | None, **options: Any
) -> Iterator[tuple[Graph, dict[str, Any]]]:
    """The graph, and the keywords that its puzzles and their page must share."""
    given = click.get_current_context().params
    if given["title"] is not None and given["format"] != "html":
        raise click.UsageError("--title goes with --format html")
    with open_search(runner=runner or MEMORY, **options) as (pipeline, rules):
        shown = None if answers is None else pipeline.read_words(answers)
        yield pipeline.graph, rules | {"answers": shown, "allow_offensive": allow_offensive}


def _take_rules(options: dict[str, Any], rules: Sequence[Option]) -> dict[str, Any]:
    """Takes --length too. It chooses a puzzle's ends, and removes no word from the list."""
    return {name: options.pop(name) for name in ["length", *(str(each.name) for each in rules)]}


@command(
    option(
        "--steps N[-M]",
        f"The par. Default: {_DEFAULT_STEPS}.",
        default=_DEFAULT_STEPS,
        callback=_steps,
    ),
    option("-n --number N", "How many puzzles. Default: 1.", type=POSITIVE, default=1),
    *_GAME,
)
def puzzle(steps: range, number: int, format: str, title: str | None, **options: Any) -> None:
    """Make puzzles of familiar words: pairs, each with its par and a solution.

    They are chosen in this process, and no job is run.

    \b
    Examples:
      wordladder puzzle --length 4 --steps 5
      wordladder puzzle --length 5 --steps 6 -n 365 --unique --no-common --format csv > year.csv
      wordladder puzzle --length 4 -n 9 --format html > worksheet.html
    """
    rules = _take_rules(options, _PUZZLES)
    with _open_game(**options) as (graph, shown):
        made = graph.puzzles(number, steps=steps, **rules, **shown)
        if format == "html":
            write([graph.game_page(made, title=title, **shown)])
        else:
            print_answers(made, format, Listing(count=True))
    if len(made) < number:
        log.error("only %s can be made, of the %d asked for", counted(len(made), "puzzle"), number)


@command(*_DAYS, *_GAME)
def calendar(format: str, title: str | None, **options: Any) -> None:
    """Make a puzzle for each date, with familiar words and no near repeats.

    They are chosen in this process, and no job is run.

    \b
    Examples:
      wordladder calendar --from 2027-01-01 --length 4 --format csv > 2027.csv
      wordladder calendar --keep 2027.csv --format html > index.html
      wordladder calendar --from 2028-01-01 --days 366 --length 4 --exclude 2027.csv
    """
    rules = _take_rules(options, [*_DAYS, *_PUZZLES])
    rules["keep"] = () if rules["keep"] is None else rules["keep"]
    with _open_game(**options) as (graph, shown):
        made = graph.calendar(encoding=options["encoding"], **rules, **shown)
        if format == "html":
            write([graph.game_page(made, title=title, **shown)])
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
    rows = (
        (str(day.date), day.start, day.end, day.steps, day.count, day.detour, joined(day.ladder))
        for day in days
    )
    write_rows(format, ["date", "start", "end", "steps", "count", "detour", "ladder"], rows)
