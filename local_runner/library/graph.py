"""The graph of a word list, searched within this process."""

from __future__ import annotations

import datetime
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from wordladder.errors import InputError
from wordladder.forks import no_fork
from wordladder.games.grading import Attempt, grade, grade_file
from wordladder.games.hints import next_word
from wordladder.games.puzzles import Brief, make_puzzles
from wordladder.games.schedule import DEFAULT_PARS, Day, Spacing
from wordladder.games.vocabulary import Vocabulary, familiarity_of
from wordladder.graph.memory_search import MemorySearch
from wordladder.graph.spec import GraphSpec
from wordladder.graph.word_list import in_memory
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.library.request import GraphRequest, open_local_list, parse_moves
from wordladder.pages.picture import draw
from wordladder.queries.answers import Answer, Verdict
from wordladder.queries.solver import Solver
from wordladder.readers.lists import Reading, word_list_of

if TYPE_CHECKING:
    from wordladder.readers.entries import Skipped

Path: TypeAlias = str | os.PathLike[str]
MoveNames: TypeAlias = str | Sequence[str]


class Graph:
    """Words, and the moves between them. Make one with a class method; threads can share it.

    Neighbours are found as searches need them. Words are taken in any letter case, unless the
    graph was made with `keep_case`.

    >>> graph = Graph.from_words(["cat", "cot", "cog", "dog"])
    >>> graph.ladder("cat", "dog")
    ['cat', 'cot', 'cog', 'dog']
    """

    def __init__(self, _spec: GraphSpec, /) -> None:
        if not isinstance(_spec, GraphSpec):
            raise TypeError("make a Graph with from_file, from_words, bundled or load")
        self._spec = _spec
        self._search = MemorySearch(_spec)
        self._solver = Solver(_spec, self._search)
        self._plain_vocabulary: Vocabulary | None = None  # made when a hint or a page needs it

    @classmethod
    def from_file(
        cls,
        path: Path,
        *more_paths: Path,
        moves: MoveNames = "change",
        length: int | None = None,
        max_length: int | None = None,
        frequencies: Path | None = None,
        encoding: str | None = None,
        column: str | int | None = None,
        drop_proper_names: bool = False,
        strip_accents: bool = False,
        keep_symbols: bool = False,
        keep_case: bool = False,
        list_format: str | None = None,
        pattern: str | None = None,
        affixes: Path | None = None,
        member: str | None = None,
        on_skip: Callable[[Skipped], object] | None = None,
    ) -> Graph:
        """Reads word lists into memory: files, folders or globs, in any form that `-d` takes.

        The options are the command line's. `on_skip` is called with each row of `words --skipped`.
        """
        spelling = Spelling(strip_accents, keep_symbols, keep_case)
        named = None if column is None else str(column)
        shape = list_format, pattern, optional(affixes), member
        reading = Reading(encoding, named, drop_proper_names, spelling, *shape, on_skip)
        paths = [os.fspath(each) for each in (path, *more_paths)]
        request = GraphRequest(
            paths, None, reading, moves, length, max_length, optional(frequencies)
        )
        return cls(request.open())

    @classmethod
    def from_words(
        cls,
        words: Iterable[str] | Mapping[str, float],
        *,
        moves: MoveNames = "change",
        strip_accents: bool = False,
        keep_symbols: bool = False,
        keep_case: bool = False,
    ) -> Graph:
        """Takes words, or a mapping of words to counts, and cleans them as it would a file's."""
        if isinstance(words, str):
            raise InputError("from_words takes many words; for a file's name use from_file")
        spelling = Spelling(strip_accents, keep_symbols, keep_case)
        return cls(GraphSpec(word_list_of(words, Reading(spelling=spelling)), parse_moves(moves)))

    @classmethod
    def bundled(
        cls,
        *,
        moves: MoveNames = "change",
        length: int | None = None,
        max_length: int | None = None,
    ) -> Graph:
        """The bundled English list, which knows how common its words are."""
        return cls(GraphRequest(moves=moves, length=length, max_length=max_length).open())

    @classmethod
    def load(cls, path: Path, *, frequencies: Path | None = None) -> Graph:
        """Opens what `wordladder build` stored, with the moves that it was built for."""
        return cls(GraphRequest(stored=os.fspath(path), frequencies=optional(frequencies)).open())

    def __reduce__(self) -> tuple[type[Graph], tuple[GraphSpec]]:
        """A copy, as for a process pool, takes the words and finds its neighbours again."""
        return type(self), (GraphSpec(in_memory(self._spec.words), self._spec.moves),)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._solver.fold(word) in self._spec.words

    def __iter__(self) -> Iterator[str]:
        return iter(self._spec.words)

    def __len__(self) -> int:
        return len(self._spec.words)

    def neighbors(self, word: str, *, avoid: Iterable[str] = ()) -> list[str]:
        """The words one move away, sorted. Raises UnknownWord."""
        return self._solver.at_steps(word, 1, self._avoided(avoid))

    def reach(
        self, word: str, *, avoid: Iterable[str] = (), steps: int | None = None
    ) -> dict[str, int]:
        """Every reachable word with its steps, or only those at `steps`. Raises UnknownWord."""
        return self._solver.steps_from(word, self._avoided(avoid), steps)

    def ladder(
        self,
        start: str,
        end: str,
        *,
        avoid: Iterable[str] = (),
        via: Iterable[str] = (),
        prefer_common: bool = False,
    ) -> list[str]:
        """The first shortest ladder. Raises LengthMismatch, UnknownWord or NoLadder."""
        rules = self._solver.rules(avoid, via, prefer_common, only_first=True)
        answer = self._solver.solve(start, end, rules)
        if answer.ladder is None:
            raise answer._error()
        return answer.ladder

    def distance(
        self, start: str, end: str, *, avoid: Iterable[str] = (), via: Iterable[str] = ()
    ) -> int:
        """The steps of a shortest ladder. Raises as `ladder` does."""
        return len(self.ladder(start, end, avoid=avoid, via=via)) - 1

    def all_ladders(
        self, start: str, end: str, *, avoid: Iterable[str] = (), via: Iterable[str] = ()
    ) -> Iterator[list[str]]:
        """Every shortest ladder, lazily and sorted; none if there is no ladder."""
        return self._answer(start, end, avoid, via).all_ladders()

    def count_ladders(
        self, start: str, end: str, *, avoid: Iterable[str] = (), via: Iterable[str] = ()
    ) -> int:
        """How many shortest ladders there are, without listing them; 0 if there is none."""
        return self._answer(start, end, avoid, via).count

    def draw(
        self,
        start: str,
        end: str,
        *,
        format: Literal["svg", "dot"] = "svg",
        avoid: Iterable[str] = (),
        via: Iterable[str] = (),
        prefer_common: bool = False,
    ) -> str:
        """All the shortest ladders as one picture. Raises as `ladder` does.

        `prefer_common` gives heavy lines to the ladder that `ladder` would then choose.
        """
        rules = self._solver.rules(avoid, via, prefer_common)
        ladders = self._solver.solve(start, end, rules)._checked_ladders()
        return draw(ladders, format, rules.choose(ladders) if prefer_common else ())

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
        source = open_local_list(os.fspath(path))
        batches = grade_file(self._solver, source, encoding, start, end, avoided)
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

    def to_networkx(self) -> Any:
        """The whole graph as a `networkx.Graph`. Needs the extra `networkx`."""
        try:
            with no_fork:
                import networkx
        except ImportError:
            raise InputError("in the checkout, run pip install '.[networkx]'") from None

        graph = networkx.Graph()
        graph.add_nodes_from(self)
        for word in self:
            graph.add_edges_from((word, near) for near in self._search.neighbours_of(word))
        return graph

    def _avoided(self, avoid: Iterable[str]) -> frozenset[str]:
        return self._solver.rules(avoid).avoid

    def _answers(self, answers: Iterable[str] | None) -> frozenset[str] | None:
        return None if answers is None else frozenset(self._solver.folded(answers))

    def _vocabulary(
        self, avoid: Iterable[str], allow_offensive: bool, answers: Iterable[str] | None = None
    ) -> Vocabulary:
        self._plain_vocabulary = self._plain_vocabulary or Vocabulary(
            familiarity_of(self._spec.words)
        )
        familiarity = self._plain_vocabulary.familiarity
        return Vocabulary(
            familiarity, self._avoided(avoid), allow_offensive, self._answers(answers)
        )

    def _answer(self, start: str, end: str, avoid: Iterable[str], via: Iterable[str]) -> Answer:
        answer = self._solver.solve(start, end, self._solver.rules(avoid, via))
        if answer._is_error:
            raise answer._error()
        return answer


def _span(numbers: int | range) -> range:
    return range(numbers, numbers + 1) if isinstance(numbers, int) else numbers


def optional(path: Path | None) -> str | None:
    return None if path is None else os.fspath(path)
