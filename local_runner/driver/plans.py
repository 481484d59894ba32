"""The `Search` that runs jobs. It chooses each pair's plan: rounds, or a search by component."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from itertools import chain, islice

from wordladder.backlog import Backlog
from wordladder.driver import batches as round_batches
from wordladder.driver.checks import check_all_met
from wordladder.driver.graph_tables import GraphTables
from wordladder.driver.levels import AvoidFile
from wordladder.driver.rounds import find_ladders, find_levels
from wordladder.forks import no_fork
from wordladder.jobs.kernels.ladders import Pair
from wordladder.search.search import Apart, Found, Plan, Search

# With this many pairs, the components job saves more rounds than it costs.
_MANY_PAIRS = 200
# How many batches share each job but the first. That has one, so that the first answers come soon.
_BATCHES_A_JOB = 100

# Pairs that are in no one component, each with the first of its words that has no neighbours.
_Separated = dict[Pair, str | None]


def wants_labels(plan: Plan, pairs: int) -> bool:
    return plan == "components" or pairs >= _MANY_PAIRS


def is_by_components(plan: Plan, pairs: int) -> bool:
    return plan != "rounds" and wants_labels(plan, pairs)


def groups_of(batches: Iterable[Sequence[Pair]]) -> Iterator[Iterator[Sequence[Pair]]]:
    """The batches that share a job. An empty batch ends a group, since the input has paused.

    What is not taken from a group goes to the next.
    """

    def up_to_a_pause(group: Iterable[Sequence[Pair]]) -> Iterator[Sequence[Pair]]:
        for batch in group:
            yield batch
            if not batch:
                return

    rest = iter(batches)
    for number, first in enumerate(rest):
        size = _BATCHES_A_JOB if number else 1
        yield up_to_a_pause(chain([first], islice(rest, size - 1)))


class PipelineSearch(Search):
    def __init__(self, tables: GraphTables, plan: Plan) -> None:
        self.tables, self._plan = tables, plan
        self._avoid_file: AvoidFile | None = None

    def ladders_in_batches(
        self, batches: Iterable[Sequence[Pair]], avoid: Set[str], only_first: bool
    ) -> Iterator[Found]:
        avoid_file = self._file_of(avoid)
        for group in groups_of(batches):
            first = next(group)
            if is_by_components(self._plan, len(first)):
                yield from self._by_components(chain([first], group), avoid_file, only_first)
            else:
                yield self._by_rounds(first, avoid_file)

    def levels(self, word: str, avoid: Set[str]) -> Iterator[Collection[str]]:
        return find_levels(self.tables, word, self._file_of(avoid))

    def _by_rounds(self, pairs: Sequence[Pair], avoid: AvoidFile | None) -> Found:
        tables = self.tables
        lengths = tables.lengths_joined_to(len(start) for start, _ in pairs)
        if not pairs or not (wants_labels(self._plan, len(pairs)) or tables.has_labels(lengths)):
            return self._rounds(pairs, avoid)
        together, apart = self._by_labels(pairs)
        return _joined(self._rounds(list(together), avoid), apart, avoid)

    def _by_components(
        self, batches: Iterable[Sequence[Pair]], avoid: AvoidFile | None, only_first: bool
    ) -> Iterator[Found]:
        """The pairs of a component that is too large for a task are left to rounds."""
        with no_fork:
            from wordladder.driver.component_plan import search_components

        def fitting_pairs(pairs: Sequence[Pair]) -> dict[Pair, str]:
            together, apart = self._by_labels(pairs)
            too_large = self._too_large(together)
            waiting.put((apart, too_large))
            for pair in too_large:
                del together[pair]
            return together

        with Backlog[tuple[_Separated, list[Pair]]]() as waiting:
            for found in search_components(
                self.tables, map(fitting_pairs, batches), avoid, only_first
            ):
                apart, too_large = waiting.take()
                yield _joined(found | self._rounds(too_large, avoid), apart, avoid)

    def _by_labels(self, pairs: Sequence[Pair]) -> tuple[dict[Pair, str], _Separated]:
        """The label of each pair that is in one component. The other pairs need no search."""
        labels = self.tables.labels_of(set(chain.from_iterable(pairs))) if pairs else {}
        together, apart = dict[Pair, str](), _Separated()
        for pair in pairs:
            label, other = labels.get(pair[0]), labels.get(pair[1])
            if label and label == other:
                together[pair] = label
            else:
                apart[pair] = None if label and other else pair[bool(label)]
        return together, apart

    def _too_large(self, labels: dict[Pair, str]) -> list[Pair]:
        with no_fork:
            from wordladder.driver.component_plan import most_words_in_component, too_large_for_task

        large = set()
        for label in dict.fromkeys(labels.values()):
            _, component, size = label.split("\t")
            lengths = self.tables.lengths_joined_to([len(component)])
            if int(size) <= (most := most_words_in_component(self.tables, lengths)):
                continue
            if self._plan == "components":
                start = next(pair[0] for pair in labels if labels[pair] == label)
                raise too_large_for_task(start, int(size), most)
            large.add(label)
        return [pair for pair, label in labels.items() if label in large] if large else []

    def _rounds(self, pairs: Sequence[Pair], avoid: AvoidFile | None) -> Found:
        found: Found = {}
        for batch in round_batches.batches(self.tables, pairs):
            found |= find_ladders(self.tables, batch, avoid)
        return found

    def _file_of(self, avoid: Set[str]) -> AvoidFile | None:
        """The latest file is kept, so that all the batches of a stream share one upload."""
        if not avoid:
            return None
        scratch, latest = self.tables.engine.scratch, self._avoid_file
        if latest and latest.words == avoid:
            return latest
        if latest:
            scratch.discard(latest.dataset)
        self._avoid_file = AvoidFile(frozenset(avoid), scratch.write("avoid", sorted(avoid)))
        return self._avoid_file


def _joined(searched: Found, apart: _Separated, avoid: AvoidFile | None) -> Found:
    if not avoid:
        check_all_met(searched)
    return searched | {pair: Apart(aloof) for pair, aloof in apart.items()}
