"""The methods of `Graph` that serve games: grading, hints, puzzles, calendars and the page."""

from __future__ import annotations

import datetime
import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from wordladder.forks import no_fork
from wordladder.games.grading import Attempt, grade, grade_file
from wordladder.games.hints import next_word
from wordladder.games.puzzles import Brief, make_puzzles
from wordladder.games.schedule import DEFAULT_PARS, Day, Spacing
from wordladder.games.vocabulary import Vocabulary, familiarity_of
from wordladder.library.arguments import Path
from wordladder.library.request import open_local_list
from wordladder.search.answers import Answer, Verdict
from wordladder.search.memory_search import MemorySearch
from wordladder.search.solver import Solver
from wordladder.search.spec import GraphSpec


class GraphGames:
    """The base of `Graph`, which adds the ways to make one and the plain searches."""

    def __init__(self, spec: GraphSpec) -> None:
        self._spec = spec
        self._search = MemorySearch(spec)
        self._solver = Solver(spec, self._search)
        # It takes a look at many words, so it is worked out once, and only if it is needed.
        self._familiarity = cache(lambda: familiarity_of(spec.words))

    def check(
        self,
        ladder: Iterable[str],
        *,
        start: str | None = None,
        end: str | None = None,
        avoid: Iterable[str] = (),
    ) -> Verdict:
        """Whether a player's ladder is legal, and how short it could have been.

        The ladder is its words, or one text with spaces, commas or arrows between them.
        """
        attempt = Attempt.of(ladder, start, end, self._solver)
        return grade(self._solver, [attempt], self._avoided(avoid), suggest=True)[0]

    def check_file(
        self,
        path: Path,
        *,
        start: str | None = None,
        end: str | None = None,
        avoid: Iterable[str] = (),
        encoding: str | None = None,
    ) -> Iterator[Verdict]:
        """A verdict for each row of a file, in order. See `wordladder check --file`."""
        avoided = self._avoided(avoid)
        batches = grade_file(
            self._solver, open_local_list(os.fspath(path)), encoding, start, end, avoided
        )
        return (row.verdict for batch in batches for row in batch)

    def hint(
        self, word: str, end: str, *, avoid: Iterable[str] = (), allow_offensive: bool = False
    ) -> str | None:
        """The next word for a player who stands on `word`, or None if that is the end.

        It is never a banned word, though `word` may be one. Raises as `ladder` does.
        """
        return next_word(self._solver, self._vocabulary(avoid, allow_offensive), word, end)

    def puzzles(
        self,
        n: int = 1,
        *,
        steps: int | range = range(4, 7),
        length: int | None = None,
        seed: int | str = 0,
        unique: bool = False,
        common: bool = False,
        start: str | None = None,
        end: str | None = None,
        avoid: Iterable[str] = (),
        answers: Iterable[str] | None = None,
    ) -> list[Answer]:
        """`n` puzzles, or all that exist if there are fewer. See `wordladder puzzle`."""
        words = self._avoided(avoid), self._answers(answers)
        brief = Brief(_span(steps), length, seed, unique, common, *words, start, end)
        return make_puzzles(self._spec, self._search, brief, max(n, 0))

    def calendar(
        self,
        first: datetime.date | str | None = None,
        days: int | None = None,
        *,
        par: int | Sequence[int] = DEFAULT_PARS,
        length: int | None = None,
        seed: int | str = 0,
        start: str | None = None,
        end: str | None = None,
        unique: bool = False,
        solutions: int | range | None = None,
        detour: int | range | None = None,
        every_letter: bool = False,
        common: bool | None = None,
        answers: Iterable[str] | None = None,
        avoid: Iterable[str] = (),
        allow_offensive: bool = False,
        allow_plurals: bool = False,
        word_gap: int = Spacing.word_gap,
        move_gap: int = Spacing.move_gap,
        shared_moves: int = Spacing.shared_moves,
        pair_gap: int | None = None,
        keep: Path | Iterable[Day] = (),
        exclude: Path | Iterable[Path | Day | Answer | tuple[str, str]] = (),
    ) -> list[Day]:
        """A puzzle for each date from `first` on. See `wordladder calendar`.

        Raises InputError, which names the date and the rule, if the words cannot meet a rule.
        """
        with no_fork:
            from wordladder.games.calendar_rules import CalendarRules
            from wordladder.games.calendars import calendar_vocabulary, make_calendar
            from wordladder.library.published import as_date, excluded_rows, kept_rows

        rules = CalendarRules(
            pars=[par] if isinstance(par, int) else par,
            length=length,
            seed=seed,
            start=start,
            end=end,
            unique=unique,
            solutions=None if solutions is None else _span(solutions),
            detour=None if detour is None else _span(detour),
            every_letter=every_letter,
            allow_plurals=allow_plurals,
            spacing=Spacing(word_gap, move_gap, shared_moves, pair_gap),
        )
        words, spelling = (self._avoided(avoid), self._answers(answers)), self._spec.words.spelling
        vocabulary = calendar_vocabulary(self._solver, *words, common, allow_offensive)
        rows = kept_rows(keep, spelling), excluded_rows(exclude, spelling)
        dates = None if first is None else as_date(first), days
        return make_calendar(self._spec, self._search, vocabulary, rules, *dates, *rows)

    def game_page(
        self,
        puzzles: Iterable[Day] | Iterable[Answer],
        *,
        title: str | None = None,
        answers: Iterable[str] | None = None,
        avoid: Iterable[str] = (),
        allow_offensive: bool = False,
    ) -> str:
        """One HTML page on which to play and print what `calendar` or `puzzles` gave."""
        with no_fork:
            from wordladder.games.page import game_page

        vocabulary = self._vocabulary(avoid, allow_offensive, answers)
        return game_page(self._spec, self._search, [*puzzles], vocabulary, title)

    def _avoided(self, avoid: Iterable[str]) -> frozenset[str]:
        return self._solver.rules(avoid).avoid

    def _answers(self, answers: Iterable[str] | None) -> frozenset[str] | None:
        return None if answers is None else frozenset(self._solver.folded(answers))

    def _vocabulary(
        self, avoid: Iterable[str], allow_offensive: bool, answers: Iterable[str] | None = None
    ) -> Vocabulary:
        avoided, listed = self._avoided(avoid), self._answers(answers)
        return Vocabulary(self._familiarity(), avoided, allow_offensive, listed)


def _span(numbers: int | range) -> range:
    return range(numbers, numbers + 1) if isinstance(numbers, int) else numbers
