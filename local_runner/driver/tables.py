"""The graph as the jobs read it: an adjacency table and a components table for each word length.

A table comes from the stored graph, or else from the cache, or else from its job.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from wordladder.driver.by_length import split_by_length
from wordladder.driver.checkpoints import Checkpoints
from wordladder.driver.checks import check_table
from wordladder.driver.density import Estimate, added_up, check_size, estimate
from wordladder.engines.base import Engine
from wordladder.engines.job_spec import Dataset, JobSpec, digest
from wordladder.engines.scratch import Scratch
from wordladder.errors import CheckFailed
from wordladder.graph.memory_search import MemorySearch
from wordladder.graph.spec import GraphSpec
from wordladder.jobs.adjacency import AdjacencyJob
from wordladder.jobs.checksum import ChecksumJob
from wordladder.jobs.components import ComponentsJob
from wordladder.jobs.kernels.records import records_in
from wordladder.locations import is_uri
from wordladder.store.cache import Cache
from wordladder.store.graphs import StoredGraph, StoredSpec, table_name
from wordladder.store.shelf import copy_records
from wordladder.store.work_folders import WorkFolder

ADJACENCY, COMPONENTS = "adjacency", "components"


class Tables:
    def __init__(
        self,
        spec: GraphSpec,
        engine: Engine,
        work_folder: WorkFolder | None,
        cached: Cache | None,
        allow_huge: bool,
    ) -> None:
        self.spec, self.engine = spec, engine
        self._stored = spec.stored if isinstance(spec, StoredSpec) else None
        self.checkpoints = Checkpoints(engine, work_folder, self._confirm_stored_graph)
        self._cache, self._allow_huge = cached, allow_huge
        self._ready: dict[str, dict[int, Dataset]] = {ADJACENCY: {}, COMPONENTS: {}}
        self.memory_search = MemorySearch(spec)  # only for auditing work that is not trusted
        self._estimate = cache(lambda length: estimate(spec, length))
        self._content = cache(self._digest_of_family)

    def lengths_joined_to(self, lengths: Iterable[int]) -> list[int]:
        return sorted(set(lengths)) if self.spec.moves.keep_length else self.spec.words.lengths

    def size(self, lengths: Iterable[int]) -> Estimate:
        return added_up(map(self._estimate, lengths))

    def get(self, table: str, lengths: Sequence[int]) -> list[Dataset]:
        """The datasets with these lengths. One that a cluster built may have other lengths too."""
        if missing := self._find(table, self.lengths_joined_to(lengths)):
            self._build(table, self.lengths_joined_to(missing))
        return list(dict.fromkeys(self._ready[table][length] for length in lengths))

    def has(self, table: str, lengths: Sequence[int]) -> bool:
        """Whether `get` would need no job to build anything."""
        return bool(self._stored) or not self._find(table, lengths)

    def files(self, table: str, lengths: Sequence[int]) -> list[str]:
        wanted = self.get(table, lengths)
        if absent := [dataset for dataset in wanted if not dataset.files]:
            try:
                for dataset in absent:
                    self.engine.fetch(dataset)
            finally:
                self._confirm_stored_graph()
        return [path for dataset in wanted for path in dataset.files]

    def _confirm_stored_graph(self) -> None:
        """Jobs read a graph on a cluster where it lies, and a build may replace it at any time."""
        if self._stored and is_uri(self._stored.location):
            self._stored.confirm_unchanged()

    def _find(self, table: str, lengths: Sequence[int]) -> list[int]:
        """Looks in the stored graph or the cache. Gives the lengths that must still be built."""
        ready = self._ready[table]
        missing = [length for length in lengths if length not in ready]
        if missing and self._stored:
            ready.update(self._from_stored(self._stored, table, missing))
        elif self._cache:
            for length in missing:
                key, copy = self._key(table, length), self.engine.scratch.new_path(table)
                if self._cache.get(key, copy):
                    ready[length] = Dataset(key, [copy])
        return [length for length in missing if length not in ready]

    def _from_stored(
        self, graph: StoredGraph, table: str, lengths: list[int]
    ) -> dict[int, Dataset]:
        """Release 1.0.0 could store a table with words missing, so the records are counted too."""
        names = {length: table_name(table, length) for length in lengths}
        found = {n: Dataset(digest(name, graph.checksums[name])) for n, name in names.items()}
        if is_uri(graph.location):
            for length, dataset in found.items():
                dataset.uris = [f"{graph.location}/{names[length]}"]
            size = self.size(lengths).graph_bytes
            job = JobSpec("checksum job", ChecksumJob, [*found.values()], size, ["--count"])
            # Not through the work folder: a sum from an earlier run says nothing of the files now.
            with graph.reading():
                sums = dict(records_in(self.engine.fetch(self.engine.submit(job))))
                graph.check(names.values(), int(sums.get("checksum", 0)))
            if table == ADJACENCY and int(sums.get("records", 0)) != self.size(lengths).words:
                raise graph.damaged(f"{' or '.join(names.values())} lacks words")
            return found
        for length, name in names.items():
            found[length].files = [copy := self.engine.scratch.new_path(table)]
            with graph.reading():
                graph.check([name], copy_records([f"{graph.location}/{name}"], copy))
            try:
                self._check(table, length, copy)
            except CheckFailed as failure:
                raise graph.damaged(failure.cause) from None
        return found

    def _check(self, table: str, length: int, path: str) -> None:
        """The adjacency table has every word, and the components table those with a neighbour."""
        words = self.spec.words.of_length(length)
        if table == COMPONENTS:
            graph = records_in(self.files(ADJACENCY, [length]))
            words = [word for word, neighbours in graph if neighbours and len(word) == length]
        check_table(table, [word for word, _ in records_in([path])], words)

    def checked_by_length(
        self, table: str, files: list[str], lengths: Sequence[int], scratch: Scratch
    ) -> Mapping[int, str]:
        split = split_by_length(records_in(files), lengths, scratch)
        for length, path in split.items():
            self._check(table, length, path)
        return split

    def _build(self, table: str, lengths: list[int]) -> None:
        size, moves = self.size(lengths), ["--moves", str(self.spec.moves)]
        engine, scratch = self.engine, self.engine.scratch
        if table == ADJACENCY:
            check_size(self.spec.words.origin.name, size, self._allow_huge)
            words = (word for length in lengths for word in self.spec.words.of_length(length))
            inputs = [scratch.write("words", words)]
            job = JobSpec(
                "adjacency job", AdjacencyJob, inputs, size.key_bytes + size.graph_bytes, moves
            )
        else:
            inputs = self.get(ADJACENCY, lengths)
            lengths = [n for n, dataset in self._ready[ADJACENCY].items() if dataset in inputs]
            job = JobSpec("components job", ComponentsJob, inputs, size.graph_bytes, moves)

        def read(output: Dataset, is_trusted: bool) -> tuple[Dataset, Mapping[int, str]]:
            if engine.remote and is_trusted:
                return output, {}
            return output, self.checked_by_length(table, engine.fetch(output), lengths, scratch)

        built, split = self.checkpoints.run_or_resume(
            replace(job, detail=f"{size.words:,} words"), read
        )
        if engine.remote:
            self._ready[table].update(dict.fromkeys(lengths, built))
            return
        scratch.discard(built)
        for length, path in split.items():
            self._ready[table][length] = dataset = Dataset(self._key(table, length), [path])
            if self._cache:
                self._cache.put(dataset.key, dataset.files)

    def _key(self, table: str, length: int) -> str:
        family = length if self.spec.moves.keep_length else 0
        return digest(table, length, self.spec.moves, self._content(family))

    def _digest_of_family(self, family: int) -> str:
        words = self.spec.words
        return digest("\n".join(words.of_length(family) if family else words))
