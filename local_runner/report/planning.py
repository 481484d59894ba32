"""Works out how large a report is, and makes its jobs with a block size that lets tasks fit."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable

from wordladder.driver.graph_files import GraphFiles
from wordladder.engines.job_spec import JobSpec
from wordladder.jobs.all_pairs import AllPairsJob
from wordladder.jobs.csv_table import CsvTableJob
from wordladder.jobs.kernels.graph_records import Label
from wordladder.jobs.kernels.moves import Moves
from wordladder.jobs.support.blocks import BLOCK_SIZE, block_count
from wordladder.jobs.table import TableJob

# A block is made smaller if a task would take more than this.
_WANTED_TASK_BYTES = 2_000_000_000
_SMALLEST_BLOCK = 512
_MOST_PARTS = 2000
# The bits that a task holds for each word and source: two levels, and for a table its planes too.
_BITS_TO_SUM, _BITS_TO_LIST = 2, 10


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
            self.largest_in[family] = _largest([label, self.largest_in.get(family, label)])
        self.largest = _largest(self.largest_in.values())

    def words_in(self, family: int) -> int:
        """How many words of a family have a neighbour."""
        return sum(size * components for size, components in self.sizes[family].items())


def _largest(labels: Iterable[Label]) -> Label:
    """Among components of equal size, the one with the first name."""
    return min(labels, key=lambda label: (-label.size, label.component), default=Label("", 0))


def plan_report(
    graph: GraphFiles, table_format: str | None, block_size: int | None
) -> list[JobSpec]:
    """If the components are not at hand, their sizes are estimated."""
    words = graph.spec.words
    building = graph.plan(words.lengths, with_labels=True)
    is_exact = not (building or words.is_remote)
    labels = (
        graph.components(words.lengths)
        if is_exact
        else set(map(graph.likely_component, words.lengths))
    )
    jobs = report_jobs(graph, Census(labels, graph.spec.moves, is_exact), table_format, block_size)
    return [*building, *jobs]


def report_jobs(
    graph: GraphFiles, census: Census, table_format: str | None, block_size: int | None
) -> list[JobSpec]:
    """The all-pairs job, and the table job if there is to be a table.

    A job that is known not to fit is refused here, before the first one starts.
    """
    words, (name, largest) = graph.spec.words, census.largest
    graph_bytes = (
        largest and largest * graph.family_size(words.letters.length(name)).held_bytes_per_word
    )
    detail = f"about {census.pairs:,} pairs"
    if census.is_exact:
        detail = f"{census.pairs:,} pairs in {census.components:,} components"

    def job(title: str, job_class: type, size: int, bits: int) -> JobSpec:
        def task_bytes(sources: int) -> int:
            # An integer takes four bytes for thirty bits.
            return graph_bytes + largest * min(sources, largest) * bits * 4 // 30

        sources = block_size or BLOCK_SIZE
        while not block_size and sources > _SMALLEST_BLOCK:
            if task_bytes(sources) <= _WANTED_TASK_BYTES:
                break
            sources //= 2
        packs = block_count(max(map(words.count, words.lengths)), sources)
        settings = ["--moves", graph.spec.moves, "--block-size", sources, "--packs", packs]
        smaller = "Choose a smaller --block-size" if sources > _SMALLEST_BLOCK else ""
        return JobSpec(
            title,
            job_class,
            [],
            size + 100 * census.words,
            list(map(str, settings)),
            uneven_step=1,
            detail=detail,
            task_bytes=task_bytes(sources),
            advice=smaller
            or f"The largest component has {largest:,} words. Leave it out with --length, "
            "or ask for the distances that you need with `pairs` or `reach`",
        )

    jobs = [job("all-pairs job", AllPairsJob, census.pairs // 4, _BITS_TO_SUM)]
    if table_format == "csv":
        parts = min(census.pairs // graph.driver.thresholds.table_rows_per_part + 1, _MOST_PARTS)
        jobs.append(job("table job", CsvTableJob, census.pairs, _BITS_TO_LIST).in_parts(parts))
    elif table_format:
        jobs.append(
            job("table job", TableJob, census.pairs, _BITS_TO_LIST).with_settings("--compact")
        )
    for each in jobs if census.is_exact else ():
        graph.driver.engine.check_fits(each)
    return jobs
