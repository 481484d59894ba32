"""Exports the edges as CSV. Each is there once, with the lesser word first.

    input     cat  ->  bat  cot  cut            the graph
    map       00003.AAAF  ->  cat  cot  cut     the later neighbours go to the word's part
    reduce    cat,cot                           and cat,cut

Each part is sorted.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable

from mrjob.step import MRStep

from wordladder.jobs.kernels.csv_cells import exact_cell
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.support.csv_job import CsvJob, Rows


class EdgesJob(CsvJob):
    HEADER = "src,dst"

    def steps(self) -> list[MRStep]:
        return [
            MRStep(
                mapper_init=self.mapper_make_keys,
                mapper=self.mapper_keep_later,
                reducer=self.reducer_write_edges,
            )
        ]

    def mapper_keep_later(self, word: str, neighbours: str) -> Iterable[Record]:
        in_order = sorted(neighbours.split("\t"))
        later = in_order[bisect(in_order, word) :]
        return [self.parts.record(word, "\t".join(later))] if later else ()

    def reducer_write_edges(self, _part: str, records: Iterable[str]) -> Rows:
        for record in sorted(records):
            word, *later = map(exact_cell, record.split("\t"))
            yield None, f"{word}," + f"\n{word},".join(later)


if __name__ == "__main__":
    EdgesJob.run()
