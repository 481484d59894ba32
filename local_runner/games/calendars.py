"""Makes a calendar: a puzzle for each date, chosen in order, around the days that are kept."""

from __future__ import annotations

import datetime
import logging
from collections.abc import Sequence
from dataclasses import replace

from wordladder.errors import InputError
from wordladder.games.calendar_rules import CalendarRules, Rule
from wordladder.games.keeping import Review
from wordladder.games.puzzles import fixed_end
from wordladder.games.schedule import Day, Schedule
from wordladder.games.setter import Setter
from wordladder.games.vocabulary import Vocabulary, familiarity_of, listed_answers
from wordladder.readers.calendar_files import CalendarRow
from wordladder.search.memory_search import MemorySearch
from wordladder.search.solver import Solver
from wordladder.search.spec import GraphSpec
from wordladder.text import counted, printable

log = logging.getLogger("wordladder")


def calendar_vocabulary(
    solver: Solver,
    avoid: frozenset[str],
    answers: frozenset[str] | None,
    common: bool | None,
    allow_offensive: bool,
) -> Vocabulary:
    """With `common` left as None, puzzles keep to familiar words unless there are `answers`."""
    familiarity = familiarity_of(solver.words)
    if common and not familiarity:
        solver.commonness()  # raises the error that says how to give frequencies
    if common is None and answers is None and not familiarity:
        log.warning(
            "%s does not say which words are familiar, so a puzzle may show any; "
            "choose them with --answers FILE or --frequencies FILE",
            solver.words.origin.name,
        )
    listed = None if answers is None else listed_answers(solver.words, answers)
    familiar_only = answers is None if common is None else common
    return Vocabulary(familiarity, avoid, allow_offensive, listed, familiar_only)


def make_calendar(
    spec: GraphSpec,
    search: MemorySearch,
    vocabulary: Vocabulary,
    rules: CalendarRules,
    first: datetime.date | None,
    days: int | None,
    keep: Sequence[CalendarRow] = (),
    exclude: Sequence[CalendarRow] = (),
) -> list[Day]:
    """By default the dates are those of `keep`. With nothing to keep, they are 365 from today."""
    solver = Solver(spec, search)
    rules = _checked(rules, solver, vocabulary.avoid)
    vocabulary = replace(vocabulary, fixed=rules.fixed)
    published = {row.date: row for row in keep if row.date}
    dates = _dates(first, days, sorted(published))

    schedule = Schedule(rules.spacing, rules.fixed, (row.pair for row in exclude))
    for row in [*keep, *exclude]:
        if row.date and row.date < dates[0]:
            schedule.add(row.date, row.pair, row.ladder or ())
    setter = Setter(solver, search.neighbours_of, vocabulary, rules, schedule)
    review = Review(solver, vocabulary, setter, schedule, rules.solutions)
    # An excluded row that is also kept, on the same date, is that very puzzle and not a repeat.
    same = {(date, row.pair) for date, row in published.items()}
    review.take(
        {date: row for date, row in published.items() if date >= dates[0]},
        {frozenset(row.pair) for row in exclude if (row.date, row.pair) not in same},
    )

    made: list[Day] = []
    for date in dates:
        if date.day == 1:
            log.info("choosing puzzles for %s", f"{date:%B %Y}")
        day = review.kept.get(date) or setter.choose(date)
        if isinstance(day, Rule):
            so_far = f". The {counted(len(made), 'day')} before it can be made" if made else ""
            raise InputError(
                f"no puzzle of par {rules.pars[date.weekday()]} for {date:%A} {date}: "
                f"{day.explained(rules)}{so_far}"
            )
        schedule.add(date, (day.start, day.end), day.ladder)
        made.append(day)
    _note_changes(made, published, review)
    return made


def _checked(rules: CalendarRules, solver: Solver, avoid: frozenset[str]) -> CalendarRules:
    """The same rules with a par for each weekday, and with the fixed words in their spelling."""
    pars, spacing = list(rules.pars), rules.spacing
    if len(pars) not in (1, 7) or min(pars) < 1:
        raise InputError("give one par, or seven from Monday on; a par is a number from 1")
    if min(spacing.word_gap, spacing.move_gap, spacing.shared_moves, spacing.pair_gap or 0) < 0:
        raise InputError("a gap or a number of shared moves cannot be negative")
    for span in rules.solutions, rules.detour:
        if span is not None and (not span or span.step < 0):
            raise InputError("the solutions and the detour must each be a number or a rising range")
    if rules.unique and 1 not in (rules.solutions or [1]):
        raise InputError("a unique puzzle has one solution; leave out --unique or --solutions")
    solutions = range(1, 2) if rules.unique else rules.solutions
    start, end = (fixed_end(solver, word, rules.length, avoid) for word in (rules.start, rules.end))
    return replace(rules, pars=(pars * 7)[:7], solutions=solutions, start=start, end=end)


def _dates(
    first: datetime.date | None, days: int | None, published: Sequence[datetime.date]
) -> list[datetime.date]:
    first = first or (published[0] if published else datetime.date.today())
    if days is None:
        days = (published[-1] - first).days + 1 if published and published[-1] >= first else 365
    if not 0 < days <= (datetime.date.max - first).days + 1:
        raise InputError("a calendar needs at least one day, and must end by the year 9999")
    return [datetime.date.fromordinal(first.toordinal() + number) for number in range(days)]


def _note_changes(
    made: Sequence[Day], published: dict[datetime.date, CalendarRow], review: Review
) -> None:
    for day in made:
        pair = f"{day.start} to {day.end}"
        if reason := review.mended.get(day.date):
            log.warning("%s: kept %s, but %s", day.date, pair, reason)
        elif reason := review.dropped.get(day.date):
            old = printable(" to ".join(published[day.date].pair))
            log.warning("%s: replaced %s with %s: %s", day.date, old, pair, reason)
    if outside := len(published.keys() - {day.date for day in made}):
        log.warning("left out %s outside --from and --days", counted(outside, "kept row"))
