"""Exports the edges as CSV. Each is there once, with the lesser word first.

input     cat  ->  bat  cot  cut     the graph
map       cat  ->  cot  cut          only the neighbours that come later
reduce    cat,cot                    and cat,cut
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable

from wordladder.jobs.base import MRStep
from wordladder.jobs.csv_job import CsvJob, Rows
from wordladder.jobs.kernels.csv_cells import exact_cell
from wordladder.jobs.kernels.records import Record


class EdgesJob(CsvJob):
    HEADER = "src,dst"

    def steps(self) -> list[MRStep]:
        return [MRStep(mapper=self.mapper_keep_later, reducer=self.reducer_write_edges)]

    def mapper_keep_later(self, word: str, neighbours: str) -> Iterable[Record]:
        in_order = sorted(neighbours.split("\t"))
        later = in_order[bisect(in_order, word) :]
        return [(word, "\t".join(later))] if later else ()

    def reducer_write_edges(self, word: str, values: Iterable[str]) -> Rows:
        before = f"{exact_cell(word)},"
        for later in values:
            yield None, before + f"\n{before}".join(map(exact_cell, later.split("\t")))


if __name__ == "__main__":
    EdgesJob.run()
