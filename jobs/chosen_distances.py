"""The distances from some chosen sources to some chosen words. Step 1 is in `support/blocks.py`.

    --sources   cog  ->  bat          each source, with the name of its component
    --words     cat                   each word to measure
    step 2      cat  ->  cog  "#      the first source of a block, and the steps to each of them

A block's sources are in code-point order. A distance takes one character, whose code is its steps
plus 32. A component with no source is sent to no task.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from mrjob.step import MRStep

from wordladder.jobs.kernels.distance_rows import compact
from wordladder.jobs.kernels.graph_records import Label
from wordladder.jobs.kernels.records import Record, records_in
from wordladder.jobs.support.blocks import BlocksJob


class ChosenDistancesJob(BlocksJob):
    SIDE_FILES = ("sources", "words")

    def steps(self) -> list[MRStep]:
        return [
            MRStep(
                mapper=self.mapper_batch_by_word,
                reducer_init=self.reducer_load_chosen,
                reducer=self.reducer_assign_blocks,
            ),
            MRStep(reducer_init=self.reducer_load_chosen, reducer=self.reducer_list_distances),
        ]

    def reducer_load_chosen(self) -> None:
        self.confirm_side_files()
        self.component_of = dict(records_in(self.options.sources))
        self.sources_in = Counter(self.component_of.values())
        self.words = {word for word, _ in records_in(self.options.words)}

    def source_count(self, label: Label) -> int:
        return self.sources_in[label.component]

    def sources_among(self, words: list[str]) -> list[str]:
        return list(filter(self.component_of.__contains__, words))

    def reducer_list_distances(self, key: str, values: Iterable[str]) -> Iterator[Record]:
        for rows in self.block_of(key, values).distance_rows(self.report):
            for word in filter(self.words.__contains__, rows.words):
                yield word, f"{rows.ends[0]}\t{compact(rows.row_of(word))}"


if __name__ == "__main__":
    ChosenDistancesJob.run()
