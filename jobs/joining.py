"""The first half of a pass of contraction: each mapper joins the linked nodes that it is given.

    input     cat   ->  bat  cot       the graph, in the first pass
              LINK  ->  bat  dog       nodes that are linked, in later passes
    map       17    ->  cat  bat       each node with the leader of its group, in the node's batch

`contraction.py` describes the method. A mapper joins only `--characters` of its input at a time.
"""

from __future__ import annotations

from collections.abc import Iterator

from mrjob.step import MRStep

from wordladder.jobs.contraction import LINK, with_leaders
from wordladder.jobs.kernels.graph_records import without_aloof
from wordladder.jobs.kernels.groups import CHARACTERS_JOINED, joined
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.support.base import takes_lines
from wordladder.jobs.support.graph_job import GraphJob


class JoiningJob(GraphJob):
    def configure_args(self) -> None:
        super().configure_args()
        self.add_batches_arg()
        self.add_passthru_arg("--characters", type=int, default=CHARACTERS_JOINED)
        self.add_passthru_arg("--first", action="store_true", help="the input is the graph")

    def characters_at_once(self) -> int:
        return int(self.options.characters)

    def steps(self) -> list[MRStep]:
        return [MRStep(mapper=self.mapper_choose_leaders)]

    @takes_lines
    def mapper_choose_leaders(self, lines: list[str]) -> Iterator[Record]:
        if self.options.first:
            linked = without_aloof(lines)
        else:
            linked = [line.partition("\t")[2] for line in lines if line.startswith(LINK)]
        return with_leaders(joined(linked), self.options.batches)


if __name__ == "__main__":
    JoiningJob.run()
