"""The search within this process. It serves `Graph`, the games and `-r memory`, and runs no job."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from functools import lru_cache
from itertools import chain, filterfalse, groupby
from typing import TYPE_CHECKING

from wordladder.jobs.kernels.batches import in_shares
from wordladder.jobs.kernels.bfs import NeighboursOf, levels_from, shortest_ladders
from wordladder.jobs.kernels.first_ladders import array_search, first_ladders
from wordladder.jobs.kernels.ladders import Ladders, Pair
from wordladder.jobs.kernels.linking import kinds_of, linked
from wordladder.search.neighbours import Neighbours
from wordladder.search.search import Apart, Found, Rules, Search
from wordladder.search.spec import GraphSpec

if TYPE_CHECKING:
    from wordladder.jobs.kernels.arrays.search import ArraySearch


# A graph with more text than this would take over a gigabyte as arrays.
_MOST_CHARACTERS = 100_000_000
_MOST_STORED_REMEMBERED = 75_000


class MemorySearch(Search):
    """It uses NumPy only with `may_import`, since a child forked during an import can hang."""

    def __init__(self, spec: GraphSpec, may_import: bool = False) -> None:
        self._spec, self._may_import = spec, may_import
        self.neighbours_of: NeighboursOf = Neighbours(spec.words, spec.moves).__getitem__
        if stored := spec.words.stored_edges:
            self.neighbours_of = lru_cache(_MOST_STORED_REMEMBERED)(stored.neighbours_of)
        self._arrays: tuple[object, ArraySearch | None] = None, None

    def ladders_in_batches(
        self, batches: Iterable[Sequence[Pair]], rules: Rules
    ) -> Iterator[Found]:
        return (self._search(pairs, rules.avoid, rules.only_first) for pairs in batches)

    def levels(self, seeds: Set[str], avoid: Set[str]) -> Iterator[Collection[str]]:
        return levels_from(self._avoiding(avoid), *seeds)

    def _avoiding(self, avoid: Set[str]) -> NeighboursOf:
        def allowed_neighbours_of(word: str) -> list[str]:
            return [near for near in self.neighbours_of(word) if near not in avoid]

        return allowed_neighbours_of if avoid else self.neighbours_of

    def _search(self, pairs: Sequence[Pair], avoid: Set[str], only_first: bool) -> Found:
        def family(pair: Pair) -> int:
            return self._spec.moves.family(pair[0])

        found = Found()
        # Taking one family at a time keeps its words in the processor's cache.
        for _, of_family in groupby(sorted(pairs, key=family), family):
            some, near = list(of_family), self._avoiding(avoid)
            results: Iterable[tuple[int, Ladders | list[str] | None]]
            if not only_first:
                results = enumerate(shortest_ladders(near, *pair) for pair in some)
            elif arrays := self._arrays_for(some, avoid):
                near, results = arrays.neighbours_of, enumerate(arrays.first_ladders(some))
            else:
                results = first_ladders(near, some)
            for at, each in results:
                found[some[at]] = each or Apart(next(filterfalse(near, some[at]), None))
        return found

    def _arrays_for(self, pairs: Sequence[Pair], avoid: Set[str]) -> ArraySearch | None:
        """The pairs are of one family. Its arrays are kept for the next batch."""
        spec, (kept_for, arrays) = self._spec, self._arrays
        lengths = spec.lengths_joined_to(spec.lengths_of(pairs[0]))
        if kept_for == (lengths, avoid):
            return arrays

        def lines() -> list[str] | None:
            self._arrays = (lengths, avoid), None
            return _adjacency_lines(spec, lengths)

        words = sum(map(spec.words.count, lengths))
        if not self._may_import or words * lengths[-1] > _MOST_CHARACTERS // 4:
            return None
        if arrays := array_search(words, len(pairs), lines, avoid):
            self._arrays = (lengths, avoid), arrays
        return arrays


def _adjacency_lines(spec: GraphSpec, lengths: Sequence[int]) -> list[str] | None:
    """Each word of a family with its neighbours. None if that is too much text to hold."""

    def held(lines: Iterable[str]) -> list[str] | None:
        share = next(in_shares(lines, _MOST_CHARACTERS))
        return share if sum(map(len, share)) < _MOST_CHARACTERS else None

    if stored := spec.words.stored_edges:
        return held(chain.from_iterable(map(stored.lines_of_length, lengths)))
    lines = held(chain.from_iterable(map(spec.words.of_length, lengths)))
    for kind in kinds_of(spec.moves):
        lines = lines and held(map("\t".join, linked(lines, kind, spec.words.letters)))
    return lines
