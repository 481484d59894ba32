"""The driver's loop. It runs the frontier job, round after round, until the searches meet.

Each pair is searched from both its ends at once. A round moves every search one step, so a ladder
of d steps takes d / 2 rounds, rounded up. The words that a round reaches are called a level.

Two searches meet on a word that both have reached. Walking back from there through the levels, to
the start and to the end, gives every shortest ladder. `Tables` is the graph, as the jobs read it.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence, Set

from wordladder.driver.assembly import assemble
from wordladder.driver.batches import batches, split_by_component
from wordladder.driver.checks import check_all_met
from wordladder.driver.levels import AvoidFile, Levels
from wordladder.driver.searches import Searches
from wordladder.driver.tables import Tables
from wordladder.graph.search import Found, Pair


def find_ladders(tables: Tables, pairs: Sequence[Pair], avoid: AvoidFile | None) -> Found:
    """Seeds the searches, advances them until they meet, and assembles the ladders."""
    searches = Searches(pairs)
    with Levels(tables, searches.seeds(), avoid) as levels:
        while searches.running:
            levels.advance(searches.running)  # one run of the frontier job
            searches.stop_those_that_met(levels.frontier, levels.previous, levels.depth)
            searches.stop_those_exhausted(levels.frontier, levels.depth)
        return assemble(searches, levels.files, tables.spec.moves) | searches.apart


class PipelineSearch:
    """The `Search` that runs jobs."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._avoid_file: AvoidFile | None = None

    def ladders(self, pairs: Sequence[Pair], avoid: Set[str]) -> Found:
        together, apart = split_by_component(self.tables, pairs)
        found: Found = {}
        for batch in batches(self.tables, together):
            found |= find_ladders(self.tables, batch, self._file_of(avoid) if avoid else None)
        if apart is not None and not avoid:  # the components are known, so every pair must meet
            check_all_met(found)
        return found | (apart or {})

    def levels(self, word: str) -> Iterator[Collection[str]]:
        only_search = 1
        with Levels(self.tables, {word: only_search}) as levels:
            while levels.frontier:
                yield levels.frontier
                levels.advance(only_search)

    def _file_of(self, avoid: Set[str]) -> AvoidFile:
        """The latest file is kept, so that all the batches of a stream share one upload."""
        scratch, latest = self.tables.engine.scratch, self._avoid_file
        if latest and latest.words == avoid:
            return latest
        if latest:
            scratch.discard(latest.dataset)
        self._avoid_file = AvoidFile(frozenset(avoid), scratch.write("avoid", sorted(avoid)))
        return self._avoid_file
