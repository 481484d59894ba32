"""Ends the contraction (see `contraction.py`), and writes the same labels as the components job.

    step 1    one reducer joins all the links that are left, so that each node has one leader
    step 2    each node merges into its leader, which is then a whole component
    step 3    cat  ->  (empty)  bat  4493      the component's first word, and its size

The members of a giant component pass through one reducer in step 3, but on disk and not in memory.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from mrjob.step import MRStep

from wordladder.jobs.contraction import RECORDS_HELD, ContractionJob
from wordladder.jobs.kernels.graph_records import Label
from wordladder.jobs.kernels.groups import LINK, Groups
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.kernels.spool import Spool


class LabellingJob(ContractionJob):
    def steps(self) -> list[MRStep]:
        return [
            MRStep(mapper=self.mapper_gather_leaders, reducer=self.reducer_join_all),
            self.step_contract(),
            MRStep(reducer=self.reducer_label_members),
        ]

    def mapper_gather_leaders(self, node: str, value: str) -> Iterable[Record]:
        if node == LINK:
            return ()
        return [(node, value) if value[0] == "\t" else (LINK, f"{node}\t{value}")]

    def reducer_join_all(self, key: str, values: Iterable[str]) -> Iterable[Record]:
        if key != LINK:
            return ((key, members) for members in values)
        groups = Groups()
        for linked in values:
            groups.join(linked.split("\t"))
        return groups.with_leaders()

    def reducer_label_members(self, _leader: str, values: Iterable[str]) -> Iterator[Record]:
        members: Spool[str] = Spool(RECORDS_HELD)
        first, size = "", 0
        for some in values:
            words = some[1:].split("\t")
            first, size = min([first, *words] if first else words), size + len(words)
            members.append(some)
        label = Label(first, size).text
        for some in members:
            for word in some[1:].split("\t"):
                yield word, label


if __name__ == "__main__":
    LabellingJob.run()
