"""The report's jobs, with a block size that lets their tasks fit."""

from __future__ import annotations

from collections.abc import Sequence

from wordladder.driver.graph_tables import GraphTables
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.jobs.all_pairs import AllPairsJob
from wordladder.jobs.csv_table import CsvTableJob
from wordladder.jobs.support.blocks import BLOCK_SIZE, block_count
from wordladder.jobs.table import TableJob
from wordladder.report.census import Census

# A block is made smaller if a task would take more than this.
_WANTED_TASK_BYTES = 2_000_000_000
_SMALLEST_BLOCK = 512
_ROWS_A_PART, _MOST_PARTS = 5_000_000, 2000
# The bits that a task holds for each word and source: two levels, and for a table its planes too.
_BITS_TO_SUM, _BITS_TO_LIST = 2, 10


def report_jobs(
    tables: GraphTables,
    census: Census,
    table_format: str | None,
    block_size: int | None,
    inputs: Sequence[Dataset] = (),
) -> list[JobSpec]:
    """The all-pairs job, and the table job if there is to be a table."""
    words, largest = tables.spec.words, census.largest_size
    lengths = tables.lengths_joined_to([len(census.largest)]) if largest else words.lengths
    graph_bytes = largest * tables.size(lengths).held_bytes_a_word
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
        settings = ["--moves", tables.spec.moves, "--block-size", sources, "--packs", packs]
        smaller = "Choose a smaller --block-size" if sources > _SMALLEST_BLOCK else ""
        return JobSpec(
            title,
            job_class,
            inputs,
            size + 100 * census.words,
            list(map(str, settings)),
            uneven_step=1,
            detail=detail,
            task_bytes=task_bytes(sources),
            way_out=smaller
            or f"The largest component has {largest:,} words. Leave it out with --length, "
            "or ask for the distances that you need with `pairs` or `reach`",
        )

    jobs = [job("all-pairs job", AllPairsJob, census.pairs // 4, _BITS_TO_SUM)]
    if table_format == "csv":
        parts = min(census.pairs // _ROWS_A_PART + 1, _MOST_PARTS)
        jobs.append(job("table job", CsvTableJob, census.pairs, _BITS_TO_LIST).in_parts(parts))
    elif table_format:
        jobs.append(
            job("table job", TableJob, census.pairs, _BITS_TO_LIST).with_settings("--compact")
        )
    return jobs
