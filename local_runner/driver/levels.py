"""The levels of one set of searches, and the run of the frontier job that adds the next one."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace

from wordladder.driver.checks import checked_level
from wordladder.driver.graph_files import GraphFiles
from wordladder.driver.searches import Level
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.errors import CheckFailed
from wordladder.jobs.frontier import FrontierJob
from wordladder.jobs.kernels.records import records_in
from wordladder.text import counted

# Each part of a level is a file that must be sent to every task of the next two rounds.
_MOST_PARTS = 8
_BYTES_PER_WORD = 130
_SURELY_FITS_BYTES = 10_000_000


def round_job(title: str, size: int, frontier_words: int, mask_bits: int) -> JobSpec:
    """A mapper holds the frontier, and about as many words again that it has reached."""
    return JobSpec(
        title,
        FrontierJob,
        [],
        size,
        most_reducers=_MOST_PARTS,
        task_bytes=2 * frontier_words * (_BYTES_PER_WORD + mask_bits // 7),
        advice="Ask for fewer pairs at a time, use `solve` and not `reach`",
    )


class Levels:
    """A context manager. Every level is kept in files, and the last two also in memory.

    The driver decides when to stop by reading the levels. It does not use the job's counters,
    because EMR returns those too late.
    """

    def __init__(self, graph: GraphFiles, seeds: Level, avoid: Dataset | None = None) -> None:
        self._graph, self._engine, self._avoid = graph, graph.driver.engine, avoid
        lines = (f"{word}\t{mask:x}" for word, mask in seeds.items())
        self._datasets = [self._engine.scratch.write("seeds", lines)]
        self.frontier: Level = seeds
        self.previous: Level = {}
        # In every round but its last, a search reaches a word that it has not visited.
        lengths = graph.spec.lengths_joined_to(graph.spec.lengths_of(seeds))
        self._most_rounds = sum(map(graph.spec.words.count, lengths))

    @property
    def depth(self) -> int:
        """The rounds so far, which is how many steps the frontier is from the seeds."""
        return len(self._datasets) - 1

    @property
    def files(self) -> list[list[str]]:
        """The files of each level, from level 0 on."""
        return [dataset.files for dataset in self._datasets]

    def advance(self, searches: int) -> None:
        """Runs one round, which moves the searches in the mask one step."""
        if self.depth >= self._most_rounds:
            raise CheckFailed(f"a search ran more rounds than {self._most_rounds:,} words can need")

        def read(output: Dataset) -> tuple[Dataset, Level]:
            self._check_fits(files := self._engine.fetch(output), searches)
            return output, checked_level(records_in(files), self.frontier, self.previous, searches)

        output, level = self._graph.driver.run_or_resume(self._round(searches), read)
        self._datasets.append(output)
        self.previous, self.frontier = self.frontier, level

    def _round(self, searches: int) -> JobSpec:
        words = [word for word, mask in self.frontier.items() if mask & searches]
        graph, graph_bytes = self._graph.datasets_around(words)
        latest, previous = self._datasets[-1], self._datasets[-2] if self.depth else None
        avoid = self._avoid
        # Every mapper reads all the side files, so little of that work is shared by adding mappers.
        side_bytes = sum(map(self._engine.size_of, filter(None, [latest, previous, avoid])))
        size, title = graph_bytes + side_bytes // 10, f"round {self.depth + 1}"
        return replace(
            round_job(title, size, len(self.frontier), searches.bit_length()),
            inputs=graph,
            settings=["--searches", f"{searches:x}"],
            detail=f"frontier of {counted(len(words), 'word')}, {searches.bit_count()} searching",
        ).with_side_files(frontier=latest, previous=previous, avoid=avoid)

    def _check_fits(self, level: Sequence[str], searches: int) -> None:
        """Refuses a level that no mapper could hold, before the driver tries to hold it."""
        if sum(map(os.path.getsize, level)) > _SURELY_FITS_BYTES:
            words = sum(1 for _ in records_in(level))
            job = round_job(f"round {self.depth + 2}", 0, words, searches.bit_length())
            self._engine.check_fits(replace(job, detail=f"frontier of {words:,} words"))

    def __enter__(self) -> Levels:
        return self

    def __exit__(self, *_: object) -> None:
        for dataset in self._datasets:
            self._engine.scratch.discard(dataset)
