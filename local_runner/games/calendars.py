"""Makes a calendar: a puzzle for each date, chosen in order, around the days that are kept."""

from __future__ import annotations

import datetime
import logging
from collections.abc import Sequence
from dataclasses import replace

from wordladder.errors import InputError, check_number
from wordladder.games.calendar_maker import CalendarMaker, Rule
from wordladder.games.kept_days import KeptDays, check_same_game, with_inferred_rules
from wordladder.games.schedule import DEFAULT_DAYS, DEFAULT_PARS, CalendarRules, Day, Schedule
from wordladder.games.vocabulary import Vocabulary
from wordladder.jobs.kernels.bfs import NeighboursOf
from wordladder.jobs.kernels.cleaning import WORD_LETTERS
from wordladder.readers.calendar_files import CalendarRow
from wordladder.search.solver import MOST_STEPS, Solver
from wordladder.text import counted, printable

log = logging.getLogger("wordladder")

_MOST_DAYS = 36_600  # a century


def make_calendar(
    solver: Solver,
    neighbours_of: NeighboursOf,
    vocabulary: Vocabulary,
    rules: CalendarRules,
    first: datetime.date | None,
    days: int | None,
    keep: Sequence[CalendarRow],
    exclude: Sequence[CalendarRow],
) -> list[Day]:
    """By default the dates are those of `keep`. With nothing to keep, a year from today."""
    published = {row.date: row for row in keep if row.date}
    dates = _dates(first, days, sorted(published))
    current = {date: row for date, row in published.items() if date >= dates[0]}
    check_same_game(solver, list(current.values()))
    asked = _checked(rules, solver, vocabulary)
    rules = _checked(with_inferred_rules(rules, keep, solver.words.letters), solver, vocabulary)
    vocabulary = replace(vocabulary, fixed=rules.fixed)

    schedule = Schedule(rules, (row.pair for row in exclude))
    for row in [*keep, *exclude]:
        if row.date and row.date < dates[0]:
            schedule.add(row.date, row.pair, row.ladder or ())
    maker = CalendarMaker(solver, neighbours_of, vocabulary, rules, schedule)
    kept = KeptDays(solver, vocabulary, maker, schedule, asked.solutions)
    # An excluded row that is also kept, on the same date, is that very puzzle and not a repeat.
    same = {(date, row.pair) for date, row in published.items()}
    kept.take(current, {frozenset(row.pair) for row in exclude if (row.date, row.pair) not in same})

    made: list[Day] = []
    for date in dates:
        if date.day == 1:
            log.info("choosing puzzles for %s", f"{date:%B %Y}")
        day = kept.days.get(date) or maker.choose(date)
        if isinstance(day, Rule):
            so_far = f". The {counted(len(made), 'day')} before it can be made" if made else ""
            raise InputError(
                f"no puzzle of par {rules.pars[date.weekday()]} for {date:%A} {date}: "
                f"{day.explained(rules)}{so_far}"
            )
        schedule.add(date, (day.start, day.end), day.ladder)
        made.append(day)
    _note_changes(made, published, kept)
    return made


def _checked(rules: CalendarRules, solver: Solver, vocabulary: Vocabulary) -> CalendarRules:
    """The same rules with a par for each weekday, and with the fixed words in their spelling."""
    pars = list(rules.pars or DEFAULT_PARS)
    if len(pars) not in (1, 7) or min(pars) < 1:
        raise InputError("give one par, or seven from Monday on; a par is a number from 1")
    check_number("--par", max(pars), 1, MOST_STEPS)
    check_number("--length", rules.length, 1, WORD_LETTERS)
    if min(rules.word_gap, rules.move_gap, rules.shared_moves, rules.pair_gap or 0) < 0:
        raise InputError("a gap or a number of shared moves cannot be negative")
    for span in rules.solutions, rules.detour:
        if span is not None and (not span or span.step < 0):
            raise InputError("the solutions and the detour must each be a number or a rising range")
    check_number("--detour", max(rules.detour[0], 0) if rules.detour else None, 0, MOST_STEPS)
    if rules.unique and 1 not in (rules.solutions or [1]):
        raise InputError("a unique puzzle has one solution; leave out --unique or --solutions")
    solutions = range(1, 2) if rules.unique else rules.solutions
    start, end = (vocabulary.fixed_end(solver, w, rules.length) for w in (rules.start, rules.end))
    return replace(rules, pars=(pars * 7)[:7], solutions=solutions, start=start, end=end)


def _dates(
    first: datetime.date | None, days: int | None, published: Sequence[datetime.date]
) -> list[datetime.date]:
    first = first or (published[0] if published else datetime.date.today())
    if days is None:
        is_kept = published and published[-1] >= first
        days = (published[-1] - first).days + 1 if is_kept else DEFAULT_DAYS
    check_number("the number of days", days, 1, _MOST_DAYS)
    if days > (datetime.date.max - first).days + 1:
        raise InputError("a calendar must end by the year 9999")
    return [datetime.date.fromordinal(first.toordinal() + number) for number in range(days)]


def _note_changes(
    made: Sequence[Day], published: dict[datetime.date, CalendarRow], kept: KeptDays
) -> None:
    for day in made:
        pair = f"{day.start} to {day.end}"
        if reason := kept.mended.get(day.date):
            log.warning("%s: kept %s, but %s", day.date, pair, reason)
        elif reason := kept.dropped.get(day.date):
            old = printable(" to ".join(published[day.date].pair))
            log.warning("%s: replaced %s with %s: %s", day.date, old, pair, reason)
    if outside := len(published.keys() - {day.date for day in made}):
        log.warning("left out %s outside --from and --days", counted(outside, "kept row"))
