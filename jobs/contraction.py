"""The second half of a pass of contraction: each node merges into one of its leaders.

Contraction finds the components of a graph that is too large for the components job. A node stands
for some words, its members, that are known to be connected. At first each word is a node. In every
pass the joining job gives each node a leader for each mapper that saw it, and this job then leaves
only leaders as nodes. The driver repeats passes until the links fit one task, and then runs the
labelling job. The method follows Łącki and others, "Connected Components at Scale via Local
Contractions" (2018).

    input     cot  ->  bat                   a leader of the node
              cot  ->  (empty)  cot  cog     some members of the node; `--first` implies the node
    reduce    bat  ->  (empty)  cot  cog     the members, which now belong to the leader
              LINK  ->  bat  dog             leaders that shared a node, for the next joining job
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from mrjob.step import MRStep

from wordladder.jobs.kernels.groups import LINK, MOST_NODES, Groups, leader_of
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.kernels.spool import Spool
from wordladder.jobs.support.base import TextJob

_MEMBER_CHARACTERS_PER_RECORD = 16_000
RECORDS_HELD = 500


class ContractionJob(TextJob):
    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg("--most-nodes", type=int, default=MOST_NODES, help="for each task")
        self.add_passthru_arg("--first", action="store_true", help="each node is one word")

    def steps(self) -> list[MRStep]:
        return [self.step_contract()]

    def step_contract(self) -> MRStep:
        return MRStep(
            mapper=self.mapper_drop_old_links,
            reducer_init=self.reducer_start,
            reducer=self.reducer_merge_into_leader,
            reducer_final=self.reducer_emit,
        )

    def mapper_drop_old_links(self, node: str, value: str) -> Iterable[Record]:
        return () if node == LINK else [(node, value)]

    def reducer_start(self) -> None:
        self.links = Groups()
        self.members: dict[str, str] = defaultdict(str)

    def reducer_merge_into_leader(self, node: str, values: Iterable[str]) -> Iterator[Record]:
        leaders: set[str] = set()
        members: Spool[str] = Spool(RECORDS_HELD)
        for value in values:
            if value[0] == "\t":
                members.append(value)
            else:
                leaders.add(value)
        leader = leader_of(leaders) if leaders else node
        if len(leaders) > 1:
            self.links.join(list(leaders))
        for some in ["\t" + node] if self.options.first else members:
            self.members[leader] += some
            if len(self.members[leader]) > _MEMBER_CHARACTERS_PER_RECORD:
                yield leader, self.members.pop(leader)
        if len(self.links) + len(self.members) >= self.options.most_nodes:
            yield from self.reducer_emit()

    def reducer_emit(self) -> Iterator[Record]:
        yield from self.members.items()
        for linked in self.links:
            yield LINK, "\t".join(linked)
        self.reducer_start()


if __name__ == "__main__":
    ContractionJob.run()
