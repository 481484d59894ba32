"""Labels each word that has a neighbour with its connected component.

    input     cat  ->  bat  cot                the graph
    map       3    ->  bat  cat  cot  ...      by family: words joined within this mapper's share
    reduce    cat  ->  (empty)  bat  4493      the component's first word, and its size

Mappers emit groups of joined words, and no edges, so one pass is enough. The price is that one
reducer holds all the words of a family; `contraction.py` is for families too large for that.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from mrjob.step import MRStep

from wordladder.jobs.kernels.graph_records import Label
from wordladder.jobs.kernels.groups import Groups
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.support.graph_job import GraphJob


class ComponentsJob(GraphJob):
    def configure_args(self) -> None:
        super().configure_args()
        self.add_moves_arg()

    def steps(self) -> list[MRStep]:
        return [
            MRStep(
                mapper_init=self.mapper_start_groups,
                mapper=self.mapper_join_neighbours,
                mapper_final=self.mapper_emit_groups,
                reducer=self.reducer_label_words,
            )
        ]

    def mapper_start_groups(self) -> None:
        self.groups = Groups()

    def mapper_join_neighbours(self, word: str, neighbours: str) -> None:
        if neighbours:
            self.groups.join([word, *neighbours.split("\t")])

    def mapper_emit_groups(self) -> Iterator[Record]:
        for group in self.groups:
            yield str(self.options.moves.family(group[0])), "\t".join(group)

    def reducer_label_words(self, _family: str, groups: Iterable[str]) -> Iterator[Record]:
        components = Groups()
        for group in groups:
            components.join(group.split("\t"))
        for component in components:
            label = Label(min(component), len(component)).text
            for word in component:
                yield word, label


if __name__ == "__main__":
    ComponentsJob.run()
