"""Decides which published days still hold, after the word list or the bans have changed.

A day is judged by the facts: its words, its par and its solutions. The options that choose new
puzzles, such as the seed and the pars, have no say in it.
"""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from wordladder.games.schedule import Day, Schedule
from wordladder.games.setter import Setter
from wordladder.games.vocabulary import Vocabulary
from wordladder.readers.calendar_files import CalendarRow
from wordladder.search.solver import Rules, Solver
from wordladder.text import digits, printable


@dataclass
class Review:
    """Sorts published days. Those that stay go in `kept`.

    `mended` says what changed on a day that stays, and `dropped` says why a day does not stay.
    """

    solver: Solver
    vocabulary: Vocabulary
    setter: Setter
    schedule: Schedule
    solutions: range | None
    kept: dict[datetime.date, Day] = field(default_factory=dict)
    mended: dict[datetime.date, str] = field(default_factory=dict)
    dropped: dict[datetime.date, str] = field(default_factory=dict)

    def take(self, rows: dict[datetime.date, CalendarRow], excluded: set[frozenset[str]]) -> None:
        """Puts the days that hold on the schedule. A pair keeps its date if any ladder will do."""
        needing_ladders = []
        for date, row in sorted(rows.items()):
            # A pair that is dropped may have been played, so it is not used again either.
            self.schedule.add_pair(date, row.pair)
            is_excluded = frozenset(row.pair) in excluded
            found = "the pair is excluded" if is_excluded else self._puzzle_of(date, row)
            if isinstance(found, str):
                self.dropped[date] = found
            elif not row.ladder:
                needing_ladders.append((found, ""))
            elif fault := self._fault_in(row.ladder, found):
                needing_ladders.append((found, fault))
            else:
                self._keep(Day(date, *row.pair, found.count, row.ladder))
                if row.solutions not in (None, found.count):
                    self.mended[date] = f"its count is now {digits(found.count)}"
        # These come last, so that a new ladder is compared with all the ladders that stay.
        for day, fault in needing_ladders:
            if not all(map(self.setter.may_show, day.ladder[1:-1])):
                self.dropped[day.date] = fault or "each of its ladders has a word not to be shown"
            elif fault and self.schedule.repeats_moves(day.date, day.ladder):
                self.dropped[day.date] = fault
            else:
                self._keep(day)
                if fault:
                    self.mended[day.date] = f"it shows another ladder, because {fault}"

    def _keep(self, day: Day) -> None:
        self.kept[day.date] = day
        self.schedule.add(day.date, (day.start, day.end), day.ladder)

    def _puzzle_of(self, date: datetime.date, row: CalendarRow) -> Day | str:
        """The row's pair as it would be published today, or why it cannot be."""
        if fault := self._fault_in_words(row.pair):
            return fault
        steps = self.solver.answer([row.pair], Rules())[0].steps
        if not steps:
            return "no ladder joins the words" if steps is None else "its words are the same"
        if row.steps not in (None, steps):
            return f"its par is now {steps}, not {row.steps}"
        count, ladder = self.setter.solution(row.pair)
        if self.solutions and count not in self.solutions and count != row.solutions:
            return f"its count is now {digits(count)}"
        return Day(date, *row.pair, count, ladder)

    def _fault_in(self, ladder: Sequence[str], puzzle: Day) -> str | None:
        if fault := self._fault_in_words(ladder):
            return fault
        is_legal = all(self.solver.moves.join(*move) for move in pairwise(ladder))
        ends = ladder[0], ladder[-1]
        if is_legal and ends == (puzzle.start, puzzle.end) and len(ladder) == len(puzzle.ladder):
            return None
        return "its ladder is not a shortest one"

    def _fault_in_words(self, words: Sequence[str]) -> str | None:
        for word in words:
            if word not in self.solver.words:
                return f"{printable(word)} is not in the word list"
            if objection := self.vocabulary.objection_to(word):
                return objection
        return None
