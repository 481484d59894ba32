"""Ends the contraction (see `contraction.py`), and writes the same labels as the components job.

    step 1    one reducer joins all the links that are left, so that each node has one leader
    step 2    each node merges into its leader, which is then a whole component
    step 3    cat  ->  (empty)  bat  4493      the component's first word, and its size

The members of a giant component pass through one reducer in step 3, but on disk and not in memory.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import repeat

from mrjob.step import MRStep

from wordladder.jobs.contraction import LINK, RECORDS_HELD, ContractionJob, members_in, with_leaders
from wordladder.jobs.kernels.batches import lines_in
from wordladder.jobs.kernels.graph_records import Label
from wordladder.jobs.kernels.groups import joined
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.kernels.spool import Spool


class LabellingJob(ContractionJob):
    def steps(self) -> list[MRStep]:
        return [
            MRStep(mapper=self.mapper_gather_leaders, reducer=self.reducer_join_all),
            MRStep(reducer=self.reducer_merge_into_leaders),
            MRStep(reducer=self.reducer_label_members),
        ]

    def mapper_gather_leaders(self, batch: str, value: str) -> Iterable[Record]:
        return () if batch == LINK else [(batch if value[0] == "\t" else LINK, value)]

    def reducer_join_all(self, key: str, values: Iterable[str]) -> Iterable[Record]:
        if key != LINK:
            return zip(repeat(key), values)
        return with_leaders(joined(lines_in(values)), self.options.batches)

    def reducer_label_members(self, _batch: str, values: Iterable[str]) -> Iterator[Record]:
        members, labels = Spool[str](RECORDS_HELD), dict[str, Label]()
        for value in values:
            members.append(value)
            for leader, text in members_in([value]):
                words = text.split("\t")
                first, size = labels.get(leader) or (words[0], 0)
                labels[leader] = Label(min(first, *words), size + len(words))
        for leader, text in members_in(members):
            yield from zip(text.split("\t"), repeat(labels[leader].text))


if __name__ == "__main__":
    LabellingJob.run()
