"""The `Search` that runs jobs. It chooses each pair's plan: rounds, or a search by component."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence, Set

from wordladder.driver.batches import batches
from wordladder.driver.checks import check_all_met
from wordladder.driver.levels import AvoidFile
from wordladder.driver.rounds import find_ladders, find_levels
from wordladder.driver.tables import Tables
from wordladder.errors import InputError
from wordladder.forks import no_fork
from wordladder.graph.search import Apart, Found, Pair, Plan

# With this many pairs, the components job saves more rounds than it costs.
_MANY_PAIRS = 200


class PipelineSearch:
    def __init__(self, tables: Tables, plan: Plan) -> None:
        self.tables, self._plan = tables, plan
        self._avoid_file: AvoidFile | None = None

    def ladders(self, pairs: Sequence[Pair], avoid: Set[str]) -> Found:
        if not pairs:
            return {}
        tables, avoid_file = self.tables, self._file_of(avoid) if avoid else None
        wants_labels = len(pairs) >= _MANY_PAIRS or self._plan == "components"
        if not (
            wants_labels or tables.has_labels(tables.lengths_joined_to(len(a) for a, _ in pairs))
        ):
            return self._by_rounds(pairs, avoid_file)

        # Pairs in different components need no search at all.
        labels = tables.labels_of({word for pair in pairs for word in pair})
        together = {
            (a, b): labels[a] for a, b in pairs if a in labels and labels[a] == labels.get(b)
        }
        found: Found = {}
        if together and wants_labels and self._plan != "rounds":
            found = self._by_components(together, avoid_file)
        found |= self._by_rounds([pair for pair in together if pair not in found], avoid_file)
        if not avoid:
            check_all_met(found)
        for pair in pairs:
            if pair not in together:
                found[pair] = Apart(aloof=next((w for w in pair if w not in labels), None))
        return found

    def levels(self, word: str) -> Iterator[Collection[str]]:
        return find_levels(self.tables, word)

    def _by_rounds(self, pairs: Sequence[Pair], avoid: AvoidFile | None) -> Found:
        found: Found = {}
        for batch in batches(self.tables, pairs):
            found |= find_ladders(self.tables, batch, avoid)
        return found

    def _by_components(self, labels: dict[Pair, str], avoid: AvoidFile | None) -> Found:
        """Answers the pairs whose components fit in a task."""
        with no_fork:
            from wordladder.driver.component_plan import most_words_in_component, search_components

        tables, fitting = self.tables, {}
        lengths = {len(start) for start, _ in labels}
        most = {n: most_words_in_component(tables, tables.lengths_joined_to([n])) for n in lengths}
        for (start, end), label in labels.items():
            _, component, size = label.split("\t")
            if int(size) <= most[len(start)]:
                fitting[start, end] = component
            elif self._plan == "components":
                raise InputError(
                    f"the component of {start} has {int(size):,} words, and a task can hold about "
                    f"{most[len(start)]:,}; use --plan rounds, or leave out --plan"
                )
        return search_components(tables, fitting, avoid) if fitting else {}

    def _file_of(self, avoid: Set[str]) -> AvoidFile:
        """The latest file is kept, so that all the batches of a stream share one upload."""
        scratch, latest = self.tables.engine.scratch, self._avoid_file
        if latest and latest.words == avoid:
            return latest
        if latest:
            scratch.discard(latest.dataset)
        self._avoid_file = AvoidFile(frozenset(avoid), scratch.write("avoid", sorted(avoid)))
        return self._avoid_file
