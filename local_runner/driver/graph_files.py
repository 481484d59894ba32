"""The graph as jobs read it: an adjacency table and a components table, for each word length.

A stored graph has both already, in chunks. Any other graph is built by two jobs, and on one machine
each length is then checked and cached.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from wordladder.driver import checks
from wordladder.driver.driver import Driver
from wordladder.driver.sizes import Estimate, added_up, batch_count, check_density, estimate
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.errors import CheckFailed
from wordladder.jobs.adjacency import AdjacencyJob
from wordladder.jobs.components import ComponentsJob
from wordladder.jobs.contraction import ContractionJob
from wordladder.jobs.joining import JoiningJob
from wordladder.jobs.kernels.graph_records import Label, Vertex
from wordladder.jobs.kernels.groups import CHARACTERS_JOINED
from wordladder.jobs.kernels.records import Record, digest, records_in
from wordladder.jobs.labelling import LabellingJob
from wordladder.jobs.support.graph_job import STORED_LENGTHS
from wordladder.search.spec import GraphSpec
from wordladder.store.parts import Parts
from wordladder.store.stored_words import StoredWords

ADJACENCY, COMPONENTS = "adjacency", "components"
_JOINED_BYTES_PER_WORD = 300
_MOST_LABELS_HELD = 200_000
# With a larger share of the words in the frontier, nearly every chunk has one of them.
_SMALL_FRONTIER = 1 / 30

# A pass removes a good share of the nodes, so no graph needs nearly so many.
_MOST_PASSES = 100


class GraphFiles:
    """Call `build` for some lengths before asking for their datasets or records."""

    def __init__(self, spec: GraphSpec, driver: Driver) -> None:
        self.spec, self.driver = spec, driver
        self.job_settings = ["--moves", str(spec.moves), *spec.words.letters.job_settings]
        words = spec.words
        # The words job's output has parts too, but no edges. Only a whole graph is `stored`.
        self._parts = words.parts if isinstance(words, StoredWords) else None
        self.stored = words if isinstance(words, StoredWords) and words.stored_edges else None
        driver.stored_graph = self._parts.folder if self._parts else None
        self._built: dict[str, dict[int, Dataset]] = {ADJACENCY: {}, COMPONENTS: {}}
        self._linked: dict[int, checks.Totals] = {}  # the words with a neighbour, by length
        self._chunks: dict[int, Dataset] = {}  # by length
        self._frontier_chunks: list[Dataset] = []
        self._planned_lengths: list[int] = []
        self._sizes: dict[int, Estimate] = {}
        self._digests: dict[tuple[int, ...], str] = {}  # by the lengths of a family
        self._held_labels: tuple[list[int], dict[str, Label]] = [], {}

    def plan(self, lengths: Sequence[int], with_labels: bool) -> list[JobSpec]:
        """The jobs that `build` would run."""
        jobs = []
        if missing := self._missing(ADJACENCY, lengths):
            jobs.append(self._adjacency_job(missing))
        if with_labels and (missing := self._missing(COMPONENTS, lengths)):
            job = self._components_job(missing)
            jobs += _plan_contraction(job) if self._needs_contraction(missing) else [job]
        return jobs

    def build(self, lengths: Sequence[int], with_labels: bool) -> None:
        """Runs the jobs for whichever of these lengths are not stored, cached or built already."""
        self.driver.say_how_long("building the graph", self.plan(lengths, with_labels))
        if missing := self._missing(ADJACENCY, lengths):
            job, words = self._adjacency_job(missing), self._word_datasets(missing)
            self._run(ADJACENCY, missing, replace(job, inputs=words))
            if not self._parts:  # chunks are kept for later jobs
                self.driver.scratch.discard(words[0])
        if with_labels and (missing := self._missing(COMPONENTS, lengths)):
            graph = self.datasets(missing)
            # What a cluster built is not split by length, so it may hold more than was asked for.
            missing = [n for n, dataset in self._built[ADJACENCY].items() if dataset in graph]
            job, size = replace(self._components_job(missing), inputs=graph), self.size(missing)
            word_bytes = size.graph_bytes // (size.words + 2 * size.edges)
            last_job = None
            if self._needs_contraction(missing):
                last_job = partial(_contract, self.driver, job, word_bytes)
            self._run(COMPONENTS, missing, job, last_job)

    def has_labels(self, lengths: Sequence[int]) -> bool:
        """Whether the components are known without running a job."""
        return not self._missing(COMPONENTS, lengths)

    def datasets(self, lengths: Sequence[int], with_labels: bool = False) -> list[Dataset]:
        """The input for a job that reads these lengths. It may have other lengths too."""
        if self.stored:
            return self._chunk_datasets(self.stored.parts, lengths)
        tables = [ADJACENCY, COMPONENTS] if with_labels else [ADJACENCY]
        return list(dict.fromkeys(self._built[table][n] for table in tables for n in lengths))

    def datasets_around(self, words: Collection[str]) -> tuple[list[Dataset], int]:
        """The input for a round from these words, and about how many bytes it has.

        On one machine, a small frontier gets only the chunks of a stored graph that hold it.
        """
        lengths, engine = self.spec.lengths_of(words), self.driver.engine
        size = self.size(lengths)
        is_small = len(words) < _SMALL_FRONTIER * size.words
        if not (self.stored and is_small) or self.stored.is_remote or engine.remote:
            return self.datasets(lengths), size.graph_bytes
        for dataset in self._frontier_chunks:
            self.driver.scratch.discard(dataset)
        parts = self.stored.parts
        chunks = parts.chunks_with(words, self.stored.letters)
        self._frontier_chunks = [self._copied(parts.digest(lengths), chunks)]
        return self._frontier_chunks, engine.size_of(self._frontier_chunks[0])

    def records(self, table: str, lengths: Sequence[int]) -> Iterator[Record]:
        """One table's records, read on this machine. They may have other lengths too."""
        if self.stored:
            vertices = chain.from_iterable(map(self.stored.vertices, lengths))
            if table == ADJACENCY:
                return ((each.word, each.neighbours) for each in vertices)
            return ((each.word, each.label_text) for each in vertices if each.component)
        datasets = dict.fromkeys(self._built[table][length] for length in lengths)
        return records_in([path for each in datasets for path in self.driver.engine.fetch(each)])

    def components(self, lengths: Sequence[int]) -> Iterator[Label]:
        """Each component that has an edge."""
        if self.stored:
            return chain.from_iterable(map(self.stored.components, lengths))
        labels = ((word, Label.of(text)) for word, text in self.records(COMPONENTS, lengths))
        return (label for word, label in labels if label.component == word)

    def labels_of(self, words: Collection[str]) -> dict[str, Label]:
        """The label of each of these words that has a neighbour, and perhaps of other words."""
        if self.stored:
            vertices = map(Vertex.of, self.stored.lines_of(words))
            return {each.word: Label.of(each.label_text) for each in vertices if each.component}
        lengths = self.spec.lengths_joined_to(self.spec.lengths_of(words))
        records = self.records(COMPONENTS, lengths)
        if sum(map(self.spec.words.count, lengths)) > _MOST_LABELS_HELD:
            return {word: Label.of(text) for word, text in records if word in words}
        if self._held_labels[0] != lengths:  # the next batch will usually need the same
            self._held_labels = lengths, {word: Label.of(text) for word, text in records}
        return self._held_labels[1]

    def size(self, lengths: Collection[int]) -> Estimate:
        """Exact for a stored graph."""
        for length in set(lengths) - self._sizes.keys():
            if self.stored:
                stored = self.stored.parts.contents.lengths[length]
                self._sizes[length] = Estimate(stored.words, stored.edge_ends // 2, stored.size)
            else:
                self._sizes[length] = estimate(self.spec, length)
        return added_up(self._sizes[length] for length in lengths)

    def edge_count(self) -> int | None:
        """The exact number of edges, which only a stored graph knows without being read."""
        if not self.stored:
            return None
        contents = self.stored.parts.contents.lengths
        return sum(contents[length].edge_ends for length in self.stored.lengths) // 2

    def family_size(self, length: int) -> Estimate:
        return self.size(self.spec.lengths_joined_to([length]))

    def likely_component(self, length: int) -> Label:
        """For a dry run: the largest component of a length's family, under a made-up name."""
        first = self.spec.lengths_joined_to([length])[0]
        return Label(
            self.spec.words.letters.gap.join("?" * first),
            self.family_size(length).largest_component,
        )

    def _missing(self, table: str, lengths: Sequence[int]) -> list[int]:
        """Takes what it can from the cache, and gives the lengths that a job must build."""
        built, lengths = self._built[table], self.spec.lengths_joined_to(lengths)
        if self.stored:
            return []
        for length in set(lengths) - built.keys() if self.driver.cache else ():
            if cached := self.driver.from_cache(self._key(table, length)):
                built[length] = cached
        return self.spec.lengths_joined_to(set(lengths) - built.keys())

    def _key(self, table: str, length: int) -> str:
        """A length's table depends on all the words of its family."""
        family = tuple(self.spec.lengths_joined_to([length]))
        if family not in self._digests:
            self._digests[family] = self.spec.words.digest(family)
        return digest(
            table, length, self.spec.moves, self.spec.words.letters.name, self._digests[family]
        )

    def _adjacency_job(self, lengths: list[int]) -> JobSpec:
        size, driver = self.size(lengths), self.driver
        if lengths != self._planned_lengths:  # a job is planned and then run, with one note
            name = self.spec.words.origin.name
            check_density(name, size, driver.thresholds, driver.engine.allows_huge)
            self._planned_lengths = lengths
        # An insertion has a key for each letter, where the other moves have one or two in all.
        keys = 2 if self.spec.moves.keep_length else 2 + max(lengths)
        job = self._job("adjacency job", AdjacencyJob, keys * size.graph_bytes, size)
        return job.with_settings("--batches", str(batch_count(size.graph_bytes, driver.thresholds)))

    def _components_job(self, lengths: list[int]) -> JobSpec:
        size = self.size(lengths)
        held = min(self._largest_family(lengths), self.driver.thresholds.words_joined_per_task)
        job = self._job("components job", ComponentsJob, size.graph_bytes, size)
        return replace(job, task_bytes=_JOINED_BYTES_PER_WORD * held)

    def _job(self, title: str, job_class: type, shuffled: int, size: Estimate) -> JobSpec:
        detail = f"{'about ' * bool(self.spec.words.sample)}{size.words:,} words"
        return JobSpec(title, job_class, [], shuffled, self.job_settings, detail=detail)

    def _largest_family(self, lengths: list[int]) -> int:
        return max(self.family_size(length).words for length in lengths)

    def _needs_contraction(self, lengths: list[int]) -> bool:
        return self._largest_family(lengths) > self.driver.thresholds.words_joined_per_task

    def _run(
        self,
        table: str,
        lengths: list[int],
        job: JobSpec,
        last_job: Callable[[], JobSpec] | None = None,
    ) -> None:
        """A table on a cluster stays there, and is checked only when it is stored."""
        driver = self.driver
        if driver.engine.remote:
            output = driver.run_or_resume(job, lambda output: output, last_job)
            self._built[table] |= dict.fromkeys(lengths, output)
            return
        output, files = driver.run_or_resume(
            job, lambda output: (output, self._checked(table, output.files, lengths)), last_job
        )
        if len(lengths) > 1:
            driver.scratch.discard(output)
        for length in lengths:
            self._built[table][length] = Dataset(key := self._key(table, length), files[length])
            driver.to_cache(key, files[length])

    def _checked(self, table: str, files: list[str], lengths: list[int]) -> dict[int, list[str]]:
        """Splits a job's output by length, and checks that each word has its one record."""
        by_length = {lengths[0]: files}
        if len(lengths) > 1:
            try:
                split = self.driver.scratch.split(
                    records_in(files), self.spec.words.letters.length, lengths
                )
            except KeyError as error:
                raise CheckFailed(
                    f"a job wrote words of {error} letters, which it was not given"
                ) from None
            by_length = {length: [path] for length, path in split.items()}
        for length, paths in by_length.items():
            if table == ADJACENCY:
                linked = checks.check_adjacency(records_in(paths), self.spec.words, length)
                self._linked[length] = linked
            else:
                graph = self.records(ADJACENCY, [length])
                linked = self._linked.get(length) or checks.linked_words(graph)
                checks.check_components(records_in(paths), linked)
        return by_length

    def _word_datasets(self, lengths: list[int]) -> list[Dataset]:
        if self._parts:
            return self._chunk_datasets(self._parts, lengths)
        words = chain.from_iterable(map(self.spec.words.of_length, lengths))
        return [self.driver.scratch.write("words", words)]

    def _chunk_datasets(self, parts: Parts, lengths: Sequence[int]) -> list[Dataset]:
        """Tasks read parts on a cluster where they lie. Parts on this machine are copied."""
        if parts.uri:
            only = STORED_LENGTHS, ",".join(map(str, lengths))
            return [Dataset(parts.digest(lengths), uris=[parts.uri], reader_args=only)]
        for length in set(lengths) - self._chunks.keys():
            self._chunks[length] = self._copied(
                parts.digest([length]), parts.chunks_of_length(length)
            )
        return [self._chunks[length] for length in lengths]

    def _copied(self, key: str, chunks: Iterable[bytes]) -> Dataset:
        with open(path := self.driver.scratch.new_path("chunks"), "wb") as file:
            file.writelines(chunks)
        return Dataset(key, [path], reader_args=(STORED_LENGTHS, "all"))


def _plan_contraction(components_job: JobSpec) -> list[JobSpec]:
    """The jobs that take the place of the components job. The number of passes is not known yet."""
    in_passes = replace(
        components_job, detail="in each of a few passes, the first being the largest"
    )
    passes = [replace(in_passes, title=f"{name} job") for name in ("joining", "contraction")]
    return [*passes, replace(components_job, title="labelling job")]


def _contract(driver: Driver, components_job: JobSpec, word_bytes: int) -> JobSpec:
    """Runs the passes of `jobs/contraction.py`, and gives the job that makes labels of them.

    No pass is kept in the work folder. What a pass writes depends on how its input was split, so
    passes from two attempts could not be mixed.
    """
    most_links = driver.thresholds.words_joined_per_task
    graph, size = components_job.inputs, components_job.size
    batches = ["--batches", str(batch_count(2 * size, driver.thresholds))]
    joined = ["--characters", str(min(CHARACTERS_JOINED, most_links * word_bytes))]
    members: list[Dataset] = []
    for number in range(1, _MOST_PASSES + 1):
        settings, title = batches if members else [*batches, "--first"], f"joining job {number}"
        leaders = driver.run(JobSpec(title, JoiningJob, members or graph, size, settings + joined))
        leader_bytes = driver.engine.size_of(leaders)
        links = leader_bytes // (2 * word_bytes)
        inputs = [leaders, *members]
        size, detail = leader_bytes + (size if members else 0), f"about {links:,} links"
        if links <= most_links:
            return JobSpec("labelling job", LabellingJob, inputs, size, settings, detail=detail)
        title = f"contraction job {number}"
        members = [
            driver.run(JobSpec(title, ContractionJob, inputs, size, settings, detail=detail))
        ]
        size = driver.engine.size_of(members[0])
        for dataset in inputs:
            driver.scratch.discard(dataset)
    raise CheckFailed(f"the components were not found in {_MOST_PASSES} passes")
