"""The first half of a pass of contraction: each mapper joins the linked nodes that it is given.

    input     cat  ->  bat  cot        the graph, in the first pass
              LINK  ->  bat  dog       nodes that are linked, in later passes
    map       cat  ->  bat             for each node, the leader of its group in this mapper

`contraction.py` describes the method. A mapper holds at most `--most-nodes` nodes, and then starts
again with none. Records of members, which begin with an empty field, are passed over.
"""

from __future__ import annotations

from collections.abc import Iterable

from wordladder.jobs.kernels.groups import LINK, MOST_NODES, Groups
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.support.graph_job import GraphJob


class JoiningJob(GraphJob):
    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg("--most-nodes", type=int, default=MOST_NODES, help="for each task")

    def mapper_init(self) -> None:
        self.groups = Groups()

    def mapper(self, node: str, linked: str) -> Iterable[Record]:
        if node == LINK:
            self.groups.join(linked.split("\t"))
        elif linked and linked[0] != "\t":
            self.groups.join([node, *linked.split("\t")])
        return self.mapper_final() if len(self.groups) >= self.options.most_nodes else ()

    def mapper_final(self) -> Iterable[Record]:
        groups, self.groups = self.groups, Groups()
        return groups.with_leaders()


if __name__ == "__main__":
    JoiningJob.run()
