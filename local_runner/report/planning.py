"""Works out how large a report is, and makes its jobs with blocks that fit their tasks."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from math import ceil, log
from typing import NamedTuple

from wordladder.driver.driver import Driver
from wordladder.driver.graph_files import GraphFiles
from wordladder.driver.sizes import Estimate, batch_count
from wordladder.engines.job_spec import JobSpec
from wordladder.errors import InputError
from wordladder.exports.folders import check_format
from wordladder.jobs.all_pairs import FRINGE_SEARCHES_PER_SOURCE, AllPairsJob
from wordladder.jobs.csv_table import CsvTableJob
from wordladder.jobs.kernels.graph_records import Label
from wordladder.jobs.kernels.moves import Moves
from wordladder.jobs.kernels.records import digest
from wordladder.jobs.support.blocks import BLOCK_SIZE, block_count
from wordladder.jobs.table import TableJob
from wordladder.report.figures import Sample

# A block is made smaller if a task would take more than this.
_WANTED_TASK_BYTES, _WANTED_TASK_SECONDS = 2_000_000_000, 200
_SMALLEST_BLOCK = 512
_MOST_PARTS = 2000
# The bits that a task holds for each word and source: two levels, and for a table its planes too.
_BITS_TO_SUM, BITS_TO_LIST = 2, 10
# One core's time to search one source over one edge for one level, to take a word through a block,
# and to write a row of the table.
_SECONDS_PER_BIT, _SECONDS_PER_WORD, _SECONDS_PER_ROW = 1.3e-10, 15e-6, 2e-7
# What is shuffled for a word of a block, besides its neighbours.
_BYTES_PER_WORD = 120


class Wishes(NamedTuple):
    """The options of `report`."""

    table_format: str | None
    block_size: int | None
    sample: Sample | None

    @staticmethod
    def of(
        table: str | None, block_size: int | None, sample: int | None, seed: int | str | None
    ) -> Wishes:
        if table:
            check_format(table, "csv", "parquet")
        if block_size is not None and block_size < 1:
            raise InputError("block_size must be a number from 1")
        if sample is None:
            if seed is not None:
                raise InputError("--seed goes with --sample")
            return Wishes(table, block_size, None)
        if sample < 2:
            raise InputError("--sample must be at least 2")
        if table:
            raise InputError(
                "--table lists every pair, and --sample measures only some; leave one out, "
                "or use `distances` for the pairs of chosen words"
            )
        return Wishes(table, block_size, Sample(sample, "0" if seed is None else str(seed)))


class Census:
    """Counts the components that have an edge, by family and size, without holding them."""

    def __init__(self, components: Iterable[Label], moves: Moves, is_exact: bool = True) -> None:
        self.is_exact = is_exact
        self.sizes: dict[int, Counter[int]] = defaultdict(Counter)  # family -> size -> components
        self.components = self.words = self.pairs = 0
        self.pair_bytes = 0  # of one word for each pair
        self.largest_in: dict[int, Label] = {}  # by family
        for label in components:
            self.sizes[family := moves.family(label.component)][label.size] += 1
            self.components += 1
            self.words += label.size
            self.pairs += (pairs := label.size * (label.size - 1) // 2)
            self.pair_bytes += pairs * (len(label.component.encode()) + 1)
            if label.size >= (largest := self.largest_in.get(family, label)).size:
                self.largest_in[family] = _largest([label, largest])
        self.largest = _largest(self.largest_in.values())

    def words_in(self, family: int) -> int:
        """How many words of a family have a neighbour."""
        return sum(size * components for size, components in self.sizes[family].items())


def _largest(labels: Iterable[Label]) -> Label:
    """Among components of equal size, the one with the first name."""
    return min(labels, key=lambda label: (-label.size, label.component), default=Label("", 0))


def plan_report(graph: GraphFiles, wishes: Wishes) -> list[JobSpec]:
    """If the components are not at hand, their sizes are estimated."""
    words = graph.spec.words
    building = graph.plan(words.lengths, with_labels=True)
    is_exact = not (building or words.is_remote)
    labels = (
        graph.components(words.lengths)
        if is_exact
        else set(map(graph.likely_component, words.lengths))
    )
    return [*building, *report_jobs(graph, Census(labels, graph.spec.moves, is_exact), wishes)]


def report_jobs(graph: GraphFiles, census: Census, wishes: Wishes) -> list[JobSpec]:
    """The all-pairs job, and the table job if there is to be a table.

    A job that is known not to fit is refused here, before the first one starts.
    """
    table_format, block_size, sample = wishes

    most_sources = sample.sources if sample else census.largest.size

    def job(title: str, job_class: type, bits: int) -> JobSpec:
        return blocks_job(graph, census, title, job_class, bits, block_size, most_sources)

    measuring = job("all-pairs job", AllPairsJob, _BITS_TO_SUM)
    if sample and census.largest.size > most_sources:
        # A seed may be any text. A digest of it passes through every engine's quoting.
        seed = digest(sample.seed.encode(errors="backslashreplace"))
        # The fringe's block is taken to use half of its searches.
        fringe = measuring.key_seconds * FRINGE_SEARCHES_PER_SOURCE / 2
        measuring = replace(
            measuring.with_settings("--sample", str(most_sources), "--seed", seed),
            detail=f"{measuring.detail}, from at most {most_sources:,} sources in each",
            core_seconds=measuring.core_seconds + fringe,
            key_seconds=fringe,
        )
    jobs = [measuring]
    if table_format:
        table = job("table job", CsvTableJob if table_format == "csv" else TableJob, BITS_TO_LIST)
        seconds = table.core_seconds + _SECONDS_PER_ROW * census.pairs
        table = replace(
            table,
            size=table.size + census.pairs,
            core_seconds=seconds,
            key_seconds=table.key_seconds * seconds / (table.core_seconds or 1),
        )
        parts = min(census.pairs // graph.driver.thresholds.table_rows_per_part + 1, _MOST_PARTS)
        jobs.append(table.in_parts(parts) if table.csv_header else table.with_settings("--compact"))
    for each in jobs if census.is_exact else ():
        graph.driver.engine.check_fits(each)
    return jobs


def blocks_job(
    graph: GraphFiles,
    census: Census,
    title: str,
    job_class: type,
    bits: int,
    block_size: int | None,
    most_sources: int,
) -> JobSpec:
    """A job that searches each component from all its words, or else from `most_sources`."""
    words, (name, largest) = graph.spec.words, census.largest

    def task_bytes(sources: int) -> int:
        held = largest and graph.family_size(words.letters.length(name)).held_bytes_per_word
        # An integer takes four bytes for thirty bits.
        return largest * (held + min(sources, largest, most_sources) * bits * 4 // 30)

    def task_seconds(sources: int) -> float:
        return largest and _seconds(
            graph.family_size(words.letters.length(name)), largest, min(sources, largest), 1
        )

    per_block = block_size or BLOCK_SIZE
    while not block_size and per_block > _SMALLEST_BLOCK:
        if (
            task_bytes(per_block) <= _WANTED_TASK_BYTES
            and task_seconds(per_block) <= _WANTED_TASK_SECONDS
        ):
            break
        per_block //= 2

    graph_bytes, shuffled, seconds = 0, 0, 0.0
    for family, label in census.largest_in.items():
        family_size = graph.family_size(words.letters.length(label.component))
        graph_bytes += family_size.graph_bytes
        word_bytes = _BYTES_PER_WORD + 2 * family_size.graph_bytes // family_size.words
        for size, components in census.sizes[family].items():
            blocks = block_count(sources := min(size, most_sources), per_block)
            shuffled += components * blocks * size * word_bytes
            seconds += components * _seconds(family_size, size, sources, blocks)

    packs = block_count(max(map(census.words_in, census.largest_in), default=1), per_block)
    settings = ["--moves", graph.spec.moves, "--block-size", per_block, "--packs", packs]
    batches = batch_count(graph_bytes, graph.driver.thresholds)
    settings += ["--batches", batches, *words.letters.job_settings]
    detail = f"about {census.pairs:,} pairs in a random graph; a real list may have far fewer"
    if census.is_exact:
        detail = f"{census.pairs:,} pairs in {census.components:,} components"
    smaller = "Choose a smaller --block-size" if per_block > _SMALLEST_BLOCK else ""
    return JobSpec(
        title,
        job_class,
        [],
        shuffled,
        list(map(str, settings)),
        uneven_step=1,
        detail=detail,
        task_bytes=task_bytes(per_block),
        core_seconds=seconds,
        key_seconds=task_seconds(min(per_block, most_sources)),
        advice=smaller
        or f"The largest component has {largest:,} words. Leave it out with --length, "
        "or ask for the distances that you need with `pairs` or `reach`",
    )


def in_pieces(driver: Driver, job: JobSpec) -> list[JobSpec]:
    """With a work folder, a long job's blocks are shared among shorter jobs, which are each kept.

    A piece has about the same whole number of the largest blocks for each core.
    """
    if not (driver.keeps_work and job.key_seconds):
        return [job]
    per_core = max(driver.thresholds.seconds_per_piece // job.key_seconds, 1) * job.key_seconds
    count = ceil(job.core_seconds / per_core / driver.engine.cores(job))
    if count == 1:
        return [job]
    if job.parts:
        job = job.in_parts(job.parts // count + 1)
    return [
        replace(
            job.with_settings("--pieces", str(count), "--piece", str(number)),
            piece=(number + 1, count),
            detail=f"piece {number + 1} of {count}",
            size=job.size // count,
            core_seconds=job.core_seconds / count,
        )
        for number in range(count)
    ]


def _seconds(family: Estimate, words: int, sources: int, blocks: int) -> float:
    """One core's time for a component. It is taken to be as deep as a random graph is."""
    degree = max(2 * family.edges / family.words, 2)
    bits = words * sources * (degree + 2) * log(words, degree)
    return _SECONDS_PER_BIT * bits + _SECONDS_PER_WORD * words * blocks
