"""The graph of a word list, searched within this process."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal

from wordladder.errors import InputError
from wordladder.jobs.kernels.letters import MARKS
from wordladder.library.graph_games import GraphGames
from wordladder.library.inputs import (
    GraphRequest,
    Inputs,
    ListOptions,
    MoveNames,
    Path,
    RouteRules,
    StartRules,
    parse_moves,
    parse_spelling,
)
from wordladder.pages.picture import draw
from wordladder.readers.entries import Reading
from wordladder.readers.lists import word_list_of
from wordladder.readers.source import Source
from wordladder.search.answers import Answer
from wordladder.search.solver import steps_in
from wordladder.search.spec import GraphSpec
from wordladder.search.words import in_memory

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Graph(GraphGames):
    """Words, and the moves between them. Make one with a class method; threads can share it.

    Neighbours are found as searches need them. Words are taken in any letter case, unless the
    graph was made with `keep_case`.

    >>> graph = Graph.from_words(["cat", "cot", "cog", "dog"])
    >>> graph.ladder("cat", "dog")
    ['cat', 'cot', 'cog', 'dog']
    """

    def __init__(self, _spec: GraphSpec, _open: Callable[[Path], Source] = Source.of, /) -> None:
        if not isinstance(_spec, GraphSpec):
            raise TypeError("make a Graph with from_file, from_words, bundled or load")
        super().__init__(_spec, _open)

    @classmethod
    def from_file(
        cls,
        path: Path,
        *more_paths: Path,
        **options: Unpack[ListOptions],
    ) -> Graph:
        """Reads word lists into memory: files, folders or globs, in any form that `-d` takes.

        The options are the command line's. `on_skip` is called with each row of `words --skipped`.
        """
        return cls(Inputs(GraphRequest.of([path, *more_paths], None, options)).graph())

    @classmethod
    def from_words(
        cls,
        words: Iterable[str] | Mapping[str, float],
        *,
        moves: MoveNames = "change",
        strip_accents: bool = False,
        keep_symbols: bool = False,
        keep_case: bool = False,
        letters: str = MARKS,
    ) -> Graph:
        """Takes words, or a mapping of words to counts, and cleans them as it would a file's."""
        if isinstance(words, str):
            raise InputError("from_words takes many words; for a file's name use from_file")
        spelling = parse_spelling(
            strip_accents=strip_accents,
            keep_symbols=keep_symbols,
            keep_case=keep_case,
            letters=letters,
        )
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
        return cls(Inputs(GraphRequest(moves=moves, length=length, max_length=max_length)).graph())

    @classmethod
    def load(cls, path: Path, *, frequencies: Path | None = None) -> Graph:
        """Opens what `wordladder build` stored, with the moves that it was built for."""
        return cls(Inputs(GraphRequest.of([], path, {"frequencies": frequencies})).graph())

    def __reduce__(self) -> tuple[type[Graph], tuple[GraphSpec]]:
        """A copy, as for a process pool, takes the words and finds its neighbours again."""
        return type(self), (GraphSpec(in_memory(self._spec.words), self._spec.moves),)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._solver.fold(word) in self._spec.words

    def __iter__(self) -> Iterator[str]:
        return iter(self._spec.words)

    def __len__(self) -> int:
        return len(self._spec.words)

    def neighbors(self, word: str, **rules: Unpack[StartRules]) -> list[str]:
        """The words one move away, sorted. Raises UnknownWord."""
        return list(self.reach(word, steps=1, **rules))

    def reach(
        self, word: str, *, steps: int | None = None, **rules: Unpack[StartRules]
    ) -> dict[str, int]:
        """Every reachable word with its steps, or only those at `steps`. Raises UnknownWord."""
        return steps_in(self._solver.reach(word, self._solver.rules(**rules)), steps)

    def ladder(
        self, start: str, end: str, *, prefer_common: bool = False, **rules: Unpack[RouteRules]
    ) -> list[str]:
        """The first shortest ladder. Raises LengthMismatch, UnknownWord or NoLadder."""
        asked = self._solver.rules(prefer_common=prefer_common, only_first=True, **rules)
        answer = self._solver.solve(start, end, asked)
        if answer.ladder is None:
            raise answer._error()
        return answer.ladder

    def distance(self, start: str, end: str, **rules: Unpack[RouteRules]) -> int:
        """The steps of a shortest ladder. Raises as `ladder` does."""
        return len(self.ladder(start, end, **rules)) - 1

    def all_ladders(self, start: str, end: str, **rules: Unpack[RouteRules]) -> Iterator[list[str]]:
        """Every shortest ladder, lazily and sorted; none if there is no ladder."""
        return self._answer(start, end, rules).all_ladders()

    def count_ladders(self, start: str, end: str, **rules: Unpack[RouteRules]) -> int:
        """How many shortest ladders there are, without listing them; 0 if there is none."""
        return self._answer(start, end, rules).count

    def draw(
        self,
        start: str,
        end: str,
        *,
        format: Literal["svg", "dot"] = "svg",
        prefer_common: bool = False,
        **rules: Unpack[RouteRules],
    ) -> str:
        """All the shortest ladders as one picture. Raises as `ladder` does.

        `prefer_common` gives heavy lines to the ladder that `ladder` would then choose.
        """
        asked = self._solver.rules(prefer_common=prefer_common, **rules)
        return draw(self._solver.solve(start, end, asked), format, prefer_common)

    def to_networkx(self) -> Any:
        """The whole graph as a `networkx.Graph`. Needs the extra `networkx`."""
        try:
            import networkx
        except ImportError:
            raise InputError("in the checkout, run pip install '.[networkx]'") from None

        graph = networkx.Graph()
        graph.add_nodes_from(self)
        for word in self:
            graph.add_edges_from((word, near) for near in self._search.neighbours_of(word))
        return graph

    def _answer(self, start: str, end: str, rules: RouteRules) -> Answer:
        answer = self._solver.solve(start, end, self._solver.rules(**rules))
        if answer._is_error:
            raise answer._error()
        return answer
