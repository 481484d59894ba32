"""The full table of distances as CSV. It has the steps of `table.py`, and rows such as `cat,cog,2`.

A block's key begins with the number of the part in which its rows are to be.
"""

from __future__ import annotations

from collections.abc import Iterable

from mrjob.step import MRStep

from wordladder.jobs.kernels.chunks import part_of_word
from wordladder.jobs.kernels.csv_cells import csv_cell
from wordladder.jobs.kernels.partitions import partition_key
from wordladder.jobs.support.blocks import BlocksJob
from wordladder.jobs.support.csv_job import CsvJob, Rows


class CsvTableJob(CsvJob, BlocksJob):
    HEADER = "start,end,steps"

    def steps(self) -> list[MRStep]:
        return [self.step_assign_blocks(), MRStep(reducer=self.reducer_write_distances)]

    def key_of(self, block: str) -> str:
        parts, name = self.options.parts, block.encode("unicode_escape").decode()
        return partition_key(part_of_word(block, parts), parts, name)

    def reducer_write_distances(self, key: str, members: Iterable[str]) -> Rows:
        for rows in self.block_of(key.partition(".")[2], members).distance_rows(self.report):
            ends = list(map(csv_cell, rows.ends))
            for start, row in rows:
                # A row is two pieces: its end, and then its steps with the next row's start.
                first = f"{csv_cell(start)},"
                after_end = [f",{steps}\n{first}" for steps in range(rows.most_steps + 1)]
                pieces = [first] * (2 * len(row) + 1)
                pieces[1::2] = ends[-len(row) :]
                pieces[2::2] = [after_end[steps] for steps in row]
                pieces[-1] = f",{row[-1]}"
                yield None, "".join(pieces)


if __name__ == "__main__":
    CsvTableJob.run()
