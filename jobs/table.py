"""The full table of distances. Step 1 is in `support/blocks.py`.

Step 2 finds the distance from every word of a block to each of its sources. A start is paired with
the sources that come after it in code-point order, which gives each pair once:

    block 0 bat  ->  cat  2  cog  dot  ...      the ends that are so many steps from a start

With `--compact` a pair takes one character, whose code is its steps plus 32:

    block 0 bat  ->  (empty)  bat  cat  cog  cot     the sources of one component
    block 0 bat  ->  cat  "!                         the steps to the last two of them

A block's records come out together, in order. `csv_table.py` writes the same table as CSV.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby

from mrjob.step import MRStep

from wordladder.jobs.kernels.distance_rows import compact
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.support.blocks import BlocksJob


class TableJob(BlocksJob):
    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg("--compact", action="store_true", help="one character for a pair")

    def steps(self) -> list[MRStep]:
        return [self.step_assign_blocks(), MRStep(reducer=self.reducer_list_distances)]

    def reducer_list_distances(self, key: str, members: Iterable[str]) -> Iterator[Record]:
        for rows in self.block_of(key, members).distance_rows(self.report):
            if self.options.compact:
                yield key, "\t".join(["", *rows.ends])
                yield from ((key, f"{start}\t{compact(row)}") for start, row in rows)
                continue
            for start, row in rows:
                nearest_first = sorted(zip(row, rows.ends[-len(row) :]))
                for steps, pairs in groupby(nearest_first, lambda pair: pair[0]):
                    yield key, "\t".join([start, str(steps), *(end for _, end in pairs)])


if __name__ == "__main__":
    TableJob.run()
