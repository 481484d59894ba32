"""Writes the parts of a stored graph. Each reducer writes one; `kernels/chunks.py` has the format.

input     cat  ->  bat  cot                      the graph,
          cat  ->  (empty)  bat  4493            its component labels,
          cat  ->  (empty)  (empty)  10          and any rarities
map       00003.AAAF  ->  cat  bat  cot          to the reducer of the word's part
reduce    chunk  ->  ...                         the part's chunks, and then its index
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from mrjob.step import MRStep

from wordladder.jobs.kernels.chunks import part_records
from wordladder.jobs.kernels.graph_records import vertex_lines
from wordladder.jobs.kernels.partitions import WordParts, part_of_key
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.support.base import TextJob


class StoreJob(TextJob):
    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg("--parts", type=int, default=1, help="also the number of reducers")

    def steps(self) -> list[MRStep]:
        return [
            MRStep(
                mapper_init=self.mapper_make_keys,
                mapper=self.mapper_choose_part,
                reducer=self.reducer_write_part,
            )
        ]

    def mapper_make_keys(self) -> None:
        self.parts = WordParts(self.options.parts)

    def mapper_choose_part(self, word: str, value: str) -> Iterable[Record]:
        return [self.parts.record(word, value)]

    def reducer_write_part(self, key: str, records: Iterable[str]) -> Iterator[Record]:
        return part_records(part_of_key(key), vertex_lines(records))


if __name__ == "__main__":
    StoreJob.run()
