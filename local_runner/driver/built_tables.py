"""Tables that jobs build from a word list. On one machine, each length is checked and cached."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from wordladder.driver.by_length import split_by_length
from wordladder.driver.checks import Totals, check_adjacency, check_components, linked_words
from wordladder.driver.density import check_size
from wordladder.driver.graph_tables import ADJACENCY, COMPONENTS, GraphTables
from wordladder.engines.base import Engine
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.forks import no_fork
from wordladder.jobs.adjacency import AdjacencyJob
from wordladder.jobs.kernels.records import digest, records_in
from wordladder.search.spec import GraphSpec
from wordladder.search.words import WordList
from wordladder.store.cache import Cache
from wordladder.store.work_folders import WorkFolder


class BuiltTables(GraphTables):
    def __init__(
        self,
        spec: GraphSpec,
        engine: Engine,
        work_folder: WorkFolder | None,
        cache: Cache | None,
        allow_huge: bool,
    ) -> None:
        super().__init__(spec, engine, work_folder)
        self._cache, self._allow_huge = cache, allow_huge
        self._ready: dict[str, dict[int, Dataset]] = {ADJACENCY: {}, COMPONENTS: {}}
        self._family_digests: dict[int, str] = {}
        self._linked: dict[int, Totals] = {}  # by length, for a table that was checked in this run

    def get(self, table: str, lengths: Sequence[int]) -> list[Dataset]:
        if missing := self._not_cached(table, self.lengths_joined_to(lengths)):
            build = self._build_adjacency if table == ADJACENCY else self._build_components
            build(self.lengths_joined_to(missing))
        return list(dict.fromkeys(self._ready[table][length] for length in lengths))

    def prepare(self, lengths: Sequence[int]) -> None:
        self.get(ADJACENCY, lengths)

    def has_labels(self, lengths: Sequence[int]) -> bool:
        return not self._not_cached(COMPONENTS, lengths)

    def _not_cached(self, table: str, lengths: Sequence[int]) -> list[int]:
        """Takes what it can from the cache, and gives the lengths that must still be built."""
        ready = self._ready[table]
        for length in lengths:
            if self._cache and length not in ready:
                key, copy = self._key(table, length), self.engine.scratch.new_path(table)
                if self._cache.get(key, copy):
                    ready[length] = Dataset(key, [copy])
        return [length for length in lengths if length not in ready]

    def jobs_to_build(self, table: str, lengths: Sequence[int]) -> list[JobSpec]:
        with no_fork:
            from wordladder.driver import component_passes
        lengths = self._not_cached(table, self.lengths_joined_to(lengths)) if lengths else []
        if not lengths:
            return []
        if table == ADJACENCY:
            return [self._adjacency_job(lengths)]
        job = self._components_job(lengths, [])
        is_one_pass = component_passes.fits_one_task(self._largest_family(lengths))
        return [job] if is_one_pass else component_passes.forecast(job)

    def _adjacency_job(self, lengths: list[int]) -> JobSpec:
        size = self.size(lengths)
        check_size(self.spec.words.origin.name, size, self._allow_huge)
        shuffled = size.key_bytes + size.graph_bytes
        return self._job("adjacency", AdjacencyJob, [], shuffled, lengths)

    def _build_adjacency(self, lengths: list[int]) -> None:
        job = self._adjacency_job(lengths)
        inputs = self._words_for_job(lengths)
        self._build(ADJACENCY, lengths, replace(job, inputs=inputs))
        for dataset in inputs:
            self.engine.scratch.discard(dataset)

    def _words_for_job(self, lengths: list[int]) -> list[Dataset]:
        if isinstance(words := self.spec.words, WordList):
            listed = chain.from_iterable(map(words.of_length, lengths))
            return [self.engine.scratch.write("words", listed)]
        with no_fork:
            from wordladder.driver.stored_tables import ChunkDatasets
            from wordladder.store.stored_words import StoredWords
        assert isinstance(words, StoredWords)
        return ChunkDatasets(words.parts, self.engine).of_lengths(lengths)

    def _components_job(self, lengths: list[int], graph: list[Dataset]) -> JobSpec:
        with no_fork:
            from wordladder.driver.component_passes import held_bytes
            from wordladder.jobs.components import ComponentsJob
        job = self._job("components", ComponentsJob, graph, self.size(lengths).graph_bytes, lengths)
        return replace(job, task_bytes=held_bytes(self._largest_family(lengths)))

    def _largest_family(self, lengths: list[int]) -> int:
        counts = list(map(self.spec.words.count, lengths))
        return max(counts) if self.spec.moves.keep_length else sum(counts)

    def _build_components(self, lengths: list[int]) -> None:
        with no_fork:
            from wordladder.driver import component_passes
        graph = self.get(ADJACENCY, lengths)
        # What a cluster built is not split by length, so it may hold more than was asked for.
        lengths = [n for n, dataset in self._ready[ADJACENCY].items() if dataset in graph]
        size, job = self.size(lengths), self._components_job(lengths, graph)
        if component_passes.fits_one_task(self._largest_family(lengths)):
            self._build(COMPONENTS, lengths, job)
            return
        word_bytes = size.graph_bytes // (size.words + 2 * size.edges)
        self._build(
            COMPONENTS,
            lengths,
            job,
            lambda: component_passes.contract(
                self.engine, self.checkpoints, graph, size.graph_bytes, word_bytes
            ),
        )

    def _job(
        self, name: str, job_class: type, inputs: list[Dataset], size: int, lengths: list[int]
    ) -> JobSpec:
        settings, detail = ["--moves", str(self.spec.moves)], f"{self.size(lengths).words:,} words"
        return JobSpec(f"{name} job", job_class, inputs, size, settings, detail=detail)

    def _build(
        self,
        table: str,
        lengths: list[int],
        job: JobSpec,
        instead: Callable[[], JobSpec] | None = None,
    ) -> None:
        def read(output: Dataset, is_trusted: bool) -> tuple[Dataset, Mapping[int, list[str]]]:
            if self.engine.remote and is_trusted:
                return output, {}
            return output, self._checked_by_length(table, self.engine.fetch(output), lengths)

        built, by_length = self.checkpoints.run_or_resume(job, read, instead)
        if self.engine.remote:
            self._ready[table].update(dict.fromkeys(lengths, built))
            return
        if len(lengths) > 1:
            self.engine.scratch.discard(built)
        for length, files in by_length.items():
            self._ready[table][length] = dataset = Dataset(self._key(table, length), files)
            if self._cache:
                self._cache.put(dataset.key, files)

    def _checked_by_length(
        self, table: str, files: list[str], lengths: list[int]
    ) -> dict[int, list[str]]:
        by_length = {lengths[0]: files}
        if len(lengths) > 1:
            split = split_by_length(records_in(files), lengths, self.engine.scratch)
            by_length = {length: [path] for length, path in split.items()}
        for length, paths in by_length.items():
            if table == ADJACENCY:
                self._linked[length] = check_adjacency(records_in(paths), self.spec.words, length)
                continue
            linked = self._linked.get(length) or linked_words(
                self.records(ADJACENCY, [length]), length
            )
            check_components(records_in(paths), linked)
        return by_length

    def _key(self, table: str, length: int) -> str:
        """A length's table depends on all the words of its family."""
        family = length if self.spec.moves.keep_length else 0
        if family not in self._family_digests:
            self._family_digests[family] = self.spec.words.digest(self.lengths_joined_to([length]))
        return digest(table, length, self.spec.moves, self._family_digests[family])
