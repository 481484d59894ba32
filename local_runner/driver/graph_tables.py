"""The graph as the jobs read it: an adjacency table and a components table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from sys import intern

from wordladder.driver.checkpoints import Checkpoints
from wordladder.driver.density import Estimate, added_up, estimate
from wordladder.engines.base import Engine
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.jobs.kernels.records import Record, records_in
from wordladder.search.memory_search import MemorySearch
from wordladder.search.spec import GraphSpec
from wordladder.store.work_folders import WorkFolder

ADJACENCY, COMPONENTS = "adjacency", "components"
_MOST_LABELS_HELD = 200_000


class GraphTables(ABC):
    """`built_tables.py` makes them with jobs, and `stored_tables.py` reads a stored graph."""

    def __init__(self, spec: GraphSpec, engine: Engine, work_folder: WorkFolder | None) -> None:
        self.spec, self.engine = spec, engine
        self.checkpoints = Checkpoints(engine, work_folder, self._confirm_input)
        self.memory_search = MemorySearch(spec)  # only for auditing work that is not trusted
        self._sizes: dict[int, Estimate] = {}
        self._held_labels: tuple[list[int], dict[str, str]] = [], {}

    @abstractmethod
    def get(self, table: str, lengths: Sequence[int]) -> list[Dataset]:
        """Datasets with the words of these lengths. They may have other lengths too."""

    def prepare(self, lengths: Sequence[int]) -> None:  # noqa: B027
        """Says that rounds will need these lengths, so that one job can build them all."""

    def has_labels(self, lengths: Sequence[int]) -> bool:
        """Whether the components are known without running a job."""
        return True

    def jobs_to_build(self, table: str, lengths: Sequence[int]) -> list[JobSpec]:
        """The jobs that `get` would run, without their input."""
        return []

    def edges(self, lengths: Sequence[int]) -> int | None:
        """The exact number, if it is known without reading the graph."""
        return None

    def both(self, lengths: Sequence[int]) -> list[Dataset]:
        return list(dict.fromkeys([*self.get(ADJACENCY, lengths), *self.get(COMPONENTS, lengths)]))

    def adjacency_of(self, words: Collection[str]) -> tuple[list[Dataset], int]:
        """Datasets with at least these words' neighbours, and about how many bytes they have."""
        lengths = sorted(set(map(len, words)))
        return self.get(ADJACENCY, lengths), self.size(lengths).graph_bytes

    def records(self, table: str, lengths: Sequence[int]) -> Iterator[Record]:
        """The table's records, read on this machine."""
        datasets = self.get(table, lengths)
        return records_in([path for dataset in datasets for path in self.engine.fetch(dataset)])

    def components(self, lengths: Sequence[int]) -> Iterator[tuple[str, int]]:
        """The first word and the size of each component that has an edge."""
        for word, label in self.records(COMPONENTS, lengths):
            _, component, size = label.split("\t")
            if component == word:
                yield word, int(size)

    def labels_of(self, words: Collection[str]) -> dict[str, str]:
        """The label of each of these words that has a neighbour, and perhaps of other words."""
        lengths = self.lengths_joined_to(map(len, words))
        if sum(map(self.spec.words.count, lengths)) > _MOST_LABELS_HELD:
            return {
                word: label for word, label in self.records(COMPONENTS, lengths) if word in words
            }
        if self._held_labels[0] != lengths:  # the next batch will usually need the same
            labels = {word: intern(label) for word, label in self.records(COMPONENTS, lengths)}
            self._held_labels = lengths, labels
        return self._held_labels[1]

    def lengths_joined_to(self, lengths: Iterable[int]) -> list[int]:
        """The lengths that a ladder can reach from words of these lengths."""
        return sorted(set(lengths)) if self.spec.moves.keep_length else self.spec.words.lengths

    def size(self, lengths: Collection[int]) -> Estimate:
        for length in set(lengths) - self._sizes.keys():
            self._sizes[length] = self._size_of_length(length)
        return added_up(self._sizes[length] for length in lengths)

    def _size_of_length(self, length: int) -> Estimate:
        return estimate(self.spec, length)

    def _confirm_input(self, failure: str) -> None:  # noqa: B027
        """Is called after each job, with its error if it failed. Raises if its input was bad."""
