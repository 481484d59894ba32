"""The full table of distances. Step 1 is in `blocks.py`.

Step 2 searches from each source of a block in turn. A record holds the words that are so many
steps from a start and come after it in code-point order, which gives each pair once:

    block 0 bat  ->  cat  2  cog  dot  ...

A block's records come out together, in order.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from wordladder.jobs.base import MRStep
from wordladder.jobs.blocks import Block, BlocksJob
from wordladder.jobs.kernels.bfs import levels_from
from wordladder.jobs.kernels.records import Record


class TableJob(BlocksJob):
    def steps(self) -> list[MRStep]:
        return [self.step_assign_blocks(), MRStep(reducer=self.reducer_list_distances)]

    def reducer_list_distances(self, key: str, members: Iterable[str]) -> Iterator[Record]:
        block = Block(key, members, self.options.block_size)
        for start in block.sources:
            for steps, level in enumerate(levels_from(block.graph.__getitem__, start)):
                if ends := sorted([end for end in level if end > start]):
                    yield key, "\t".join([start, str(steps), *ends])


if __name__ == "__main__":
    TableJob.run()
