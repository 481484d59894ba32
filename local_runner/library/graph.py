"""The graph of a word list, searched within this process."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from wordladder.errors import InputError
from wordladder.forks import no_fork
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.library.arguments import MoveNames, Path, optional_path, reading_of
from wordladder.library.graph_games import GraphGames
from wordladder.library.request import GraphRequest, parse_moves
from wordladder.pages.picture import draw
from wordladder.readers.lists import Reading, word_list_of
from wordladder.search.answers import Answer
from wordladder.search.spec import GraphSpec
from wordladder.search.words import in_memory

if TYPE_CHECKING:
    from wordladder.readers.entries import Skipped


class Graph(GraphGames):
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
        super().__init__(_spec)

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
        reading = reading_of(
            encoding, column, drop_proper_names, spelling, list_format, pattern, affixes, member
        )
        reading = replace(reading, on_skip=on_skip)
        paths = [os.fspath(each) for each in (path, *more_paths)]
        request = GraphRequest(
            paths, None, reading, moves, length, max_length, optional_path(frequencies)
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
        return cls(
            GraphRequest(stored=os.fspath(path), frequencies=optional_path(frequencies)).open()
        )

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

    def _answer(self, start: str, end: str, avoid: Iterable[str], via: Iterable[str]) -> Answer:
        answer = self._solver.solve(start, end, self._solver.rules(avoid, via))
        if answer._is_error:
            raise answer._error()
        return answer
