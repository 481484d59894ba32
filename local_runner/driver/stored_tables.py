"""Tables that come from a stored graph."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain

from wordladder.driver.checks import check_adjacency, check_components, linked_words
from wordladder.driver.density import Estimate
from wordladder.driver.graph_tables import ADJACENCY, COMPONENTS, GraphTables
from wordladder.engines.base import Engine
from wordladder.engines.job_spec import Dataset
from wordladder.errors import CheckFailed
from wordladder.jobs.kernels.chunks import DAMAGED
from wordladder.jobs.kernels.records import Record, digest, records_in
from wordladder.jobs.support.graph_job import STORED_LENGTHS
from wordladder.search.spec import GraphSpec
from wordladder.store.format_1 import Format1Spec
from wordladder.store.parts import Parts
from wordladder.store.stored_words import StoredSpec
from wordladder.store.work_folders import WorkFolder

# With a larger share of the words in the frontier, nearly every chunk has one of them.
_SMALL_FRONTIER = 1 / 30


class ChunkDatasets:
    """Stored parts as input for jobs. Tasks read parts on a cluster where they lie."""

    def __init__(self, parts: Parts, engine: Engine) -> None:
        self._parts, self._engine = parts, engine
        self._made: dict[tuple[int, ...], Dataset] = {}

    def of_lengths(self, lengths: Sequence[int]) -> list[Dataset]:
        if self._parts.uri:
            return [self._of(tuple(lengths))]
        return [self._of((length,)) for length in lengths]

    def with_words(self, words: Collection[str]) -> list[Dataset]:
        """Only the chunks that have these words. The keys are those of the whole lengths."""
        return [
            self._copied((n,), self._parts.chunks_with(word for word in words if len(word) == n))
            for n in sorted(set(map(len, words)))
        ]

    def _of(self, lengths: tuple[int, ...]) -> Dataset:
        if lengths not in self._made:
            chunks = () if self._parts.uri else self._parts.chunks_of_length(lengths[0])
            self._made[lengths] = self._copied(lengths, chunks)
        return self._made[lengths]

    def _copied(self, lengths: tuple[int, ...], chunks: Iterable[bytes]) -> Dataset:
        dataset = Dataset(self._parts.digest(lengths))
        if self._parts.uri:
            dataset.uris = [self._parts.uri]
            dataset.reader_args = STORED_LENGTHS, ",".join(map(str, lengths))
        else:
            dataset.reader_args = STORED_LENGTHS, "all"
            dataset.files = [self._engine.scratch.new_path("chunks")]
            with open(dataset.files[0], "wb") as file:
                file.writelines(chunks)
        return dataset


class StoredTables(GraphTables):
    """Format 2. Each chunk holds both tables, and is verified by whoever reads it."""

    def __init__(self, spec: StoredSpec, engine: Engine, work_folder: WorkFolder | None) -> None:
        super().__init__(spec, engine, work_folder)
        self._words, self._parts = spec.words, spec.words.parts
        self._datasets = ChunkDatasets(self._parts, engine)
        self._latest_choice: list[Dataset] = []

    def get(self, table: str, lengths: Sequence[int]) -> list[Dataset]:
        return self._datasets.of_lengths(lengths)

    def adjacency_of(self, words: Collection[str]) -> tuple[list[Dataset], int]:
        for dataset in self._latest_choice:
            self.engine.scratch.discard(dataset)
        is_small = len(words) < _SMALL_FRONTIER * self.size(set(map(len, words))).words
        if self._parts.uri or self.engine.remote or not is_small:
            return super().adjacency_of(words)
        self._latest_choice = chosen = self._datasets.with_words(words)
        return chosen, sum(map(self.engine.size_of, chosen))

    def records(self, table: str, lengths: Sequence[int]) -> Iterator[Record]:
        for length in lengths:
            for vertex in self._words.vertices(length):
                if table == ADJACENCY:
                    yield vertex.word, vertex.neighbours
                elif vertex.component:
                    yield vertex.word, vertex.label

    def components(self, lengths: Sequence[int]) -> Iterator[tuple[str, int]]:
        return chain.from_iterable(map(self._words.components, lengths))

    def labels_of(self, words: Collection[str]) -> dict[str, str]:
        vertices = filter(None, map(self._words.vertex, words))
        return {vertex.word: vertex.label for vertex in vertices if vertex.component}

    def edges(self, lengths: Sequence[int]) -> int:
        return sum(self._parts.contents.lengths[length].edge_ends for length in lengths) // 2

    def _size_of_length(self, length: int) -> Estimate:
        stored = self._parts.contents.lengths[length]
        return Estimate(stored.words, stored.edge_ends // 2, stored.size)

    def _confirm_input(self, failure: str) -> None:
        if self._parts.uri:
            self._parts.folder.confirm_unchanged()
        if DAMAGED in failure:
            raise self._parts.folder.damaged("a chunk has the wrong checksum")


class Format1Tables(GraphTables):
    """Format 1. The driver copies each table and checks it, so jobs never read the graph itself."""

    def __init__(self, spec: Format1Spec, engine: Engine, work_folder: WorkFolder | None) -> None:
        super().__init__(spec, engine, work_folder)
        self._graph = spec.graph
        self._ready: dict[tuple[str, int], Dataset] = {}

    def get(self, table: str, lengths: Sequence[int]) -> list[Dataset]:
        for length in lengths:
            if (table, length) not in self._ready:
                self._ready[table, length] = self._checked_copy(table, length)
        return [self._ready[table, length] for length in lengths]

    def _checked_copy(self, table: str, length: int) -> Dataset:
        """Release 1.0.0 could store a table with words missing, under a valid checksum."""
        name, copy = f"{table}-{length}.tsv", self.engine.scratch.new_path(table)
        self._graph.copy(name, copy)
        try:
            if table == COMPONENTS:
                linked = linked_words(self.records(ADJACENCY, [length]), length)
                check_components(records_in([copy]), linked)
            else:
                check_adjacency(records_in([copy]), self.spec.words, length)
        except CheckFailed as failure:
            raise self._graph.folder.damaged(failure.cause) from None
        return Dataset(digest(name, self._graph.checksums[name]), [copy])


def stored_tables(spec: GraphSpec, engine: Engine, work_folder: WorkFolder | None) -> GraphTables:
    if isinstance(spec, Format1Spec):
        return Format1Tables(spec, engine, work_folder)
    assert isinstance(spec, StoredSpec)
    return StoredTables(spec, engine, work_folder)
