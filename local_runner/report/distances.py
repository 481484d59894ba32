"""The distances from chosen starts to chosen ends. One job measures a batch of the starts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from wordladder.driver.checks import check_count
from wordladder.driver.graph_files import GraphFiles
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.jobs.chosen_distances import ChosenDistancesJob
from wordladder.jobs.kernels.distance_rows import steps_in
from wordladder.jobs.kernels.graph_records import Label
from wordladder.jobs.kernels.records import records_in
from wordladder.report.planning import BITS_TO_LIST, Census, blocks_job
from wordladder.text import counted


class DistanceTable:
    """The starts all differ, and so do the ends. A word that is not in the list has no ladders."""

    def __init__(self, graph: GraphFiles, starts: list[str], ends: list[str]) -> None:
        self._graph, self.starts, self.ends = graph, starts, ends
        spec, thresholds = graph.spec, graph.driver.thresholds
        self.unknown = spec.words.unknown({*starts, *ends})
        of_starts, of_ends = (
            spec.lengths_joined_to(spec.lengths_of(words)) for words in (starts, ends)
        )
        self._lengths = sorted(set(of_starts) & set(of_ends))
        self._per_job = max(thresholds.distances_per_job // max(len(ends), 1), 1)
        self._firsts = range(0, len(starts), self._per_job)

    def plan(self) -> list[JobSpec]:
        """Each length's words are taken to be in its largest component."""
        graph, sources = self._graph, min(len(self.starts), len(self.ends), self._per_job)
        if not self._lengths:
            return []
        job = self._job(set(map(graph.likely_component, self._lengths)), sources)
        return [*graph.plan(self._lengths, with_labels=True), *[job] * len(self._firsts)]

    def rows(self) -> Iterator[tuple[str, list[int]]]:
        """Each start, with its steps to every end, or -1 where there is no ladder."""
        self._graph.driver.say_how_long("the distances", self.plan())
        self._graph.build(self._lengths, with_labels=True)
        end_labels, place_of_end = self._labels(self.ends), _places(self.ends)
        for number, first in enumerate(self._firsts, 1):
            starts = self.starts[first : first + self._per_job]
            sides = [(starts, self._labels(starts)), (self.ends, end_labels)]
            # A search costs more with each source, so the fewer words are the sources.
            matrix: Iterable[list[int]]
            if len(starts) < len(self.ends):
                matrix = map(list, zip(*self._measure(*sides[1], *sides[0], number), strict=True))
            else:
                matrix = self._measure(*sides[0], *sides[1], number)
            for start, row in zip(starts, matrix, strict=True):
                if start in place_of_end and start not in self.unknown:
                    row[place_of_end[start]] = 0  # no job sees a word without neighbours
                yield start, row

    def _labels(self, words: Sequence[str]) -> dict[str, Label]:
        """Of the words that have a neighbour, and a length that both starts and ends have."""
        length, lengths = self._graph.spec.words.letters.length, set(self._lengths)
        wanted = {word for word in words if word not in self.unknown and length(word) in lengths}
        labels = self._graph.labels_of(wanted)
        return {word: labels[word] for word in words if word in labels}

    def _measure(
        self,
        words: list[str],
        word_labels: dict[str, Label],
        sources: list[str],
        source_labels: dict[str, Label],
        number: int,
    ) -> list[list[int]]:
        """A row for each word, and a column for each source."""
        graph, driver = self._graph, self._graph.driver
        words_in = Counter(word_labels.values())
        # In this order, the sources of a block stand together.
        searched = sorted((label, word) for word, label in source_labels.items() if words_in[label])
        if not searched:
            return [[-1] * len(sources) for _ in words]
        sources_in = Counter(label for label, _ in searched)
        place_of = _places(word for _, word in searched)

        def read(output: Dataset) -> tuple[Dataset, list[list[int]]]:
            # A row has the searched sources, and then one place that stands for all the others.
            rows = {word: [-1] * (len(searched) + 1) for word in words}
            for word, value in records_in(driver.engine.fetch(output)):
                first, _, steps = value.partition("\t")
                rows[word][place_of[first] : place_of[first] + len(steps)] = steps_in(steps)
            found = sum(len(row) - row.count(-1) for row in rows.values())
            pairs = sum(count * words_in[label] for label, count in sources_in.items())
            check_count(job.title, "distances", found, pairs)
            places = [place_of.get(source, -1) for source in sources]
            return output, [list(map(rows.pop(word).__getitem__, places)) for word in words]

        lengths = graph.spec.lengths_of(label.component for label in sources_in)
        with driver.scratch.subfolder() as scratch:
            job = replace(
                self._job(sources_in, max(sources_in.values())),
                inputs=graph.datasets(graph.spec.lengths_joined_to(lengths), with_labels=True),
                piece=(number, len(self._firsts)),
            ).with_side_files(
                sources=scratch.write("sources", (f"{w}\t{of.component}" for of, w in searched)),
                words=scratch.write("words", word_labels),
            )
            output, matrix = driver.run_or_resume(job, read)
        driver.scratch.discard(output)
        return matrix

    def _job(self, components: Iterable[Label], sources: int) -> JobSpec:
        census = Census(components, self._graph.spec.moves)
        job = blocks_job(
            self._graph, census, "distances job", ChosenDistancesJob, BITS_TO_LIST, None, sources
        )
        detail = f"{counted(len(self.starts), 'start')} and {counted(len(self.ends), 'end')}"
        return replace(job, detail=detail, advice="Use `pairs`, which holds no whole component")


def _places(words: Iterable[str]) -> dict[str, int]:
    return {word: place for place, word in enumerate(words)}
